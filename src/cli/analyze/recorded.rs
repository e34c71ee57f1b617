//! `analyze --move`: a position from a replay or an import.

use std::path::Path;

use crate::ai::presets;
use crate::cli::side_choice::SideChoice;
use crate::cli::{Failure, advice};
use crate::player::Player;
use crate::position::Position;
use crate::replay::{Playback, PlayedMove, Recorded};
use crate::rules::Rules;

/// The position before move `number`, from 1. If our AI played it, and no other weights are asked
/// for, it is as that AI saw it, and comes with the AI.
pub(super) fn load(
    file: &str,
    side: &SideChoice,
    number: usize,
    has_other_weights: bool,
) -> Result<(Rules, Position, Option<Player>), Failure> {
    let replay = side.pick(Recorded::load(Path::new(file)).map_err(Failure::usage)?)?;
    let mut playback = Playback::new(&replay);
    let Some(PlayedMove { before, .. }) = playback.nth(number - 1) else {
        let moves = Playback::new(&replay).count();
        return Err(Failure::Usage(format!(
            "--move: there is no move {number}; the game has {moves}"
        )));
    };
    let ai = playback.player().filter(|player| player.weights().is_some() && !has_other_weights);
    if ai.is_none() && !has_other_weights {
        advice::warn_of_other_weights(&presets::for_analysis(replay.setup.rules.set));
    }
    let (rules, position) = ai.unwrap_or(&Player::PERSON).look(before.view());
    Ok((rules, position, ai.cloned()))
}
