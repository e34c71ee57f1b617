//! `stacklens match`.

mod report;

use std::path::PathBuf;

use super::Failure;
use super::lab::merge;
use super::lab::options::{RunOptions, load_weights};
use super::lab::report::Report;
use super::options::within;
use crate::lab::Objective;
use crate::lab::versus::{MatchConditions, PACES, Sprt, WinCount};
use crate::player::Level;

#[derive(clap::Args)]
#[command(
    about = "Play two AIs against each other, with garbage, and report which is stronger",
    after_help = "With no --rules, plays by ppt.\n\nExamples:\n  stacklens match duelist attacker --nodes 5000 --games 200\n  \
                  stacklens match mine.toml duelist --nodes 5000 --sprt 0,20\n  \
                  stacklens match duelist duelist --nodes 20000,5000\n  \
                  stacklens match duelist --bot ./cold-clear-2 --think-ms 10",
    mut_arg("games", |arg| arg.help("Games, 1 to 1000000 [default: 20, or at most 100000 with --sprt]")),
    mut_arg("max_pieces", |arg| arg.help("Draw a game once a side has placed this many pieces, 1 to 10^12 [default: 1000, or 1000000 if neither looks ahead]")),
    mut_arg("nodes", |arg| for_each_side(arg, "Search budget for each move, 1 to 100000000")),
    mut_arg("think_ms", |arg| for_each_side(arg, "Milliseconds for each move, 1 to 60000, in place of the weights' budget of nodes")),
    mut_arg("merge", |arg| arg.conflicts_with_all(["players", "sprt", "levels", "pace", "record"])),
    mut_arg("mode", |arg| arg.hide(true)),
    mut_arg("garbage", |arg| arg.hide(true))
)]
pub(super) struct Options {
    /// The two players, less one for each --bot: presets or weights files
    #[arg(value_name = "NAME|FILE", num_args = 0..=2)]
    players: Vec<String>,
    /// Stop once the games show that the first player is ELO0 stronger, or ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Each player's level, 1 to 10, as in the window [default: 10,10]
    #[arg(long, value_name = "A,B", value_parser = levels)]
    levels: Option<[Level; 2]>,
    /// The most pieces a second, 0.1 to 60 [default: 2.5 under rules with no delays]
    #[arg(long, value_name = "N", value_parser = within(PACES))]
    pace: Option<f64>,
    /// Keep a replay of each game in this folder; no file there is replaced
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
}

fn for_each_side(option: clap::Arg, help: &str) -> clap::Arg {
    option
        .value_delimiter(',')
        .value_name("N|A,B")
        .help(format!("{help}; A,B gives each side its own"))
}

fn pair<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; 2]> {
    let (first, second) = text.split_once([',', '，'])?;
    Some([read(first.trim())?, read(second.trim())?])
}

fn levels(text: &str) -> Result<[Level; 2], &'static str> {
    pair(text, |level| Level::new(level.parse().ok()?))
        .ok_or("give two levels from 1 to 10, as in 7,6")
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    pair(text, |elo| elo.parse().ok())
        .and_then(Sprt::new)
        .ok_or("give two numbers from -1000 to 1000, the lower first, as in 0,20")
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Options { players, sprt, levels, pace, record, run } = options;
    if !run.merge.is_empty() {
        return pool(&run.merge)?.print(run.json);
    }
    let solo = run.conditions(Some(Objective::Wins))?;
    let default = MatchConditions::new(solo).map_err(Failure::usage)?;
    let mut conditions = MatchConditions { pace: pace.or(default.pace), sprt, ..default };
    let mut players = run.players(load_weights(&players)?, &solo)?;
    if players.len() != 2 {
        let (count, advice) =
            (players.len(), "name presets or weights files, or give --bot COMMAND");
        return Err(Failure::Usage(format!("a match needs two players, not {count}; {advice}")));
    }
    for (player, &level) in players.iter_mut().zip(levels.iter().flatten()) {
        player.level = level;
    }
    if run.game.max_pieces.is_none() {
        let depths = [0, 1].map(|side| players[side].weights().map(|weights| weights.depth));
        conditions.max_pieces = MatchConditions::default_cap(conditions.rules, depths);
    }
    let games = conditions.default_games();
    let mut standing = WinCount::default();
    let (reports, ending) =
        run.measure_aloud(conditions, players, games, record.as_deref(), |game| {
            conditions.count(&game, &mut standing);
            Some(report::so_far(sprt, standing))
        })?;
    ending.and(reports[0].print(run.json))
}

fn pool(paths: &[PathBuf]) -> Result<Report<MatchConditions>, Failure> {
    let parts = merge::read_all::<Report<MatchConditions>>(paths)?;
    if let Some((path, _)) = parts.iter().find(|(_, part)| part.conditions.sprt.is_some()) {
        let reason = "a run with --sprt chose when to stop, so pooling would bias it";
        return Err(merge::refuse(path, reason));
    }
    merge::pool(parts)
}
