//! Bringing a backup's games, weights and settings into the running game.

use std::path::PathBuf;

use bevy::prelude::*;

use super::choices::load_choices;
use super::settings::load_settings;
use crate::app::play::load_my_weights;
use crate::app::replays::{Archive, list_again};
use crate::app::shared::{JobQueue, Notice, Request, language, t};

pub(crate) fn restore_backup(path: PathBuf) -> impl Request {
    move |world: &mut World| {
        let Some(storage) = world.resource::<Archive>().storage.clone() else { return };
        world.resource_mut::<JobQueue>().add(move || {
            storage.restore(&path).map(|()| {
                move |world: &mut World| {
                    load_settings(world, Some(storage.clone()), Some(language().tag));
                    load_my_weights(world, &storage);
                    load_choices(world, &storage);
                    list_again(world);
                    Notice::news(t("The backup is restored.")).carry_out(world);
                }
            })
        });
    }
}
