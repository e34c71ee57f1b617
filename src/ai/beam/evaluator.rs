//! Scoring every placement on one board, fast.
//!
//! The terms of a move come in two parts. Those of [`Stage::Placed`] are earned, and add up along
//! a line of play. Those of [`Stage::Cleared`] describe the board, and count only at its end.

use super::child::{Child, mix};
use super::expansion::{Expansion, Standing};
use crate::ai::danger::Danger;
use crate::ai::features::{CostWeights, Stage, Standpoint, View};
use crate::ai::{Feature, Outcome, Weights};
use crate::rules::movegen::list_placements;
use crate::rules::scoring::Award;
use crate::rules::{Bitboard, Chain, Move, Piece, Placement, Rules, Spin};

type Terms = Vec<(Feature, f64)>;
/// What a move earns that clears nothing, by piece, rotation and row; NaN until first needed.
type QuietMoves = [[[f32; 32]; 4]; 7];

pub(super) struct Evaluator {
    rules: Rules,
    /// What a line is worth that ends the game.
    pub death: f32,
    earned: Terms,
    costs: Option<CostWeights>,
    /// The formulas that name a cost, which go one move at a time.
    cost_formulas: Terms,
    standing: Terms,
    in_lanes: Standing,
    /// The formulas of `standing` that name a feature by columns, which go one board at a time.
    beside_lanes: Terms,
    /// For each chain met so far.
    quiet: Vec<(Chain, Box<QuietMoves>)>,
    locks: Vec<(Placement, Spin)>,
}

impl Evaluator {
    pub fn new(rules: Rules, weights: &Weights) -> Self {
        let weighted = weights.terms().iter().copied().filter(|term| term.1 != 0.0);
        let (earned, standing): (Terms, Terms) =
            weighted.partition(|term| term.0.stage() == Stage::Placed);
        let (costs, earned): (Terms, Terms) =
            earned.iter().partition(|term| term.0.view() == View::MoveCost);
        let (cost_formulas, costs): (Terms, Terms) = costs.iter().partition(|it| it.0.is_formula());
        let (beside_lanes, in_lanes): (Terms, Terms) =
            standing.iter().partition(|term| term.0.is_formula() && !term.0.goes_by_rows());
        Self {
            rules,
            death: -100.0 * (weights.largest_score(100.0, None) / 100.0) as f32,
            earned,
            costs: CostWeights::new(&costs),
            cost_formulas,
            standing,
            in_lanes: Standing::new(&in_lanes, &rules),
            beside_lanes,
            quiet: Vec::new(),
            locks: Vec::new(),
        }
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
            if !self.beside_lanes.is_empty() {
                for child in &mut *children {
                    let outcome = child.outcome(self.rules.set, board, chain);
                    child.standing += sum(&self.beside_lanes, &outcome);
                }
            }
        } else {
            children.extend(self.locks.iter().map(|&lock| self.one_by_one(board, chain, lock)));
        }
        self.add_costs(board, chain, children);
        if let Some(danger) = Danger::near_the_top(&self.rules, board, chain) {
            children.retain(|child| danger.is_survived(child.placement, child.spin));
        }
        self.locks.len() as u64
    }

    /// Completes what the lanes have found out about each child.
    fn add_earnings(&mut self, board: &Bitboard, chain: Chain, children: &mut [Child]) {
        let quiet_key = chain_key(&self.rules, self.quiet_award(chain).chain);
        let clears = Chain::new(chain.combo, chain.back_to_back);
        let known = self.quiet.iter().position(|table| table.0 == clears).unwrap_or_else(|| {
            self.quiet.push((clears, Box::new([[[f32::NAN; _]; _]; _])));
            self.quiet.len() - 1
        });
        let (table, set) = (&mut self.quiet[known].1, self.rules.set);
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

    /// That of any move that clears nothing, but for its points.
    fn quiet_award(&self, chain: Chain) -> Award {
        self.rules.set.award(chain, 0, Spin::None, false)
    }

    fn add_costs(&self, board: &Bitboard, chain: Chain, children: &mut [Child]) {
        if let Some(costs) = &self.costs {
            let (standpoint, quiet) =
                (Standpoint::new(self.rules.set, board, chain), self.quiet_award(chain));
            for child in &mut *children {
                let award =
                    (child.cleared != 0).then(|| child.outcome(self.rules.set, board, chain).award);
                let lock = (child.placement, child.spin);
                child.earned += costs.weighed(&standpoint.cost(
                    lock,
                    child.cleared,
                    award.as_ref().unwrap_or(&quiet),
                ));
            }
        }
        for child in children.iter_mut().filter(|_| !self.cost_formulas.is_empty()) {
            child.earned += sum(&self.cost_formulas, &child.outcome(self.rules.set, board, chain));
        }
    }

    /// Without its costs.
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
}

fn sum(terms: &Terms, outcome: &Outcome) -> f32 {
    terms.iter().map(|(feature, weight)| weight * feature.value(outcome)).sum::<f64>() as f32
}

/// The same for chains that earn the same from here on.
fn chain_key(rules: &Rules, chain: Chain) -> u32 {
    let Chain { combo, back_to_back, threat, .. } = rules.set.attack.simplified(chain);
    combo << 1 ^ back_to_back.min(1) ^ back_to_back.saturating_sub(1) << 12 ^ threat.lift() << 20
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ai::formula::tests::random_weights;
    use crate::ai::weights_file::parse;
    use crate::rules::strategies::{piece, rules_and_board, seeded};

    const OF_EVERY_VIEW: &str = "[features]
        landed = 'landing_height * landing_height'
        sent = 'rows_sent + lines_cleared / 2 + wasted_t_pieces'
        fitting = 'diversity * holes'
        slotted = 'roofs * top(0)'
        [weights]
        landed = 1
        sent = 3
        fitting = 5
        slotted = 7
        wells = 11
        side_edges = 13";

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn formulas_in_lanes_equal_those_of_one_board_at_a_time(
            (rules, board) in rules_and_board(), piece in piece(), seed: u64,
        ) {
            let (board, chain) = (board.bits(), Chain::default());
            for weights in [random_weights(seed, 2), parse(OF_EVERY_VIEW, "w").unwrap()] {
                let (mut evaluator, mut children) = (Evaluator::new(rules, &weights), Vec::new());
                evaluator.expand(board, chain, [piece], &mut children);
                for child in children {
                    let plain = evaluator.one_by_one(board, chain, (child.placement, child.spin));
                    prop_assert_eq!((child.earned, child.standing), (plain.earned, plain.standing));
                }
            }
        }
    }
}
