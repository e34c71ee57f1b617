//! The options that the lab's commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::second_budget::SecondBudget;
use super::watch::{self, Measured};
use crate::ai::{Question, Situation, Weights, think};
use crate::cli::options::{RuleOptions, SearchOptions, check_bot, within};
use crate::cli::{Failure, advice};
use crate::game::{Game, Mode};
use crate::host::bots::Supervision;
use crate::host::{THREADS, Threads, weights_files};
use crate::lab::conditions::{
    FIRST_GAMES, GAMES, GARBAGE, MAX_PIECES, lab_modes_in_words, research_rules, suits_the_lab,
};
use crate::lab::life::{DEFAULT_PIECES, DEFAULT_PRECISION, MOST_RUNS, PRECISIONS, Splitting};
use crate::lab::{Conditions, Objective, Referee, Run};
use crate::player::{Invocation, Player};
use crate::rules::Rules;

const THINK_MS: RangeInclusive<u64> = 1..=60_000;
const DEFAULT_BOT_MS: u64 = 20;

#[derive(Args, Clone, Debug)]
pub(in crate::cli) struct ThreadOptions {
    /// Threads, 1 to 1024; the result is the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = within(THREADS))]
    threads: Option<usize>,
}

impl ThreadOptions {
    pub fn pool(&self) -> Threads {
        self.threads.map_or_else(Threads::all_cores, Threads)
    }
}

#[derive(Args, Clone, Debug, Default)]
pub(in crate::cli) struct PrecisionOptions {
    /// The half-width of the 95% interval, as a share of the mean, 0.01 to 1 [default: 0.1]
    #[arg(long, value_name = "SHARE", value_parser = within(PRECISIONS))]
    pub precision: Option<f64>,
}

/// What `diagnose` and `fit` share.
#[derive(Args, Clone, Debug)]
pub(in crate::cli) struct DropOptions {
    /// What the pieces are dealt from, 0 to 2^64 - 1
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX), default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    pub threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    rules: RuleOptions,
}

impl DropOptions {
    pub fn conditions(&self) -> Conditions {
        let rules = self.rules.resolve(research_rules());
        Conditions { seed: self.seed, ..Conditions::new(rules, Mode::Endless) }
    }
}

fn lab_mode(name: &str) -> Result<Mode, String> {
    let is_it = |mode: &Mode| suits_the_lab(*mode) && mode.title.eq_ignore_ascii_case(name.trim());
    Mode::ALL.into_iter().find(is_it).ok_or_else(|| {
        format!("choose {}; the other modes need a clock or gravity", lab_modes_in_words())
    })
}

/// What is played, and for how long a move is thought about.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Games")]
pub(in crate::cli) struct GameOptions {
    /// endless, dig (100 rows of cheese) or sprint (40 lines) [default: endless]
    #[arg(long, value_name = "NAME", value_parser = lab_mode)]
    mode: Option<Mode>,
    /// Garbage rows owed for each piece placed, 0 to 4; they rise four at a time
    #[arg(long, value_name = "ROWS_PER_PIECE", value_parser = within(GARBAGE))]
    garbage: Option<f64>,
    /// Stop a game after this many pieces, 1 to 10^12 [default: 1000000 classic, 1000 modern]
    #[arg(long, value_name = "N", value_parser = within(MAX_PIECES))]
    pub max_pieces: Option<u64>,
    /// What the games are dealt from, 0 to 2^64 - 1 [default: 0]
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    /// Milliseconds for each move, 1 to 60000, in place of the weights' budget of nodes
    #[arg(long, value_name = "N", value_parser = within(THINK_MS))]
    pub think_ms: Option<u64>,
}

impl GameOptions {
    /// For an estimate, which can afford the standard board.
    pub fn endless(&self, rules: &RuleOptions) -> Result<Conditions, Failure> {
        if self.mode.is_some_and(|mode| mode != Mode::Endless) {
            return Err(Failure::usage(
                "a game with a goal has no life to estimate; leave out --mode",
            ));
        }
        let rules = RuleOptions {
            height: rules.height.or(rules.rules.is_none().then_some(Rules::classic().height)),
            ..rules.clone()
        };
        let conditions = self.conditions(&rules, None, false)?;
        Ok(Conditions { max_pieces: self.max_pieces.unwrap_or(DEFAULT_PIECES), ..conditions })
    }

    pub fn conditions(
        &self,
        rules: &RuleOptions,
        objective: Option<Objective>,
        has_bot: bool,
    ) -> Result<Conditions, Failure> {
        let modern = has_bot
            || self.mode.is_some()
            || self.garbage.is_some()
            || objective.is_some_and(|objective| objective != Objective::Lines);
        let is_a_match = objective == Some(Objective::Wins);
        if is_a_match && (self.mode.is_some() || self.garbage.is_some()) {
            let fault = "a match brings its own garbage; leave out --mode and --garbage";
            return Err(Failure::usage(fault));
        }
        let default = if modern { Rules::modern() } else { research_rules() };
        let rules = rules.resolve(if is_a_match { Rules::ppt() } else { default });
        let mode = self.mode.or(objective.map(Objective::mode)).unwrap_or(Mode::Endless);
        if objective.is_some_and(|objective| !objective.suits(mode)) {
            return Err(Failure::usage("that --objective is for another --mode"));
        }
        let default = Conditions::new(rules, mode);
        let conditions = Conditions {
            garbage: self.garbage.unwrap_or(default.garbage),
            seed: self.seed.unwrap_or(default.seed),
            max_pieces: self.max_pieces.unwrap_or(default.max_pieces),
            ..default
        };
        conditions.check().map_err(Failure::usage)?;
        Ok(conditions)
    }
}

/// The objective under `--estimate`.
pub(in crate::cli) fn lines_only(asked: Option<Objective>) -> Result<Objective, Failure> {
    match asked {
        None | Some(Objective::Lines) => Ok(Objective::Lines),
        Some(_) => Err(Failure::usage("--estimate measures lines; leave out --objective")),
    }
}

pub(in crate::cli) fn default_games(conditions: &Conditions, players: &[Player]) -> u64 {
    conditions.default_games(&Vec::from_iter(players.iter().filter_map(Player::weights)))
}

/// Loads presets and weights files. Those that call themselves alike get their files' names, or
/// else their paths.
pub(in crate::cli) fn load_weights(sources: &[String]) -> Result<Vec<Weights>, Failure> {
    let loaded = sources.iter().map(|source| weights_files::load(source));
    let mut all: Vec<Weights> = loaded.collect::<Result<_, _>>()?;
    let names = Vec::from_iter(all.iter().map(|weights| weights.name.clone()));
    let file = |source: &String| {
        Path::new(source).file_name().map_or(source.clone(), |it| it.display().to_string())
    };
    for (weights, source) in all.iter_mut().zip(sources) {
        let others = sources
            .iter()
            .zip(&names)
            .filter(|&(other, name)| other != source && *name == weights.name);
        let namesakes = Vec::from_iter(others.map(|(other, _)| file(other)));
        if !namesakes.is_empty() {
            weights.name =
                if namesakes.contains(&file(source)) { source.clone() } else { file(source) };
        }
    }
    Ok(all)
}

/// Who plays, and which games. `bench`, `compare` and `match` all have these.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Run")]
pub(in crate::cli) struct RunOptions {
    /// A player that speaks the Tetris Bot Protocol, in place of weights [default --think-ms: 20]
    #[arg(long, value_name = "COMMAND")]
    pub bot: Vec<String>,
    /// Show what a bot prints on its standard error
    #[arg(long, requires = "bot")]
    bot_stderr: bool,
    /// Games, 1 to 1000000 [default: at depth 1 on up to 10 classic rows 1000, or 100 with tables; else 20]
    #[arg(long, value_name = "N", value_parser = within(GAMES))]
    games: Option<u64>,
    /// The number of the first game, 0 to 10^15, to split a run over machines [default: 0]
    #[arg(long, value_name = "N", value_parser = within(FIRST_GAMES))]
    first_game: Option<u64>,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Play nothing, and pool the --json output of the parts of one run
    #[arg(
        long, value_name = "JSON", num_args = 1..,
        conflicts_with_all = [
            "games", "first_game", "threads", "mode", "garbage", "max_pieces", "seed", "think_ms",
            "rules", "width", "height", "preview", "no_hold", "pieces", "depth", "nodes",
            "bot",
        ],
    )]
    pub merge: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    second: SecondBudget,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

impl RunOptions {
    pub fn has_a_budget(&self) -> bool {
        self.search.nodes.is_some() || self.game.think_ms.is_some()
    }

    pub fn conditions(&self, objective: Option<Objective>) -> Result<Conditions, Failure> {
        self.game.conditions(&self.rules, objective, !self.bot.is_empty())
    }

    pub fn splitting(&self, asked: &PrecisionOptions) -> Result<Splitting, Failure> {
        if !self.bot.is_empty() {
            return Err(Failure::usage(
                "an estimate takes millions of moves, too many for --bot; use `stacklens bench`",
            ));
        }
        let precision = asked.precision.or(self.games.is_none().then_some(DEFAULT_PRECISION));
        Ok(Splitting { conditions: self.game.endless(&self.rules)?, precision })
    }

    /// One player after another, since each needs its own number of runs.
    pub fn estimate(
        &self,
        splitting: Splitting,
        players: Vec<Player>,
    ) -> Result<Measured<Splitting>, Failure> {
        let (mut reports, mut ending) = (Vec::new(), Ok(()));
        for player in players {
            let (report, own_ending) = self.measure(splitting, vec![player], MOST_RUNS, None)?;
            reports.extend(report);
            ending = ending.and(own_ending);
        }
        Ok((reports, ending))
    }

    /// Our AI with each of `weights`, and then each `--bot`.
    pub fn players(
        &self,
        weights: Vec<Weights>,
        conditions: &Conditions,
    ) -> Result<Vec<Player>, Failure> {
        let ai = |(side, weights)| self.ai(weights, self.budget(side), conditions);
        let mut players = Vec::from_iter(weights.into_iter().enumerate().map(ai));
        for command in self.bot.iter().cloned() {
            check_bot("--bot", &command, &conditions.rules)?;
            let think =
                Duration::from_millis(self.budget(players.len()).1.unwrap_or(DEFAULT_BOT_MS));
            let invocation = Invocation { command, think, shows_errors: self.bot_stderr };
            let supervision = Supervision { is_wanted: watch::goes_on, ..Supervision::default() };
            players.push(invocation.player(supervision));
        }
        Ok(players)
    }

    pub fn warn_of_the_board(&self, conditions: &Conditions, players: &[Player]) {
        let weights = Vec::from_iter(players.iter().filter_map(Player::weights));
        super::board_advice::warn_of_the_board(&self.rules, conditions.rules, &weights);
    }

    /// The nodes and the milliseconds that were given for the player at `index`.
    fn budget(&self, index: usize) -> (Option<u64>, Option<u64>) {
        let own = if index == 1 { self.second } else { SecondBudget::default() };
        (own.nodes.or(self.search.nodes), own.think_ms.or(self.game.think_ms))
    }

    fn ai(
        &self,
        weights: Weights,
        (nodes, think_ms): (Option<u64>, Option<u64>),
        conditions: &Conditions,
    ) -> Player {
        let mut weights = SearchOptions { nodes, ..self.search }.apply(weights);
        if think_ms.is_some() && nodes.is_none() {
            weights.nodes = None;
            // An outside bot has a use for the time.
            if self.bot.is_empty() {
                advice::warn_of_an_unused_budget(&weights);
            }
        }
        let weights = Arc::new(weights);
        // One move shows how deep a budget of nodes goes among straight drops.
        if weights.depth > 1
            && think_ms.is_none()
            && !conditions.rules.set.movement.free
            && let Some(opening) = Situation::of_game(&Game::new(conditions.setup(0)))
        {
            let question = Question::new(opening, Arc::clone(&weights), None);
            advice::warn_of_a_shallow_search(&think(question).finish());
        }
        Player::ai(weights, think_ms.map(Duration::from_millis))
    }

    pub fn measure<C: Referee>(
        &self,
        conditions: C,
        players: Vec<Player>,
        default_games: u64,
        folder: Option<&Path>,
    ) -> Result<Measured<C>, Failure> {
        self.measure_aloud(conditions, players, default_games, folder, |_| None)
    }

    /// `standing` is shown each game in turn, and says how the run stands.
    pub fn measure_aloud<C: Referee>(
        &self,
        conditions: C,
        players: Vec<Player>,
        default_games: u64,
        folder: Option<&Path>,
        standing: impl FnMut(C::Record) -> Option<String> + Send,
    ) -> Result<Measured<C>, Failure> {
        let first = self.first_game.unwrap_or(0);
        let games = first..first + self.games.unwrap_or(default_games);
        watch::measure(&Run { conditions, players, games }, self.threads.pool(), folder, standing)
    }
}
