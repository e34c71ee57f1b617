//! Scoring every placement on one board, fast.
//!
//! The terms of a move come in two parts. Those of [`Stage::Placed`] are earned, and add up along
//! a line of play. Those of [`Stage::Cleared`] describe the board, and count only at its end.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u16x16, u32x16};

use crate::ai::features::Stage;
use crate::ai::features::attack::{ShapeWeights, Survey, ignores_column, remove_rows};
use crate::ai::{Feature, Outcome, Weights};
use crate::rules::bitboard::MAX_WIDTH;
use crate::rules::lanes::{self, Kernel, LANES, Word, narrowed};
use crate::rules::movegen::list_modern;
use crate::rules::{Bitboard, Chain, Move, Piece, Placement, RuleSet, Rules, Spin, srs};

type Terms = Vec<(Feature, f64)>;

/// A placement that does not end the game, and what it is worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub placement: Placement,
    pub spin: Spin,
    pub earned: f32,
    pub standing: f32,
    /// A hash of the board and the chain that it leaves.
    pub key: u32,
    /// The rows that it clears.
    pub cleared: u64,
}

impl Child {
    pub fn score(&self) -> f32 {
        self.earned + self.standing
    }

    pub fn outcome(&self, board: &Bitboard, chain: Chain) -> Outcome {
        Outcome::new(board, chain, Move { hold: false, placement: self.placement, spin: self.spin })
    }
}

pub(super) struct Judge {
    rules: Rules,
    earned: Terms,
    standing: Terms,
    /// The terms of `standing` that lanes can measure.
    shapes: ShapeWeights,
    /// Whether those are all, and `earned` can be remembered in `quiet`.
    is_fast: bool,
    /// What a move earns that clears nothing, by piece, rotation and row; NaN until first needed.
    quiet: Box<[[[f32; 64]; 4]; 7]>,
    locks: Vec<(Placement, Spin)>,
}

impl Judge {
    pub fn new(rules: Rules, weights: &Weights) -> Self {
        let weighted = weights.terms().iter().copied().filter(|term| term.1 != 0.0);
        let (earned, standing): (Terms, Terms) =
            weighted.partition(|term| term.0.stage() == Stage::Placed);
        let mut shapes = ShapeWeights::NONE;
        let is_fast = earned.iter().all(|term| ignores_column(term.0))
            && standing.iter().all(|&(feature, weight)| shapes.set(feature, weight));
        let quiet = Box::new([[[f32::NAN; _]; _]; _]);
        Self { rules, earned, standing, shapes, is_fast, quiet, locks: Vec::new() }
    }

    /// Replaces `children` with those of `pieces`, and returns how many placements that took.
    pub fn expand(
        &mut self,
        board: &Bitboard,
        chain: Chain,
        pieces: impl IntoIterator<Item = Piece>,
        children: &mut Vec<Child>,
    ) -> u64 {
        self.locks.clear();
        children.clear();
        for piece in pieces {
            list_modern(board, piece, &mut self.locks);
        }
        let reach = board.stack_height() + 4;
        if self.is_fast && reach < u32::BITS {
            lanes::run(Expansion { judge: self, board, chain, reach, children });
        } else {
            children.extend(self.locks.iter().map(|&lock| self.by_declaration(board, chain, lock)));
        }
        if reach > board.height().into() {
            children.retain(|child| self.survives(board, chain, child));
        }
        self.locks.len() as u64
    }

    fn by_declaration(&self, board: &Bitboard, chain: Chain, lock: (Placement, Spin)) -> Child {
        let (placement, spin) = lock;
        let outcome = Outcome::new(board, chain, Move { hold: false, placement, spin });
        let fold = |key, column: &u64| mix(mix(key, *column as u32), (column >> 32) as u32);
        Child {
            placement,
            spin,
            earned: sum(&self.earned, &outcome),
            standing: sum(&self.standing, &outcome),
            key: with_chain(outcome.after.columns().iter().fold(0, fold), outcome.award.chain),
            cleared: outcome.cleared,
        }
    }

    /// Whether the game goes on whichever piece comes next.
    fn survives(&self, board: &Bitboard, chain: Chain, child: &Child) -> bool {
        let height = board.height();
        if child.placement.top() < height as i8 && board.stack_height() <= height.into() {
            return true;
        }
        let after = child.outcome(board, chain).after;
        let spawns = |piece| srs::spawn(RuleSet::Modern, &after, piece).is_some();
        !self.rules.locks_out(child.placement) && self.rules.pieces.iter().all(spawns)
    }
}

fn sum(terms: &Terms, outcome: &Outcome) -> f32 {
    terms.iter().map(|(feature, weight)| weight * feature.value(outcome)).sum::<f64>() as f32
}

/// An odd number with no pattern in its bits: 2^32 over the golden ratio.
const SCRAMBLE: u32 = 0x9e37_79b1;

pub(super) fn mix(key: u32, more: u32) -> u32 {
    let product = (key ^ more).wrapping_mul(SCRAMBLE);
    product ^ product >> 15
}

fn with_chain(key: u32, chain: Chain) -> u32 {
    key ^ chain.combo << 1 ^ u32::from(chain.back_to_back)
}

/// [`Judge::expand`] for sixteen placements at a time, one in each lane.
struct Expansion<'a> {
    judge: &'a mut Judge,
    board: &'a Bitboard,
    chain: Chain,
    /// No placement has a cell in this row or above.
    reach: u32,
    children: &'a mut Vec<Child>,
}

impl Kernel for Expansion<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, simd: S) {
        if self.reach <= u16::BITS {
            self.in_lanes(simd, u16x16::splat(simd, 0));
        } else {
            self.in_lanes(simd, u32x16::splat(simd, 0));
        }
    }
}

/// Lanes that boards of 32 rows can be cut down to.
trait Rows<S: Simd>: Word {
    fn cut(words: u32x16<S>) -> Self;
    fn extended(self) -> u32x16<S>;
}

impl<S: Simd> Rows<S> for u16x16<S> {
    #[cfg_attr(optimised, inline(always))]
    fn cut(words: u32x16<S>) -> Self {
        narrowed(words)
    }
    #[cfg_attr(optimised, inline(always))]
    fn extended(self) -> u32x16<S> {
        let (low, high) = self.widen();
        low.combine(high)
    }
}

impl<S: Simd> Rows<S> for u32x16<S> {
    #[cfg_attr(optimised, inline(always))]
    fn cut(words: Self) -> Self {
        words
    }
    #[cfg_attr(optimised, inline(always))]
    fn extended(self) -> Self {
        self
    }
}

impl Expansion<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn in_lanes<S: Simd, W: Rows<S>>(self, simd: S, none: W) {
        let Self { judge, board, chain, children, .. } = self;
        let mut survey = Survey::blank(none, board);
        let mut boards = [u32x16::splat(simd, 0); MAX_WIDTH];
        for batch in judge.locks.chunks(LANES) {
            for (lanes, &column) in boards.iter_mut().zip(board.columns()) {
                *lanes = u32x16::splat(simd, column as u32);
            }
            for (lane, (placement, _)) in batch.iter().enumerate() {
                for (x, y) in placement.cells() {
                    boards[x as usize % MAX_WIDTH][lane] |= 1 << y;
                }
            }
            let mut full = !none;
            for (column, &lanes) in survey.columns_mut().iter_mut().zip(&boards) {
                *column = W::cut(lanes);
                full = full & *column;
            }
            remove_rows(survey.columns_mut(), full);
            let mut keys = u32x16::splat(simd, 0);
            for column in survey.columns_mut() {
                let product = (keys ^ column.extended()) * SCRAMBLE;
                keys = product ^ product >> 15;
            }
            survey.examine();
            let mut standing = f32x16::splat(simd, 0.0);
            judge.shapes.weigh(
                &survey,
                #[cfg_attr(optimised, inline(always))]
                |weight, value| {
                    standing += value.extended().cast_signed().to_float::<f32x16<S>>() * weight;
                },
            );
            for (lane, &(placement, spin)) in batch.iter().enumerate() {
                let Placement { piece, rotation, y, .. } = placement;
                let quiet = &mut judge.quiet[piece as usize][rotation as usize][y as usize % 64];
                let (standing, cleared) = (standing[lane], full.lane(lane));
                let key = with_chain(keys[lane], Chain { combo: 0, ..chain });
                let mut child = Child { placement, spin, earned: *quiet, standing, key, cleared };
                let is_quiet = cleared == 0 && spin == Spin::None;
                if !is_quiet || quiet.is_nan() {
                    let outcome = child.outcome(board, chain);
                    child.earned = sum(&judge.earned, &outcome);
                    child.key = with_chain(keys[lane], outcome.award.chain);
                    if is_quiet {
                        *quiet = child.earned;
                    }
                }
                children.push(child);
            }
        }
    }
}
