//! What a person drops on the window or pastes, handed to the part that can open it.

use std::path::PathBuf;

use bevy::prelude::World;

use super::inspector::{self, open_position_file, open_weights};
use super::menus::restore_backup;
use super::play::ChooseWeights;
use super::replays::open_replays;
use super::shared::{Request, Requests, in_background};
use crate::host::files;
use crate::host::replay_files::has_a_replays_name;
use crate::replay::MAX_BYTES;
use crate::{import, position};

pub(super) fn paste(text: String) -> impl Request {
    move |world: &mut World| match text.trim() {
        code if import::is_jstris_code(code) => open_replays(vec![code.into()]).carry_out(world),
        _ => inspector::paste(text).carry_out(world),
    }
}

/// Weights and backups go by their names. Several other files are taken for replays.
pub(super) fn open_files(requests: &mut Requests, paths: Vec<PathBuf>) {
    let mut others = Vec::new();
    for path in paths {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => requests.ask(open_weights(path, ChooseWeights)),
            Some("backup") => requests.ask(restore_backup(path)),
            _ => others.push(path),
        }
    }
    match &others[..] {
        [] => {}
        [path] if !path.is_dir() => requests.ask(open_game_or_position(path.clone())),
        _ => requests.ask(open_replays(others)),
    }
}

/// Jstris saves a map as JSON, and a replay's code comes as plain text.
fn open_game_or_position(path: PathBuf) -> impl Request {
    in_background(move || {
        files::read_at_most(&path, MAX_BYTES).map(|text| {
            let is_a_board = !import::is_our_own(&text) && position::is_encoded(&text);
            if import::is_foreign(&text) || has_a_replays_name(&path) && !is_a_board {
                (Some(open_replays(vec![path])), None)
            } else {
                (None, Some(open_position_file(path)))
            }
        })
    })
}
