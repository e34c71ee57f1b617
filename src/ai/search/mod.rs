//! Looking past the first placement.

mod beam;
mod chance;
mod judge;
mod meter;
mod shortlist;
mod state;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Analysis, Weights};
use crate::rules::Move;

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
    } else if budget.depth > 1 {
        beam::deepen(analysis, budget.depth, meter::Meter::new(budget, cancelled));
    }
    analysis.rank();
}

/// [`deepen`], so that `played` can be graded. Unless it comes out best, it and the best move are
/// then each searched alone with the whole budget: a move that the beam cut early, or gave few of
/// its lines, would look worse than it is. Their depths then differ only if one line tops out.
///
/// Returns the index of the move to compare with, which need not rank first any more, and that of
/// `played`; `None` if that is not a candidate.
pub(crate) fn deepen_against(
    analysis: &mut Analysis,
    played: Move,
    budget: Budget,
    cancelled: &AtomicBool,
) -> Option<(usize, usize)> {
    let shallow = analysis.clone();
    deepen(analysis, budget, cancelled);
    let best = analysis.best()?.played;
    for rival in [best, played].into_iter().filter(|_| best != played) {
        let mut alone = shallow.clone();
        alone.candidates.retain(|candidate| candidate.played == rival);
        deepen(&mut alone, budget, cancelled);
        let index = analysis.index_of(rival)?;
        analysis.candidates[index] = alone.candidates.pop()?;
    }
    analysis.rank();
    analysis.index_of(best).zip(analysis.index_of(played))
}
