//! How our bot meets each message, however the messages come and wherever it thinks.

use serde_json::Value;
use tbp::BotMessage;

use super::messages::{Conversation, suggestion};
use super::stepwise::StepwisePonderer;
use super::wire;

#[derive(Default)]
pub(crate) struct Reaction {
    pub reply: Option<BotMessage>,
    /// Why the message could not be followed. The bot goes on.
    pub warning: Option<String>,
    pub quits: bool,
}

pub(crate) fn react(
    message: &Value,
    told: &mut Conversation,
    ponderer: &mut StepwisePonderer,
) -> Reaction {
    let mut reaction = Reaction::default();
    match wire::kind(message) {
        "quit" => reaction.quits = true,
        "rules" => {
            let (reply, warning) = told.agree(message);
            (reaction.reply, reaction.warning) = (Some(reply), warning);
        }
        "suggest" => reaction.reply = Some(suggestion(ponderer.answer().as_deref()).into()),
        kind @ ("start" | "stop" | "play" | "new_piece") => {
            reaction.warning = told.follow(message).err();
            match told.situation() {
                longer @ Some(_) if kind == "new_piece" => ponderer.reconsider(longer),
                other => ponderer.consider(other),
            }
        }
        _ => {}
    }
    reaction
}
