//! Judging a move that another bot suggests.

use serde::Deserialize;
use serde_json::Value;
use tbp::data;

use super::wire::{our_move, our_piece};
use crate::ai::Situation;
use crate::rules::{Move, Spin};
use crate::user_text::quote;

/// The move in their terms and in ours, or why it is not among the situation's `legal` moves.
pub(crate) fn read(
    suggested: &Value,
    situation: &Situation,
    legal: &[Move],
) -> Result<(data::Move, Move), String> {
    let theirs = data::Move::deserialize(suggested).map_err(|error| {
        format!("it is not in the protocol's form: {}", quote(&error.to_string()))
    })?;
    match our_move(&theirs, situation.current) {
        Some(ours) if legal.contains(&ours) => Ok((theirs, ours)),
        Some(ours) => Err(why_illegal(ours, situation, legal)),
        None => Err(why_unreadable(suggested).into()),
    }
}

fn why_unreadable(suggested: &Value) -> &'static str {
    let location = &suggested["location"];
    if our_piece(&location["type"]).is_none() {
        "its `type` is not I, O, T, L, J, S or Z"
    } else if !matches!(location["orientation"].as_str(), Some("north" | "east" | "south" | "west"))
    {
        "its `orientation` is not north, east, south or west"
    } else if Spin::deserialize(&suggested["spin"]).is_err() {
        "its `spin` is not none, mini or full"
    } else {
        "it lies outside the board"
    }
}

fn why_illegal(played: Move, situation: &Situation, legal: &[Move]) -> String {
    let Move { hold, placement, spin } = played;
    let board = &situation.board;
    let is_inside = |&(x, y): &(i8, i8)| {
        (0..board.width() as i8).contains(&x) && (0..board.ceiling() as i8).contains(&y)
    };
    let there = legal.iter().filter(|it| it.placement == placement);
    let spins = Vec::from_iter(there.map(|it| serde_json::json!(it.spin).to_string()));
    if hold && situation.swap_piece() != Some(placement.piece) {
        format!("{} is neither in play nor brought by hold", placement.piece)
    } else if !placement.cells().iter().all(is_inside) {
        "it lies outside the board".into()
    } else if !board.fits(placement) {
        "it overlaps the stack".into()
    } else if board.drop_distance(placement) > 0 {
        "it floats above the stack".into()
    } else if spins.is_empty() {
        "no inputs bring the piece there".into()
    } else {
        format!("its `spin` there must be {}, not {}", spins.join(" or "), serde_json::json!(spin))
    }
}
