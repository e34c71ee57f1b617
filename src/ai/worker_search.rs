//! The panel's searches as text, for a worker that shares no memory with the page.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::explain::{WeightChange, weight_changes};
use super::{
    Analysis, Budget, Candidate, Question, Situation, Thought, Weights, think, weights_file,
};
use crate::game::{Falling, Gravity};
use crate::rules::Move;

/// The weights' own budget is used.
#[derive(Serialize, Deserialize)]
struct Request {
    situation: Situation,
    /// As a weights file.
    weights: String,
    gravity: Option<Gravity>,
    from: Option<Falling>,
    task: Task,
}

#[derive(Serialize, Deserialize)]
enum Task {
    Analyse { lines: usize, keeps_choice: bool },
    WeightChanges { findings: Findings, played: Move },
}

/// An analysis, less what was asked.
#[derive(Serialize, Deserialize)]
struct Findings {
    candidates: Vec<Candidate>,
    full_depth: u8,
    choice: Option<Move>,
}

impl Findings {
    fn of(Analysis { candidates, full_depth, choice, .. }: Analysis) -> Self {
        Self { candidates, full_depth, choice }
    }

    fn into_analysis(self, situation: Situation, weights: Arc<Weights>) -> Analysis {
        let Self { mut candidates, full_depth, choice } = self;
        // A feature means something only in the program that defined it.
        for forecast in candidates.iter_mut().filter_map(|it| it.forecast.as_mut()) {
            let reasons = Arc::make_mut(forecast).reasons.iter_mut();
            reasons.zip(weights.terms()).for_each(|(reason, term)| reason.feature = Some(term.0));
        }
        Analysis { situation, weights, candidates, full_depth, choice }
    }
}

fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("it has only string keys")
}

/// A search that can be run here, or sent off as text.
pub(crate) trait Search: Clone + Send + 'static {
    type Found: Send + 'static;

    fn think(self) -> Thought<Self::Found>;

    fn request(&self) -> String;

    fn read(&self, answer: &str) -> Option<Self::Found>;
}

impl Search for Question {
    type Found = Analysis;

    fn think(self) -> Thought<Analysis> {
        think(self)
    }

    fn request(&self) -> String {
        let Self { situation, weights, gravity, from, lines, keeps_choice, .. } = self.clone();
        let (weights, task) =
            (weights_file::to_toml(&weights), Task::Analyse { lines, keeps_choice });
        to_text(&Request { situation, weights, gravity, from, task })
    }

    fn read(&self, answer: &str) -> Option<Analysis> {
        let findings: Findings = serde_json::from_str(answer).ok()?;
        Some(findings.into_analysis(self.situation.clone(), Arc::clone(&self.weights)))
    }
}

/// The question behind [`weight_changes`].
#[derive(Clone)]
pub(crate) struct WhatWouldChange {
    pub analysis: Arc<Analysis>,
    pub played: Move,
    pub gravity: Option<Gravity>,
    pub from: Option<Falling>,
}

impl Search for WhatWouldChange {
    type Found = Vec<WeightChange>;

    fn think(self) -> Thought<Self::Found> {
        weight_changes(self.analysis, self.played, self.gravity, self.from)
    }

    fn request(&self) -> String {
        let Self { ref analysis, played, gravity, from } = *self;
        let findings = Findings::of(Analysis::clone(analysis));
        let (situation, task) =
            (analysis.situation.clone(), Task::WeightChanges { findings, played });
        let weights = weights_file::to_toml(&analysis.weights);
        to_text(&Request { situation, weights, gravity, from, task })
    }

    fn read(&self, answer: &str) -> Option<Self::Found> {
        let change = |(name, weight): (String, f64)| {
            let feature = self.analysis.weights.glossary().named(&name).ok()?;
            Some(WeightChange { feature, weight })
        };
        serde_json::from_str::<Vec<_>>(answer).ok()?.into_iter().map(change).collect()
    }
}

/// The worker's side: the thought that gives the answer. `None` if it is no request.
#[cfg_attr(feature = "gui", allow(dead_code, reason = "the worker has a module of its own"))]
pub(crate) fn answer(request: &str) -> Option<Thought<String>> {
    let Request { situation, weights, gravity, from, task } = serde_json::from_str(request).ok()?;
    let weights = Arc::new(weights_file::parse(&weights, "the weights").ok()?);
    Some(match task {
        Task::Analyse { lines, keeps_choice } => {
            let budget = Budget::of(&weights);
            think(Question { situation, weights, budget, gravity, from, lines, keeps_choice })
                .map(|analysis| to_text(&Findings::of(analysis)))
        }
        Task::WeightChanges { findings, played } => {
            let analysis = Arc::new(findings.into_analysis(situation, weights));
            weight_changes(analysis, played, gravity, from).map(|changes| {
                to_text(&Vec::from_iter(changes.iter().map(|it| (it.feature.name(), it.weight))))
            })
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{DEFAULT_LINES, presets};
    use crate::game::{Game, Setup};
    use crate::rules::Rules;

    fn sent_off<S: Search>(search: &S) -> S::Found {
        search.read(&answer(&search.request()).unwrap().finish()).unwrap()
    }

    #[test]
    fn a_search_finds_the_same_in_a_worker_as_at_home() {
        for (rules, name) in [(Rules::modern(), "el-tetris"), (Rules::classic(), "veteran")] {
            let mut weights = presets::named(name).unwrap();
            (weights.depth, weights.nodes) = (2, Some(3000));
            let situation = Situation::of_game(&Game::new(Setup::new(rules, 5))).unwrap();
            let gravity = Some(Gravity::at_level(9));
            let question = Question::new(situation, Arc::new(weights), gravity);
            let question = Question { lines: DEFAULT_LINES, ..question };
            let analysis = Arc::new(question.clone().think().finish());
            assert_eq!(sent_off(&question), *analysis);

            // Some moves have no such change, and two empty lists would prove nothing.
            let mut asked = analysis.candidates[1..].iter().map(|it| {
                let (analysis, played) = (Arc::clone(&analysis), it.played);
                let what_if = WhatWouldChange { analysis, played, gravity, from: None };
                (what_if.clone().think().finish(), what_if)
            });
            let (changes, what_if) = asked.find(|it| !it.0.is_empty()).expect(name);
            assert_eq!(sent_off(&what_if), changes);
        }
    }
}
