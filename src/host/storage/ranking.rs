//! Whose a game is, which games compete with each other, and which of them is the best.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::game::finesse::KeyPress;
use crate::game::{Ending, Record};
use crate::replay::{GameSummary, MatchHeading, Recorded, Replay};
use crate::rules::Rules;

/// A game that is left with fewer pieces is a false start.
const PIECES_OF_A_REAL_GAME: u64 = 20;

/// A line of a list; [`Recorded::load`] opens its `path`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredGame {
    pub path: PathBuf,
    pub summary: GameSummary,
    /// If it is a match.
    pub heading: Option<MatchHeading>,
    /// Whether it counts for the top tens.
    pub is_ranked: bool,
    /// Whether the AI played it alone.
    pub is_of_ai: bool,
}

/// The games that compete with each other; at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standings {
    /// Oldest first.
    pub games: Vec<StoredGame>,
    /// Best first, and the older of two equals, since a record must be beaten, not matched.
    pub top_ten: Vec<StoredGame>,
}

impl Standings {
    /// For each mode, goal, set of rules, size and level; the one that was played last comes first.
    pub fn of(newest_first: &[StoredGame]) -> Vec<Self> {
        let mut ranked = Vec::from_iter(newest_first.iter().filter(|game| game.is_ranked));
        ranked.sort_by_key(|game| Reverse(game.summary.date));
        let mut kinds: Vec<Self> = Vec::new();
        for game in ranked {
            match kinds.iter_mut().find(|kind| compete(&kind.games[0].summary, &game.summary)) {
                Some(kind) => kind.games.push(game.clone()),
                None => kinds.push(Self { games: vec![game.clone()], top_ten: Vec::new() }),
            }
        }
        for Self { games, top_ten } in &mut kinds {
            games.reverse();
            top_ten.clone_from(games);
            top_ten.sort_by_key(|game| Reverse(merit(&game.summary)));
            top_ten.truncate(10);
        }
        kinds
    }
}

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

pub(super) fn can_set_a_record(Replay { setup, import, .. }: &Replay) -> bool {
    setup.position.is_none() && setup.garbage == 0.0 && import.is_none()
}

/// Whether it counts for the top tens: it could have been a record, and is no false start.
pub(super) fn has_a_result(game: &Recorded) -> bool {
    let Recorded::Solo(replay) = game else { return false };
    let is_real = replay.totals.ending.is_some() || replay.totals.pieces >= PIECES_OF_A_REAL_GAME;
    is_real && can_set_a_record(replay) && merit(&replay.summary()).is_some()
}

/// False wherever there is doubt, as for a replay that holds no presses.
pub(super) fn is_by_ai_alone(game: &Recorded) -> bool {
    let replays: Vec<&Replay> = match game {
        Recorded::Solo(replay) => vec![replay],
        Recorded::Match(game) if game.sides.iter().any(|side| side.name.is_none()) => return false,
        Recorded::Match(game) => game.rounds.iter().flatten().collect(),
    };
    let of_each = replays.iter().filter_map(|replay| replay.presses_during(0, replay.totals.ticks));
    let mut presses = of_each.flatten().peekable();
    presses.peek().is_some() && presses.all(|press| press == KeyPress::ByAi)
}
