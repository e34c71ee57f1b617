//! The one way to think about a piece: list the moves, see which are in reach, and look ahead.

use std::sync::Arc;

use super::drops::DropSearch;
use super::{Allowance, Analysis, Budget, Candidate, Situation, Thought, Weights, beam};
use crate::game::{Falling, Gravity};
use crate::rules::{Move, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub situation: Situation,
    pub weights: Arc<Weights>,
    pub budget: Budget,
    /// `None` where a piece is put in place and not steered, as in the lab and under the bot
    /// protocol. Every move is then in reach, and none gets a route.
    pub gravity: Option<Gravity>,
    /// Where the piece is, if it has left its spawn.
    pub from: Option<Falling>,
}

impl Question {
    /// With the weights' own budget, for a piece at its spawn.
    pub fn new(situation: Situation, weights: Arc<Weights>, gravity: Option<Gravity>) -> Self {
        Self { situation, budget: Budget::of(&weights), weights, gravity, from: None }
    }

    async fn one_deep(self, allowance: &Allowance) -> Analysis {
        let mut analysis = Analysis::new(self.situation, self.weights);
        if let Some(gravity) = self.gravity {
            analysis.find_routes(gravity, self.from);
        }
        allowance.spend(analysis.candidates.len() as u64).await;
        analysis
    }
}

pub(crate) fn think(question: Question) -> Thought<Analysis> {
    Thought::new(|allowance| async move { analyse(question, &allowance).await })
}

/// [`think`], as part of a larger thought.
pub(crate) async fn analyse(question: Question, allowance: &Allowance) -> Analysis {
    let budget = question.budget;
    let mut analysis = question.one_deep(allowance).await;
    deepen(&mut analysis, budget, allowance).await;
    analysis
}

/// Fills in each candidate's depth, look-ahead and continuation, and ranks them again.
async fn deepen(analysis: &mut Analysis, budget: Budget, allowance: &Allowance) {
    if budget.depth == 1 {
        return;
    }
    match DropSearch::new(analysis.situation.rules, &analysis.weights) {
        Some(mut search) => search.deepen(analysis, budget, allowance).await,
        None => beam::deepen(analysis, budget, allowance).await,
    }
    analysis.rank();
}

/// [`analyse`], so that `played` can be graded; a person made it, so it counts as in reach.
///
/// Unless it comes out best, it and the best move are then each searched alone with the whole
/// budget: a move that the beam cut early, or gave few of its lines, would look worse than it is.
/// Their depths then differ only if one line tops out.
///
/// Also returns the move to compare with, which need not rank first any more.
pub(crate) async fn analyse_against(
    question: Question,
    played: Move,
    allowance: &Allowance,
) -> (Analysis, Move) {
    let budget = question.budget;
    let mut shallow = question.one_deep(allowance).await;
    // A person can reach what the AI cannot, by a half turn or with faster hands.
    match shallow.index_of(played) {
        Some(index) => shallow.candidates[index].reachable = true,
        None => {
            shallow.candidates.push(Candidate::new(&shallow.situation, &shallow.weights, played))
        }
    }
    shallow.rank();
    let mut analysis = shallow.clone();
    deepen(&mut analysis, budget, allowance).await;
    let best = analysis.candidates[0].played;
    let rivals = |it: &&mut Candidate| best != played && [best, played].contains(&it.played);
    for candidate in analysis.candidates.iter_mut().filter(rivals) {
        let mut alone = shallow.clone();
        alone.candidates.retain(|it| it.played == candidate.played);
        deepen(&mut alone, budget, allowance).await;
        *candidate = alone.candidates.remove(0);
    }
    analysis.rank();
    (analysis, best)
}

/// Gives the move that [`analyse`] would rank first, for one piece after another.
pub(crate) struct Chooser {
    weights: Arc<Weights>,
    budget: Budget,
    /// Kept, because setting it up costs more than a move does.
    drops: Option<DropSearch>,
}

impl Chooser {
    pub fn new(rules: Rules, weights: Arc<Weights>, budget: Budget) -> Self {
        Self { drops: DropSearch::new(rules, &weights), weights, budget }
    }

    /// Leaves gravity aside. `None` if the piece has no move.
    pub async fn choose(&mut self, situation: Situation, allowance: &Allowance) -> Option<Move> {
        if let Some(search) = &mut self.drops
            && let Some(best) = search.choose(&situation, self.budget, allowance).await
        {
            return Some(best);
        }
        let question = Question::new(situation, Arc::clone(&self.weights), None);
        // Boxed, so that the quick choice does not carry the state of a whole beam.
        let analysis = Box::pin(analyse(Question { budget: self.budget, ..question }, allowance));
        analysis.await.best().map(|best| best.played)
    }
}
