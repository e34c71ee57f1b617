//! `stacklens play`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use super::analyze::{BotOptions, PositionOptions, load_position};
use super::options::{AiOptions, RuleOptions, check_bot, within};
use super::side_choice::SideChoice;
use super::{Failure, output};
use crate::ai::presets;
use crate::app::{self, ExitReport, Launch, MatchTerms, PACES, ROUNDS_TO_WIN};
use crate::game::{GOALS, LEVELS, Mode, Setup};
use crate::host::weights_files;
use crate::player::Level;
use crate::replay::{Recorded, Report};
use crate::rules::Rules;

/// The options that describe a game, which a replay does by itself.
const OF_A_NEW_GAME: [&str; 13] = [
    "ai", "mode", "goal", "level", "position", "seed", "record", "rules", "width", "height",
    "preview", "no_hold", "pieces",
];

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Versus")]
struct VersusOptions {
    /// A preset or a weights file to play against [default: duelist, or spinner under tetrio]
    #[arg(long, value_name = "NAME|FILE")]
    opponent: Option<String>,
    /// Play against a program that speaks the Tetris Bot Protocol, with its arguments
    #[arg(long, value_name = "COMMAND", conflicts_with = "opponent")]
    opponent_bot: Option<String>,
    /// The opponent's level, 1 to 10 [default: 3; 10 with --ai or a named opponent]
    #[arg(long, value_name = "N", value_parser = within(Level::NUMBERS))]
    opponent_level: Option<u8>,
    /// The rounds that win the match, 1 to 99 [default: 2]
    #[arg(long, value_name = "N", value_parser = within(ROUNDS_TO_WIN))]
    first_to: Option<u32>,
}

impl VersusOptions {
    fn resolve(&self, setup: &Setup, is_ai_on: bool) -> Result<MatchTerms, Failure> {
        let usual = MatchTerms::default();
        if !setup.mode.has_opponent() {
            let given = [
                self.opponent.as_ref().map(|_| "--opponent"),
                self.opponent_bot.as_ref().map(|_| "--opponent-bot"),
                self.opponent_level.map(|_| "--opponent-level"),
                self.first_to.map(|_| "--first-to"),
            ];
            return given.into_iter().flatten().next().map_or(Ok(usual), |option| {
                Err(Failure::Usage(format!("{option} is for a match; add --mode versus")))
            });
        }
        if setup.position.is_some() {
            return Err(Failure::usage(
                "--position: a match starts from empty boards; leave it out",
            ));
        }
        let opponent = match (&self.opponent, self.opponent_bot.clone()) {
            (Some(name), _) => Some(weights_files::load(name)?.into()),
            (None, Some(command)) => {
                check_bot("--opponent-bot", &command, &setup.rules)?;
                Some(MatchTerms::outside_bot(command))
            }
            (None, None) => None,
        };
        let is_a_trial = is_ai_on || opponent.is_some();
        let level = self.opponent_level.and_then(Level::new).or(is_a_trial.then_some(Level::FULL));
        Ok(MatchTerms {
            opponent,
            level: level.unwrap_or(usual.level),
            first_to: self.first_to.unwrap_or(usual.first_to),
            ..usual
        })
    }
}

#[derive(clap::Args, Default)]
#[command(about = "Open the game")]
#[command(after_help = "\
Examples:
  stacklens play --mode sprint --goal 20
  stacklens play --mode versus --opponent-level 5 --first-to 3
  stacklens play --ai --weights lattice --rules classic
  stacklens play --bot \"python my_bot.py\"
  stacklens play --ai --seed 7 --pace 100 --max-pieces 200 --screenshot end.png --json")]
pub(super) struct Options {
    /// Start with the AI playing
    #[arg(long)]
    ai: bool,
    /// The goal of the game [default: endless]
    #[arg(long, value_enum, value_name = "NAME", ignore_case = true)]
    mode: Option<Mode>,
    /// The lines of a sprint or the rows of a dig, 1 to 1000 [default: 40 and 100]
    #[arg(long, value_name = "N", value_parser = within(GOALS))]
    goal: Option<u32>,
    /// The level, 1 to 20, which sets the gravity [default: 1]
    #[arg(long, value_name = "N", value_parser = within(LEVELS))]
    level: Option<u8>,
    /// Start from a text board's file, - for standard input, or a fumen string or link
    #[arg(long, value_name = "POSITION")]
    position: Option<String>,
    #[command(flatten)]
    overrides: PositionOptions,
    /// The AI's speed, 0.1 to 1000 [default: 2.5]
    #[arg(long, value_name = "PIECES_PER_SECOND", value_parser = within(PACES))]
    pace: Option<f64>,
    /// Exit after this many pieces, or when the game ends; 0 to 1000000000000
    #[arg(long, value_name = "N", value_parser = within(0..=1_000_000_000_000_u64))]
    max_pieces: Option<u64>,
    /// Save a picture of the window at exit
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Save the last game as a replay, as it goes on and at exit
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Open a replay, also one from TETR.IO (.ttrm, .ttr) or Jstris
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_A_NEW_GAME)]
    replay: Option<PathBuf>,
    /// Which pieces are dealt, 0 to 18446744073709551615 [default: random]
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    /// Print the pieces, lines, score and board at exit, and a match's wins, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    side: SideChoice,
    #[command(flatten)]
    versus: VersusOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    thinking: AiOptions,
    #[command(flatten)]
    bot: BotOptions,
}

impl Options {
    fn setup(&self) -> Result<Setup, Failure> {
        let (rules, mut position) = match &self.position {
            Some(argument) => {
                let (rules, position) = load_position(argument, &self.overrides, &self.rules)?;
                (rules, Some(position))
            }
            None => (self.rules.resolve(Rules::modern()), None),
        };
        if let Some(position) = position.as_mut().filter(|_| self.level.is_some()) {
            (position.level, position.gravity) = (self.level, None);
        }
        let level = self.level.or(position.as_ref().and_then(|position| position.level));
        let mode = self.mode.unwrap_or(Mode::Endless);
        let seed = self.seed.unwrap_or_else(rand::random);
        let setup = Setup {
            mode,
            goal: self.goal,
            level: level.unwrap_or(1),
            position,
            ..Setup::new(rules, seed)
        };
        if self.goal.is_some() && mode.goals.is_empty() {
            let others = Mode::ALL.iter().filter(|mode| !mode.goals.is_empty());
            let others: Vec<_> = others.map(|mode| format!("--mode {}", mode.name())).collect();
            return Err(Failure::Usage(format!(
                "--goal: {} has no goal that can be set; use {}, or leave it out",
                mode.name(),
                others.join(" or ")
            )));
        }
        if self.level.is_some() && !setup.has_gravity() {
            return Err(Failure::usage(
                "--level: classic rules and zen have no gravity; leave it out",
            ));
        }
        setup.check().map_err(Failure::usage)?;
        Ok(setup)
    }
}

/// Refuses now what could not be saved after the game.
fn check_target(option: &str, path: Option<&Path>) -> Result<(), Failure> {
    let Some(path) = path else { return Ok(()) };
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let fault = if path.is_dir() {
        "it is a folder; name a file".to_owned()
    } else if let Err(error) = tempfile::tempfile_in(folder) {
        format!("{}; name a file in a folder that you can write to", error.kind())
    } else {
        return Ok(());
    };
    Err(Failure::Usage(format!("{option}: cannot write {}: {fault}", path.display())))
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let replay = options.replay.as_deref().map(Recorded::load).transpose()?;
    let replay_side = match &replay {
        Some(Recorded::Match(whole)) if options.side.is_given() => {
            Some(options.side.resolve(whole)?)
        }
        _ => options.side.refuse_for_one_player().map(|()| None)?,
    };
    let setup = options.setup()?;
    let played = match &replay {
        Some(Recorded::Solo(replay)) => &replay.setup,
        Some(Recorded::Match(replay)) => &replay.rounds[0][0].setup,
        None => &setup,
    };
    // A budget is of no use to a preset that does not search.
    let default =
        if options.thinking.search.nodes.is_some() { presets::strong } else { presets::fitting };
    let chosen = || options.thinking.resolve(default(played.rules.set, played.mode));
    let weights = (options.thinking != AiOptions::default()).then(chosen).transpose()?;
    let bot = options.bot.resolve(&played.rules)?;
    let ai = options.ai || (bot.is_some() && replay.is_none());
    let terms = options.versus.resolve(&setup, ai)?;
    check_target("--screenshot", options.screenshot.as_deref())?;
    check_target("--record", options.record.as_deref())?;
    for path in options.record.iter().chain(&options.screenshot) {
        output::keep_old(path, &[])?;
    }
    let (sender, outcome) = mpsc::channel();
    let ran = app::run(Launch {
        // The AI's game must be the same on every machine, whatever its settings.
        follows_settings: options.rules.preview.is_none() && !ai,
        skips_menu: ai
            || options.mode.is_some()
            || options.position.is_some()
            || options.max_pieces.is_some(),
        ai,
        bot,
        pace: options.pace,
        max_pieces: options.max_pieces,
        screenshot: options.screenshot,
        record: options.record,
        on_report: Arc::new(move |exit| _ = sender.send(print_report(exit, options.json))),
        setup,
        weights,
        replay,
        replay_side,
        terms,
    });
    match outcome.try_recv() {
        Ok(printed) => printed.and(ran.map_err(Failure::Other)),
        Err(_) => Err(Failure::Other(ran.err().unwrap_or("the window closed unexpectedly".into()))),
    }
}

fn print_report(exit: ExitReport, as_json: bool) -> Result<(), Failure> {
    let report = &exit.report;
    if as_json {
        let mut json = serde_json::json!(report);
        if let Some(wins) = exit.wins {
            json["wins"] = serde_json::json!(wins);
        }
        output::print_json(&json)?;
    } else if let Some([left, right]) = exit.wins {
        output::print(format_args!("rounds won: {left} on the left, {right} on the right"))?;
    } else if report.pieces > 0 {
        let Report { pieces, lines, score, .. } = report;
        let count =
            |&number: &u64, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        output::print(
            [count(pieces, "piece"), count(lines, "line"), count(score, "point")].join(", "),
        )?;
    }
    exit.fault.map_or(Ok(()), Err).map_err(Failure::Other)
}
