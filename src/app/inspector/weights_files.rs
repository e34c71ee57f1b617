//! Loading weights onto the sliders, and saving them.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::ai::Weights;
use crate::app::play::{LoadWeights, Planner};
use crate::app::shared::{JobQueue, Notice, Request, tf};
use crate::host::weights_files;

pub(crate) struct OpenWeights(pub PathBuf);

impl Request for OpenWeights {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<JobQueue>().add(move || {
            let news = Notice::news(tf("Loaded {0}.", &[&self.0.display()]));
            weights_files::load(&self.0.to_string_lossy()).map(|it| (news, LoadWeights(it)))
        });
    }
}

/// A file that is there already, which a second [`SaveWeights`] replaces.
#[derive(Resource, Default)]
pub(super) struct WouldReplace(pub Option<PathBuf>);

impl Request for WouldReplace {
    fn carry_out(self, world: &mut World) {
        world.insert_resource(self);
    }
}

pub(crate) struct SaveWeights(pub PathBuf);

impl Request for SaveWeights {
    fn carry_out(self, world: &mut World) {
        let Self(path) = self;
        let may_replace = world.resource_mut::<WouldReplace>().0.take().as_ref() == Some(&path);
        let planner = world.resource::<Planner>();
        let mut weights = Weights::clone(planner.weights());
        if weights != *planner.loaded() {
            weights.origin = tf("Edited from {0}.", &[&weights.name]);
            weights.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        world.resource_mut::<JobQueue>().add(move || {
            if !may_replace && path.exists() {
                return Ok((WouldReplace(Some(path)), None));
            }
            weights_files::save(&weights, &path)?;
            let path = std::path::absolute(&path).unwrap_or(path);
            Ok((WouldReplace(None), Some(Notice::news(tf("Saved {0}.", &[&path.display()])))))
        });
    }
}
