//! Moves for a thought from a player that cannot be part of it, since it must stay on its thread.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::ai::Allowance;
use crate::game::Position;
use crate::rules::Move;

#[derive(Default)]
struct Exchange {
    question: Option<Position>,
    answer: Option<Move>,
}

/// The thought stops at each question, and whoever advances it answers.
#[derive(Clone, Default)]
pub(crate) struct Relay(Arc<Mutex<Exchange>>);

impl Relay {
    pub(super) async fn ask(&self, position: Position, allowance: &Allowance) -> Option<Move> {
        self.0.lock().question = Some(position);
        allowance.spend(u64::MAX).await;
        self.0.lock().answer.take()
    }

    /// Has `choose` answer, if a question is waiting.
    pub fn answer<E>(
        &self,
        choose: impl FnOnce(&Position) -> Result<Option<Move>, E>,
    ) -> Result<(), E> {
        let mut exchange = self.0.lock();
        if let Some(position) = exchange.question.take() {
            exchange.answer = choose(&position)?;
        }
        Ok(())
    }
}
