//! Spending a [`Budget`], a share at a time.

use std::time::Duration;

use crate::ai::budget::DEFAULT_NODES;
use crate::ai::perfect_clear::{Gauge, NODE_CAP};
use crate::ai::{Allowance, Budget, Clock};

/// Fewer nodes say little about the speed.
const TIMED_NODES: u64 = 500;

/// The point at which some part of the search must stop.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    nodes: u64,
    time: Option<Duration>,
}

pub(super) struct Meter<'a> {
    pub nodes: u64,
    /// Those that the allowance has been told of.
    reported: u64,
    clock: Clock,
    started: Duration,
    end: Limit,
    allowance: &'a Allowance,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, allowance: &'a Allowance) -> Self {
        let clock = budget.time.map_or(Duration::default as Clock, |limit| limit.clock);
        let started = clock();
        let unnamed = if budget.time.is_some() { u64::MAX } else { DEFAULT_NODES };
        let time = budget.time.map(|limit| started + limit.length);
        let end = Limit { nodes: budget.nodes.unwrap_or(unnamed), time };
        Self { nodes: 0, reported: 0, clock, started, end, allowance }
    }

    /// A point at which the search may be left for now.
    pub async fn pause(&mut self) {
        let fresh = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.allowance.spend(fresh).await;
    }

    /// Gives up the clock for a limit of `nodes` more, if the time left would allow fewer.
    pub fn assure(&mut self, nodes: u64) {
        if self.end.time.is_some() && self.nodes_left() < nodes {
            self.end = Limit { nodes: self.end.nodes.min(self.nodes + nodes), time: None };
        }
    }

    /// One of `parts` equal shares of what is left.
    pub fn share(&self, parts: u32) -> Limit {
        let now = (self.clock)();
        Limit {
            nodes: self.nodes + self.end.nodes.saturating_sub(self.nodes) / u64::from(parts),
            time: self.end.time.map(|end| now + end.saturating_sub(now) / parts),
        }
    }

    /// One of `parts` shares, for the solver to spend. [`Self::add`] then counts what it took.
    pub fn gauge(&self, parts: u32) -> Gauge<'a> {
        let Limit { nodes, time } = self.share(parts);
        let deadline = time.map(|end| (self.clock, end));
        Gauge::new(NODE_CAP.min(nodes - self.nodes), deadline, self.allowance)
    }

    pub fn add(&mut self, gauge: &Gauge) {
        self.nodes += gauge.nodes;
        self.reported += gauge.nodes;
    }

    pub fn has_reached(&self, limit: Limit) -> bool {
        self.nodes >= limit.nodes || limit.time.is_some_and(|end| (self.clock)() >= end)
    }

    pub fn is_spent(&self) -> bool {
        self.has_reached(self.end)
    }

    /// How many more nodes the budget is likely to allow.
    pub fn nodes_left(&self) -> u64 {
        let counted = self.end.nodes.saturating_sub(self.nodes);
        let Some(end) = self.end.time else { return counted };
        let now = (self.clock)();
        if now < end && self.nodes < TIMED_NODES {
            return counted;
        }
        let to_come = end.saturating_sub(now).div_duration_f64(now - self.started);
        counted.min((self.nodes as f64 * to_come) as u64)
    }
}
