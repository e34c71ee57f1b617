//! Positions that a person brings: pasted, dropped on the window, or painted.

use std::path::Path;

use bevy::prelude::*;

use super::history::History;
use super::notices::Notices;
use super::planner::Planner;
use super::session::Session;
use super::{archive, travel, viewer};
use crate::ai::weights_file;
use crate::game::{ActivePiece, Mode, Queue, Scoreboard, Setup};
use crate::lang::{t, tf};
use crate::position::{self, Page, Position};
use crate::rules::{Board, Rules};

/// The pages of the fumen or board that was last brought in.
#[derive(Resource, Default)]
pub(super) struct Pages {
    pub pages: Vec<Page>,
    pub shown: usize,
}

/// The game as a position. Before play starts from one, that position itself, with all its queue.
pub(super) fn present(world: &World) -> Position {
    let (queue, scoreboard) = (world.resource::<Queue>(), world.resource::<Scoreboard>());
    let untouched = scoreboard.pieces == 0 && !queue.hold_spent;
    if let Some(position) =
        world.resource::<Setup>().position.as_ref().filter(|it| untouched && !it.queue.is_empty())
    {
        return position.clone();
    }
    let current = world.resource::<ActivePiece>().0.map(|falling| falling.placement.piece);
    Position {
        board: world.resource::<Board>().clone(),
        queue: current.into_iter().chain(queue.previews()).collect(),
        hold: queue.held,
        chain: scoreboard.chain,
    }
}

/// Starts from `position`, paused. If it `continues` the last edit, both are one step to undo.
pub(super) fn edit(world: &mut World, position: &Position, continues: bool) {
    let (setup, size) = (world.resource::<Setup>(), position.board.bits());
    let rules = Rules { width: size.width(), height: size.height(), ..setup.rules };
    let mode = if setup.mode == Mode::Zen { Mode::Zen } else { Mode::Endless };
    let setup = match position.fitted(&rules) {
        Ok(position) => Setup { rules, mode, position: Some(position), ..setup.clone() },
        Err(fault) => return world.resource_mut::<Notices>().warn(fault),
    };
    archive::save_game(world);
    if continues {
        let mut history = world.resource_mut::<History>();
        let before = history.cursor().saturating_sub(1);
        history.seek(before);
    }
    let moment = travel::first_moment(setup, world.resource());
    travel::jump_to(world, moment);
    world.resource_mut::<Session>().panel = true;
}

pub(super) fn turn_to_page(world: &mut World, index: usize) {
    let mut pages = world.resource_mut::<Pages>();
    let Some(page) = pages.pages.get(index).cloned() else { return };
    pages.shown = index;
    page.warnings.iter().for_each(|warning| world.resource_mut::<Notices>().warn(warning));
    edit(world, &page.position, false);
}

fn bring(world: &mut World, pages: Result<Vec<Page>, String>) {
    match pages {
        Ok(pages) => {
            world.insert_resource(Pages { pages, shown: 0 });
            turn_to_page(world, 0);
        }
        Err(fault) => world.resource_mut::<Notices>().warn(fault),
    }
}

pub(super) fn paste(world: &mut World, text: &str) {
    if text.trim().is_empty() {
        return world.resource_mut::<Notices>().warn(t("There is no text to paste."));
    }
    bring(world, position::parse(text, t("the pasted text")));
}

/// Opens a weights file, a replay or a position, whichever its name says that it is.
pub(super) fn open_file(world: &mut World, path: &Path) {
    match path
        .extension()
        .and_then(|extension| extension.to_str())
        .map(str::to_lowercase)
        .as_deref()
    {
        Some("toml") => load_weights(world, path),
        Some("json" | "replay") => viewer::open_file(world, path),
        _ => bring(world, position::read_file(path)),
    }
}

pub(super) fn load_weights(world: &mut World, path: &Path) {
    match weights_file::load(&path.to_string_lossy()) {
        Ok(weights) => {
            world.resource_mut::<Notices>().tell(tf("Loaded {0}.", &[&path.display()]));
            world.resource_mut::<Planner>().load_weights(weights);
        }
        Err(fault) => world.resource_mut::<Notices>().warn(fault),
    }
}

pub(super) fn save_weights(world: &mut World, path: &Path) {
    let planner = world.resource::<Planner>();
    let mut weights = (**planner.weights()).clone();
    if weights != planner.loaded {
        weights.origin = tf("Edited from {0}.", &[&weights.name]);
        weights.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    }
    let mut notices = world.resource_mut::<Notices>();
    match weights_file::save(&weights, path) {
        Ok(()) => notices
            .tell(tf("Saved {0}.", &[&std::path::absolute(path).unwrap_or(path.into()).display()])),
        Err(fault) => notices.warn(fault),
    }
}
