mod games;
mod positions;

use super::*;
use crate::game::{Game, Mode, Setup};
use crate::lang::Language;
use crate::position;
use crate::replay::PlayedMove;
use crate::rules::{Move, Rules};

fn choices(moves: &[PlayedMove]) -> Vec<Choice> {
    moves.iter().map(|it| Choice::new(&it.before, it.played).unwrap()).collect()
}

/// Finished, if its last move ended it.
fn review_of(moves: &[PlayedMove], style: Option<Style>) -> Review {
    let PlayedMove { before, played } = moves.last().unwrap();
    let mut end = before.clone();
    end.play().place(*played);
    let pace = before.scoreboard.ticks / before.scoreboard.pieces.max(1);
    let is_finished = end.scoreboard.ending == Some(crate::game::Ending::Finished)
        || end.setup.mode.tick_limit().is_some_and(|limit| end.scoreboard.ticks + pace >= limit);
    review(choices(moves), is_finished, style, |_| {}).finish()
}

fn why(verdict: &MoveVerdict) -> String {
    verdict.why(Language::ENGLISH)
}
