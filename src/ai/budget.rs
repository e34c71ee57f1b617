//! How much thought a move gets. A node is one placement scored.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Weights;

pub(crate) const DEPTHS: RangeInclusive<u8> = 1..=32;
pub(crate) const NODES: RangeInclusive<u64> = 1..=100_000_000;

/// The time since some fixed moment, as the host tells it.
pub(crate) type Clock = fn() -> Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLimit {
    pub length: Duration,
    pub clock: Clock,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// Placements searched, the first included.
    pub depth: u8,
    pub nodes: Option<u64>,
    /// The only limit that makes the result depend on the machine.
    pub time: Option<TimeLimit>,
}

impl Budget {
    pub fn of(weights: &Weights) -> Self {
        Self { depth: weights.depth, nodes: weights.nodes, time: None }
    }
}
