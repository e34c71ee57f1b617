//! `stacklens compare`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::bench::measurement::Measurement;
use super::bench::merge::{self, StoredGames};
use super::bench::options::{GameOptions, RunOptions};
use super::bench::report::figure;
use super::bench::watch::{self, Measured};
use super::options::{RuleOptions, SearchOptions};
use super::{Failure, output};
use crate::host::weights_files;
use crate::lab::{Comparison, GameEnd, Objective, Verdict};
use crate::lang::Language;
use crate::rules::HEIGHTS;

#[derive(clap::Args)]
#[command(
    about = "Play two AIs on the same pieces and say whether one is better",
    after_help = "With no --rules, --mode, --garbage or --bot, plays classic 10 x 10.\n\n\
                  Examples:\n  stacklens compare dt-10 mine.toml\n  \
                  stacklens compare attacker el-tetris --objective attack"
)]
pub(super) struct Options {
    /// A preset or a weights file
    #[arg(required_unless_present = "merge", conflicts_with = "merge")]
    a: Option<String>,
    /// Another
    #[arg(required_unless_present_any = ["merge", "bot"], conflicts_with_all = ["merge", "bot"])]
    b: Option<String>,
    /// In place of B, a program that speaks the Tetris Bot Protocol [default --think-ms: 20]
    #[arg(long, value_name = "COMMAND", conflicts_with = "merge")]
    bot: Option<String>,
    /// Show what the bot prints on its standard error
    #[arg(long, requires = "bot", conflicts_with_all = ["b", "merge"])]
    bot_stderr: bool,
    /// What counts as better [default: lines, or the goal of the mode]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "merge")]
    objective: Option<Objective>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(Serialize)]
struct Report<'a> {
    a: &'a Measurement,
    b: &'a Measurement,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut_short: bool,
    objective: Objective,
    difference: Value,
    verdict: Verdict,
}

#[derive(Deserialize)]
struct StoredReport {
    a: StoredGames,
    b: StoredGames,
    objective: Objective,
}

fn play(options: &Options) -> Result<(Measured, Objective), Failure> {
    if options.objective == Some(Objective::Wins) {
        return Err(Failure::Usage("to see which wins, use `stacklens match`".into()));
    }
    let conditions =
        options.game.conditions(&options.rules, options.objective, options.bot.is_some())?;
    let mut players = Vec::new();
    for name in options.a.iter().chain(&options.b) {
        let weights = options.search.apply(weights_files::load(name)?);
        players.push(options.game.player(weights, &options.search, &conditions));
    }
    if let Some(command) = &options.bot {
        players.push(options.game.outside_player(
            command,
            options.bot_stderr,
            &conditions.rules,
        )?);
    }
    let measured =
        watch::measure(&options.run.run(conditions, players), options.run.threads.pool())?;
    let objective = options.objective.unwrap_or(Objective::of_mode(conditions.mode));
    Ok((measured, objective))
}

fn pool(paths: &[PathBuf]) -> Result<(Measured, Objective), Failure> {
    let (mut firsts, mut seconds, mut shared) = (Vec::new(), Vec::new(), None);
    for path in paths {
        let StoredReport { a, b, objective } = merge::read(path)?;
        if objective != *shared.get_or_insert(objective) {
            return Err(merge::refuse(
                path,
                format_args!("its objective is not {}", json!(shared)),
            ));
        }
        firsts.push(a.into_part(path)?);
        seconds.push(b.into_part(path)?);
    }
    let players = vec![merge::pool(firsts)?, merge::pool(seconds)?];
    Ok((Measured { players, ending: Ok(()) }, shared.expect("no files cannot be pooled")))
}

fn in_words(verdict: Verdict, [a, b]: [&Measurement; 2], objective: Objective) -> String {
    let capped = a.count(GameEnd::Capped) + b.count(GameEnd::Capped) > 0;
    let names = [format!("A ({})", a.options.name()), format!("B ({})", b.options.name())];
    let words = verdict.in_words(&names, Language::ENGLISH);
    if verdict == Verdict::HiddenByCap {
        let can_be_lower =
            b.options.bot.is_none() && a.options.conditions().rules.height > *HEIGHTS.start();
        let lower = if can_be_lower { ", lower --height" } else { "" };
        return format!("{words} Raise --max-pieces{lower} or try --objective attack.");
    }
    if capped && objective == Objective::Lines {
        return format!("{words} The cap stopped some games, and may hide part of a difference.");
    }
    words
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (Measured { players, ending }, objective) = match options.run.merge.as_slice() {
        [] => play(&options)?,
        paths => pool(paths)?,
    };
    let (a, b) = (&players[0], &players[1]);
    b.warn_of_conduct();
    let Comparison { scores, mean, ci95, verdict } =
        Comparison::of([&a.games, &b.games], objective, &a.options.conditions());
    let printed = if options.run.json {
        let difference = json!({ "mean": mean, "ci95": ci95, "games": scores[0].len() });
        let cut_short = a.is_cut_short() || b.is_cut_short();
        output::print_json(&Report { a, b, cut_short, objective, difference, verdict })
    } else {
        let [mean, low, high] = [mean, ci95[0], ci95[1]].map(figure);
        output::print(format!(
            "A\n{a}\n\nB\n{b}\n\nA - B   {mean} {} (95% interval {low} to {high})\n{}",
            objective.unit(),
            in_words(verdict, [a, b], objective),
        ))
    };
    ending.and(printed)
}
