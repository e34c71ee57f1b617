//! Spending a [`Budget`], a share at a time. A node is one placement scored.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::Budget;

/// The nodes of a search that names no limit.
const DEFAULT_NODES: u64 = 200_000;
/// Fewer nodes say little about the speed.
const TIMED_NODES: u64 = 500;

/// The point at which some part of the search must stop.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    nodes: u64,
    time: Option<Instant>,
}

pub(super) struct Meter<'a> {
    pub nodes: u64,
    started: Instant,
    end: Limit,
    cancelled: &'a AtomicBool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, cancelled: &'a AtomicBool) -> Self {
        let started = Instant::now();
        let unnamed = if budget.time.is_some() { u64::MAX } else { DEFAULT_NODES };
        let time = budget.time.map(|time| started + time);
        let end = Limit { nodes: budget.nodes.unwrap_or(unnamed), time };
        Self { nodes: 0, started, end, cancelled }
    }

    /// Gives up the clock for a limit of `nodes` more, if the time left would allow fewer.
    pub fn assure(&mut self, nodes: u64) {
        if self.end.time.is_some() && self.nodes_left() < nodes {
            self.end = Limit { nodes: self.end.nodes.min(self.nodes + nodes), time: None };
        }
    }

    /// One of `parts` equal shares of what is left.
    pub fn share(&self, parts: u32) -> Limit {
        let now = Instant::now();
        Limit {
            nodes: self.nodes + self.end.nodes.saturating_sub(self.nodes) / u64::from(parts),
            time: self.end.time.map(|end| now + end.saturating_duration_since(now) / parts),
        }
    }

    pub fn has_reached(&self, limit: Limit) -> bool {
        self.nodes >= limit.nodes
            || self.cancelled.load(Ordering::Relaxed)
            || limit.time.is_some_and(|end| Instant::now() >= end)
    }

    pub fn is_spent(&self) -> bool {
        self.has_reached(self.end)
    }

    /// How many more nodes the budget is likely to allow.
    pub fn nodes_left(&self) -> u64 {
        let counted = self.end.nodes.saturating_sub(self.nodes);
        let Some(end) = self.end.time else { return counted };
        let now = Instant::now();
        if now < end && self.nodes < TIMED_NODES {
            return counted;
        }
        let to_come = end.saturating_duration_since(now).div_duration_f64(now - self.started);
        counted.min((self.nodes as f64 * to_come) as u64)
    }
}
