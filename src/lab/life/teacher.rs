//! A quick judge of risk, for a diagnosis.

use super::fitting::POINTS;
use crate::ai::drops::{Dropped, Dropper, Stack};
use crate::ai::features::Stage;
use crate::ai::{Weights, presets};
use crate::game::Mode;
use crate::rules::{Piece, Rules};

/// It looks one piece past so many of its best moves.
const LOOKED_PAST: usize = 6;

/// The default preset, whose points are a scale of risk, with one piece of look-ahead.
pub(super) struct Teacher {
    dropper: Dropper,
    weights: Weights,
    rules: Rules,
}

impl Teacher {
    /// In points below the move itself: what a piece with nowhere to go counts as.
    const TOP_OUT: f64 = 300.0;

    pub fn new(rules: &Rules) -> Option<Self> {
        let weights = presets::fitting(Rules::classic().set, Mode::Endless);
        Some(Self { dropper: Dropper::new(rules, &weights)?, weights, rules: *rules })
    }

    /// Every drop, with the logarithm of its risk.
    pub fn rate(&mut self, stack: &Stack, piece: Piece) -> (Vec<Dropped>, Vec<f32>) {
        let drops = self.dropper.best(stack, piece, usize::MAX);
        let mut points = Vec::from_iter(drops.iter().map(|it| it.score));
        let looked_past = LOOKED_PAST.min(drops.len());
        let changes = Vec::from_iter(drops[..looked_past].iter().map(|it| self.look_past(it)));
        let usual = changes.iter().sum::<f64>() / looked_past as f64;
        // A second look is noisy too, so the two count alike.
        points
            .iter_mut()
            .zip(changes)
            .for_each(|(points, change)| *points += (change - usual) / 2.0);
        (drops, points.iter().map(|&points| -points as f32 / POINTS).collect())
    }

    /// How much the score changes with the next piece. Bad pieces count for more, as they do in a risk.
    fn look_past(&mut self, dropped: &Dropped) -> f64 {
        let views = dropped.views(&self.rules);
        let of_move = self.weights.terms().iter().filter(|term| term.0.stage() == Stage::Placed);
        let earned: f64 = of_move
            .map(|(it, weight)| weight * it.unit() * f64::from(it.count_by_rows(&views)))
            .sum();
        let factor = |piece| {
            let reply = self.dropper.best(&dropped.stack, piece, 1).pop();
            let change = reply.map_or(-Self::TOP_OUT, |reply| earned + reply.score - dropped.score);
            libm::exp(-change / f64::from(POINTS))
        };
        let pieces = self.rules.pieces;
        -f64::from(POINTS)
            * libm::log(pieces.iter().map(factor).sum::<f64>() / f64::from(pieces.len()))
    }
}
