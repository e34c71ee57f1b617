//! Counting the solver's nodes against its cap.

use std::time::Duration;

use crate::ai::{Allowance, Clock};

/// The solver was stopped before it knew.
pub(super) struct Capped;

pub(in crate::ai) struct Gauge<'a> {
    pub nodes: u64,
    cap: u64,
    deadline: Option<(Clock, Duration)>,
    allowance: &'a Allowance,
}

impl<'a> Gauge<'a> {
    pub fn new(cap: u64, deadline: Option<(Clock, Duration)>, allowance: &'a Allowance) -> Self {
        Self { nodes: 0, cap, deadline, allowance }
    }

    /// Counts work that has been done. The solver may be left here for now.
    pub(super) async fn spend(&mut self, nodes: u64) -> Result<(), Capped> {
        self.nodes += nodes;
        self.allowance.spend(nodes).await;
        let is_late = self.deadline.is_some_and(|(clock, end)| clock() >= end);
        if self.nodes > self.cap || is_late { Err(Capped) } else { Ok(()) }
    }
}
