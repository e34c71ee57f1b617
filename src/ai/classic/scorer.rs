//! Scoring drops one placement deep: in lanes where that is possible, else feature by feature.

use std::ops::Range;

use fearless_simd::Level;

use super::lanes::{self, Lanes, Scores};
use super::menu::Menu;
use super::stack::Stack;
use crate::ai::features::Stage;
use crate::ai::{Outcome, Weights};
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Chain, Move, Piece, Placement, Rules, Spin};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scored {
    pub placement: Placement,
    pub score: f64,
}

pub(super) fn straight(placement: Placement) -> Move {
    Move { hold: false, placement, spin: Spin::None }
}

pub(super) struct Scorer<'a> {
    pub rules: Rules,
    weights: &'a Weights,
    lanes: Option<Box<dyn Lanes>>,
    each_piece: [Menu; 7],
    /// All the pieces that can be dealt, packed so that few lanes stay empty.
    any_piece: Menu,
    scores: Scores,
}

impl<'a> Scorer<'a> {
    /// With no `level`, takes the plain path.
    pub fn new(level: Option<Level>, rules: Rules, weights: &'a Weights) -> Self {
        Self {
            rules,
            weights,
            lanes: level.and_then(|level| lanes::new(level, &rules, weights)),
            each_piece: Piece::ALL.map(|piece| Menu::new([piece], rules.width)),
            any_piece: Menu::new(rules.pieces.iter(), rules.width),
            scores: Scores::default(),
        }
    }

    /// The part of a score that is about the move, and not about the board that it leaves.
    pub fn terms_of_move(&self, outcome: &Outcome) -> f64 {
        let terms = self.weights.terms().iter().filter(|term| term.0.stage() == Stage::Placed);
        terms.map(|(feature, weight)| weight * feature.value(outcome)).sum()
    }

    /// The drops that are not fatal, best first and then in the order of ties.
    pub fn ranked(&mut self, board: &Bitboard, chain: Chain, piece: Piece) -> Vec<Scored> {
        let mut drops = Vec::with_capacity(64);
        if let Some((lanes, stack)) = self.lanes.as_mut().zip(Stack::of(board)) {
            let menu = &self.each_piece[piece as usize];
            lanes.score(&stack, menu, &mut self.scores);
            for (index, (slot, &score)) in menu.slots.iter().zip(self.scores.all()).enumerate() {
                let placement = slot.on_floor.shifted(0, self.scores.bottom(index) as i8);
                drops.extend(score.is_finite().then_some(Scored { placement, score }));
            }
        } else {
            for_each_placement(self.rules.set, board, piece, |placement, _| {
                if !self.rules.locks_out(placement) {
                    let outcome = Outcome::new(board, chain, straight(placement));
                    let score = self.weights.sum(self.weights.values(&outcome));
                    drops.push(Scored { placement, score });
                }
            });
        }
        drops.sort_by(|a, b| b.score.total_cmp(&a.score));
        drops
    }

    /// The best score of each piece that can be dealt, added up, and none below `floor`.
    pub fn summed_best(&mut self, board: &Bitboard, chain: Chain, floor: f64) -> f64 {
        if let Some((lanes, stack)) = self.lanes.as_mut().zip(Stack::of(board)) {
            lanes.score(&stack, &self.any_piece, &mut self.scores);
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
