//! A field that takes a weights file where a preset could stand.

use bevy::prelude::World;
use egui::Ui;

use crate::ai::Weights;
use crate::app::shared::{JobQueue, Notice, Request, UiView, path_field, t, tf};
use crate::host::weights_files;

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
        view.ask(path.map(|path| ReadWeights { path, then }));
    }
}

struct ReadWeights<R> {
    path: String,
    then: fn(Weights) -> R,
}

impl<R: Request> Request for ReadWeights<R> {
    fn carry_out(self, world: &mut World) {
        let Self { path, then } = self;
        world.resource_mut::<JobQueue>().add(move || {
            let news = Notice::news(tf("Loaded {0}.", &[&path]));
            weights_files::load(&path).map(|weights| (news, then(weights)))
        });
    }
}
