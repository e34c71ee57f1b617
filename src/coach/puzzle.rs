//! The mistakes of a stored game, as positions to try again.

use std::fmt;
use std::str::FromStr;

use super::review::grade_from;
use super::{Choice, ReviewedMove, Style};
use crate::ai::Thought;
use crate::game::Game;
use crate::game::finesse::KeyPress;
use crate::replay::{Playback, PlayedMove, Replay, stable_hash};

/// Puzzles come from the start of a longer game, so that finding them stays quick.
const MOST_MOVES: usize = 1000;

#[derive(Debug)]
pub(crate) struct Puzzle {
    pub id: PuzzleId,
    /// As the piece came in.
    pub game: Game,
    pub mistake: ReviewedMove,
}

/// Stands for a position, in whichever game. It is stored, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PuzzleId(u64);

impl PuzzleId {
    /// A hash of the columns and the letters of the pieces at hand.
    pub fn of(Choice { situation, .. }: &Choice) -> Self {
        let pieces = [Some(situation.current), situation.held].into_iter();
        let pieces = pieces.chain(situation.previews.iter().copied().map(Some));
        let letters = pieces.map(|piece| piece.map_or(b'-', |it| it.letter() as u8));
        let bytes = situation.board.columns().iter().flat_map(|column| column.to_le_bytes());
        Self(stable_hash(bytes.chain(letters)))
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl FromStr for PuzzleId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

/// In the order of the game.
pub(crate) fn puzzles_of(replay: Replay) -> Thought<Vec<Puzzle>> {
    Thought::new(|allowance| async move {
        let mut playback = Playback::new(&replay);
        let (mut turns, mut is_own) = (Vec::new(), Vec::new());
        while let Some(turn) = playback.next().filter(|_| turns.len() < MOST_MOVES) {
            is_own.push(is_by_a_person(&replay, turn.before.scoreboard.ticks, playback.ticks()));
            turns.push(turn);
        }
        // What an AI played after the person's last move needs no grade.
        turns.truncate(is_own.iter().rposition(|&it| it).map_or(0, |last| last + 1));
        let choices =
            Vec::from_iter(turns.iter().filter_map(|it| Choice::new(&it.before, it.played)));
        let is_finished = replay.setup.has_met_its_goal(replay.totals.ending)
            && turns.len() as u64 == replay.totals.pieces;
        let style = Style::of_game(&choices);
        let moves = grade_from(0, &choices, is_finished, style, |_| {}, &allowance).await;
        let graded = turns.into_iter().zip(moves).zip(is_own);
        let mistakes =
            graded.filter_map(|(it, is_own)| (is_own && it.1.verdict.is_mistake()).then_some(it));
        let puzzle = |(turn, mistake): (PlayedMove, ReviewedMove)| Puzzle {
            id: PuzzleId::of(&mistake.choice),
            game: turn.before,
            mistake,
        };
        mistakes.map(puzzle).collect()
    })
}

/// Whether a person made the move that was made after tick `from`, up to tick `to`.
fn is_by_a_person(replay: &Replay, from: u64, to: u64) -> bool {
    /// With no presses to tell by, an AI is known by giving an input in every tick.
    const QUICKEST_TICKS: u64 = 12;
    match replay.presses_during(from + 1, to) {
        Some(presses) => !presses.contains(&KeyPress::ByAi),
        None => !replay.assisted || to - from >= QUICKEST_TICKS,
    }
}
