//! `stacklens analyze`.

mod bot;
mod risks;
pub(super) mod table;

use std::path::Path;
use std::sync::Arc;

use bot::BotOpinion;
pub(super) use bot::BotOptions;
use risks::RiskOptions;

use super::options::{AiOptions, RuleOptions, within};
use super::side_choice::SideChoice;
use super::{Failure, advice, output};
use crate::ai::perfect_clear::PerfectClears;
use crate::ai::{
    Budget, DEFAULT_LINES, Question, TimeLimit, export, presets, think, think_further,
};
use crate::game::LEVELS;
use crate::host::{files, time};
use crate::player::Player;
use crate::position::{self, Position};
use crate::replay::{Playback, PlayedMove, Recorded};
use crate::rules::Move;
use crate::rules::Rules;

const EXAMPLES: &str = "\
Examples:
  stacklens analyze board.txt --queue TIO --hold L
  stacklens analyze 'v115@HhB8HeC8CeH8AeE8JeAgH' --queue T --weights lattice --json
  stacklens analyze game.json --move 12
  stacklens analyze board.txt --bot 'python my_bot.py'

A text board has the floor as its last line:
  queue: TIO
  ###...####
  ####.#####";

#[derive(clap::Args)]
#[command(about = "List every move in a position, best first, with the reasons for its total")]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A text board's file, - for standard input, a fumen or its link, a Jstris map, a four-tris string, 200 digits, or with --move a replay
    #[arg(value_name = "POSITION")]
    position: String,
    /// The position before this move of a replay or an import, from 1, as its player saw it
    #[arg(
        long = "move", value_name = "N", value_parser = within(1..=1_000_000_usize),
        conflicts_with_all = [
            "queue", "hold", "page", "rules", "width", "height", "preview", "no_hold", "pieces",
        ],
    )]
    move_number: Option<usize>,
    #[command(flatten)]
    overrides: PositionOptions,
    /// The level whose gravity decides what is in reach, 1 to 20 [default: the position's, else 1]
    #[arg(long, value_name = "N", value_parser = within(LEVELS))]
    level: Option<u8>,
    /// Search this many of the best moves in full, and eight more, each with a fifth of the budget:
    /// 1 to 1000, or all. The others get a short search. 0 is like 5, but the move that bench and match
    /// would play stays first [default: 5]
    #[arg(long, value_name = "N|all", value_parser = lines)]
    multi: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print one CSV row for each candidate
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    side: SideChoice,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    ai: AiOptions,
    #[command(flatten)]
    risk: RiskOptions,
    #[command(flatten)]
    bot: BotOptions,
}

fn lines(text: &str) -> Result<usize, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    within(0..=1000)(text).map_err(|fault| format!("{fault}, or all"))
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct PositionOptions {
    /// The pieces to come, such as TIO; the first is in play
    #[arg(long, value_name = "LETTERS", requires = "position")]
    queue: Option<String>,
    /// The piece in hold, or none
    #[arg(long, value_name = "LETTER", requires = "position")]
    hold: Option<String>,
    /// The page of a fumen, from 1 to its last [default: 1]
    #[arg(long, value_name = "N", requires = "position")]
    page: Option<usize>,
}

/// The position that `argument` names, and the rules to play it by. Prints any warnings.
/// The queue may be empty.
pub(super) fn load_position(
    argument: &str,
    overrides: &PositionOptions,
    rules: &RuleOptions,
) -> Result<(Rules, Position), Failure> {
    let usage = |option: &str, fault: String| Failure::Usage(format!("{option}: {fault}"));
    let pages = files::load_position(argument)?;
    let number = overrides.page.unwrap_or(1);
    let page = pages.get(number.wrapping_sub(1)).ok_or_else(|| {
        usage("--page", format!("there is no page {number}; give one from 1 to {}", pages.len()))
    })?;
    page.warnings.iter().for_each(output::warn);

    let size = page.position.board.bits();
    let rules = Rules {
        width: rules.width.unwrap_or(size.width()),
        height: rules.height.unwrap_or(size.height()),
        ..rules.resolve(Rules::modern())
    };
    let mut position = page.position.fitted(&rules).map_err(Failure::usage)?;
    if let Some(queue) = &overrides.queue {
        position.queue =
            position::parse_queue(queue).map_err(|fault| usage("--queue", fault.to_string()))?;
        // The bag was what remained after another queue.
        position.bag = None;
    }
    if let Some(hold) = &overrides.hold {
        if !rules.hold {
            return Err(usage("--hold", "these rules have no hold; leave it out".into()));
        }
        position.hold =
            position::parse_hold(hold).map_err(|fault| usage("--hold", fault.to_string()))?;
    }
    if let Some(held) = position.hold.take_if(|_| !rules.hold) {
        output::warn(format_args!("these rules have no hold, so the held {held} is left out"));
    }
    Ok((rules, position))
}

struct Subject {
    rules: Rules,
    position: Position,
    /// The AI that played there, if that is known and no other is asked for.
    player: Option<Player>,
    /// In a replay, the move that was made.
    played: Option<Move>,
    /// Of an import, whether it plays back as its file says.
    verified: Option<bool>,
}

impl Options {
    fn subject(&self) -> Result<Subject, Failure> {
        if let Some(number) = self.move_number {
            return self.before_move(number);
        }
        if self.side.is_given() {
            return Err(Failure::usage("--round and --player are for a replay; add --move N"));
        }
        let (rules, position) = load_position(&self.position, &self.overrides, &self.rules)?;
        Ok(Subject { rules, position, player: None, played: None, verified: None })
    }

    /// The position before move `number` of a replay, from 1. If our AI played it, and no other
    /// weights are asked for, it is as that AI saw it, and comes with the AI.
    fn before_move(&self, number: usize) -> Result<Subject, Failure> {
        let replay = self.side.pick(Recorded::load(Path::new(&self.position))?)?;
        let mut playback = Playback::new(&replay);
        let Some(PlayedMove { before, played, .. }) = playback.nth(number - 1) else {
            let moves = Playback::new(&replay).count();
            return Err(Failure::Usage(format!(
                "--move: there is no move {number}; the game has {moves}"
            )));
        };
        let wants_its_ai = self.ai.weights.is_none();
        let ai = playback.player().filter(|player| wants_its_ai && player.weights().is_some());
        if wants_its_ai && ai.is_none() {
            advice::warn_of_other_weights(&presets::for_analysis(replay.setup.rules.set));
        }
        let (rules, position) = ai.unwrap_or(&Player::PERSON).look(before.view());
        let verified = replay.is_verified();
        Ok(Subject { rules, position, player: ai.cloned(), played: Some(played), verified })
    }

    fn question(&self, subject: Subject) -> Result<(Question, Position), Failure> {
        let Subject { rules, mut position, player, .. } = subject;
        if self.level.is_some() {
            if !rules.set.timing.gravity {
                let name = &rules.set.name;
                return Err(Failure::Usage(format!(
                    "--level: {name} rules have no gravity; leave it out"
                )));
            }
            (position.level, position.gravity) = (self.level, None);
        }
        let own_weights = player.as_ref().and_then(Player::weights).map(Arc::unwrap_or_clone);
        let weights = self.ai.resolve(own_weights.unwrap_or(presets::for_analysis(rules.set)))?;
        let no_queue =
            "the position has no queue; add a line such as `queue: TIO`, or pass --queue TIO";
        let question = Question::of_position(rules, &position, Arc::new(weights));
        let question = question.ok_or_else(|| Failure::usage(no_queue))?;
        let multi = self.multi.or(player.as_ref().is_some_and(Player::searches_once).then_some(0));
        let think =
            player.and_then(|player| player.think()).filter(|_| self.ai.search.nodes.is_none());
        let time = think.map(|length| TimeLimit { length, clock: time::clock });
        let question = Question {
            budget: Budget { time, ..question.budget },
            lines: multi.filter(|&lines| lines > 0).unwrap_or(DEFAULT_LINES),
            keeps_choice: multi == Some(0),
            ..question
        };
        Ok((question, position))
    }
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let subject = options.subject()?;
    let Subject { played, verified, .. } = subject;
    let (question, position) = options.question(subject)?;
    let situation = &question.situation;
    advice::warn_of_a_hidden_queue(situation, &question.weights, position.queue.len());
    let bot = options.bot.resolve(&situation.rules)?;
    let opinion = bot.map(|bot| BotOpinion::ask(&bot, situation)).transpose()?;
    let mut analysis = think(question).finish();
    let bots_move = opinion.as_ref().and_then(BotOpinion::choice);
    if let Some(played) = bots_move {
        analysis = think_further(analysis, played).finish();
    }
    if analysis.candidates.is_empty() {
        output::warn("the stack blocks the piece's spawn, so there is no move; try --height");
    }
    advice::warn_of_a_shallow_search(&analysis);

    // A hold that brought the same kind of piece makes no candidate of its own.
    let row_of = |played: Move| {
        analysis.index_of(played).or(analysis.index_of(Move { hold: false, ..played }))
    };
    let played_rank = played.and_then(row_of).map(|index| index + 1);
    let risks = options.risk.measure(&analysis)?;
    let clears = || PerfectClears::think(analysis.situation.clone()).finish();
    if options.json {
        let mut report = export::report(&analysis, &position, &clears());
        opinion.inspect(|opinion| opinion.add_to_json(&mut report, &analysis));
        risks.inspect(|risks| risks.add_to_json(&mut report));
        if played.is_some() {
            report["played_rank"] = played_rank.into();
        }
        verified.inspect(|&it| report["verified"] = it.into());
        output::print(report)
    } else if options.csv {
        let mut rows = export::table(&analysis);
        opinion.inspect(|opinion| opinion.add_to_table(&mut rows, &analysis));
        risks.inspect(|risks| risks.add_to_table(&mut rows));
        output::print_csv(rows)
    } else {
        let mut remarks = opinion.map(|it| it.describe(&analysis)).unwrap_or_default();
        remarks
            .extend(played_rank.map(|rank| format!("\nThe move played in the game ranks {rank}.")));
        output::print(table::render(
            &analysis,
            &position,
            &clears(),
            remarks,
            bots_move,
            risks.as_ref(),
        ))
    }
}
