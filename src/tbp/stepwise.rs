//! Thinking between messages: ever larger searches of one position, until it changes.
//!
//! It has no thread. Its holder either advances it in steps, or takes its searches to run elsewhere.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::ai::{
    Analysis, Budget, Question, SLICE_NODES, Situation, Thought, Weights, presets, think,
};
use crate::game::Mode;
use crate::rules::RuleSet;

/// The first takes a third of a millisecond, so that an answer can always wait for it.
const GROWING_NODES: [u64; 8] =
    [4_000, 12_000, 36_000, 100_000, 300_000, 1_000_000, 3_000_000, 9_000_000];

/// The weights to play by under a rule set.
pub(crate) type WeightsFor = Box<dyn Fn(RuleSet) -> Weights + Send>;

/// `named`, or else the preset that plays matches under the rules.
pub(crate) fn named_or_fitting(named: Option<Weights>) -> impl Fn(RuleSet) -> Weights {
    move |set| named.clone().unwrap_or_else(|| presets::fitting(set, Mode::Versus))
}

pub(crate) struct StepwisePonderer {
    weights_for: WeightsFor,
    budgets: Vec<u64>,
    situation: Option<Situation>,
    /// Set when the situation is replaced, so that the searches taken for it can be dropped.
    pub stale: Arc<AtomicBool>,
    /// The smallest search not yet ended or taken, and the largest that has ended, each after the
    /// index of its budget.
    searching: Option<(usize, Thought<Analysis>)>,
    best: Option<(usize, Arc<Analysis>)>,
}

impl StepwisePonderer {
    /// With `nodes` there is one search, for which an answer waits.
    pub fn new(weights_for: WeightsFor, nodes: Option<u64>) -> Self {
        let budgets = nodes.map_or(GROWING_NODES.into(), |nodes| vec![nodes]);
        Self {
            weights_for,
            budgets,
            situation: None,
            stale: Arc::default(),
            searching: None,
            best: None,
        }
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

    /// Gives away the next search, whose result is for [`Self::keep`].
    pub fn take_search(&mut self) -> Option<(usize, Thought<Analysis>)> {
        self.searching.take().inspect(|(index, _)| self.begin(index + 1))
    }

    /// Makes it the answer, unless a larger search has ended first.
    pub fn keep(&mut self, index: usize, analysis: Analysis) {
        if self.best.as_ref().is_none_or(|best| best.0 <= index) {
            self.best = Some((index, Arc::new(analysis)));
        }
    }

    /// Whether there is a position, and no search of it has ended yet.
    pub fn lacks_an_answer(&self) -> bool {
        self.situation.is_some() && self.best.is_none()
    }

    fn begin(&mut self, index: usize) {
        let asked = self.situation.clone().zip(self.budgets.get(index));
        self.searching = asked.map(|(situation, &nodes)| {
            let weights = Arc::new((self.weights_for)(situation.rules.set));
            let question = Question::new(situation, weights, None);
            let budget = Budget { nodes: Some(nodes), ..question.budget };
            (index, think(Question { budget, ..question }))
        });
    }

    /// Drops all thought so far, and starts on `situation`.
    pub fn consider(&mut self, situation: Option<Situation>) {
        self.best = None;
        self.reconsider(situation);
    }

    /// Starts on the same position with a longer queue. The last answer stands until a search as
    /// large has ended, unless answers must not depend on time.
    pub fn reconsider(&mut self, situation: Option<Situation>) {
        std::mem::take(&mut self.stale).store(true, Ordering::Relaxed);
        self.best.take_if(|best| self.budgets.len() == 1 || best.1.best().is_none());
        self.situation = situation;
        self.begin(self.best.as_ref().map_or(0, |best| best.0));
    }

    /// The largest search so far; `None` if there is nothing to think about.
    pub fn answer(&mut self) -> Option<Arc<Analysis>> {
        while self.best.is_none() && self.step() {}
        self.best.as_ref().map(|best| best.1.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        let mut ponderer = StepwisePonderer::new(Box::new(named_or_fitting(None)), None);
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
        let mut ponderer = StepwisePonderer::new(Box::new(named_or_fitting(None)), Some(9_000));
        ponderer.consider(opening(1));
        assert_eq!(ponderer.answer().unwrap().moves(), searched(1, 9_000));
        assert!(!ponderer.step());
        ponderer.reconsider(opening(2));
        assert_eq!(ponderer.answer().unwrap().moves(), searched(2, 9_000));
    }
}
