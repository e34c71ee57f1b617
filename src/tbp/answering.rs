//! How our bot meets each message, however the messages come and wherever it thinks.

use serde_json::Value;
use tbp::BotMessage;
use tbp::bot_msg::Ready;

use super::messages::{follow, suggestion};
use super::stepwise::StepwisePonderer;
use super::{ToldGame, wire};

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
    ponderer: &mut StepwisePonderer,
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
