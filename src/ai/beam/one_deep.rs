//! The best move one placement deep, under any rules, at the speed of the beam.
//!
//! The beam's sums are rounded, so they only say which moves are worth an exact score.

use super::child::Child;
use super::evaluator::Evaluator;
use crate::ai::{Candidate, Situation, Weights};
use crate::rules::{Move, Rules};

/// How far rounding may move a sum, as a share of the largest that the weights can give.
const ROUNDING: f64 = 1e-6;

pub(in crate::ai) struct OneDeep {
    evaluator: Evaluator,
    tolerance: f32,
    children: Vec<Child>,
}

impl OneDeep {
    pub fn new(rules: Rules, weights: &Weights) -> Self {
        let largest_value = f64::from(rules.width) * f64::from(rules.height).powi(2);
        let tolerance = (ROUNDING * weights.largest_score(largest_value, Some(&rules))) as f32;
        Self { evaluator: Evaluator::new(rules, weights), tolerance, children: Vec::new() }
    }

    /// With the nodes that it took. `None` if some move may end the game, since the beam does not
    /// know which piece comes next.
    pub fn choose(&mut self, situation: &Situation, weights: &Weights) -> Option<(Move, u64)> {
        let (chain, pieces) = (situation.first_chain(), situation.placeable().map(|it| it.1));
        let nodes = self.evaluator.expand(&situation.board, chain, pieces, &mut self.children);
        if nodes != self.children.len() as u64 {
            return None;
        }
        let bar = self.children.iter().map(Child::score).reduce(f32::max)? - self.tolerance;
        let close = self.children.iter().filter(|child| child.score() >= bar);
        let mut moves = close.map(|&Child { placement, spin, .. }| Move {
            hold: placement.piece != situation.current,
            placement,
            spin,
        });
        if moves.clone().count() == 1 {
            return Some((moves.next()?, nodes));
        }
        let exact = moves.map(|played| Candidate::new(situation, weights, played));
        Some((exact.min_by(Candidate::rank_against)?.played, nodes))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::ai::{Analysis, presets};
    use crate::game::{Game, Incoming, Setup};
    use crate::rules::RuleSet;

    #[test]
    fn it_plays_the_first_row_of_the_table_with_every_preset_under_all_rules() {
        let mut compared = 0;
        for (seed, weights) in (0..).zip(presets::all()) {
            for &set in RuleSet::all() {
                let (rules, weights) = (Rules::of(set), Arc::new(weights.clone()));
                let mut one_deep = OneDeep::new(rules, &weights);
                let mut game = Game::new(Setup { garbage: 0.2, ..Setup::new(rules, seed) });
                for piece in 0..80 {
                    let mut position = game.view().position();
                    let rows = if piece % 5 == 0 && set.attack.counts { 3 } else { 0 };
                    position.incoming = Incoming { rows, ready: rows, ..Incoming::default() };
                    let situation = Situation::of_position(rules, &position);
                    let Some(situation) = situation.filter(|_| game.active.0.is_some()) else {
                        break;
                    };
                    let chosen = one_deep.choose(&situation, &weights);
                    let best = Analysis::new(situation, weights.clone()).candidates[0].played;
                    assert!(chosen.is_none_or(|it| it.0 == best), "{} {set:?}", weights.name);
                    compared += u32::from(chosen.is_some());
                    game.play().place(best);
                }
            }
        }
        assert!(compared > 3000, "{compared}");
    }
}
