//! How two players are held against each other, by whole games or by estimates.

use serde::Serialize;

use crate::chart::Chart;
use crate::cli::bench;
use crate::cli::lab::report::Report;
use crate::lab::life::Splitting;
use crate::lab::{Comparison, Conditions, Estimate, GameEnd, Objective, Referee, Summary, Verdict};
use crate::rules::HEIGHTS;

/// One player's score less another's.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Difference {
    #[serde(flatten)]
    pub estimate: Estimate,
    games: usize,
    #[serde(skip)]
    pub verdict: Verdict,
}

/// A kind of run whose players can be held against each other.
pub(super) trait Compared: Referee {
    const IS_ESTIMATED: bool;

    fn games(&self) -> &Conditions;

    fn score(report: &Report<Self>, objective: Objective) -> Estimate;

    fn difference(pair: [&Report<Self>; 2], objective: Objective) -> Difference;

    /// What a reader must know to trust the verdict, after a space.
    fn caveat(_pair: [&Report<Self>; 2], _objective: Objective, _verdict: Verdict) -> String {
        String::new()
    }

    /// If a pair has a better one than two bars.
    fn chart(_pair: [&Report<Self>; 2], _objective: Objective) -> Option<Chart> {
        None
    }
}

impl Compared for Conditions {
    const IS_ESTIMATED: bool = false;

    fn games(&self) -> &Conditions {
        self
    }

    fn score(report: &Report<Self>, objective: Objective) -> Estimate {
        let Summary { mean, ci95, .. } = objective.summary(report.games.iter(), &report.conditions);
        Estimate { mean, ci95 }
    }

    fn difference([a, b]: [&Report<Self>; 2], objective: Objective) -> Difference {
        let Comparison { numbers, difference, verdict, .. } =
            Comparison::of([&a.games, &b.games], objective, &a.conditions);
        Difference { estimate: difference, games: numbers.len(), verdict }
    }

    fn caveat([a, b]: [&Report<Self>; 2], objective: Objective, verdict: Verdict) -> String {
        if verdict == Verdict::HiddenByCap {
            let is_ours = a.player().bot.is_none() && b.player().bot.is_none();
            let can_be_lower = is_ours && a.conditions.rules.height > *HEIGHTS.start();
            let (estimate, lower) = (
                if is_ours { ", add --estimate" } else { "" },
                if can_be_lower { ", lower --height" } else { "" },
            );
            format!(" Raise --max-pieces{estimate}{lower} or try --objective attack.")
        } else if objective == Objective::Lines
            && a.count(GameEnd::Capped) + b.count(GameEnd::Capped) > 0
        {
            " The cap stopped some games, and may hide part of a difference.".into()
        } else {
            String::new()
        }
    }

    fn chart(pair: [&Report<Self>; 2], objective: Objective) -> Option<Chart> {
        Some(bench::chart(&pair, objective))
    }
}

impl Compared for Splitting {
    const IS_ESTIMATED: bool = true;

    fn games(&self) -> &Conditions {
        &self.conditions
    }

    fn score(report: &Report<Self>, _: Objective) -> Estimate {
        report.lines()
    }

    fn difference([a, b]: [&Report<Self>; 2], _: Objective) -> Difference {
        let estimate = a.lines().minus(b.lines());
        Difference {
            estimate,
            games: a.games.len().min(b.games.len()),
            verdict: Verdict::of_estimates(estimate),
        }
    }
}
