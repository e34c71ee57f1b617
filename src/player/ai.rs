//! Our AI as a bot.

use std::sync::Arc;

use super::{Bot, Choice, PlayerError};
use crate::ai::{Budget, Chooser, Situation, Thought, Weights};
use crate::game::Position;
use crate::rules::{Move, Rules};

/// The move, with the chooser that the thought had borrowed.
type Decision = (Box<Chooser>, Option<Move>);

/// Gives the result of a thought, once it is there.
type Poll<T> = Box<dyn FnMut() -> Option<T> + Send>;

/// It searches once, and takes no account of gravity.
pub(crate) struct AiBot {
    pub weights: Arc<Weights>,
    budget: Budget,
    /// Sets a thought going: in place, a slice each time that the bot is asked, or as a job.
    run: fn(Thought<Decision>) -> Poll<Decision>,
    /// Kept from move to move, so one bot is for one set of rules.
    chooser: Option<Box<Chooser>>,
    thinking: Option<(Position, Poll<Decision>)>,
}

impl AiBot {
    pub fn new(
        weights: Arc<Weights>,
        budget: Budget,
        run: fn(Thought<Decision>) -> Poll<Decision>,
    ) -> Self {
        Self { weights, budget, run, chooser: None, thinking: None }
    }

    fn start(&mut self, situation: Situation, position: &Position) -> Poll<Decision> {
        let new = || Box::new(Chooser::new(situation.rules, self.weights.clone(), self.budget));
        let (mut chooser, from) = (self.chooser.take().unwrap_or_else(new), position.falling);
        (self.run)(Thought::new(|allowance| async move {
            let best = chooser.choose(situation, from, &allowance).await;
            (chooser, best)
        }))
    }
}

impl Bot for AiBot {
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError> {
        let (asked, mut poll) = match self.thinking.take() {
            Some((asked, poll)) if asked == *position => (asked, poll),
            _ => {
                let situation = Situation::of_position(rules, position);
                (position.clone(), self.start(situation.ok_or("no piece is in play")?, position))
            }
        };
        let Some((chooser, best)) = poll() else {
            self.thinking = Some((asked, poll));
            return Ok(Choice::Thinking);
        };
        self.chooser = Some(chooser);
        Ok(best.map_or(Choice::Resign, Choice::Place))
    }
}
