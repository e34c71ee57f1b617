//! Counting a search's nodes and time against its limits, and sharing out what is left.

use std::time::Duration;

use super::budget::DEFAULT_NODES;
use super::{Allowance, Clock, TimeLimit};

/// Fewer nodes say little about the speed.
const TIMED_NODES: u64 = 500;

/// The point at which some part of the search must stop.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub nodes: u64,
    pub time: Option<Duration>,
}

/// The search was stopped before it knew the answer.
pub(super) struct Capped;

pub(super) struct Meter<'a> {
    pub nodes: u64,
    /// Those that the allowance has been told of.
    reported: u64,
    clock: Clock,
    started: Duration,
    pub end: Limit,
    allowance: &'a Allowance,
}

impl<'a> Meter<'a> {
    pub fn new(nodes: Option<u64>, time: Option<TimeLimit>, allowance: &'a Allowance) -> Self {
        let clock = time.map_or(Duration::default as Clock, |limit| limit.clock);
        let started = clock();
        let unnamed = if time.is_some() { u64::MAX } else { DEFAULT_NODES };
        let time = time.map(|limit| started + limit.length);
        let end = Limit { nodes: nodes.unwrap_or(unnamed), time };
        Self { nodes: 0, reported: 0, clock, started, end, allowance }
    }

    /// A point at which the search may be left for now.
    pub async fn pause(&mut self) {
        let fresh = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.allowance.spend(fresh).await;
    }

    /// Counts work that has been done and pauses. Fails once the limit has been passed.
    pub async fn spend(&mut self, nodes: u64) -> Result<(), Capped> {
        self.nodes += nodes;
        self.pause().await;
        let is_late = self.end.time.is_some_and(|end| (self.clock)() >= end);
        if self.nodes > self.end.nodes || is_late { Err(Capped) } else { Ok(()) }
    }

    /// Gives up the clock for a limit of `nodes` more, if the time left would allow fewer.
    pub fn assure(&mut self, nodes: u64) {
        if self.end.time.is_some() && self.nodes_left() < nodes {
            self.end = Limit { nodes: self.end.nodes.min(self.nodes + nodes), time: None };
        }
    }

    /// One of `parts` equal shares of what is left.
    pub fn share(&self, parts: f64) -> Limit {
        let (now, left) = ((self.clock)(), self.end.nodes.saturating_sub(self.nodes));
        Limit {
            nodes: self.nodes.saturating_add((left as f64 / parts) as u64),
            time: self.end.time.map(|end| now + end.saturating_sub(now).div_f64(parts)),
        }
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
