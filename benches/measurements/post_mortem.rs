//! Whether a post-mortem finds the one bad move that was put into a game.

use std::sync::Arc;

use crate::ai::risk::PostMortem;
use crate::ai::risk::post_mortem::{LastStretch, STRETCH};
use crate::ai::{Analysis, Situation, Weights, presets};
use crate::game::{Game, Setup};
use crate::lab::conditions::research_rules;

/// A game counts if it is lost this soon after the bad move.
const LOST_WITHIN: u64 = 40;

/// The game of these weights, with their worst move that is not fatal as piece number `bad`.
/// `None` if it is not lost within `most` pieces.
pub(crate) fn lost_game(
    setup: Setup,
    weights: &Arc<Weights>,
    bad: u64,
    most: u64,
) -> Option<LastStretch> {
    let (mut game, mut moves) = (Game::new(setup), Vec::new());
    while let Some(situation) = Situation::of_game(&game) {
        let (number, candidates) =
            (game.scoreboard.pieces + 1, Analysis::new(situation, weights.clone()).candidates);
        if number > most {
            return None;
        }
        let worst = candidates.iter().rfind(|it| number == bad && !it.fatal);
        let played = worst.or(candidates.first())?.played;
        moves.push((Arc::new(game.clone()), played));
        game.play().place(played);
    }
    moves.drain(..moves.len().saturating_sub(STRETCH));
    Some(LastStretch { moves, end: Arc::new(game), weights: Some(weights.clone()) })
}

/// Of so many games that the bad move has lost, those in which it is the turning point.
pub(crate) fn count_found(preset: &str, seed: u64, games: usize) -> usize {
    let weights = Arc::new(presets::named(preset).expect("it is a preset"));
    let spoilt = (0..).filter_map(|game| {
        let (setup, bad) = (Setup { game, ..Setup::new(research_rules(), seed) }, 20 + game % 50);
        let play = |bad| lost_game(setup.clone(), &weights, bad, 20 + game % 50 + LOST_WITHIN);
        play(bad)
            .filter(|_| play(0).is_none())
            .map(|stretch| (bad, PostMortem::think(stretch).finish()))
    });
    let is_found = |(bad, found): &(u64, PostMortem)| {
        found.turning_point.is_some_and(|turn| found.moves[turn.index].number == *bad)
    };
    spoilt.take(games).filter(is_found).count()
}

pub(super) fn measure() {
    const GAMES: usize = 50;
    for preset in ["dellacherie", "el-tetris", "bcts", "dt-10"] {
        println!(
            "{preset}: the bad move is named in {} of {GAMES} games",
            count_found(preset, 2402, GAMES)
        );
    }
}
