//! The command line: one file a command.

mod advice;
mod analyze;
mod bench;
mod bot;
mod compare;
mod diagnose;
mod estimate;
mod failure;
mod features;
mod fit;
mod habits;
mod lab;
mod moves;
mod names;
mod options;
mod output;
mod perft;
#[cfg_attr(not(feature = "gui"), path = "play_without_window.rs")]
mod play;
mod presets;
mod replay;
mod review;
mod side_choice;
mod tune;
mod versus;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

/// A falling-block game whose AI shows its reasoning.
///
/// With no command, opens the game.
#[derive(Parser)]
#[command(name = "stacklens", version, after_help = "Example:\n  stacklens play --ai")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Options),
    Analyze(analyze::Options),
    Bench(bench::Options),
    Estimate(estimate::Options),
    Compare(compare::Options),
    Match(versus::Options),
    Diagnose(diagnose::Options),
    Tune(tune::Options),
    Fit(fit::Options),
    Presets(presets::Options),
    Features(features::Options),
    Perft(perft::Options),
    Bot(bot::Options),
    Replay(replay::Options),
    Habits(habits::Options),
}

/// Runs the `stacklens` program on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let outcome =
        match Cli::parse().command.unwrap_or_else(|| Command::Play(play::Options::default())) {
            Command::Play(options) => play::run(options),
            Command::Analyze(options) => analyze::run(options),
            Command::Bench(options) => bench::run(options),
            Command::Compare(options) => compare::run(options),
            Command::Match(options) => versus::run(options),
            Command::Tune(options) => tune::run(options),
            Command::Estimate(options) => estimate::run(options),
            Command::Diagnose(options) => diagnose::run(options),
            Command::Fit(options) => fit::run(options),
            Command::Presets(options) => presets::run(options),
            Command::Features(options) => features::run(options),
            Command::Perft(options) => perft::run(options),
            Command::Bot(options) => bot::run(options),
            Command::Replay(options) => replay::run(options),
            Command::Habits(options) => habits::run(options),
        };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            output::complain("error", &failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
