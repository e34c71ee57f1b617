//! Which games compete with each other, and which of two is the better.

use std::cmp::Reverse;

use crate::game::{Ending, Record, Setup};
use crate::replay::{GameSummary, Replay};
use crate::rules::Rules;

/// A game that is left with fewer pieces is a false start.
const PIECES_OF_A_REAL_GAME: u64 = 20;

/// Higher is better; `None` if the game can set no record.
pub(super) fn merit(game: &GameSummary) -> Option<(u64, Reverse<u64>, Reverse<u64>)> {
    let totals = game.totals;
    let is_finished = totals.ending == Some(Ending::Finished);
    match game.mode.record {
        _ if game.assisted || game.mode.has_opponent() => None,
        Record::Time => is_finished.then_some((0, Reverse(0), Reverse(totals.ticks))),
        Record::Pieces => is_finished.then_some((0, Reverse(totals.pieces), Reverse(totals.ticks))),
        Record::Score => (totals.score > 0).then_some((totals.score, Reverse(0), Reverse(0))),
    }
}

/// Previews are a setting, like the ghost, and so do not keep records apart.
pub(super) fn compete(a: &GameSummary, b: &GameSummary) -> bool {
    let kind = |it: &GameSummary| (it.mode, it.goal, it.level, Rules { preview: 0, ..it.rules });
    kind(a) == kind(b)
}

pub(super) fn can_set_a_record(setup: &Setup) -> bool {
    setup.position.is_none() && setup.garbage == 0.0
}

pub(super) fn is_real_game(game: &GameSummary) -> bool {
    game.totals.ending.is_some() || game.totals.pieces >= PIECES_OF_A_REAL_GAME
}

/// Whether it belongs in the history: it could have been a record, and is no false start.
pub(super) fn has_a_result(replay: &Replay) -> bool {
    let game = replay.summary();
    can_set_a_record(&replay.setup) && is_real_game(&game) && merit(&game).is_some()
}
