//! Looking past the first placement.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Analysis, Weights};

pub(crate) const DEPTHS: RangeInclusive<u8> = 1..=32;
pub(crate) const NODES: RangeInclusive<u64> = 1..=100_000_000;

/// How much thought a move gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// Placements searched, the first included.
    pub depth: u8,
    pub nodes: Option<u64>,
    /// The only limit that makes the result depend on the machine.
    pub time: Option<Duration>,
}

impl Budget {
    pub fn of(weights: &Weights) -> Self {
        Self { depth: weights.depth, nodes: weights.nodes, time: None }
    }
}

/// Fills in each candidate's depth, look-ahead and continuation, and ranks them again.
/// Returns early, with a result not worth keeping, once `cancelled` is set.
pub(crate) fn deepen(analysis: &mut Analysis, budget: Budget, cancelled: &AtomicBool) {
    if budget.depth > 1 && analysis.situation.rules.is_classic() {
        super::classic::deepen(analysis, budget, cancelled);
    }
    analysis.rank();
}
