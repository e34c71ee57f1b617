//! Games that could not be played.

use crate::app::shared::{t, theme};

/// Only a browser's worker can fail.
pub(crate) struct WorkerFailed;

impl WorkerFailed {
    pub fn show(&self, ui: &mut egui::Ui) {
        let cause = t(
            "The lab stopped: its part of the game could not be loaded. Check the connection, and reload the page.",
        );
        ui.colored_label(theme::WORSE, cause);
    }
}
