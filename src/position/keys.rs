//! How a position is written down. Text, links, replays and JSON all use these keys.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde_json::{Value, json};

use super::line::is_separator;
use super::{Position, letters, parse_hold, parse_queue};
use crate::game::falling::ROW;
use crate::game::{Falling, GOALS, Gravity, Incoming, LEVELS, TICKS_PER_SECOND};
use crate::lang::{Message, message};
use crate::rules::{Chain, Piece, PieceSet, Placement, Rotation, Rules, Spin};
use crate::user_text::quote;

const CHAINS: RangeInclusive<u32> = 0..=1000;
const INCOMING_ROWS: RangeInclusive<u32> = 0..=10_000;
const BOARD_ROWS: RangeInclusive<u32> = 0..=63;
/// One row a second, in the units of [`Gravity::PerTick`].
const ROW_A_SECOND: f64 = (ROW / TICKS_PER_SECOND as u32) as f64;

/// Each key with its value, for JSON. The board's cells are not among them.
pub(crate) fn values(position: &Position) -> [(&'static str, Value); 18] {
    let Chain { combo, back_to_back, garbage_rows, late_ticks, .. } = position.chain;
    let Incoming { rows, ready, cancels_double, is_ignored } = position.incoming;
    [
        ("queue", json!(letters(&position.queue))),
        ("hold", json!(position.hold)),
        ("combo", json!(combo)),
        ("back_to_back", json!(back_to_back)),
        ("hold_used", json!(position.hold_spent)),
        ("bag", json!(position.bag)),
        ("incoming", json!(rows)),
        ("ready", json!(ready)),
        ("double_cancel", json!(cancels_double)),
        ("ignore_incoming", json!(is_ignored)),
        ("garbage_rows", json!(garbage_rows)),
        ("overtime", json!(late_ticks)),
        ("cheese", json!(position.cheese)),
        ("cheese_to_come", json!(position.cheese_to_come)),
        ("level", json!(position.level)),
        ("gravity", json!(position.gravity.map(gravity_text))),
        ("falling", json!(position.falling.map(falling_text))),
        ("height", json!(position.board.bits().height())),
    ]
}

impl Position {
    /// The `key: value` lines for all but the cells. A value that a reader would assume is left out.
    pub fn field_lines(&self) -> Vec<String> {
        let assumed = |key| match key {
            "ready" => self.incoming.rows,
            "height" => Rules::modern().height.into(),
            _ => 0,
        };
        let line = |(key, value): (&'static str, Value)| {
            let text = match value {
                Value::Bool(true) => "yes".into(),
                Value::String(text) if !text.is_empty() => text,
                Value::Number(_) if value != assumed(key) => value.to_string(),
                _ => return None,
            };
            Some(match key {
                "back_to_back" if text == "1" => "b2b: yes".into(),
                "back_to_back" => format!("b2b: {}", self.chain.back_to_back.min(*CHAINS.end())),
                "combo" => format!("combo: {}", self.chain.combo.min(*CHAINS.end())),
                _ => format!("{key}: {text}"),
            })
        };
        values(self).into_iter().filter_map(line).collect()
    }
}

/// Takes any key but `queue`, `hold` and `height`. `incoming` must come before `ready`.
pub(super) fn set(position: &mut Position, key: &str, value: &str) -> Result<(), Message> {
    let yes_or_no = match value.to_lowercase().as_str() {
        "yes" | "true" | "on" | "y" => Some(true),
        "no" | "false" | "off" | "n" => Some(false),
        _ => None,
    };
    let flag = || {
        yes_or_no.ok_or_else(|| message("{0} must be yes or no, not {1}", &[&key, &quote(value)]))
    };
    let Position { chain, incoming, .. } = position;
    match key {
        "combo" => chain.combo = number(key, value, CHAINS)?,
        "b2b" => {
            let count = yes_or_no.map(u32::from).or(number(key, value, CHAINS).ok());
            chain.back_to_back =
                count.ok_or(message("b2b must be yes or no, or a count up to 1000", &[]))?;
        }
        "hold_used" => position.hold_spent = flag()?,
        "bag" if matches!(parse_hold(value), Ok(None)) => position.bag = Some(PieceSet::ALL),
        "bag" => {
            let pieces = parse_queue(&value.replace(is_separator, ""))?;
            position.bag = Some(pieces.iter().copied().collect());
            if position.bag.is_some_and(|bag| (bag.len() as usize) < pieces.len()) {
                return Err(message("a bag holds each piece once, unlike {0}", &[&quote(value)]));
            }
        }
        "incoming" => {
            incoming.rows = number(key, value, INCOMING_ROWS)?;
            incoming.ready = incoming.rows;
        }
        "ready" => {
            let ready = number(key, value, 0..=incoming.rows);
            incoming.ready =
                ready.map_err(|fault| message("{0}; it is part of `incoming:`", &[&fault]))?;
        }
        "double_cancel" => incoming.cancels_double = flag()?,
        "ignore_incoming" => incoming.is_ignored = flag()?,
        "garbage_rows" => chain.garbage_rows = number(key, value, BOARD_ROWS)?,
        "overtime" => chain.late_ticks = number(key, value, 0..=u32::MAX)?,
        "cheese" => position.cheese = number(key, value, BOARD_ROWS)?,
        "cheese_to_come" => position.cheese_to_come = number(key, value, 0..=*GOALS.end())?,
        "level" => position.level = Some(number(key, value, LEVELS)?),
        "gravity" => position.gravity = Some(read_gravity(value)?),
        _ => {
            let fault = message(
                "falling must be like `T,east,4,12`: the piece, its turn and its centre",
                &[],
            );
            position.falling = Some(read_falling(value).ok_or(fault)?);
        }
    }
    Ok(())
}

pub(crate) fn number<T>(key: &str, value: &str, range: RangeInclusive<T>) -> Result<T, Message>
where
    T: FromStr + PartialOrd + Display,
{
    value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (low, high) = (range.start().to_string(), range.end().to_string());
        message(
            "{0} must be a number from {1} to {2}, not {3}",
            &[&key, &low, &high, &quote(value)],
        )
    })
}

/// In rows a second. Five decimals tell every rate apart.
fn gravity_text(gravity: Gravity) -> String {
    match gravity {
        Gravity::None => "none".into(),
        Gravity::PerTick(rate) => format!("{:.5}", f64::from(rate) / ROW_A_SECOND),
        Gravity::Instant => "20G".into(),
    }
}

fn read_gravity(value: &str) -> Result<Gravity, Message> {
    match value.to_lowercase().as_str() {
        "none" | "0" => Ok(Gravity::None),
        "20g" => Ok(Gravity::Instant),
        rate => match number("gravity", rate, 0.0..=1500.0) {
            Ok(rows) => Ok(Gravity::PerTick((rows * ROW_A_SECOND).round() as u32)),
            Err(fault) => Err(message("{0}; give rows a second, none or 20G", &[&fault])),
        },
    }
}

pub(crate) fn word_for(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

/// The piece, its turn and its centre as in the bot protocol, such as `T,south,2,1`.
pub(crate) fn placement_text(Placement { piece, rotation, x, y }: Placement) -> String {
    format!("{piece},{},{x},{y}", word_for(rotation))
}

/// With the words that follow the placement.
pub(crate) fn read_placement(text: &str) -> Option<(Placement, Vec<String>)> {
    let mut words = text.split(',').map(|word| word.trim().to_lowercase());
    let [piece, turn, x, y] = [words.next()?, words.next()?, words.next()?, words.next()?];
    let piece = Piece::ALL.into_iter().find(|&it| word_for(it) == piece)?;
    let rotation = Rotation::ALL.into_iter().find(|&it| word_for(it) == turn)?;
    let [x, y] = [x, y].map(|text| number("", &text, 0..=63).ok());
    Some((Placement { piece, rotation, x: x?, y: y? }, words.collect()))
}

fn falling_text(falling: Falling) -> String {
    let Falling { placement, spin, progress, lock_ticks, resets, lowest_row } = falling;
    let (placement, spin) = (placement_text(placement), word_for(spin));
    format!("{placement},{spin},{progress},{lock_ticks},{resets},{lowest_row}")
}

fn read_falling(text: &str) -> Option<Falling> {
    let (placement, rest) = read_placement(text)?;
    let [spin, progress, lock_ticks, resets, lowest_row] = &rest[..] else {
        return rest.is_empty().then(|| Falling::at(placement));
    };
    Some(Falling {
        placement,
        spin: [Spin::None, Spin::Mini, Spin::Full].into_iter().find(|&it| word_for(it) == *spin)?,
        progress: number("", progress, 0..=ROW - 1).ok()?,
        lock_ticks: number("", lock_ticks, 0..=u8::MAX - 1).ok()?,
        resets: resets.parse().ok()?,
        lowest_row: lowest_row.parse().ok()?,
    })
}
