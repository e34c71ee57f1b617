//! Everything that decides a game before the first input.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::falling::ROW;
use super::{Ending, FitError, Gravity, Levels, Mode, Position};
use crate::lang::{Message, Wording, message};
use crate::rules::garbage::CHEESE_MIN_HEIGHT;
use crate::rules::{HEIGHTS, PREVIEWS, Piece, Rules, WIDTHS};

pub(crate) const LEVELS: RangeInclusive<u8> = 1..=20;
pub(crate) const GOALS: RangeInclusive<u32> = 1..=1000;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct Setup {
    pub rules: Rules,
    pub mode: Mode,
    /// Lines or rows in place of the mode's usual goal. A mode with no choice of goals ignores it.
    pub goal: Option<u32>,
    /// The starting level.
    pub level: u8,
    pub seed: u64,
    /// The number of this game among those dealt from `seed`.
    pub game: u64,
    /// Garbage rows owed for each piece placed.
    pub garbage: f64,
    /// Whether pieces neither fall nor lock by themselves. In a match that is so while a bot plays,
    /// so this is the one field that changes in play.
    pub weightless: bool,
    /// Where play starts, if not from an empty board. Its size is that of `rules`.
    pub position: Option<Position>,
    pub deal: Option<Arc<Deal>>,
}

/// What an imported game dealt, where our dice would deal otherwise. Unlike a position's queue, it
/// is as hidden from the player as what the dice bring.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Deal {
    /// The first pieces.
    pub pieces: Vec<Piece>,
    /// In a dig, the gaps of the rows that are there at the start, top row first.
    pub cheese: Vec<u8>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) enum SetupError {
    OutOfRange { name: &'static str, value: u32, range: RangeInclusive<u32> },
    NoCheese(Mode),
    NoAttack(Mode),
    OwnBoard(Mode),
}

impl Wording for SetupError {
    fn message(&self) -> Message {
        match self {
            Self::OutOfRange { name, value, range } => message(
                "{0} must be from {1} to {2}, not {3}",
                &[name, range.start(), range.end(), value],
            ),
            Self::NoCheese(mode) => message(
                "{0} needs modern rules and a height of {1} or more",
                &[&mode.name(), &CHEESE_MIN_HEIGHT],
            ),
            Self::NoAttack(mode) => {
                message("{0} needs rules under which clears send garbage", &[&mode.name()])
            }
            Self::OwnBoard(mode) => message(
                "{0} builds its own board; choose another mode to play a position",
                &[&mode.name()],
            ),
        }
    }
}

impl Setup {
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            mode: Mode::Endless,
            goal: None,
            level: 1,
            seed,
            game: 0,
            garbage: 0.0,
            weightless: false,
            position: None,
            deal: None,
        }
    }

    /// The same game from `position`, at its level if it names one.
    pub fn starting_at(self, position: &Position) -> Result<Self, FitError> {
        let level = position.level.unwrap_or(self.level);
        Ok(Self { level, position: Some(position.fitted(&self.rules)?), deal: None, ..self })
    }

    /// Says why no game can start so, if none can.
    pub fn check(&self) -> Result<(), SetupError> {
        let Self { rules, mode, .. } = *self;
        let sizes = [
            ("width", rules.width, WIDTHS),
            ("height", rules.height, HEIGHTS),
            ("preview", rules.preview, PREVIEWS),
            ("level", self.level, LEVELS),
        ];
        let widen = |(name, value, range): (_, u8, RangeInclusive<u8>)| {
            (name, value.into(), (*range.start()).into()..=(*range.end()).into())
        };
        let goal = self.goal_size().map(|goal| ("goal", goal, GOALS));
        for (name, value, range) in sizes.map(widen).into_iter().chain(goal) {
            if !range.contains(&value) {
                return Err(SetupError::OutOfRange { name, value, range });
            }
        }
        let digs = mode.cheese_rows().is_some();
        if digs && (!rules.set.garbage.cheese || rules.height < CHEESE_MIN_HEIGHT) {
            Err(SetupError::NoCheese(mode))
        } else if mode.has_opponent() && !rules.set.attack.counts {
            Err(SetupError::NoAttack(mode))
        } else if digs && self.position.is_some() {
            Err(SetupError::OwnBoard(mode))
        } else {
            Ok(())
        }
    }

    /// Whether a game that ended so was one whose end the player could see coming.
    pub fn has_met_its_goal(&self, ending: Option<Ending>) -> bool {
        ending == Some(Ending::Finished) && !self.mode.has_opponent()
    }

    /// The lines or rows to clear, in a mode where they can be chosen.
    pub fn goal_size(&self) -> Option<u32> {
        self.mode.goal_size(self.goal)
    }

    /// `None` for the mode's usual goal, whether or not it was asked for by number.
    pub fn custom_goal(&self) -> Option<u32> {
        self.goal_size().filter(|&goal| Some(goal) != self.mode.goal_size(None))
    }

    pub fn line_goal(&self) -> Option<u64> {
        self.mode.line_goal().map(|usual| self.goal_size().map_or(usual, u64::from))
    }

    pub fn cheese_rows(&self) -> Option<u32> {
        self.mode.cheese_rows().map(|usual| self.goal_size().unwrap_or(usual))
    }

    /// The gaps of the first rows of cheese; empty if the dice choose them.
    pub(super) fn dealt_cheese(&self) -> &[u8] {
        self.deal.as_ref().filter(|_| self.cheese_rows().is_some()).map_or(&[], |it| &it.cheese)
    }

    pub fn level_after(&self, lines: u64) -> u8 {
        match self.mode.levels {
            Levels::Rising => {
                (u64::from(self.level) + lines / 10).min((*LEVELS.end()).into()) as u8
            }
            Levels::Fixed | Levels::NoGravity => self.level,
        }
    }

    /// Whether a person's pieces fall.
    pub fn has_gravity(&self) -> bool {
        self.rules.set.timing.gravity && self.mode.levels != Levels::NoGravity
    }

    /// In a match, the rules may make pieces fall faster than the level does.
    pub fn gravity_at(&self, lines: u64, ticks: u64) -> Gravity {
        match self.gravity_after(lines) {
            Gravity::PerTick(of_level) if self.mode.has_opponent() => {
                let rows = self.rules.set.timing.match_gravity_at(ticks);
                if rows >= 20.0 {
                    Gravity::Instant
                } else {
                    Gravity::PerTick(of_level.max((rows * f64::from(ROW)) as u32))
                }
            }
            gravity => gravity,
        }
    }

    pub fn gravity_after(&self, lines: u64) -> Gravity {
        if self.weightless || !self.has_gravity() {
            return Gravity::None;
        }
        let stated = self.position.as_ref().and_then(|start| start.gravity);
        stated.unwrap_or_else(|| Gravity::at_level(self.level_after(lines)))
    }
}
