//! Being a bot for someone else's front end.

use std::io::{self, BufRead, Write};

use tbp::BotMessage;

use super::pondering::Ponderer;
use crate::tbp::answering::Reaction;
use crate::tbp::messages::{Conversation, info};
use crate::tbp::stepwise::WeightsFor;
use crate::tbp::wire;

/// Answers the messages of `input` until `quit` or its end. One that cannot be followed is
/// reported to `warn`, and the bot goes on. With `nodes`, an answer waits for that one search, so
/// the moves are the same on any machine; without, the bot thinks for as long as it is left to.
pub(crate) fn serve(
    weights: WeightsFor,
    nodes: Option<u64>,
    threads: usize,
    mut input: impl BufRead,
    mut output: impl Write,
    mut warn: impl FnMut(String),
) -> io::Result<()> {
    let mut send = |message: BotMessage| {
        output.write_all(wire::to_line(&message).as_bytes())?;
        output.flush()
    };
    send(info().into())?;
    Ponderer::with(weights, nodes, threads, |ponderer| {
        let mut told = Conversation::default();
        while let Some(message) = wire::next_message(&mut input, &mut warn)? {
            let Reaction { reply, warning, quits } = ponderer.react(&message, &mut told);
            warning.into_iter().for_each(&mut warn);
            reply.into_iter().try_for_each(&mut send)?;
            if quits {
                break;
            }
        }
        Ok(())
    })
}
