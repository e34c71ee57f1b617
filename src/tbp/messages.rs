//! What our bot makes of a message, and what it says.

use serde::Deserialize;
use serde_json::Value;
use tbp::MaybeUnknown;
use tbp::bot_msg::{Info, Suggestion};
use tbp::frontend_msg::{Play, Start};
use tbp::randomizer::RandomizerState;

use super::{ToldGame, wire};
use crate::ai::Analysis;

/// The feature by which a bot asks for each `start` to hold the whole position, as a text board.
pub(crate) const EXTENSION: &str = "stacklens";

pub(crate) fn info() -> Info {
    let features =
        ["randomizer", "move_info", EXTENSION].map(|name| MaybeUnknown::Unknown(name.into()));
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    Info::new(name.into(), version.into(), format!("the {name} project"), features.into())
}

/// The game after a message that changes it.
pub(crate) fn follow(game: Option<ToldGame>, message: &Value) -> Result<Option<ToldGame>, String> {
    match (wire::kind(message), game) {
        ("start", _) => {
            let game = ToldGame::of_start(&read_start(message.clone())?)?;
            match message["position"].as_str() {
                Some(text) => game.extended(text).map(Some),
                None => Ok(Some(game)),
            }
        }
        ("play", Some(mut game)) => {
            game.play(&Play::deserialize(message).map_err(|error| error.to_string())?.mv)?;
            Ok(Some(game))
        }
        ("new_piece", Some(mut game)) => {
            game.add(wire::our_piece(&message["piece"]).ok_or("it names no known piece")?);
            Ok(Some(game))
        }
        _ => Ok(None),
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
