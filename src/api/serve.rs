//! A [`Player`] as a bot of the Tetris Bot Protocol.

use std::io::{self, BufRead, Write};

use serde_json::{Map, Value, json};

use super::player::guarded;
use super::{Error, ErrorKind, Player, Position, Suggestion};
use crate::tbp::messages::Conversation;
use crate::tbp::{extension, wire};

/// Speaks the Tetris Bot Protocol for `player` until `quit` or the end of `input`.
///
/// On standard input and output, that makes a program one for `stacklens play --bot` and
/// `bench --bot`, under any rules and size. A message that makes no sense
/// gets a warning on standard error; a player's error, panic or illegal move ends the call.
///
/// ```no_run
/// # use stacklens::{Move, Player, PlayerError, Position};
/// # struct Mine;
/// # impl Player for Mine {
/// #     fn choose(&mut self, it: &Position) -> Result<Move, PlayerError> { Ok(it.moves()[0]) }
/// # }
/// stacklens::serve("mine", &mut Mine, std::io::stdin().lock(), std::io::stdout())?;
/// # Ok::<(), stacklens::Error>(())
/// ```
pub fn serve(
    name: &str,
    player: &mut dyn Player,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), Error> {
    let mut send = |message: Value| {
        let sent = output.write_all(wire::to_line(&message).as_bytes());
        sent.and_then(|()| output.flush()).map_err(broken)
    };
    let features = ["randomizer", extension::FEATURE];
    send(json!({"type": "info", "name": name, "version": "", "author": "", "features": features}))?;
    let mut told = Conversation::default();
    while let Some(message) = wire::next_message(&mut input, warn).map_err(broken)? {
        match wire::kind(&message) {
            "quit" => break,
            "rules" => {
                let (reply, refusal) = told.agree(&message);
                refusal.into_iter().for_each(warn);
                send(json!(reply))?
            }
            "suggest" => send(json!({"type": "suggestion", "moves": suggestions(player, &told)?}))?,
            "start" | "stop" | "play" | "new_piece" => told.follow(&message).unwrap_or_else(warn),
            _ => {}
        }
    }
    Ok(())
}

fn broken(error: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot talk to the front end: {error}"))
}

fn warn(text: String) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}

fn suggestions(player: &mut dyn Player, told: &Conversation) -> Result<Vec<Value>, Error> {
    let position = told.situation().map(Position::of_situation);
    let Some(position) = position.filter(|it| !it.moves().is_empty()) else {
        return Ok(Vec::new());
    };
    let to_json = |Suggestion { played, terms }| {
        position.check(played)?;
        let mut fields = json!(wire::their_move(played.0));
        let finite = terms.into_iter().filter(|(_, contribution)| contribution.is_finite());
        let terms = Map::from_iter(finite.map(|(name, contribution)| (name, contribution.into())));
        if !terms.is_empty() {
            fields["terms"] = terms.into();
        }
        Ok(fields)
    };
    guarded(|| player.suggest(&position))?.into_iter().map(to_json).collect()
}
