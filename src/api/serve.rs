//! A [`Player`] as a bot of the Tetris Bot Protocol.

use std::io::{self, BufRead, Write};

use serde_json::{Map, Value, json};

use super::player::guarded;
use super::{Error, ErrorKind, Player, Position, Suggestion};
use crate::tbp::ToldGame;
use crate::tbp::messages::{EXTENSION, follow};
use crate::tbp::wire;

/// Speaks the Tetris Bot Protocol for `player` until `quit` or the end of `input`.
///
/// On standard input and output, that makes a program one for `stacklens play --bot` and
/// `bench --bot`. The protocol knows only modern rules on 10 x 20. A message that makes no sense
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
    let features = ["randomizer", EXTENSION];
    send(json!({"type": "info", "name": name, "version": "", "author": "", "features": features}))?;
    let mut game = None;
    while let Some(message) = wire::next_message(&mut input, warn).map_err(broken)? {
        match wire::kind(&message) {
            "quit" => break,
            "rules" => send(json!({"type": "ready"}))?,
            "suggest" => {
                send(json!({"type": "suggestion", "moves": suggestions(player, game.as_ref())?}))?
            }
            kind @ ("start" | "stop" | "play" | "new_piece") => {
                game = follow(game, &message).unwrap_or_else(|cause| {
                    warn(format!("stopped at a `{kind}` message: {cause}"));
                    None
                });
            }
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

fn suggestions(player: &mut dyn Player, game: Option<&ToldGame>) -> Result<Vec<Value>, Error> {
    let position = game.and_then(ToldGame::situation).map(Position::of_situation);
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
