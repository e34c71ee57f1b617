//! `stacklens replay`.

use std::path::PathBuf;

use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::analyze::table::{describe_move, picture};
use super::{Failure, output};
use crate::ai::export;
use crate::coach::{Coach, CostlyMove, Review};
use crate::game::{Ending, TICKS_PER_SECOND};
use crate::lang::Language;
use crate::replay::{Playback, Replay};
use crate::rules::Move;

#[derive(clap::Args)]
#[command(about = "Play a recorded game back with no window, and print how it ends")]
#[command(
    after_help = "Example:\n  stacklens play --record game.json\n  stacklens replay game.json --review"
)]
pub(super) struct Options {
    /// A replay, as `play --record` writes it
    file: PathBuf,
    /// Grade every move, and explain the three costliest
    #[arg(long)]
    review: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let replay = Replay::load(&options.file).map_err(Failure::Usage)?;
    if replay.capped {
        output::warn("the game went on past the most that a replay holds; this is its start");
    }
    let review = options.review.then(|| review(&replay));
    if options.json {
        let mut report = json!(replay.report());
        if let Some(review) = &review {
            report["review"] = review_json(review);
        }
        return output::print_json(&report);
    }
    output::print(describe(&replay))?;
    review.map_or(Ok(()), |review| output::print(describe_review(&review)))
}

fn review(replay: &Replay) -> Review {
    let bar = ProgressBar::new(replay.totals.pieces);
    let shown = bar.clone();
    let show = move |done: usize| shown.set_position(done as u64);
    let review = Coach::new(&replay.setup).review(Playback::new(replay.clone()), show).finish();
    bar.finish_and_clear();
    review
}

fn review_json(review: &Review) -> Value {
    let of_move = |played: Move| {
        let (piece, cells) = (played.placement.piece, export::cells(played));
        json!({"piece": piece, "hold": played.hold, "cells": cells, "spin": played.spin})
    };
    let of_moment = |CostlyMove { index, turn, grade }: &CostlyMove| {
        json!({
            "move": index + 1,
            "loss": grade.loss,
            "mistake": grade.is_mistake,
            "board": turn.before.board.to_rows(),
            "played": of_move(grade.played().played),
            "best": of_move(grade.best().played),
            "why": grade.why_not(Language::ENGLISH),
        })
    };
    json!({
        "threshold": review.threshold,
        "mistakes": review.mistakes(),
        "losses": review.losses,
        "costliest": review.costliest.iter().map(of_moment).collect::<Vec<_>>(),
    })
}

fn describe_review(review: &Review) -> String {
    let (mistakes, moves, threshold) = (review.mistakes(), review.losses.len(), review.threshold);
    let mut lines = vec![format!(
        "\nMistakes: {mistakes} of {moves} moves. A mistake loses more than {threshold:.1}."
    )];
    for CostlyMove { index, turn, grade } in &review.costliest {
        let moves = [grade.played().played, grade.best().played];
        let verdict = if grade.is_mistake { "a mistake" } else { "no mistake" };
        lines.push(format!("\nMove {} loses {:.1}, {verdict}.", index + 1, grade.loss));
        lines.push(grade.why_not(Language::ENGLISH));
        lines.push(format!("  played (left): {}", describe_move(moves[0])));
        lines.push(format!("  best (right):  {}", describe_move(moves[1])));
        lines.extend(picture(&turn.before.board, &moves));
    }
    lines.join("\n")
}

fn describe(replay: &Replay) -> String {
    let (setup, totals) = (&replay.setup, replay.totals);
    let game = format!(
        "{:?}, {:?} rules, {} x {}, level {}",
        setup.mode, setup.rules.set, setup.rules.width, setup.rules.height, setup.level
    );
    let ending = match totals.ending {
        Some(Ending::Finished) => "finished",
        Some(Ending::ToppedOut) => "topped out",
        None => "left unfinished",
    };
    let mut lines = vec![
        format!(
            "game    {}{}",
            game.to_lowercase(),
            if replay.assisted { ", assisted" } else { "" }
        ),
        format!("date    {}", replay.summary().date_text()),
        format!("ending  {ending} after {:.2} s", totals.ticks as f64 / TICKS_PER_SECOND as f64),
        format!("pieces  {}", totals.pieces),
        format!("lines   {}", totals.lines),
        format!("score   {}", totals.score),
    ];
    lines.extend(replay.report().board.iter().map(|row| format!("        |{row}|")));
    lines.join("\n")
}
