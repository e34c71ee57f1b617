//! How our bot meets each message, however the messages come and wherever it thinks.

use std::sync::Arc;

use serde_json::Value;
use tbp::BotMessage;
use tbp::bot_msg::Ready;

use super::messages::{follow, suggestion};
use super::{ToldGame, wire};
use crate::ai::{Analysis, Situation};

/// The first takes a third of a millisecond, so that an answer can always wait for it.
pub(crate) const GROWING_NODES: [u64; 8] =
    [4_000, 12_000, 36_000, 100_000, 300_000, 1_000_000, 3_000_000, 9_000_000];

/// Thinking between messages: ever larger searches of one position, until it changes.
pub(crate) trait Pondering {
    /// Drops all thought so far, and starts on `situation`.
    fn consider(&mut self, situation: Option<Situation>);

    /// Starts on the same position with a longer queue. The last answer stands until a search as
    /// large has ended, unless answers must not depend on time.
    fn reconsider(&mut self, situation: Option<Situation>);

    /// The largest search so far; `None` if there is nothing to think about.
    fn answer(&mut self) -> Option<Arc<Analysis>>;
}

pub(crate) enum Reaction {
    Nothing,
    Send(BotMessage),
    /// The message could not be followed. The bot goes on.
    Warn(String),
    Quit,
}

pub(crate) fn react(
    message: &Value,
    game: &mut Option<ToldGame>,
    ponderer: &mut impl Pondering,
) -> Reaction {
    match wire::kind(message) {
        "quit" => Reaction::Quit,
        "rules" => Reaction::Send(Ready::new().into()),
        "suggest" => Reaction::Send(suggestion(ponderer.answer().as_deref()).into()),
        kind @ ("start" | "stop" | "play" | "new_piece") => {
            // To go on from a wrong position would be worse than to suggest nothing.
            let fault = follow(game.take(), message).map(|followed| *game = followed).err();
            match game.as_ref().and_then(ToldGame::situation) {
                longer @ Some(_) if kind == "new_piece" => ponderer.reconsider(longer),
                other => ponderer.consider(other),
            }
            fault.map_or(Reaction::Nothing, |cause| {
                Reaction::Warn(format!("stopped at a `{kind}` message: {cause}"))
            })
        }
        _ => Reaction::Nothing,
    }
}
