//! `stacklens compare`.

use std::path::PathBuf;

use clap::ArgAction;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lab::merge;
use super::lab::options::{RunOptions, default_games, load_weights};
use super::lab::report::{Report, figure};
use super::{Failure, output};
use crate::lab::statistics::interval_in_words;
use crate::lab::{Comparison, Conditions, GameEnd, Objective, Verdict};
use crate::lang::Language;
use crate::rules::HEIGHTS;

#[derive(clap::Args)]
#[command(
    about = "Play two AIs on the same pieces and say whether one is better",
    after_help = "With no --rules, --mode, --garbage or --bot, plays classic 10 x 10.\n\n\
                  Examples:\n  stacklens compare dt-10 mine.toml\n  \
                  stacklens compare attacker el-tetris --objective attack",
    mut_arg("bot", |bot| bot.action(ArgAction::Set)),
    mut_arg("bot_stderr", |flag| flag.conflicts_with_all(["b", "merge"]))
)]
pub(super) struct Options {
    /// A preset or a weights file
    #[arg(required_unless_present = "merge", conflicts_with = "merge")]
    a: Option<String>,
    /// Another, unless there is a --bot
    #[arg(required_unless_present_any = ["merge", "bot"], conflicts_with_all = ["merge", "bot"])]
    b: Option<String>,
    /// What counts as better [default: lines, or the goal of the mode]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "merge")]
    objective: Option<Objective>,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Serialize)]
struct Written<'a> {
    a: &'a Report<Conditions>,
    b: &'a Report<Conditions>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut_short: bool,
    objective: Objective,
    difference: Value,
    verdict: Verdict,
}

#[derive(Deserialize)]
struct Stored {
    a: Report<Conditions>,
    b: Report<Conditions>,
    objective: Objective,
}

pub(super) fn run(Options { a, b, objective, run }: Options) -> Result<(), Failure> {
    if !run.merge.is_empty() {
        let Stored { a, b, objective } = pool(&run.merge)?;
        return print([&a, &b], objective, run.json);
    }
    if objective == Some(Objective::Wins) {
        return Err(Failure::usage("to see which wins, use `stacklens match`"));
    }
    let conditions = run.conditions(objective)?;
    let weights = load_weights(&[a.as_slice(), b.as_slice()].concat())?;
    let players = run.players(weights, &conditions)?;
    run.warn_of_the_board(&conditions, &players);
    let games = default_games(&conditions, &players);
    let objective = objective.unwrap_or(Objective::of_mode(conditions.mode));
    let (reports, ending) = run.measure(conditions, players, games, None)?;
    ending.and(print([&reports[0], &reports[1]], objective, run.json))
}

fn pool(paths: &[PathBuf]) -> Result<Stored, Failure> {
    let parts = merge::read_all::<Stored>(paths)?;
    let objective = parts[0].1.objective;
    if let Some((path, _)) = parts.iter().find(|(_, part)| part.objective != objective) {
        return Err(merge::refuse(path, format!("its objective is not {}", json!(objective))));
    }
    let (a, b) = parts.into_iter().map(|(path, part)| ((path, part.a), (path, part.b))).unzip();
    Ok(Stored { a: merge::pool(a)?, b: merge::pool(b)?, objective })
}

fn in_words(verdict: Verdict, [a, b]: [&Report<Conditions>; 2], objective: Objective) -> String {
    let capped = a.count(GameEnd::Capped) + b.count(GameEnd::Capped) > 0;
    let names = [format!("A ({})", a.player().name()), format!("B ({})", b.player().name())];
    let words = verdict.in_words(&names, Language::ENGLISH);
    if verdict == Verdict::HiddenByCap {
        let can_be_lower = b.player().bot.is_none() && a.conditions.rules.height > *HEIGHTS.start();
        let lower = if can_be_lower { ", lower --height" } else { "" };
        return format!("{words} Raise --max-pieces{lower} or try --objective attack.");
    }
    if capped && objective == Objective::Lines {
        return format!("{words} The cap stopped some games, and may hide part of a difference.");
    }
    words
}

fn print(
    [a, b]: [&Report<Conditions>; 2],
    objective: Objective,
    json: bool,
) -> Result<(), Failure> {
    b.warn();
    let Comparison { scores, difference, verdict, .. } =
        Comparison::of([&a.games, &b.games], objective, &a.conditions);
    if json {
        let mut difference = json!(difference);
        difference["games"] = json!(scores[0].len());
        let cut_short = a.cut_short().or(b.cut_short()).is_some();
        output::print_json(&Written { a, b, cut_short, objective, difference, verdict })
    } else {
        let mean = figure(difference.mean);
        let interval = interval_in_words(difference.ci95, figure, Language::ENGLISH);
        output::print(format!(
            "A\n{a}\n\nB\n{b}\n\nA - B   {mean} {} ({interval})\n{}",
            objective.unit(),
            in_words(verdict, [a, b], objective),
        ))
    }
}
