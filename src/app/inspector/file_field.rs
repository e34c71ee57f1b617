//! A field that takes a weights file where a preset could stand.

use bevy::prelude::World;
use egui::{Button, Key, TextEdit, Ui, WidgetInfo, WidgetType};

use crate::ai::Weights;
use crate::app::shared::{JobQueue, Notice, Request, UiView, t, tf};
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
        let hint = t("Or a weights file");
        let field = TextEdit::singleline(&mut self.path).desired_width(width);
        let field = ui.add(field.hint_text(hint).char_limit(1024));
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, hint));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let path = self.path.trim();
        let is_clicked = ui.add_enabled(!path.is_empty(), Button::new(t("Load"))).clicked();
        if is_clicked || (is_entered && !path.is_empty()) {
            view.ask(ReadWeights { path: path.into(), then });
        }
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
            let weights = weights_files::load(&path)?;
            Ok((Notice::news(tf("Loaded {0}.", &[&path])), then(weights)))
        });
    }
}
