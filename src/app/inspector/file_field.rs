//! A field that takes a weights file where a preset could stand.

use egui::Ui;

use super::weights_files::open_weights;
use crate::ai::Weights;
use crate::app::shared::{Request, UiView, path_field, t};

#[derive(Clone, Default)]
pub(crate) struct WeightsFileField {
    path: String,
}

impl WeightsFileField {
    /// The file is read off the frame, and `then` says what becomes of its weights.
    pub fn show<R: Request>(
        &mut self,
        ui: &mut Ui,
        view: &mut UiView,
        width: f32,
        then: fn(Weights) -> R,
    ) {
        let path = path_field(ui, &mut self.path, width, [t("Or a weights file"), t("Load")]);
        view.ask(path.map(|path| open_weights(path.into(), then)));
    }
}
