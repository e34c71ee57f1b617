//! Being a bot for someone else's front end.

use std::io::{self, BufRead, Write};

use serde::Deserialize;
use serde_json::Value;
use tbp::bot_msg::{Info, Ready, Suggestion};
use tbp::frontend_msg::{Play, Start};
use tbp::randomizer::RandomizerState;
use tbp::{BotMessage, MaybeUnknown};

use super::position::Position;
use super::thinker::{Effort, Thinker};
use super::wire::{self, Line, MAX_LINE_BYTES};
use crate::ai::{Analysis, Weights};
use crate::user_text::quote;

/// Answers the messages of `input` until `quit` or its end. One that cannot be followed is
/// reported to `warn`, and the bot goes on.
pub(crate) fn serve(
    weights: Weights,
    effort: Effort,
    mut input: impl BufRead,
    mut output: impl Write,
    mut warn: impl FnMut(String),
) -> io::Result<()> {
    let mut send = |message: BotMessage| {
        output.write_all(wire::to_line(&message).as_bytes())?;
        output.flush()
    };
    send(info().into())?;
    Thinker::with(weights, effort, |thinker| {
        let mut game = None;
        loop {
            let text = match wire::read_line(&mut input)? {
                Line::End => return Ok(()),
                Line::Text(text) if text.is_empty() => continue,
                Line::Text(text) => text,
                Line::TooLong => {
                    warn(format!("ignored a line of over {} MiB", MAX_LINE_BYTES >> 20));
                    input.skip_until(b'\n')?;
                    continue;
                }
            };
            let Ok(message) = serde_json::from_str::<Value>(&text) else {
                warn(format!("ignored a line that is not JSON: {}", quote(&text)));
                continue;
            };
            match wire::kind(&message) {
                "quit" => return Ok(()),
                "rules" => send(Ready::new().into())?,
                "suggest" => send(suggestion(thinker.answer().as_deref()).into())?,
                kind @ ("start" | "stop" | "play" | "new_piece") => {
                    // To go on from a wrong position would be worse than to suggest nothing.
                    game = follow(game, &message).unwrap_or_else(|cause| {
                        warn(format!("stopped at a `{kind}` message: {cause}"));
                        None
                    });
                    match game.as_ref().and_then(Position::situation) {
                        longer @ Some(_) if kind == "new_piece" => thinker.reconsider(longer),
                        other => thinker.consider(other),
                    }
                }
                _ => {}
            }
        }
    })
}

fn info() -> Info {
    let features = ["randomizer", "move_info"].map(|name| MaybeUnknown::Unknown(name.into()));
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    Info::new(name.into(), version.into(), format!("the {name} project"), features.into())
}

/// The game after a message that changes it.
fn follow(game: Option<Position>, message: &Value) -> Result<Option<Position>, String> {
    match (wire::kind(message), game) {
        ("start", _) => Position::of_start(&read_start(message.clone())?).map(Some),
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
fn suggestion(analysis: Option<&Analysis>) -> Suggestion {
    let moves = analysis.map(Analysis::moves).unwrap_or_default();
    let mut suggestion = Suggestion::new(moves.into_iter().map(wire::their_move).collect());
    if let Some(best) = analysis.and_then(Analysis::best) {
        suggestion.move_info.depth = Some(best.depth.into());
        let (score, lookahead) = (best.score, best.lookahead);
        suggestion.move_info.extra = Some(format!("score {score:.2}, look-ahead {lookahead:+.2}"));
    }
    suggestion
}
