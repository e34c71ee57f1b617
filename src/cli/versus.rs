//! `stacklens match`.

mod merge;
mod report;

use std::path::PathBuf;

use super::bench::options::{GAMES, GameOptions, THINK_MS, ThreadOptions};
use super::bench::watch;
use super::options::{RuleOptions, SearchOptions, within};
use super::{Failure, output};
use crate::game::Mode;
use crate::host::replay_folder::ReplayFolder;
use crate::host::{Threads, weights_files};
use crate::lab::conditions::{FIRST_GAMES, MAX_PIECES};
use crate::lab::versus::{Competitor, MatchConditions, MatchRun, PACES, Sprt};
use crate::lab::{Conditions, Entrant};
use crate::player::Level;
use crate::rules::Rules;
use report::MatchReport;

const DEFAULT_GAMES: u64 = 20;
const DEFAULT_GAMES_OF_A_TEST: u64 = 100_000;

#[derive(clap::Args)]
#[command(
    about = "Play two AIs against each other, with garbage, and report which is stronger",
    after_help = "With no --rules, plays by ppt.\n\nExamples:\n  stacklens match duelist attacker --nodes 5000 --games 200\n  \
                  stacklens match mine.toml duelist --nodes 5000 --sprt 0,20\n  \
                  stacklens match duelist --bot ./cold-clear-2 --think-ms 10"
)]
pub(super) struct Options {
    /// The two players, less one for each --bot: presets or weights files
    #[arg(value_name = "NAME|FILE", num_args = 0..=2)]
    players: Vec<String>,
    /// A player that speaks the Tetris Bot Protocol; once or twice [default --think-ms: 20]
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    /// Show what a bot prints on its standard error
    #[arg(long, requires = "bot")]
    bot_stderr: bool,
    /// Games, 1 to 1000000 [default: 20, or at most 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = within(GAMES))]
    games: Option<u64>,
    /// The number of the first game, 0 to 10^15, to split a run over machines [default: 0]
    #[arg(long, value_name = "N", value_parser = within(FIRST_GAMES))]
    first_game: Option<u64>,
    /// Stop once the games show that the first player is ELO0 stronger, or ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Each player's level, 1 to 10, as in the window [default: 10,10]
    #[arg(long, value_name = "A,B", value_parser = levels)]
    levels: Option<[Level; 2]>,
    /// The most pieces a second, 0.1 to 60 [default: 2.5 under rules with no delays]
    #[arg(long, value_name = "N", value_parser = within(PACES))]
    pace: Option<f64>,
    /// Draw a game once a side has placed this many pieces, 1 to 10^12 [default: 1000]
    #[arg(long, value_name = "N", value_parser = within(MAX_PIECES))]
    max_pieces: Option<u64>,
    /// What the games are dealt from, 0 to 2^64 - 1 [default: 0]
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    /// Milliseconds for each move, 1 to 60000, in place of the weights' budget of nodes
    #[arg(long, value_name = "N", value_parser = within(THINK_MS))]
    think_ms: Option<u64>,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Keep a replay of each game in this folder; no file there is replaced
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Play nothing, and pool the --json output of the parts of one run
    #[arg(
        long, value_name = "JSON", num_args = 1..,
        conflicts_with_all = [
            "players", "bot", "games", "first_game", "sprt", "levels", "pace", "max_pieces", "seed",
            "think_ms", "threads", "record", "rules", "width", "height", "preview", "no_hold",
            "pieces", "depth", "nodes",
        ],
    )]
    merge: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    rules: RuleOptions,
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
    let bounds = pair(text, |elo| elo.parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0));
    let [elo0, elo1] = bounds
        .filter(|it| it[0] < it[1])
        .ok_or("give two numbers from -1000 to 1000, the lower first, as in 0,20")?;
    Ok(Sprt { elo0, elo1 })
}

impl Options {
    fn entrants(&self, rules: Rules) -> Result<[Entrant; 2], Failure> {
        let (game, solo) =
            (GameOptions::thinking(self.think_ms), Conditions::new(rules, Mode::Endless));
        let mut entrants = Vec::new();
        for name in &self.players {
            let weights = self.search.apply(weights_files::load(name)?);
            entrants.push(game.player(weights, &self.search, &solo));
        }
        for command in &self.bot {
            entrants.push(game.outside_player(command, self.bot_stderr, &rules)?);
        }
        entrants.try_into().map_err(|given: Vec<_>| {
            let advice = "name presets or weights files, or give --bot COMMAND";
            Failure::Usage(format!("a match needs two players, not {}; {advice}", given.len()))
        })
    }

    fn run(&self) -> Result<MatchRun, Failure> {
        let usual = MatchConditions::new(self.rules.resolve(Rules::ppt()));
        let conditions = MatchConditions {
            seed: self.seed.unwrap_or(usual.seed),
            max_pieces: self.max_pieces.unwrap_or(usual.max_pieces),
            pace: self.pace.or(usual.pace),
            ..usual
        };
        conditions.check().map_err(Failure::Usage)?;
        let ([a, b], levels) =
            (self.entrants(conditions.rules)?, self.levels.unwrap_or([Level::FULL; 2]));
        let competitors =
            [(a, levels[0]), (b, levels[1])].map(|(entrant, level)| Competitor { entrant, level });
        let usual_games = if self.sprt.is_some() { DEFAULT_GAMES_OF_A_TEST } else { DEFAULT_GAMES };
        let first = self.first_game.unwrap_or(0);
        let games = first..first + self.games.unwrap_or(usual_games);
        Ok(MatchRun { conditions, competitors, games, sprt: self.sprt })
    }
}

/// The report, and why the run was cut short. Fails only if a player does before any game has ended.
pub(super) fn measure(
    run: &MatchRun,
    threads: Threads,
    folder: Option<&ReplayFolder>,
) -> Result<(MatchReport, Result<(), Failure>), Failure> {
    let keeper = folder.map(|folder| folder as _);
    let games = run.games.end - run.games.start;
    let outcome = watch::with_bar(games, |progress| run.play(&threads, progress, keeper));
    let ending = match &outcome.fault {
        Some(fault) if outcome.bouts.is_empty() => return Err(Failure::Other(fault.to_string())),
        Some(fault) => Err(fault.to_string()),
        None if watch::goes_on() => Ok(()),
        None => Err("interrupted; the report covers what was played".into()),
    };
    Ok((
        MatchReport::new(run, outcome.bouts, outcome.seconds, folder),
        ending.map_err(Failure::Other),
    ))
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (report, ending) = if options.merge.is_empty() {
        let run = options.run()?;
        let folder = options.record.as_ref().map(|path| ReplayFolder::open(path, &run.games));
        let folder = folder.transpose().map_err(Failure::Usage)?;
        measure(&run, options.threads.pool(), folder.as_ref())?
    } else {
        (merge::pool_files(&options.merge)?, Ok(()))
    };
    report.warn_of_conduct();
    let printed = if options.json { output::print_json(&report) } else { output::print(&report) };
    ending.and(printed)
}
