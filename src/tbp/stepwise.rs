//! Pondering with no thread: whoever passes the messages on also lends the time between them.

use std::sync::Arc;

use super::answering::{GROWING_NODES, Pondering};
use crate::ai::{Analysis, Budget, Question, SLICE_NODES, Situation, Thought, Weights, think};

pub(crate) struct StepwisePonderer {
    weights: Arc<Weights>,
    budgets: Vec<u64>,
    situation: Option<Situation>,
    /// Each after the index of its budget.
    searching: Option<(usize, Thought<Analysis>)>,
    best: Option<(usize, Arc<Analysis>)>,
}

impl StepwisePonderer {
    /// With `nodes` there is one search, for which an answer waits.
    pub fn new(weights: Weights, nodes: Option<u64>) -> Self {
        let budgets = nodes.map_or(GROWING_NODES.into(), |nodes| vec![nodes]);
        Self { weights: Arc::new(weights), budgets, situation: None, searching: None, best: None }
    }

    /// Thinks for a fraction of a millisecond. False if there was nothing left to do.
    pub fn step(&mut self) -> bool {
        let Some((index, thought)) = &mut self.searching else { return false };
        if let Some(analysis) = thought.advance(SLICE_NODES) {
            let index = *index;
            self.best = Some((index, Arc::new(analysis)));
            self.begin(index + 1);
        }
        true
    }

    fn begin(&mut self, index: usize) {
        let asked = self.situation.clone().zip(self.budgets.get(index));
        self.searching = asked.map(|(situation, &nodes)| {
            let question = Question::new(situation, self.weights.clone(), None);
            let budget = Budget { nodes: Some(nodes), ..Budget::of(&self.weights) };
            (index, think(Question { budget, ..question }))
        });
    }
}

impl Pondering for StepwisePonderer {
    fn consider(&mut self, situation: Option<Situation>) {
        self.best = None;
        self.reconsider(situation);
    }

    fn reconsider(&mut self, situation: Option<Situation>) {
        self.best.take_if(|best| self.budgets.len() == 1 || best.1.best().is_none());
        self.situation = situation;
        self.begin(self.best.as_ref().map_or(0, |best| best.0));
    }

    fn answer(&mut self) -> Option<Arc<Analysis>> {
        while self.best.is_none() && self.step() {}
        self.best.as_ref().map(|best| best.1.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::presets;
    use crate::game::{Game, Setup};
    use crate::rules::Rules;

    fn opening(seed: u64) -> Option<Situation> {
        Situation::of_game(&Game::new(Setup::new(Rules::modern(), seed)))
    }

    fn searched(seed: u64, nodes: u64) -> Vec<crate::rules::Move> {
        let weights = Arc::new(presets::named("duelist").unwrap());
        let budget = Budget { nodes: Some(nodes), ..Budget::of(&weights) };
        let question = Question::new(opening(seed).unwrap(), weights, None);
        think(Question { budget, ..question }).finish().moves()
    }

    #[test]
    fn an_answer_is_that_of_the_largest_search_that_has_ended() {
        let mut ponderer = StepwisePonderer::new(presets::named("duelist").unwrap(), None);
        assert!(ponderer.answer().is_none() && !ponderer.step());
        ponderer.consider(opening(1));
        assert_eq!(ponderer.answer().unwrap().moves(), searched(1, GROWING_NODES[0]));
        while ponderer.best.as_ref().unwrap().0 < 2 {
            assert!(ponderer.step());
        }
        assert_eq!(ponderer.answer().unwrap().moves(), searched(1, GROWING_NODES[2]));
        ponderer.consider(opening(2));
        assert_eq!(ponderer.answer().unwrap().moves(), searched(2, GROWING_NODES[0]));
    }

    #[test]
    fn with_fixed_nodes_an_answer_waits_for_the_latest_position() {
        let mut ponderer = StepwisePonderer::new(presets::named("duelist").unwrap(), Some(9_000));
        ponderer.consider(opening(1));
        assert_eq!(ponderer.answer().unwrap().moves(), searched(1, 9_000));
        assert!(!ponderer.step());
        ponderer.reconsider(opening(2));
        assert_eq!(ponderer.answer().unwrap().moves(), searched(2, 9_000));
    }
}
