//! Whether one player is better than another.

use serde::Serialize;

use super::statistics::{mean, symmetric_interval};
use super::{Conditions, Estimate, GameEnd, GameRecord, Objective, Summary, top_out_rate};
use crate::lang::Language;

/// With fewer, even winning every game is luck more than one time in twenty.
const FEWEST_GAMES: usize = 6;

/// Whether one player is better than the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The interval leaves out zero, over six games or more, in favour of the first.
    FirstIsBetter,
    /// The same, in favour of the second.
    SecondIsBetter,
    /// The interval holds zero; four times the games would halve it.
    CannotTellYet,
    /// Both reached the cap in most games, so their lines say little.
    HiddenByCap,
    /// Every game gave both the same score.
    SameScores,
}

impl Verdict {
    /// From the first's life less the second's.
    pub(crate) fn of_estimates(difference: Estimate) -> Self {
        match difference.ci95 {
            [low, _] if low > 0.0 => Self::FirstIsBetter,
            [_, high] if high < 0.0 => Self::SecondIsBetter,
            _ => Self::CannotTellYet,
        }
    }

    pub(crate) fn in_words(self, [first, second]: &[String; 2], language: Language) -> String {
        let sentence = match self {
            Self::FirstIsBetter => &language.tf("{0} is better.", &[first]),
            Self::SecondIsBetter => &language.tf("{0} is better.", &[second]),
            Self::CannotTellYet => {
                language.t("Cannot tell yet. Four times the games would halve the interval.")
            }
            Self::HiddenByCap => language.t(
                "Cannot tell yet: both reached the cap in most games, which hides any difference.",
            ),
            Self::SameScores => language.t("No difference: both scored the same in every game."),
        };
        sentence.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    /// Of the games that both have played out.
    pub numbers: Vec<u64>,
    /// Each player's scores in those games.
    pub scores: [Vec<f64>; 2],
    pub summaries: [Summary; 2],
    pub top_out_rates: [Estimate; 2],
    /// The first player's score less the second's.
    pub difference: Estimate,
    pub verdict: Verdict,
}

impl Comparison {
    /// The games must be in the order of their numbers. Those that only one has are left out.
    pub fn of<'a>(
        games: [&'a [GameRecord]; 2],
        objective: Objective,
        conditions: &Conditions,
    ) -> Self {
        let partner = |game: &'a GameRecord| {
            let index = games[1].binary_search_by_key(&game.number, |other| other.number).ok()?;
            Some([game, &games[1][index]])
        };
        let mut pairs: Vec<[&GameRecord; 2]> = games[0].iter().filter_map(partner).collect();
        pairs.retain(|pair| pair.iter().all(|game| game.end != GameEnd::Interrupted));
        let scores: [Vec<f64>; 2] = [0, 1]
            .map(|side| pairs.iter().map(|pair| objective.score(pair[side], conditions)).collect());
        let differences: Vec<f64> = scores[0].iter().zip(&scores[1]).map(|(a, b)| a - b).collect();
        let games_of = |side: usize| pairs.iter().map(move |pair| pair[side]);
        let summaries = [0, 1].map(|side| objective.summary(games_of(side), conditions));
        let mut ci95 = if pairs.len() >= 2 {
            symmetric_interval(&differences)
        } else {
            let [a, b] = summaries.map(|summary| summary.ci95);
            [a[0] - b[1], a[1] - b[0]]
        };

        // Two capped games differ by the cells left on the board, which is no sign of strength.
        let both_capped = |pair: &[&GameRecord; 2]| {
            objective == Objective::Lines && pair.iter().all(|game| game.end == GameEnd::Capped)
        };
        let decisive: Vec<f64> = (pairs.iter().zip(&differences))
            .map(|(pair, &difference)| if both_capped(pair) { 0.0 } else { difference })
            .collect();
        let excludes_zero = |[low, high]: [f64; 2]| low > 0.0 || high < 0.0;
        let verdict = if pairs.len() >= FEWEST_GAMES
            && excludes_zero(ci95)
            && excludes_zero(symmetric_interval(&decisive))
        {
            let first_leads = mean(&differences) * objective.direction() > 0.0;
            if first_leads { Verdict::FirstIsBetter } else { Verdict::SecondIsBetter }
        } else if 2 * pairs.iter().filter(|pair| both_capped(pair)).count() > pairs.len() {
            Verdict::HiddenByCap
        } else if pairs.len() >= FEWEST_GAMES && scores[0] == scores[1] {
            Verdict::SameScores
        } else {
            Verdict::CannotTellYet
        };
        // A capped player would have gone on, which only a verdict for the other one rules out.
        let is_capped = |side| {
            objective == Objective::Lines && games_of(side).any(|game| game.end == GameEnd::Capped)
        };
        if is_capped(0) && verdict != Verdict::SecondIsBetter {
            ci95[1] = f64::INFINITY;
        }
        if is_capped(1) && verdict != Verdict::FirstIsBetter {
            ci95[0] = f64::NEG_INFINITY;
        }
        Self {
            numbers: games_of(0).map(|game| game.number).collect(),
            scores,
            summaries,
            top_out_rates: [0, 1].map(|side| top_out_rate(games_of(side))),
            difference: Estimate { mean: mean(&differences), ci95 },
            verdict,
        }
    }
}
