//! Everything that decides the course of a tuning run.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::ai::features::{FormulaText, Glossary, UnknownFeature};
use crate::ai::weights::MAX_WEIGHT;
use crate::ai::{DEPTHS, Feature, NODES, Weights, weights_file};
use crate::lab::versus::MatchConditions;
use crate::lab::{Cause, Conditions, ConditionsError, GameFault, Objective, Summary};
use crate::lang::Language;
use crate::numbers::to_digits;
use crate::player::Player;
use crate::user_text::quote;

pub(crate) const POPULATIONS: RangeInclusive<usize> = 4..=1_000;
pub(crate) const GAMES_EACH: RangeInclusive<u64> = 1..=1_000;
pub(crate) const SPREADS: RangeInclusive<f64> = 0.001..=10.0;
/// A win or a loss says much less than a score does.
const GAMES_TO_WIN: u64 = 16;
/// The pairs in a generation of self-play. Each plays one deal from both sides.
const PAIRS: usize = 64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TuningError {
    #[error(transparent)]
    Conditions(#[from] ConditionsError),
    #[error("there is no opponent to win against")]
    NoOpponent,
    #[error("{0}")]
    Opponent(Cause),
    #[error("the formula {}: {problem}", quote(name))]
    Formula { name: String, problem: String },
    #[error(transparent)]
    Feature(#[from] UnknownFeature),
    #[error("there is no weight to tune")]
    NothingToTune,
    #[error("a setting of the tuning is out of range")]
    OutOfRange,
    #[error(transparent)]
    Game(#[from] GameFault),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TunedWeight {
    pub feature: String,
    pub start: f64,
    /// A frozen weight keeps its start.
    pub frozen: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TuningPlan {
    pub conditions: Conditions,
    pub objective: Objective,
    /// Whether lines are estimated. Each game is then a run of splitting.
    #[serde(default)]
    pub estimate: bool,
    #[serde(default)]
    pub formulas: Vec<FormulaText>,
    pub terms: Vec<TunedWeight>,
    /// For [`Objective::Wins`]: a weights file in full, so that a run does not depend on one.
    pub opponent: Option<String>,
    /// Whether the candidates play each other. The opponent then only shows how far they have come.
    #[serde(default)]
    pub self_play: bool,
    pub depth: u8,
    pub nodes: Option<u64>,
    pub think_ms: Option<u64>,
    /// How far the first candidates stray from the start, as a share of each weight's size.
    pub spread: f64,
    /// Candidates in a generation.
    pub population: usize,
    /// Games for each candidate; all of a generation get the same ones.
    pub games: u64,
}

impl TuningPlan {
    /// Tunes every weight of `start`, with an effort that suits the rules.
    pub fn new(conditions: Conditions, objective: Objective, start: &Weights) -> Self {
        let term = |&(feature, start): &(Feature, f64)| TunedWeight {
            feature: feature.name().into(),
            start,
            frozen: false,
        };
        let from_zero = start.terms().iter().all(|term| term.1 == 0.0);
        let defaults = &conditions.rules.set.defaults;
        Self {
            conditions,
            objective,
            estimate: false,
            formulas: start.glossary().texts(),
            terms: start.terms().iter().map(term).collect(),
            opponent: None,
            self_play: false,
            depth: start.depth,
            nodes: start.nodes,
            think_ms: None,
            spread: if from_zero { 1.0 } else { 0.25 },
            population: defaults.population,
            games: if objective == Objective::Wins { GAMES_TO_WIN } else { defaults.games_each },
        }
    }

    /// A run of splitting says as much as many games do.
    pub fn by_estimates(self) -> Self {
        Self { estimate: true, games: 1, ..self }
    }

    pub fn by_self_play(self) -> Self {
        Self { self_play: true, population: PAIRS, games: 2, ..self }
    }

    /// A limit in time replaces the budget of nodes, which the weights keep for later.
    pub fn player(&self, mut weights: Weights) -> Player {
        if self.think_ms.is_some() {
            weights.nodes = None;
        }
        Player::ai(Arc::new(weights), self.think_ms.map(Duration::from_millis))
    }

    /// The matches that the candidates play, if the objective is to win.
    pub fn matches(&self) -> Result<Option<(MatchConditions, Player)>, TuningError> {
        if self.objective != Objective::Wins {
            return Ok(None);
        }
        let conditions = MatchConditions::new(self.conditions).map_err(ConditionsError::Setup)?;
        let text = self.opponent.as_ref().ok_or(TuningError::NoOpponent)?;
        let opponent = weights_file::parse(text, "the opponent");
        let opponent = opponent.map_err(|error| TuningError::Opponent(error.into()))?;
        Ok(Some((conditions, self.player(opponent))))
    }

    pub(super) fn dimensions(&self) -> usize {
        self.terms.iter().filter(|term| !term.frozen).count()
    }

    pub fn check(&self) -> Result<(), TuningError> {
        self.conditions.check()?;
        self.matches()?;
        let glossary = Glossary::of(&self.formulas).map_err(|(index, fault)| {
            let name = self.formulas[index].name.clone();
            TuningError::Formula { name, problem: fault.problem.in_words(Language::ENGLISH) }
        })?;
        for term in &self.terms {
            glossary.named(&term.feature)?;
        }
        if self.dimensions() == 0 {
            return Err(TuningError::NothingToTune);
        }
        let in_range = POPULATIONS.contains(&self.population)
            && GAMES_EACH.contains(&self.games)
            && SPREADS.contains(&self.spread)
            && DEPTHS.contains(&self.depth)
            && self.nodes.is_none_or(|nodes| NODES.contains(&nodes));
        if in_range { Ok(()) } else { Err(TuningError::OutOfRange) }
    }

    /// What a unit of the search is, in one weight. A weight near zero borrows from the others.
    fn unit(&self, term: &TunedWeight) -> f64 {
        let sizes = self.terms.iter().map(|term| term.start.abs()).filter(|&size| size > 0.0);
        let typical = Summary::of(sizes).median;
        self.spread * term.start.abs().max(if typical > 0.0 { typical / 2.0 } else { 1.0 })
    }

    /// The point of the search at which all weights are zero, if there is one.
    pub(super) fn zero_point(&self) -> Option<Vec<f64>> {
        self.terms
            .iter()
            .map(|term| (!term.frozen).then(|| -term.start / self.unit(term)))
            .collect()
    }

    /// For each direction of the search, the least and the most at which its weight keeps its sign.
    pub(super) fn bounds_of_signs(&self) -> Vec<(f64, f64)> {
        let bounds = |term: &TunedWeight| {
            let zero = -term.start / self.unit(term);
            let least = if term.start > 0.0 { zero } else { f64::NEG_INFINITY };
            (least, if term.start < 0.0 { zero } else { f64::INFINITY })
        };
        self.terms.iter().filter(|term| !term.frozen).map(bounds).collect()
    }

    /// The weights at a point of the search, whose origin is the start.
    pub(super) fn weights_at(&self, point: &[f64]) -> Weights {
        let (mut offsets, glossary) =
            (point.iter(), Glossary::of(&self.formulas).unwrap_or_default());
        let terms = self.terms.iter().filter_map(|term| {
            let offset = if term.frozen { 0.0 } else { *offsets.next()? };
            let weight = term.start + offset * self.unit(term);
            let weight = if offset == 0.0 { weight } else { to_digits(weight, 5) };
            Some((glossary.named(&term.feature).ok()?, weight.clamp(-MAX_WEIGHT, MAX_WEIGHT)))
        });
        let mut weights = Weights::new("tuned", terms).with_glossary(glossary);
        (weights.depth, weights.nodes) = (self.depth, self.nodes);
        weights
    }
}
