//! `stacklens tune`.

mod options;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::lab::options::{ThreadOptions, default_games};
use super::lab::plot::PlotOptions;
use super::lab::report::{Report as RunReport, figure, terms_json};
use super::lab::{merge, watch};
use super::options::within;
use super::{Failure, output};
use crate::ai::Weights;
use crate::ai::weights_file::to_toml;
use crate::chart::Chart;
use crate::host::{Threads, files, weights_files};
use crate::lab::conditions::GAMES;
use crate::lab::life::{MOST_RUNS, Splitting};
use crate::lab::tune::Generation;
use crate::lab::tune::checkpoint::Checkpoint;
use crate::lab::versus::MOST_CAPPED;
use crate::lab::{Objective, Referee, Run, Tuner};
use crate::lang::Language;
use options::PlanOptions;

#[derive(clap::Args)]
#[command(
    about = "Search for better weights, and write them to a file",
    after_help = "With no --rules, --mode, --garbage or --objective, plays classic 10 x 10.\n\n\
                  Examples:\n  stacklens tune --features holes,wells,landing_height --out mine.toml\n  \
                  stacklens tune --out mine.toml --resume --generations 200",
    mut_arg("think_ms", |time| time.conflicts_with("nodes"))
)]
pub(super) struct Options {
    /// The weights file to write; the checkpoint is FILE.checkpoint, and an old FILE is kept as
    /// FILE.old
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Generations in all, 1 to 10000 [default: 120 classic, 60 modern]
    #[arg(long, value_name = "N", value_parser = within(1..=10_000_usize), overrides_with = "generations")]
    generations: Option<usize>,
    /// Go on from the checkpoint, with the same options or none
    #[arg(long, overrides_with = "resume")]
    resume: bool,
    /// Fresh games that score the result, 1 to 1000000 [default: as in bench]
    #[arg(long, value_name = "N", value_parser = within(GAMES))]
    held_out: Option<u64>,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print one CSV row for each generation
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    plot: PlotOptions,
    #[command(flatten)]
    plan: PlanOptions,
}

#[derive(Serialize)]
struct Report<'a, T> {
    generations: usize,
    weights: Map<String, Value>,
    held_out: &'a T,
    history: &'a [Generation],
}

fn save(run: &Checkpoint, path: &Path) -> Result<(), Failure> {
    Ok(files::save(path, &json!(run).to_string())?)
}

/// A new run, or the stored one. A checkpoint that still holds work is never replaced.
fn begin(options: &Options, path: &Path) -> Result<Checkpoint, Failure> {
    let refuse = |reason: &str| Failure::Usage(format!("{}: {reason}", path.display()));
    let read = || {
        let parsed = Checkpoint::parse(&files::read_at_most(path, merge::MAX_BYTES)?);
        parsed.map_err(|error| refuse(&format!("{error}; move it away, or choose another --out")))
    };
    let stored = path.exists().then(read).transpose()?;
    let holds_work = stored.as_ref().is_some_and(|it| !it.tuner.history.is_empty());
    let mut run = match (stored, options.resume) {
        (None, true) => return Err(refuse("there is no checkpoint; leave out --resume to start")),
        (Some(stored), false) if holds_work && !stored.is_finished() => {
            return Err(refuse("an unfinished run; add --resume, or delete it to start again"));
        }
        (Some(stored), true) if options.plan == PlanOptions::default() => stored,
        (Some(stored), true) => {
            let (theirs, ours) = (json!(stored.tuner.plan), json!(options.plan.plan()?));
            if let Some(difference) = merge::first_difference(&theirs, &ours) {
                let mend = "give the same options, or only --out and --resume";
                return Err(refuse(&format!("{difference}; {mend}")));
            }
            stored
        }
        (_, false) => {
            let tuner = Tuner::new(options.plan.plan()?).map_err(Failure::usage)?;
            let plan = &tuner.plan;
            let games = default_games(&plan.conditions, &[plan.player(tuner.weights())]);
            let held_out = if plan.estimate { MOST_RUNS } else { games };
            let generations = plan.conditions.rules.set.defaults.generations;
            // The checkpoint goes along with the copy, so that the copy can be resumed.
            output::keep_old(&options.out, if holds_work { &["checkpoint"] } else { &[] })?;
            Checkpoint::new(tuner, generations, held_out)
        }
    };
    run.generations = options.generations.unwrap_or(run.generations);
    run.held_out = options.held_out.unwrap_or(run.held_out).clamp(1, *GAMES.end());
    let done = run.tuner.history.len();
    if run.generations < done {
        return Err(refuse(&format!("it has {done} generations already; ask for that or more")));
    }
    Ok(run)
}

/// Returns early on Ctrl-C.
fn evolve(run: &mut Checkpoint, path: &Path, threads: Threads) -> Result<(), Failure> {
    let plan = run.tuner.plan.clone();
    let mut warned = false;
    watch::heed_ctrl_c();
    save(run, path)?;
    while !run.is_finished() {
        let games = plan.games * plan.population as u64;
        let stepped =
            watch::with_bar((games, "games"), |progress| run.tuner.step(&threads, progress));
        let number = run.tuner.history.len() + 1;
        let failed = |error| Failure::Other(format!("generation {number}: {error}"));
        let Some(last) = stepped.map_err(failed)? else { break };
        save(run, path)?;
        let (done, all) = (run.tuner.history.len(), run.generations);
        let (score, best, unit) = (figure(last.score), figure(last.best), plan.objective.unit());
        let standing = match plan.self_play {
            true => format!("{score} {unit} against the start"),
            false => format!("mean {score} {unit}, best {best}"),
        };
        let _ = writeln!(io::stderr(), "generation {done}/{all}: {standing}");
        let warning = match plan.objective {
            Objective::Lines if last.capped > 0.5 && plan.estimate => {
                "most runs reach no top-out, which hides which are better; lower --height"
            }
            Objective::Lines if last.capped > 0.5 => {
                "the cap stops most games and hides which are better; lower --height"
            }
            Objective::Wins if last.capped > MOST_CAPPED => {
                "the cap draws many games and hides which are better; raise --max-pieces"
            }
            _ => continue,
        };
        if !std::mem::replace(&mut warned, true) {
            output::warn(warning);
        }
    }
    Ok(())
}

fn result(tuner: &Tuner, out: &Path) -> Weights {
    let (plan, mut weights) = (&tuner.plan, tuner.weights());
    let rules = plan.conditions.rules;
    weights.name = output::name_of_file(out);
    let game =
        format!("{:?} on {:?} {} x {}", plan.objective, rules.set, rules.width, rules.height);
    weights.origin =
        format!("Tuned for {}, to generation {}.", game.to_lowercase(), tuner.history.len());
    weights
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let out = &options.out;
    output::check_target(out)?;
    let (path, threads) = (out.with_added_extension("checkpoint"), options.threads.pool());
    let mut run = begin(&options, &path)?;
    // What may be replaced with no more ado: the run's own earlier result, or what was just kept.
    let expendable = match options.resume {
        true => Some(to_toml(&result(&run.tuner, out)).into_bytes()),
        false => std::fs::read(out).ok(),
    };
    evolve(&mut run, &path, threads)?;
    let (plan, generations) = (&run.tuner.plan, run.tuner.history.len());
    if !run.is_finished() {
        return Err(Failure::Other(match generations {
            0 => "interrupted in the first generation; add --resume to go on".into(),
            _ => format!(
                "interrupted after generation {generations}; add --resume to go on, or \
                 --resume --generations {generations} for the weights so far"
            ),
        }));
    }
    let weights = result(&run.tuner, out);
    if std::fs::read(out).ok() != expendable {
        output::keep_old(out, &[])?;
    }
    weights_files::save(&weights, out)?;

    options.plot.save(|| Chart::of_tuning(&run.tuner, &weights.name, Language::ENGLISH))?;
    if options.csv {
        return output::print_csv(run.tuner.table());
    }

    let (player, games) = (plan.player(weights.clone()), 0..run.held_out);
    if let Some((conditions, opponent)) = plan.matches().map_err(Failure::usage)? {
        report(
            &options,
            &run.tuner,
            &weights,
            Run { conditions, players: vec![player, opponent], games },
        )
    } else if plan.estimate {
        let conditions = Splitting::new(plan.conditions);
        report(&options, &run.tuner, &weights, Run { conditions, players: vec![player], games })
    } else {
        report(
            &options,
            &run.tuner,
            &weights,
            Run { conditions: plan.conditions, players: vec![player], games },
        )
    }
}

/// Plays `fresh`, and prints it with the result.
fn report<C: Referee>(
    options: &Options,
    tuner: &Tuner,
    weights: &Weights,
    fresh: Run<C>,
) -> Result<(), Failure>
where
    RunReport<C>: Serialize + Display,
{
    let (held_out, ending) = watch::measure(&fresh, options.threads.pool(), None, |_| None)?;
    print(options, tuner, weights, &held_out[0]).and(ending)
}

fn print(
    options: &Options,
    tuner: &Tuner,
    weights: &Weights,
    held_out: &(impl Serialize + Display),
) -> Result<(), Failure> {
    if options.json {
        let (weights, history) = (terms_json(weights), &tuner.history);
        let report = Report { generations: history.len(), weights, held_out, history };
        return output::print_json(&report);
    }
    output::print(format!("Wrote {}:", output::one_line(options.out.display())))?;
    for (feature, weight) in weights.terms() {
        output::print(format!("  {:24}{weight:>12}", feature.name()))?;
    }
    output::print(format!("\nOn games that tuning never saw:\n{held_out}"))
}
