//! Scoring drops one placement deep: in lanes where that is possible, else feature by feature.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level as SimdLevel;

use super::engine::{self, Engine, Scores};
use super::slots::SlotTable;
use super::stack::Stack;
use crate::ai::features::Stage;
use crate::ai::{Feature, Outcome, Weights};
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Chain, LockOut, Move, Piece, Placement, Rules, Spin};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scored {
    pub placement: Placement,
    pub score: f64,
}

pub(super) fn straight(placement: Placement) -> Move {
    Move { hold: false, placement, spin: Spin::None }
}

/// Whether a game under `rules` is one that this module can play.
pub(in crate::ai) fn suits(rules: &Rules) -> bool {
    let set = rules.set;
    !set.movement.free && !set.dealing.bags && !rules.hold && set.losing.lock_out == LockOut::Partly
}

pub(in crate::ai) struct Scorer {
    pub rules: Rules,
    weights: Arc<Weights>,
    /// The score of a piece with nowhere to go: finite, but below that of any move.
    pub lost: f64,
    /// Those that the engine leaves to be measured one drop at a time.
    other_terms: Vec<(Feature, f64)>,
    engine: Option<Box<dyn Engine>>,
    each_piece: [SlotTable; 7],
    /// All the pieces that can be dealt, packed so that few lanes stay empty.
    any_piece: SlotTable,
    scores: Scores,
}

impl Scorer {
    /// `None` under rules that need the beam.
    pub fn of(rules: Rules, weights: &Arc<Weights>) -> Option<Self> {
        suits(&rules).then(|| Self::new(Some(SimdLevel::new()), rules, weights))
    }

    /// With no `level`, takes the plain path.
    pub fn new(level: Option<SimdLevel>, rules: Rules, weights: &Arc<Weights>) -> Self {
        let largest_value =
            f64::from(rules.width) * f64::from(rules.height) * f64::from(rules.height);
        Self {
            rules,
            weights: Arc::clone(weights),
            lost: -1.0 - weights.largest_score(largest_value, Some(&rules)),
            other_terms: engine::other_terms(weights).collect(),
            engine: level.and_then(|level| engine::new(level, &rules, weights)),
            each_piece: Piece::ALL.map(|piece| SlotTable::new([piece], rules.width)),
            any_piece: SlotTable::new(rules.pieces.iter(), rules.width),
            scores: Scores::default(),
        }
    }

    /// How many drops the pieces that can be dealt have in all.
    pub fn drops_of_any_piece(&self) -> u64 {
        self.any_piece.slots.len() as u64
    }

    /// The part of a score that is about the move, and not about the board that it leaves.
    pub fn terms_of_move(&self, outcome: &Outcome) -> f64 {
        let terms = self.weights.terms().iter().filter(|term| term.0.stage() == Stage::Placed);
        terms.map(|(feature, weight)| weight * feature.value(outcome)).sum()
    }

    /// The drops that are not fatal, best first and then in the order of ties.
    pub(super) fn ranked(&mut self, board: &Bitboard, chain: Chain, piece: Piece) -> Vec<Scored> {
        let mut drops = Vec::with_capacity(64);
        if let Some((engine, stack)) = self.engine.as_mut().zip(Stack::of(board)) {
            let table = &self.each_piece[piece as usize];
            engine.score(&stack, table, &mut self.scores);
            for (index, (slot, &score)) in table.slots.iter().zip(self.scores.all()).enumerate() {
                let placement = slot.on_floor.shifted(0, self.scores.bottom(index) as i8);
                drops.extend(score.is_finite().then_some(Scored { placement, score }));
            }
            for drop in drops.iter_mut().filter(|_| !self.other_terms.is_empty()) {
                let outcome = Outcome::new(self.rules.set, board, chain, straight(drop.placement));
                for (feature, weight) in &self.other_terms {
                    drop.score += weight * feature.value(&outcome);
                }
            }
        } else {
            for_each_placement(self.rules.set, board, piece, |placement, _| {
                if !self.rules.locks_out(placement) {
                    let outcome = Outcome::new(self.rules.set, board, chain, straight(placement));
                    let score = self.weights.sum(self.weights.values(&outcome));
                    drops.push(Scored { placement, score });
                }
            });
        }
        drops.sort_by(|a, b| b.score.total_cmp(&a.score));
        drops
    }

    /// The best score of each piece that can be dealt, added up, and none below [`Self::lost`].
    pub fn summed_best(&mut self, board: &Bitboard, chain: Chain) -> f64 {
        let floor = self.lost;
        if self.other_terms.is_empty()
            && let Some((engine, stack)) = self.engine.as_mut().zip(Stack::of(board))
        {
            engine.score(&stack, &self.any_piece, &mut self.scores);
            let higher = |best: f64, &score: &f64| if score > best { score } else { best };
            let best =
                |slots: &Range<usize>| self.scores.all()[slots.clone()].iter().fold(floor, higher);
            return self.any_piece.pieces.iter().map(best).sum();
        }
        let pieces = self.rules.pieces.iter();
        let best = |piece| self.ranked(board, chain, piece).first().map_or(floor, |it| it.score);
        pieces.map(best).sum()
    }
}
