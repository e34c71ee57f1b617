//! Our AI as a player that thinks in place, a slice for each time that it is asked.

use std::sync::Arc;

use super::{Answer, Player, PlayerError};
use crate::ai::{Budget, Chooser, SLICE_NODES, Situation, Thought, Weights};
use crate::game::GameRef;
use crate::rules::{Move, Rules};

/// It takes no account of gravity, so it is for games whose pieces are put in place.
pub(crate) struct Ai {
    /// While it thinks, the thought has it.
    chooser: Option<Box<Chooser>>,
    thought: Option<Thought<(Box<Chooser>, Option<Move>)>>,
}

impl Ai {
    pub fn new(rules: Rules, weights: Arc<Weights>, budget: Budget) -> Self {
        Self { chooser: Some(Box::new(Chooser::new(rules, weights, budget))), thought: None }
    }
}

impl Player for Ai {
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        const NO_MOVE: &str = "the piece in play has no move";
        if let Some(mut chooser) = self.chooser.take() {
            let situation = Situation::of(game).ok_or(NO_MOVE)?;
            self.thought = Some(Thought::new(|allowance| async move {
                let best = chooser.choose(situation, &allowance).await;
                (chooser, best)
            }));
        }
        let done = self.thought.as_mut().and_then(|thought| thought.advance(SLICE_NODES));
        let Some((chooser, best)) = done else { return Ok(Answer::Thinking) };
        self.chooser = Some(chooser);
        self.thought = None;
        Ok(Answer::Place(best.ok_or(NO_MOVE)?))
    }
}
