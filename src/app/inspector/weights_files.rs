//! Loading weights onto the sliders, and saving them.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::ai::Weights;
use crate::app::play::Planner;
use crate::app::shared::{JobQueue, Notice, Request, UiView, in_background, path_field, t, tf};
use crate::host::{FileError, files, weights_files};

/// The file is read off the frame, and `then` says what becomes of its weights.
pub(crate) fn open_weights<R: Request>(path: PathBuf, then: fn(Weights) -> R) -> impl Request {
    in_background(move || {
        let news = Notice::news(tf("Loaded {0}.", &[&path.display()]));
        weights_files::load(&path.to_string_lossy()).map(|weights| (news, then(weights)))
    })
}

/// A field that takes a weights file where a preset could stand.
pub(crate) fn weights_file_field<R: Request>(
    ui: &mut egui::Ui,
    view: &mut UiView,
    typed: &mut String,
    width: f32,
    then: fn(Weights) -> R,
) {
    let path = path_field(ui, typed, width, [t("Or a weights file"), t("Load")]);
    view.ask(path.map(|path| open_weights(path.into(), then)));
}

pub(crate) fn save_weights(path: PathBuf) -> impl Request {
    move |world: &mut World| {
        let planner = world.resource::<Planner>();
        let mut weights = Weights::clone(planner.sliders());
        if weights != *planner.loaded() {
            weights.origin = tf("Edited from {0}.", &[&weights.name]);
            weights.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        world.resource_mut::<JobQueue>().add(move || save(&weights, path));
    }
}

fn save(weights: &Weights, path: PathBuf) -> Result<Notice, FileError> {
    let path = std::path::absolute(&path).unwrap_or(path);
    let kept = files::keep_old(&path, &[])?;
    weights_files::save(weights, &path)?;
    Ok(Notice::news(match kept.first() {
        Some([_, copy]) => {
            tf("Saved {0}. The old one is kept as {1}.", &[&path.display(), &copy.display()])
        }
        None => tf("Saved {0}.", &[&path.display()]),
    }))
}
