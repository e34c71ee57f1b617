//! Being a bot for someone else's front end.

use std::io::{self, BufRead, Write};

use serde_json::Value;
use tbp::BotMessage;

use super::pondering::{Effort, Ponderer};
use crate::ai::Weights;
use crate::tbp::answering::{Reaction, react};
use crate::tbp::messages::info;
use crate::tbp::wire::{self, Line, MAX_LINE_BYTES};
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
    Ponderer::with(weights, effort, |mut ponderer| {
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
            match react(&message, &mut game, &mut ponderer) {
                Reaction::Nothing => {}
                Reaction::Send(reply) => send(reply)?,
                Reaction::Warn(warning) => warn(warning),
                Reaction::Quit => return Ok(()),
            }
        }
    })
}
