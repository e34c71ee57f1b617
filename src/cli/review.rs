//! What `stacklens replay --review` adds.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::analyze::table::{describe_move, picture};
use super::moves::move_json;
use crate::coach::{Choice, Grade, LOSS_UNIT, Review, ReviewedMove, Style, review};
use crate::lang::Language;
use crate::position::Position;
use crate::replay::{Playback, Replay};

const COSTLIEST: usize = 3;

impl ValueEnum for Style {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, alias) = match self {
            Self::FourLines => ("four-lines", "four-line-clears"),
            Self::TSpins => ("t-spins", "t-spin"),
            Self::Safe => ("safe", "low-and-safe"),
            Self::Digging => ("digging", "dig"),
        };
        Some(PossibleValue::new(name).alias(alias).help(self.title(Language::ENGLISH)))
    }
}

pub(super) fn grade(replay: &Replay, style: Option<Style>) -> Review {
    let choices = Playback::new(replay).filter_map(|it| Choice::new(&it.before, it.played));
    let is_finished = replay.setup.has_met_its_goal(replay.totals.ending);
    let bar = ProgressBar::new(replay.totals.pieces);
    let shown = bar.clone();
    let show = move |done: usize| shown.set_position(done as u64);
    let review = review(choices.collect(), is_finished, style, show).finish();
    bar.finish_and_clear();
    review
}

/// The index of each of the costliest moves, and the position that it was made on.
fn costliest(review: &Review, replay: &Replay) -> Vec<(usize, Position)> {
    let with_position = |index| {
        let before = Playback::new(replay).nth(index)?.before;
        Some((index, before.view().position().seen_under(&replay.setup.rules)))
    };
    review.costliest().into_iter().take(COSTLIEST).filter_map(with_position).collect()
}

pub(super) fn to_json(review: &Review, replay: &Replay) -> Value {
    let better_line =
        |it: &ReviewedMove| Vec::from_iter(it.verdict.better.iter().copied().map(move_json));
    let of_costly = |(index, position): &(usize, Position)| {
        let ReviewedMove { choice, verdict, .. } = &review.moves[*index];
        json!({
            "move": index + 1,
            "loss": verdict.loss,
            "mistake": verdict.is_mistake(),
            "grade": verdict.grade(),
            "board": position.board.to_rows(),
            "incoming": choice.situation.incoming,
            "ready": choice.situation.ready,
            "played": move_json(choice.played),
            "best": verdict.better.first().copied().map(move_json),
            "line": better_line(&review.moves[*index]),
            "why": verdict.why(Language::ENGLISH),
        })
    };
    let reason = |it: &ReviewedMove| {
        (it.verdict.grade() != Grade::Good).then(|| it.verdict.why(Language::ENGLISH))
    };
    json!({
        "style": review.style,
        "accuracy": review.accuracy(),
        "unit": LOSS_UNIT,
        "threshold": Grade::Inaccuracy.limit(),
        "mistakes": review.mistakes().count(),
        "losses": Vec::from_iter(review.losses()),
        "grades": Vec::from_iter(review.losses().map(Grade::of)),
        "whys": Vec::from_iter(review.moves.iter().map(reason)),
        "lines": Vec::from_iter(review.moves.iter().map(better_line)),
        "costliest": Vec::from_iter(costliest(review, replay).iter().map(of_costly)),
    })
}

pub(super) fn describe(review: &Review, replay: &Replay, has_accuracy: bool) -> String {
    let english = Language::ENGLISH;
    let accuracy =
        if has_accuracy { format!("Accuracy: {:.1}%. ", review.accuracy()) } else { String::new() };
    let (mistakes, moves) = (review.mistakes().count(), review.moves.len());
    let count = |grade: Grade| format!("{} {}", grade.name(english), review.count(grade));
    let mut lines = vec![
        format!("\n{accuracy}Style: {}.", review.style.title(english)),
        format!("{}.", Grade::ALL.map(count).join(". ")),
        format!(
            "Mistakes: {mistakes} of {moves} moves. A mistake loses more than {:.1} {LOSS_UNIT}.",
            Grade::Inaccuracy.limit()
        ),
    ];
    for (index, position) in costliest(review, replay) {
        let ReviewedMove { choice, verdict, .. } = &review.moves[index];
        let moves = [choice.played, verdict.better[0]];
        let grade = match verdict.grade() {
            Grade::Good => "no mistake",
            Grade::Inaccuracy => "an inaccuracy",
            Grade::Mistake => "a mistake",
            Grade::Blunder => "a blunder",
        };
        let loss = verdict.loss;
        lines.push(format!("\nMove {} loses {loss:.1} {LOSS_UNIT}, {grade}.", index + 1));
        lines.push(verdict.why(english));
        lines.push(format!("  played (left): {}", describe_move(moves[0])));
        lines.push(format!("  best (right):  {}", describe_move(moves[1])));
        lines.extend(position.field_lines());
        lines.extend(picture(&position.board, &moves));
    }
    lines.join("\n")
}
