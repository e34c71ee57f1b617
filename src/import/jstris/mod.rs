//! Jstris's replays. They hold the actions that took effect, gravity and garbage too, so no timing
//! need be modelled.

mod actions;
mod bits;
mod code;
mod dealing;
mod settings;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use serde::Deserialize;

use super::error::{ImportError, MOST_TICKS};
use super::reenactment::Reenactment;
use crate::game::finesse::KeyPress;
use crate::game::handling::Button;
use crate::game::{Ending, Game, Input, Setup, TICKS_PER_SECOND};
use crate::replay::{Discrepancy, Replay};
use crate::user_text::has_json_key;
use actions::Action;
pub(crate) use code::is_code;
use settings::Settings;

/// Far more than an hour of the fastest play has.
const MOST_ACTIONS: usize = 500_000;
/// The most that a cheese race starts with.
const FIRST_ROWS: usize = 10;

#[derive(Deserialize)]
struct File {
    #[serde(rename = "c")]
    settings: Settings,
    #[serde(rename = "d")]
    actions: String,
}

pub(super) fn is_replay(text: &str) -> bool {
    code::find(text).is_some() || ["c", "seed"].iter().all(|key| has_json_key(text, key))
}

fn parse(text: &str) -> Result<File, ImportError> {
    let unpacked = code::find(text).map(code::unpack).transpose()?;
    serde_json::from_str(unpacked.as_deref().unwrap_or(text)).map_err(|error| match unpacked {
        _ if error.is_data() => ImportError::OtherLayout("Jstris", error),
        Some(_) => ImportError::Damaged,
        None => ImportError::of_json(error),
    })
}

fn ticks_in(ms: u64) -> u64 {
    ms.saturating_mul(TICKS_PER_SECOND).div_ceil(1000)
}

pub(super) fn read(text: &str) -> Result<Replay, ImportError> {
    let File { settings, actions } = parse(text)?;
    let digs = settings.mode()?.0.cheese_rows().is_some();
    let bytes = STANDARD_PAD_INDIFFERENT.decode(actions).map_err(|_| ImportError::Damaged)?;
    let actions = actions::read(&bytes)?;
    let times = settings.game_start.zip(settings.game_end);
    let length = times.map(|(start, end)| ticks_in((end - start) as u64));
    let last_action = actions.last().map_or(0, |&(ms, _)| ticks_in(ms));
    if last_action.max(length.unwrap_or(0)) > MOST_TICKS || actions.len() > MOST_ACTIONS {
        return Err(ImportError::TooLong);
    }
    let first_row = |it: &(_, Action)| match it.1 {
        Action::Garbage { rows: 1, gap } if digs => Some(gap),
        _ => None,
    };
    let cheese = Vec::from_iter(actions.iter().map_while(first_row).take(FIRST_ROWS));
    let actions = &actions[cheese.len()..];
    let pieces = actions.iter().filter(|it| it.1 == Action::Press(Input::HardDrop)).count();
    let stage = reenact(actions, &settings, &settings.setup(pieces, cheese)?);
    let date = (settings.game_start.unwrap_or(0.0) / 1000.0) as u64;
    let (mut replay, game) = stage.finish(length.unwrap_or(0), false, date);
    replay.import = Some(discrepancies(&game, pieces as u64, length));
    Ok(replay)
}

fn reenact(actions: &[(u64, Action)], settings: &Settings, setup: &Setup) -> Reenactment {
    let (mut stage, mut is_soft_dropping) = (Reenactment::new(setup, settings.hands()), false);
    let last_tick = setup.mode.tick_limit().unwrap_or(u64::MAX);
    for &(ms, action) in actions {
        if stage.game.scoreboard.ending.is_some() {
            break;
        }
        stage.begin_frame(ticks_in(ms).clamp(1, last_tick) - 1);
        if let Action::Press(input) = action {
            stage.note_press(Button::Once(input).into());
        }
        match action {
            Action::Press(Input::HardDrop) => _ = stage.lock(1, setup.cheese_rows().is_some()),
            Action::Press(input) | Action::Repeat(input) => _ = stage.apply(input),
            Action::ToTheWall(input) => while stage.apply(input) {},
            Action::ToggleSoftDrop => {
                is_soft_dropping = !is_soft_dropping;
                if is_soft_dropping {
                    stage.note_press(KeyPress::SoftDrop);
                }
            }
            Action::Fall => {
                let rows = if is_soft_dropping { settings.soft_drop_rows() } else { 1 };
                (0..rows).all(|_| stage.apply(Input::Down));
            }
            Action::Garbage { rows, gap } => (0..rows).for_each(|_| stage.raise_row(gap)),
        }
    }
    stage
}

/// The file has no totals. But all its pieces must find room, the last must meet the goal if there
/// were enough for that, and the time must agree to a second.
fn discrepancies(game: &Game, pieces: u64, length: Option<u64>) -> Vec<Discrepancy> {
    let (ours, setup, mut found) = (game.scoreboard, &game.setup, Vec::new());
    if ours.pieces != pieces {
        found.push(Discrepancy::Pieces(ours.pieces, pieces));
    }
    let goal = setup.goal_size().map_or(u64::MAX, u64::from);
    let lines = game
        .queue
        .garbage
        .cheese_left()
        .map_or(ours.lines, |left| goal.saturating_sub(left.into()));
    if ours.ending != Some(Ending::Finished) && 4 * pieces / u64::from(setup.rules.width) >= goal {
        found.push(Discrepancy::Lines(lines, goal));
    }
    if let Some(length) = length.filter(|it| it.abs_diff(ours.ticks) > TICKS_PER_SECOND) {
        found.push(Discrepancy::Seconds(ours.ticks / TICKS_PER_SECOND, length / TICKS_PER_SECOND));
    }
    found
}
