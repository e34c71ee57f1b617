//! Positions that a person brings: pasted, dropped on the window, or painted.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::ai::Weights;
use crate::app::play::{Assistance, Moment, Planner, can_be_helped, explained_game, open_position};
use crate::app::shared::{JobQueue, Notice, Request, in_background, language, t, warn_of};
use crate::game::{Goal, Mode, Setup};
use crate::host::files;
use crate::lang::Wording;
use crate::position::{self, Page, Position};

/// In bytes. A shorter text is read at once, so that keys typed after the paste act on its board.
const LONGEST_PASTE_IN_A_FRAME: usize = 2048;

/// The pages of the fumen or board that was last brought in.
#[derive(Resource, Default)]
pub(super) struct Pages {
    pub pages: Vec<Page>,
    pub shown: usize,
}

/// The game as a position to change.
pub(super) fn present_position(world: &World) -> Position {
    let game = explained_game(world);
    let mut position = match &game.setup.position {
        // A stack that blocks the first piece has taken it out of the queue.
        Some(start) if game.active.0.is_none() && game.scoreboard.pieces == 0 => start.clone(),
        _ => game.position(),
    };
    position.incoming.is_ignored = false;
    position
}

/// Puts a game that starts from a position in play, paused, with the panel open.
pub(super) fn show_position(
    world: &mut World,
    setup: Setup,
    weights: Option<Weights>,
    continues: bool,
) {
    // The game that is set aside may be this very position, with the panel's answer to it.
    if can_be_helped(world) {
        world.resource_mut::<Assistance>().has_helped = true;
    }
    open_position(world, Moment::first(setup, world.resource()), weights, continues);
    world.resource_mut::<Assistance>().shows_panel = true;
}

/// Starts from `position`, paused. If it `continues` the last edit, both are one step to undo.
pub(super) fn edit_position(position: Position, continues: bool) -> impl Request {
    move |world: &mut World| {
        let setup = world.resource::<Setup>();
        let mode = if setup.mode.goal == Goal::None { setup.mode } else { Mode::Endless };
        let rules = position.sized(setup.rules);
        let setup = Setup { rules, mode, weightless: false, ..setup.clone() };
        let planner = world.resource::<Planner>();
        let on_show = planner.borrowed.is_some().then(|| Weights::clone(planner.weights()));
        match setup.starting_at(&position) {
            Ok(setup) => show_position(world, setup, on_show, continues),
            Err(fault) => Notice::warning(fault.message().in_words(language())).carry_out(world),
        }
    }
}

impl Request for Vec<Page> {
    fn carry_out(self, world: &mut World) {
        world.insert_resource(Pages { pages: self, shown: 0 });
        turn_to_page(0).carry_out(world);
    }
}

pub(super) fn turn_to_page(index: usize) -> impl Request {
    move |world: &mut World| {
        let mut pages = world.resource_mut::<Pages>();
        let Some(page) = pages.pages.get(index).cloned() else { return };
        pages.shown = index;
        warn_of(world, page.warnings.iter().map(|it| it.in_words(language())));
        edit_position(page.position, false).carry_out(world);
    }
}

pub(crate) fn paste_position(text: String) -> impl Request {
    move |world: &mut World| {
        if text.trim().is_empty() {
            return Notice::warning(t("There is no text to paste.")).carry_out(world);
        }
        let is_long = text.len() > LONGEST_PASTE_IN_A_FRAME;
        let read =
            move || position::parse(&text, t("the pasted text")).map_err(|error| error.message());
        if is_long {
            world.resource_mut::<JobQueue>().add(read);
        } else {
            read().carry_out(world);
        }
    }
}

pub(crate) fn open_position_file(path: PathBuf) -> impl Request {
    in_background(move || files::read_position(&path))
}
