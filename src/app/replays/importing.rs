//! Keeping many files at once among the person's games.

use std::path::PathBuf;

use bevy::prelude::*;

use super::archive::{Archive, list_again};
use super::opening::open_replay;
use super::own_names::OwnNames;
use crate::app::shared::{
    JobQueue, Notice, Request, Screen, Show, StorageFaults, in_background, t, tf, with_way_back,
};
use crate::host::replay_files::in_folders;
use crate::host::storage::StoredGame;
use crate::replay::{Recorded, common_player};

/// One replay is opened. Several, or a folder of them, are kept among the person's games.
pub(crate) fn open_replays(paths: Vec<PathBuf>) -> impl Request {
    move |world: &mut World| match &paths[..] {
        [path] if !path.is_dir() => open_replay(path.clone()).carry_out(world),
        _ => {
            let storage = world.resource::<Archive>().storage.clone();
            world.resource_mut::<JobQueue>().add(move || {
                let known = storage.map(|it| it.all_games().value).unwrap_or_default();
                in_folders(&paths).map(|mut left| {
                    left.reverse();
                    Batch { files: left.len(), left, known, players: Vec::new() }
                })
            });
        }
    }
}

/// Files that are being imported, each in a job of its own, so that a page goes on drawing.
struct Batch {
    files: usize,
    /// The last is the next.
    left: Vec<PathBuf>,
    known: Vec<StoredGame>,
    /// Those of each file that has been kept.
    players: Vec<Vec<String>>,
}

impl Request for Batch {
    fn carry_out(mut self, world: &mut World) {
        let Some(storage) = world.resource::<Archive>().storage.clone() else {
            return Notice::warning(t("There is nowhere to keep games.")).carry_out(world);
        };
        let Some(path) = self.left.pop() else { return self.finish(world) };
        let import = move || {
            let kept = Recorded::load(&path).map(|game| {
                let faults = storage.keep_once(&game, &mut self.known);
                self.players.extend(faults.is_empty().then(|| game.imported_players()));
                StorageFaults::tell(faults)
            });
            (kept, self)
        };
        in_background(import).carry_out(world);
    }
}

impl Batch {
    fn finish(self, world: &mut World) {
        let kept = self.players.len();
        let count = tf("{0} of {1} files are now among your games.", &[&kept, &self.files]);
        let mut own = world.resource_mut::<OwnNames>();
        let is_among_them = self.players.iter().flatten().any(|name| own.0.contains(name));
        let lacks_a_name = !is_among_them && self.players.iter().any(|names| !names.is_empty());
        let guess = common_player(&self.players).filter(|_| lacks_a_name && own.0.is_empty());
        let (advice, screen) = match guess {
            Some(name) => {
                let advice = tf(
                    "{0} is in every game, and is taken to be you. Open one to change that.",
                    &[&name],
                );
                own.0.insert(name);
                (Some(advice), Screen::Habits)
            }
            None if lacks_a_name => {
                (Some(t("Open one, and say which player is you.").into()), Screen::Replays)
            }
            None => (None, Screen::Habits),
        };
        (Notice::lasting(count), advice.map(Notice::lasting)).carry_out(world);
        if kept > 0 {
            (with_way_back(Show(screen)), list_again).carry_out(world);
        }
    }
}
