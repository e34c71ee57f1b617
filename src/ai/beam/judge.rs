//! Scoring every placement on one board, fast.
//!
//! The terms of a move come in two parts. Those of [`Stage::Placed`] are earned, and add up along
//! a line of play. Those of [`Stage::Cleared`] describe the board, and count only at its end.

use super::child::{Child, mix};
use super::expansion::{Expansion, Standing};
use crate::ai::features::Stage;
use crate::ai::{Feature, Outcome, Weights};
use crate::rules::movegen::list_placements;
use crate::rules::{Bitboard, Chain, Move, Piece, Placement, Rules, Spin, movement};

type Terms = Vec<(Feature, f64)>;
/// What a move earns that clears nothing, by piece, rotation and row; NaN until first needed.
type QuietMoves = [[[f32; 32]; 4]; 7];

pub(super) struct Judge {
    rules: Rules,
    earned: Terms,
    standing: Terms,
    in_lanes: Standing,
    /// For each chain met so far.
    quiet: Vec<(Chain, Box<QuietMoves>)>,
    locks: Vec<(Placement, Spin)>,
}

impl Judge {
    pub fn new(rules: Rules, weights: &Weights) -> Self {
        let weighted = weights.terms().iter().copied().filter(|term| term.1 != 0.0);
        let (earned, standing): (Terms, Terms) =
            weighted.partition(|term| term.0.stage() == Stage::Placed);
        let in_lanes = Standing::new(&standing);
        Self { rules, earned, standing, in_lanes, quiet: Vec::new(), locks: Vec::new() }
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
            list_placements(self.rules.set, board, piece, &mut self.locks);
        }
        let reach = board.stack_height() + 4;
        if self.in_lanes.can_measure(board, reach) {
            Expansion { standing: &self.in_lanes, locks: &self.locks, board, reach, children }
                .fill();
            self.add_earnings(board, chain, children);
        } else {
            children.extend(self.locks.iter().map(|&lock| self.one_by_one(board, chain, lock)));
        }
        if reach > board.height().into() {
            children.retain(|child| self.survives(board, chain, child));
        }
        self.locks.len() as u64
    }

    /// Completes what the lanes have found out about each child.
    fn add_earnings(&mut self, board: &Bitboard, chain: Chain, children: &mut [Child]) {
        let known = self.quiet.iter().position(|table| table.0 == chain).unwrap_or_else(|| {
            self.quiet.push((chain, Box::new([[[f32::NAN; _]; _]; _])));
            self.quiet.len() - 1
        });
        let (table, set) = (&mut self.quiet[known].1, self.rules.set);
        let quiet_key = chain_key(&self.rules, Chain { combo: 0, ..chain });
        for child in children {
            let Placement { piece, rotation, y, .. } = child.placement;
            let quiet = &mut table[piece as usize][rotation as usize][y as usize % 32];
            let is_quiet = child.cleared == 0 && child.spin == Spin::None;
            if is_quiet && !quiet.is_nan() {
                child.earned = *quiet;
                child.key ^= quiet_key;
                continue;
            }
            let outcome = child.outcome(set, board, chain);
            child.earned = sum(&self.earned, &outcome);
            child.key ^= chain_key(&self.rules, outcome.award.chain);
            if is_quiet {
                *quiet = child.earned;
            }
        }
    }

    fn one_by_one(&self, board: &Bitboard, chain: Chain, lock: (Placement, Spin)) -> Child {
        let (placement, spin) = lock;
        let played = Move { hold: false, placement, spin };
        let outcome = Outcome::new(self.rules.set, board, chain, played);
        let fold = |key, column: &u64| mix(mix(key, *column as u32), (column >> 32) as u32);
        Child {
            placement,
            spin,
            earned: sum(&self.earned, &outcome),
            standing: sum(&self.standing, &outcome),
            key: outcome.after.columns().iter().fold(0, fold)
                ^ chain_key(&self.rules, outcome.award.chain),
            cleared: outcome.cleared,
        }
    }

    /// Whether the game goes on whichever piece comes next.
    fn survives(&self, board: &Bitboard, chain: Chain, child: &Child) -> bool {
        let (set, height) = (self.rules.set, board.height());
        if child.placement.top() < height as i8 && board.stack_height() <= height.into() {
            return true;
        }
        let after = child.outcome(set, board, chain).after;
        let spawns = |piece| movement::spawn(set, &after, piece).is_some();
        !self.rules.locks_out(child.placement) && self.rules.pieces.iter().all(spawns)
    }
}

fn sum(terms: &Terms, outcome: &Outcome) -> f32 {
    terms.iter().map(|(feature, weight)| weight * feature.value(outcome)).sum::<f64>() as f32
}

/// The same for chains that earn the same from here on.
fn chain_key(rules: &Rules, chain: Chain) -> u32 {
    let Chain { combo, back_to_back } = rules.set.attack.simplified(chain);
    combo << 1 ^ back_to_back.min(1) ^ back_to_back.saturating_sub(1) << 12
}
