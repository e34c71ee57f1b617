//! What our bot makes of a message, and what it says.

use serde::Deserialize;
use serde_json::Value;
use tbp::bot_msg::{Error, Info, Ready, Suggestion};
use tbp::data::ErrorCause;
use tbp::frontend_msg::{Play, Start};
use tbp::randomizer::RandomizerState;
use tbp::{BotMessage, MaybeUnknown};

use super::{ToldGame, extension, wire};
use crate::ai::{Analysis, Situation};
use crate::rules::{RuleSet, Rules};

pub(crate) fn info() -> Info {
    let features = ["randomizer", "move_info", extension::FEATURE]
        .map(|name| MaybeUnknown::Unknown(name.into()));
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    Info::new(name.into(), version.into(), format!("the {name} project"), features.into())
}

/// What a bot has been told so far.
#[derive(Default)]
pub(crate) struct Conversation {
    /// `None` in the plain protocol.
    rules: Option<Rules>,
    game: Option<ToldGame>,
}

impl Conversation {
    /// The answer to a `rules` message, with the cause of a refusal.
    pub fn agree(&mut self, message: &Value) -> (BotMessage, Option<String>) {
        match extension::rules_in(message) {
            Ok(rules) => {
                self.rules = rules;
                (Ready::new().into(), None)
            }
            Err(cause) => (
                Error::new(ErrorCause::UnsupportedRules.into()).into(),
                Some(format!("refused the rules: {cause}")),
            ),
        }
    }

    /// Takes a message that changes the game. To go on from a wrong position would be worse than
    /// to suggest nothing, so an error ends the game.
    pub fn follow(&mut self, message: &Value) -> Result<(), String> {
        let kind = wire::kind(message);
        let followed = self.game_after(message);
        self.game = followed.map_err(|cause| format!("stopped at a `{kind}` message: {cause}"))?;
        Ok(())
    }

    fn game_after(&mut self, message: &Value) -> Result<Option<ToldGame>, String> {
        let game = match (wire::kind(message), self.game.take()) {
            ("start", _) => ToldGame::of_start(
                &read_start(message.clone())?,
                self.rules.unwrap_or_else(|| Rules::of(RuleSet::of_plain_protocol())),
            )?,
            ("play", Some(mut game)) => {
                game.play(&Play::deserialize(message).map_err(|error| error.to_string())?.mv)?;
                game
            }
            ("new_piece", Some(mut game)) => {
                game.add(wire::our_piece(&message["piece"]).ok_or("it names no known piece")?);
                game
            }
            _ => return Ok(None),
        };
        match message["position"].as_str() {
            Some(text) => game.extended(text).map(Some),
            None => Ok(Some(game)),
        }
    }

    /// `None` while no piece is in play.
    pub fn situation(&self) -> Option<Situation> {
        self.game.as_ref()?.situation()
    }
}

/// A randomizer that we do not recognise counts as unknown, as the extension asks.
fn read_start(mut message: Value) -> Result<Start, String> {
    if RandomizerState::deserialize(&message["randomizer"]).is_err() {
        message["randomizer"] = serde_json::json!({ "type": "unknown" });
    }
    Start::deserialize(message).map_err(|error| error.to_string())
}

/// Every candidate, best first: a front end whose rules forbid one takes the next.
pub(crate) fn suggestion(analysis: Option<&Analysis>) -> Suggestion {
    let moves = analysis.map(Analysis::moves).unwrap_or_default();
    let mut suggestion = Suggestion::new(moves.into_iter().map(wire::their_move).collect());
    if let Some(best) = analysis.and_then(Analysis::best) {
        suggestion.move_info.depth = Some(best.depth.into());
        let (score, lookahead) = (best.score, best.lookahead);
        suggestion.move_info.extra = Some(format!("score {score:.2}, look-ahead {lookahead:+.2}"));
    }
    suggestion
}
