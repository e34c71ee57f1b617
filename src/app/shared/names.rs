//! What things are called on screen.

use super::key_focus::Device;
use super::words::{t, tf};
use crate::ai::{Weights, presets};
use crate::game::{Ending, Input, Mode, Record};
use crate::host::storage::Control;
use crate::numbers::per_second;
pub(crate) use crate::numbers::{clock, count, whole_seconds};
use crate::player::Level;
use crate::replay::{GameSummary, MatchSide, Totals};
use crate::rules::{Move, Piece, Rules, Spin};

pub(crate) fn spin(played: Move) -> Option<&'static str> {
    match played.spin {
        Spin::None => None,
        Spin::Mini => Some(t("Mini spin")),
        Spin::Full if played.placement.piece == Piece::T => Some(t("T-spin")),
        Spin::Full => Some(t("Spin")),
    }
}

pub(crate) fn clear(lines: u32) -> Option<&'static str> {
    [t("Single"), t("Double"), t("Triple"), t("Quad")]
        .get((lines as usize).checked_sub(1)?)
        .copied()
}

/// What a move does: its hold, its spin and its clear, where it has them.
pub(crate) fn deeds(played: Move, lines: u32) -> Vec<&'static str> {
    [played.hold.then(|| t("Hold")), spin(played), clear(lines)].into_iter().flatten().collect()
}

/// A route in words, with repeats counted.
pub(crate) fn route(route: &[Option<Input>]) -> String {
    let word = |input: Option<Input>| match input {
        None => t("wait"),
        Some(Input::Hold) => t("hold"),
        Some(Input::Left) => t("left"),
        Some(Input::Right) => t("right"),
        Some(Input::Cw) => t("turn right"),
        Some(Input::Ccw) => t("turn left"),
        Some(Input::Half) => t("half turn"),
        Some(Input::Down) => t("down"),
        Some(Input::SoftDrop) => t("soft drop"),
        Some(Input::HardDrop) => t("hard drop"),
    };
    let run = |run: &[Option<Input>]| match run.len() {
        1 => word(run[0]).to_owned(),
        times => format!("{} ×{times}", word(run[0])),
    };
    route.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(t(", "))
}

pub(crate) fn control(control: Control) -> &'static str {
    match control {
        Control::Left => t("Move left"),
        Control::Right => t("Move right"),
        Control::SoftDrop => t("Soft drop"),
        Control::HardDrop => t("Hard drop"),
        Control::Cw => t("Turn right"),
        Control::Ccw => t("Turn left"),
        Control::Half => t("Half turn"),
        Control::Hold => t("Hold"),
        Control::Ai => t("AI"),
        Control::Pause => t("Pause"),
        Control::Restart => t("Restart"),
        Control::Hint => t("Hint"),
    }
}

/// A stored key or button name, as it is printed on the key.
pub(crate) fn key(name: &str) -> String {
    match name {
        "ArrowLeft" => "←".into(),
        "ArrowRight" => "→".into(),
        "ArrowUp" => "↑".into(),
        "ArrowDown" => "↓".into(),
        "Escape" => "Esc".into(),
        "Space" => t("Space").into(),
        _ => {
            let plain =
                name.strip_prefix("Key").or_else(|| name.strip_prefix("Digit")).unwrap_or(name);
            let plain = plain.replace("Control", "Ctrl");
            let sided =
                |side: &str, letter: char| Some(format!("{letter} {}", plain.strip_suffix(side)?));
            sided("Left", 'L').or_else(|| sided("Right", 'R')).unwrap_or_else(|| plain.clone())
        }
    }
}

pub(crate) fn binding(device: Device, name: &str) -> String {
    match name {
        _ if device == Device::Keyboard => key(name),
        "South" => "A".into(),
        "East" => "B".into(),
        "West" => "X".into(),
        "North" => "Y".into(),
        "LeftTrigger" => "LB".into(),
        "RightTrigger" => "RB".into(),
        "LeftTrigger2" => "LT".into(),
        "RightTrigger2" => "RT".into(),
        _ => key(&name.replace("DPad", "Arrow")),
    }
}

/// The figure by which a game of this mode is judged; `None` if that needs a goal that was not met.
pub(crate) fn result(mode: Mode, totals: Totals) -> Option<String> {
    let is_finished = totals.ending == Some(Ending::Finished);
    match mode.record {
        Record::Time => is_finished.then(|| clock(totals.ticks)),
        Record::Pieces => is_finished.then(|| tf("{0} pieces", &[&count(totals.pieces)])),
        Record::Score => Some(tf("{0} points", &[&count(totals.score)])),
    }
}

pub(crate) fn best_result(record: &GameSummary) -> Option<String> {
    Some(tf("Best: {0}", &[&result(record.mode, record.totals)?]))
}

pub(crate) fn pace(totals: Totals) -> String {
    let rate = per_second(totals.pieces, totals.ticks);
    tf("{0} pieces a second", &[&format!("{rate:.2}")])
}

/// Such as `Sprint 40`. A `goal` of `None` is the mode's default.
pub(crate) fn mode_with_goal(mode: Mode, goal: Option<u32>) -> String {
    let title = t(mode.title);
    mode.goal_size(goal).map_or(title.into(), |goal| format!("{title} {goal}"))
}

pub(crate) fn blurb(mode: Mode, goal: Option<u32>) -> String {
    tf(mode.blurb, &[&mode.goal_size(goal).unwrap_or_default()])
}

/// All but the mode and goal that keeps a game's record apart.
pub(crate) fn conditions(game: &GameSummary) -> String {
    let (rules, default) = (game.rules, Rules::of(game.rules.set));
    let mut parts = vec![tf(
        "{0}, {1} × {2}, level {3}",
        &[&t(&rules.set.title), &rules.width, &rules.height, &game.level],
    )];
    parts.extend((default.hold && !rules.hold).then(|| t("no hold").into()));
    parts.extend((rules.pieces != default.pieces).then(|| rules.pieces.into()));
    parts.join(t(", "))
}

/// A changed copy of a preset does not pass for the preset.
pub(crate) fn weights(weights: &Weights) -> String {
    // A level leaves out some terms, which is no edit.
    let is_edit_of = |preset: &Weights| {
        let mut levels = Level::NUMBERS.filter_map(Level::new);
        levels.all(|level| level.weights(preset).terms() != weights.terms())
    };
    match presets::all().iter().find(|preset| preset.name == weights.name) {
        Some(preset) if preset.terms() != weights.terms() && is_edit_of(preset) => {
            tf("{0}, edited", &[&weights.name])
        }
        _ => weights.name.clone(),
    }
}

/// Whether that side of a match is its only person.
pub(crate) fn is_you(sides: &[MatchSide; 2], side: usize) -> bool {
    sides[side].name.is_none() && sides[1 - side].name.is_some()
}

/// Who plays that side of a match, told apart from the other.
pub(crate) fn player(sides: &[MatchSide; 2], side: usize) -> String {
    match &sides[side].name {
        _ if sides[0].name == sides[1].name => [t("Left side"), t("Right side")][side].into(),
        Some(name) => name.clone(),
        None => t("You").into(),
    }
}

/// With its level, if it has one.
pub(crate) fn side(sides: &[MatchSide; 2], side: usize) -> String {
    match &sides[side] {
        MatchSide { name: Some(name), level: Some(level) } => tf("{0}, level {1}", &[name, level]),
        MatchSide { name: Some(name), level: None } => name.clone(),
        MatchSide { name: None, .. } => player(sides, side),
    }
}
