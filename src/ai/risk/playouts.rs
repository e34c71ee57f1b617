//! Each candidate's chance of topping out.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::Walker;
use crate::ai::{Analysis, Budget, Situation, Thought, Weights};
use crate::game::{Game, Setup};
use crate::rules::{Move, Rules};

pub(crate) const PLAYOUTS: RangeInclusive<u64> = 1..=1_000_000;
pub(crate) const HORIZONS: RangeInclusive<u32> = 0..=100_000;

/// In pieces: about as long as a dangerous stack takes to be mended or lost.
pub(super) fn default_horizon(rules: &Rules) -> u32 {
    if rules.set.movement.free { 20 } else { 40 }
}

#[derive(Clone)]
pub(crate) struct Playouts {
    pub situation: Situation,
    /// With their own depth and nodes.
    pub weights: Arc<Weights>,
    pub moves: Vec<Move>,
    /// The pieces that are placed after the move.
    pub horizon: u32,
}

impl Playouts {
    /// Of every candidate.
    pub fn new(analysis: &Analysis) -> Self {
        let (situation, weights) = (analysis.situation.clone(), analysis.weights.clone());
        Self {
            horizon: default_horizon(&situation.rules),
            situation,
            weights,
            moves: analysis.moves(),
        }
    }

    /// For each move, how many of the games with these numbers top out.
    pub fn top_outs(self, numbers: Range<u64>) -> Thought<Vec<u64>> {
        let Self { situation, weights, moves, horizon } = self;
        Thought::new(|allowance| async move {
            let (rules, budget) = (situation.rules, Budget::of(&weights));
            let mut walker = Walker::new(rules, weights, budget, allowance);
            let mut top_outs = vec![0; moves.len()];
            for number in numbers {
                // A game of its own for each, since it deals the previews that a short queue lacks.
                let position = Some(situation.to_position());
                let game = Game::new(Setup { position, ..Setup::new(rules, number) });
                for (count, &played) in top_outs.iter_mut().zip(&moves) {
                    *count +=
                        u64::from(walker.play_out(&game, Some(played), number, horizon).await);
                }
            }
            top_outs
        })
    }
}
