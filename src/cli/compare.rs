//! `stacklens compare`.

use serde::Deserialize;
use serde_json::json;

use super::bench::options::{GameOptions, RunOptions};
use super::bench::report::{Measurement, figure};
use super::bench::{merge, watch};
use super::options::{RuleOptions, SearchOptions};
use super::{Failure, output};
use crate::host::weights_files;
use crate::lab::{Comparison, GameEnd, Objective, Verdict};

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

type Sides = [Measurement; 2];

fn play(options: &Options) -> Result<(Sides, Objective), Failure> {
    let conditions =
        options.game.conditions(&options.rules, options.objective, options.bot.is_some())?;
    let mut players = Vec::new();
    for name in options.a.iter().chain(&options.b) {
        let weights = weights_files::load(name).map_err(Failure::Usage)?;
        players.push(options.game.player(weights, &options.search));
    }
    if let Some(command) = &options.bot {
        players.push(options.game.outside_player(command, &conditions.rules)?);
    }
    let mut sides =
        watch::measure(&options.run.run(conditions, players), options.run.threads.pool())?;
    let objective = options.objective.unwrap_or(Objective::of_mode(conditions.mode));
    Ok(([sides.remove(0), sides.remove(0)], objective))
}

fn pool(shards: &[merge::Shard<'_>]) -> Result<(Sides, Objective), Failure> {
    let sides = [merge::pool(shards, "/a")?, merge::pool(shards, "/b")?];
    let named = &shards[0].report["objective"];
    if let Some(odd) = shards.iter().find(|shard| shard.report["objective"] != *named) {
        return Err(odd.refuse(format!("its objective is not {named}")));
    }
    Ok((sides, Objective::deserialize(named).map_err(|error| shards[0].refuse(error))?))
}

fn in_words(verdict: Verdict, [a, b]: &Sides, objective: Objective) -> String {
    let capped = a.count(GameEnd::Capped) + b.count(GameEnd::Capped) > 0;
    let words = match verdict {
        Verdict::FirstIsBetter => format!("A ({}) is better.", a.options.name()),
        Verdict::SecondIsBetter => format!("B ({}) is better.", b.options.name()),
        Verdict::SameScores => "No difference: both scored the same in every game.".into(),
        Verdict::CannotTellYet => {
            "Cannot tell yet. Four times the games would halve the interval.".into()
        }
        Verdict::HiddenByCap => {
            return "Cannot tell yet: both reached the cap in most games, which hides any \
                    difference. Raise --max-pieces, lower --height or try --objective attack."
                .into();
        }
    };
    if capped && objective == Objective::Lines {
        return format!("{words} The cap stopped some games, and may hide part of a difference.");
    }
    words
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (sides, objective) = match options.run.merge.as_slice() {
        [] => play(&options)?,
        paths => pool(&merge::read(paths)?)?,
    };
    let [a, b] = &sides;
    let Comparison { scores, mean, ci95, verdict } =
        Comparison::of([&a.games, &b.games], objective, &a.options.conditions());
    if options.run.json {
        output::print_json(&json!({
            "a": a.json(),
            "b": b.json(),
            "objective": objective,
            "difference": { "mean": mean, "ci95": ci95, "games": scores[0].len() },
            "verdict": verdict,
        }))?;
    } else {
        let [mean, low, high] = [mean, ci95[0], ci95[1]].map(figure);
        output::print(format!(
            "A\n{a}\n\nB\n{b}\n\nA - B   {mean} {} (95% interval {low} to {high})\n{}",
            objective.unit(),
            in_words(verdict, &sides, objective),
        ))?;
    }
    watch::fail_if_interrupted()
}
