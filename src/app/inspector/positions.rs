//! Positions that a person brings: pasted, dropped on the window, or painted.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::play::{Assistance, History, Moment, branch_off, explained_game};
use crate::app::shared::{JobQueue, Notice, Request, t, warn_of};
use crate::game::{GameRef, Goal, Mode, Setup};
use crate::host::files;
use crate::position::{self, Page, Position};
use crate::rules::Rules;

/// In bytes. A shorter text is read at once, so that keys typed after the paste act on its board.
const LONGEST_PASTE_IN_A_FRAME: usize = 2048;

/// The pages of the fumen or board that was last brought in.
#[derive(Resource, Default)]
pub(super) struct Pages {
    pub pages: Vec<Page>,
    pub shown: usize,
}

/// The game as a position. Before play starts from one, that position itself, with all its queue.
pub(super) fn present_position(world: &World) -> Position {
    let GameRef { setup, board, active, queue, scoreboard } = explained_game(world);
    let untouched = scoreboard.pieces == 0 && !queue.hold_spent;
    if let Some(position) = setup.position.as_ref().filter(|it| untouched && !it.queue.is_empty()) {
        return position.clone();
    }
    let current = active.0.map(|falling| falling.placement.piece);
    Position {
        board: board.clone(),
        queue: current.into_iter().chain(queue.previews()).collect(),
        hold: queue.held,
        chain: scoreboard.chain,
    }
}

/// Starts from `position`, paused. If it `continues` the last edit, both are one step to undo.
pub(super) struct EditPosition {
    pub position: Position,
    pub continues: bool,
}

impl Request for EditPosition {
    fn carry_out(self, world: &mut World) {
        let setup = world.resource::<Setup>();
        let size = self.position.board.bits();
        let rules = Rules { width: size.width(), height: size.height(), ..setup.rules };
        let keeps_mode = setup.mode.goal == Goal::None;
        let mode = if keeps_mode { setup.mode } else { Mode::Endless };
        let setup = match self.position.fitted(&rules) {
            Ok(position) => {
                Setup { rules, mode, position: Some(position), weightless: false, ..setup.clone() }
            }
            Err(fault) => return Notice::warning(fault).carry_out(world),
        };
        let after = world.resource::<History>().cursor().saturating_sub(self.continues.into());
        branch_off(world, after, Moment::first(setup, world.resource()));
        world.resource_mut::<Assistance>().set_panel(true);
    }
}

impl Request for Pages {
    fn carry_out(self, world: &mut World) {
        let shown = self.shown;
        world.insert_resource(self);
        TurnToPage(shown).carry_out(world);
    }
}

pub(super) struct TurnToPage(pub usize);

impl Request for TurnToPage {
    fn carry_out(self, world: &mut World) {
        let mut pages = world.resource_mut::<Pages>();
        let Some(page) = pages.pages.get(self.0).cloned() else { return };
        pages.shown = self.0;
        warn_of(world, page.warnings);
        EditPosition { position: page.position, continues: false }.carry_out(world);
    }
}

pub(crate) struct PastePosition(pub String);

impl Request for PastePosition {
    fn carry_out(self, world: &mut World) {
        if self.0.trim().is_empty() {
            return Notice::warning(t("There is no text to paste.")).carry_out(world);
        }
        let is_long = self.0.len() > LONGEST_PASTE_IN_A_FRAME;
        let read = move || {
            position::parse(&self.0, t("the pasted text"))
                .map(|pages| Pages { pages, shown: 0 })
                .map_err(|error| error.to_string())
        };
        if is_long {
            world.resource_mut::<JobQueue>().add(read);
        } else {
            read().carry_out(world);
        }
    }
}

pub(crate) struct OpenPosition(pub PathBuf);

impl Request for OpenPosition {
    fn carry_out(self, world: &mut World) {
        let read = move || files::read_position(&self.0).map(|pages| Pages { pages, shown: 0 });
        world.resource_mut::<JobQueue>().add(read);
    }
}
