//! One move, with what the player could see when they made it.

use std::collections::BTreeSet;

use super::effect::Effect;
use crate::ai::Situation;
use crate::game::{Game, Gravity, Input, Record};
use crate::lang::Language;
use crate::rules::{Bitboard, Cell, Move};

/// The pace that is assumed until a game has shown its own.
const DEFAULT_TICKS_A_PIECE: u64 = 40;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub situation: Situation,
    pub played: Move,
    pub(super) gravity: Gravity,
    /// Whether the game is won by speed or few pieces, so that points count for nothing.
    pub(super) is_race: bool,
    /// The lines that would end the game.
    pub(super) lines_left: Option<u64>,
    /// How many more pieces the clock leaves at the player's pace, after this one.
    pub(super) time_for_pieces: Option<u64>,
    pub(super) gets_garbage: bool,
    pub(super) is_match: bool,
    /// Whether it is from the first two bags of a match, which players lay out by heart.
    pub(super) is_opener: bool,
    /// The rows of the board that have some.
    pub(super) garbage_rows: u32,
}

impl Choice {
    /// `before` is the game as the piece came in; `None` if it was over.
    pub fn new(before: &Game, played: Move) -> Option<Self> {
        let (setup, totals) = (&before.setup, before.scoreboard);
        let (situation, played) = as_seen(before, played)?;
        let pace = totals.ticks.checked_div(totals.pieces).unwrap_or(DEFAULT_TICKS_A_PIECE).max(1);
        let ticks_left = setup.mode.tick_limit().map(|limit| limit.saturating_sub(totals.ticks));
        let garbage = before.board.filled().filter(|it| it.2 == Cell::Garbage);
        Some(Self {
            gets_garbage: setup.garbage > 0.0,
            is_match: setup.mode.has_opponent(),
            is_opener: setup.mode.has_opponent() && setup.position.is_none() && totals.pieces < 14,
            garbage_rows: garbage.fold(0_u64, |rows, (_, y, _)| rows | 1 << y).count_ones(),
            situation,
            played,
            gravity: before.view().gravity(),
            is_race: setup.mode.record != Record::Score,
            lines_left: setup.line_goal().map(|goal| goal.saturating_sub(totals.lines)),
            time_for_pieces: ticks_left.map(|ticks| (ticks / pace).saturating_sub(1)),
        })
    }

    /// The board before each move of `line`, which starts from this choice.
    pub fn boards_along(&self, line: &[Move]) -> Vec<Bitboard> {
        let mut board = self.situation.board;
        let step = |played: &Move| {
            let after = board.after(played.placement);
            std::mem::replace(&mut board, after)
        };
        line.iter().map(step).collect()
    }

    /// `None` if no garbage was on its way.
    pub fn incoming_in_words(&self, language: Language) -> Option<String> {
        let Situation { incoming, ready, .. } = self.situation;
        (incoming > 0)
            .then(|| language.tf("Incoming garbage: {0}, ready to rise: {1}", &[&incoming, &ready]))
    }

    /// The same choice, made another way. `before` is the game that it was made from.
    pub fn retried(&self, before: &Game, played: Move) -> Option<Self> {
        let (situation, played) = as_seen(before, played)?;
        // An I, an S or a Z fills the same cells from two of its turns.
        let deed = |it: Move| (BTreeSet::from(it.placement.cells()), it.hold, it.spin);
        if deed(played) == deed(self.played) {
            return Some(self.clone());
        }
        Some(Self { situation, played, ..self.clone() })
    }

    pub(super) fn effect(&self) -> Effect {
        Effect::of(&self.situation, self.played)
    }

    pub(super) fn meets_the_goal(&self, effect: &Effect) -> bool {
        self.lines_left.is_some_and(|left| left <= effect.lines().into())
            || self.situation.last_cheese && effect.cheese_rows == 0
    }
}

/// A hold that brings an unseen piece, or one of the same kind, is no candidate, so what is graded
/// then is the placement after it.
fn as_seen(before: &Game, played: Move) -> Option<(Situation, Move)> {
    let situation = Situation::of_game(before)?;
    if !played.hold || situation.swap_piece().is_some() {
        return Some((situation, played));
    }
    let mut held = before.clone();
    held.play().tick(&mut [Input::Hold].into(), &mut Vec::new());
    Some((Situation::of_game(&held).unwrap_or(situation), Move { hold: false, ..played }))
}
