//! `stacklens compare`.

mod compared;
mod results;
mod variants;

use std::path::PathBuf;

use clap::ArgAction;
use serde::Deserialize;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::Failure;
use super::lab::merge;
use super::lab::options::{PrecisionOptions, RunOptions, default_games, lines_only, load_weights};
use super::lab::plot::PlotOptions;
use super::lab::report::Report;
use crate::ai::Weights;
use crate::lab::life::Splitting;
use crate::lab::{Conditions, Objective};
use compared::Compared;
use results::{Layout, Results};
use variants::{Sweep, without_each};

#[derive(clap::Args)]
#[command(
    about = "Play several AIs on the same pieces and say which is better",
    after_help = "With no --rules, --mode, --garbage, --bot or --estimate, plays classic 10 x 10.\n\n\
                  Examples:\n  stacklens compare dt-10 mine.toml\n  \
                  stacklens compare bcts dt-10 dt-20 --estimate --plot three.png\n  \
                  stacklens compare dellacherie --ablate\n  \
                  stacklens compare dellacherie --sweep holes=-8:-2:4 --csv\n  \
                  stacklens compare attacker el-tetris --objective attack",
    mut_arg("bot", |bot| bot.action(ArgAction::Set).conflicts_with_all(["ablate", "sweep"])),
    mut_arg("precision", |precision| precision.requires("estimate").conflicts_with("merge"))
)]
pub(super) struct Options {
    /// Presets or weights files, up to 50; the others are held against the first
    #[arg(value_name = "NAME|FILE", num_args = 0..=50, required_unless_present = "merge", conflicts_with = "merge")]
    players: Vec<String>,
    /// Play one set of weights, and then the same with each feature left out in turn
    #[arg(long, conflicts_with_all = ["sweep", "merge"])]
    ablate: bool,
    /// Play one set of weights with COUNT values of one weight, 2 to 50
    #[arg(long, value_name = "FEATURE=FROM:TO:COUNT", conflicts_with = "merge")]
    sweep: Option<Sweep>,
    /// What counts as better [default: lines, or the goal of the mode]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "merge")]
    objective: Option<Objective>,
    /// Measure lines by splitting, as `estimate` does, on 10 x 20; each game is then a run
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    precision: PrecisionOptions,
    /// Print one CSV row for each player
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    plot: PlotOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl Options {
    fn weights(&self) -> Result<(Vec<Weights>, Layout), Failure> {
        let (named, bots) = (load_weights(&self.players)?, self.run.bot.len());
        match (&named[..], &self.sweep) {
            ([one], Some(sweep)) => Ok((sweep.of(one)?, Layout::Sweep(sweep.feature.clone()))),
            ([one], None) if self.ablate => Ok((without_each(one), Layout::Table)),
            _ if self.ablate || self.sweep.is_some() => {
                Err(Failure::usage("--ablate and --sweep vary one set of weights; name only one"))
            }
            ([_], _) if bots == 0 => {
                Err(Failure::usage("name another player, or add --bot, --ablate or --sweep"))
            }
            _ if named.len() + bots == 2 => Ok((named, Layout::Pair)),
            _ => Ok((named, Layout::Table)),
        }
    }

    fn show<C: Compared>(&self, results: Results<C>) -> Result<(), Failure>
    where
        Report<C>: Serialize + std::fmt::Display,
    {
        results.reports.iter().for_each(Report::warn);
        let printed = results.print(self.run.json, self.csv);
        self.plot.save(|| results.chart()).and(printed)
    }
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Options { objective, estimate, ref run, .. } = options;
    if !run.merge.is_empty() && estimate {
        return options.show(pool::<Splitting>(&run.merge)?);
    } else if !run.merge.is_empty() {
        return options.show(pool::<Conditions>(&run.merge)?);
    } else if objective == Some(Objective::Wins) {
        return Err(Failure::usage("to see which wins, use `stacklens match`"));
    }
    let (weights, layout) = options.weights()?;
    if estimate {
        let (objective, splitting) = (lines_only(objective)?, run.splitting(&options.precision)?);
        let (reports, ending) =
            run.estimate(splitting, run.players(weights, &splitting.conditions)?)?;
        return ending.and(options.show(Results { reports, objective, layout }));
    }
    let conditions = run.conditions(objective)?;
    let players = run.players(weights, &conditions)?;
    run.warn_of_the_board(&conditions, &players);
    let games = default_games(&conditions, &players);
    let objective = objective.unwrap_or(Objective::of_mode(conditions.mode));
    let (reports, ending) = run.measure(conditions, players, games, None)?;
    ending.and(options.show(Results { reports, objective, layout }))
}

fn pool<C: Compared + Serialize>(paths: &[PathBuf]) -> Result<Results<C>, Failure>
where
    Report<C>: DeserializeOwned,
{
    #[derive(Deserialize)]
    struct Stored<R> {
        objective: Objective,
        a: Option<R>,
        b: Option<R>,
        rows: Option<Vec<R>>,
        sweep: Option<String>,
    }
    let parts = merge::read_all::<Stored<Report<C>>>(paths)?;
    let Stored { objective, ref rows, ref sweep, .. } = parts[0].1;
    let layout = sweep
        .clone()
        .map_or(if rows.is_some() { Layout::Table } else { Layout::Pair }, Layout::Sweep);
    let mut players =
        Vec::from_iter((0..rows.as_ref().map_or(2, Vec::len).max(1)).map(|_| Vec::new()));
    for (path, part) in parts {
        if part.objective != objective {
            return Err(merge::refuse(path, format!("its objective is not {}", json!(objective))));
        }
        let reports = Vec::from_iter(part.rows.into_iter().flatten().chain(part.a).chain(part.b));
        if reports.len() != players.len() {
            return Err(merge::refuse(path, format!("it does not have {} players", players.len())));
        }
        players.iter_mut().zip(reports).for_each(|(own, report)| own.push((path, report)));
    }
    let reports = players.into_iter().map(merge::pool).collect::<Result<_, _>>()?;
    Ok(Results { reports, objective, layout })
}
