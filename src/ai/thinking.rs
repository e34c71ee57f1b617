//! The one way to think about a piece: list the moves, see which are in reach, and look ahead.

use std::sync::Arc;

use super::beam::OneDeep;
use super::drops::{DropSearch, Scorer};
use super::every_move::{score_every_move, search_in_full};
use super::looking_ahead::deepen;
use super::{Allowance, Analysis, Budget, Situation, Thought, Weights};
use crate::game::{Falling, Gravity, Position};
use crate::rules::{Move, Rules};

/// How many of the best moves are searched in full, where a person looks on.
pub(crate) const DEFAULT_LINES: usize = 5;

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
    /// How many of the best moves are searched in full. With 0 there is only one search of all
    /// moves together, and none gets a forecast.
    pub lines: usize,
    /// Whether the best move of that one search stays first, whatever the further searches find.
    /// That is the move of an AI that searches only once, as in the lab and in a match.
    pub keeps_choice: bool,
}

impl Question {
    /// With the weights' own budget and a single search, for a piece at its spawn.
    pub fn new(situation: Situation, weights: Arc<Weights>, gravity: Option<Gravity>) -> Self {
        let budget = Budget::of(&weights);
        Self { situation, budget, weights, gravity, from: None, lines: 0, keeps_choice: false }
    }

    /// The question behind the table, wherever it is shown. `None` if the queue is empty.
    pub fn of_position(rules: Rules, position: &Position, weights: Arc<Weights>) -> Option<Self> {
        let situation = Situation::of_position(rules, position)?;
        let question = Self::new(situation, weights, Some(position.gravity_under(&rules)));
        Some(Self { from: position.piece_in_the_air(), lines: DEFAULT_LINES, ..question })
    }

    /// Where the routes start.
    pub fn start(&self) -> Option<Falling> {
        self.from.or_else(|| self.situation.physics(self.gravity?).spawn(self.situation.current))
    }
}

pub(crate) fn think(question: Question) -> Thought<Analysis> {
    Thought::new(|allowance| async move { analyse(question, &allowance).await })
}

/// [`think`], as part of a larger thought.
pub(crate) async fn analyse(question: Question, allowance: &Allowance) -> Analysis {
    let Question { situation, weights, budget, gravity, from, lines, keeps_choice } = question;
    let mut analysis = Analysis::new(situation, weights);
    if let Some(gravity) = gravity {
        analysis.find_routes(gravity, from);
    }
    allowance.spend(analysis.candidates.len() as u64).await;
    if lines == 0 || keeps_choice {
        deepen(&mut analysis, budget, None, allowance).await;
    }
    if lines == 0 {
        return analysis;
    }
    if keeps_choice {
        analysis.choice = analysis.best().map(|best| best.played);
    }
    score_every_move(&mut analysis, budget, lines, allowance).await;
    analysis
}

/// Searches one more move of `analysis` in full. It may then overtake the first.
pub(crate) fn think_further(mut analysis: Analysis, played: Move) -> Thought<Analysis> {
    Thought::new(|allowance| async move {
        if let Some(index) =
            analysis.index_of(played).filter(|&it| analysis.candidates[it].is_rough)
        {
            let budget = Budget::of(&analysis.weights);
            search_in_full(&mut analysis, index, budget, &allowance).await;
        }
        analysis
    })
}

/// Gives the move that [`analyse`] would rank first, for one piece after another.
pub(crate) struct Chooser {
    weights: Arc<Weights>,
    budget: Budget,
    /// These two are kept, because setting one up costs more than a move does.
    drops: Option<Scorer>,
    one_deep: Option<OneDeep>,
}

impl Chooser {
    pub fn new(rules: Rules, weights: Arc<Weights>, budget: Budget) -> Self {
        let drops = Scorer::of(rules, &weights);
        let one_deep =
            (drops.is_none() && budget.depth == 1).then(|| OneDeep::new(rules, &weights));
        Self { drops, one_deep, weights, budget }
    }

    /// Leaves gravity aside. `from` is where the piece is, if someone else has moved it. `None` if
    /// the piece has no move.
    pub async fn choose(
        &mut self,
        situation: Situation,
        from: Option<Falling>,
        allowance: &Allowance,
    ) -> Option<Move> {
        if let (Some(scorer), None, 0) = (&mut self.drops, from, situation.ready)
            && let Some(best) =
                DropSearch::new(scorer, &situation, allowance).choose(self.budget).await
        {
            return Some(best);
        }
        if let (Some(one_deep), None) = (&mut self.one_deep, from)
            && let Some((best, nodes)) = one_deep.choose(&situation, &self.weights)
        {
            allowance.spend(nodes).await;
            return Some(best);
        }
        let question =
            Question::new(situation, Arc::clone(&self.weights), from.map(|_| Gravity::None));
        let question = Question { budget: self.budget, from, ..question };
        // Boxed, so that the quick choice does not carry the state of a whole beam.
        Box::pin(analyse(question, allowance)).await.best().map(|best| best.played)
    }
}
