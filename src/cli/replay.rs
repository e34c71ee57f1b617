//! `stacklens replay`.

mod finesse;
mod of_match;
mod post_mortem;

use std::path::PathBuf;

use serde_json::json;

use super::moves::{self, MoveOptions};
use super::side_choice::SideChoice;
use super::{Failure, output, review};
use crate::ai::risk::PostMortem;
use crate::coach::Style;
use crate::game::{Ending, Game};
use crate::host::time::utc_date;
use crate::lang::Language;
use crate::numbers::seconds;
use crate::player::Player;
use crate::position::Position;
use crate::replay::{Playback, Recorded, Replay};

#[derive(clap::Args)]
#[command(about = "Play a recorded game back with no window, and print how it ends")]
#[command(
    after_help = "Example:\n  stacklens play --record game.json\n  stacklens replay game.json --review\n  stacklens replay game.json --moves --csv > moves.csv"
)]
pub(super) struct Options {
    /// A replay, as `play --record` writes it, or one from TETR.IO (.ttrm, .ttr) or Jstris
    file: PathBuf,
    /// Grade every move, and explain the three costliest
    #[arg(long)]
    review: bool,
    /// Of a lost game: its risk move by move, parted into luck, garbage and choice, and its turning point
    #[arg(long, conflicts_with = "moves")]
    postmortem: bool,
    /// The style to grade in [default: the one that the game shows]
    #[arg(long, value_name = "NAME", ignore_case = true, requires = "review")]
    style: Option<Style>,
    /// Print the game as a fumen, with a page for each move
    #[arg(long, conflicts_with_all = ["review", "postmortem", "moves", "json"])]
    fumen: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    side: SideChoice,
    #[command(flatten)]
    data_set: MoveOptions,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let is_of_one_side = options.review
        || options.postmortem
        || options.fumen
        || options.data_set.moves
        || options.side.is_given();
    let replay = match Recorded::load(&options.file)? {
        Recorded::Match(whole) if !is_of_one_side => {
            whole.discrepancies(Language::ENGLISH).into_iter().for_each(output::warn);
            if options.json {
                return output::print_json(&of_match::to_json(&whole));
            }
            return output::print(of_match::describe(&whole));
        }
        Recorded::Match(whole) if options.postmortem => options.side.loser(whole)?,
        recorded => options.side.pick(recorded)?,
    };
    if replay.capped {
        output::warn("the game went on past the most that a replay holds; this is its start");
    }
    if options.data_set.moves {
        return moves::print(&replay, &options.data_set);
    }
    if options.fumen {
        let too_wide = || Failure::usage("--fumen: a fumen holds no board that is over 10 wide");
        return output::print(replay.to_fumen().ok_or_else(too_wide)?);
    }
    let is_an_ais = replay.players().last().is_some_and(|player| *player != Player::PERSON);
    let wants_its_end = options.postmortem || options.review && !options.json;
    let stretch = wants_its_end.then(|| Playback::new(&replay).last_stretch()).flatten();
    if options.postmortem && stretch.is_none() {
        return Err(Failure::usage("this game did not end in a top-out, so it has no post-mortem"));
    }
    let post_mortem = stretch.map(|stretch| PostMortem::think(stretch).finish());
    let review = options.review.then(|| review::grade(&replay, options.style));
    if options.json {
        let mut report = json!(replay.report());
        if replay.import.is_some() && !replay.setup.mode.has_opponent() {
            let rounds = of_match::solo_json(&replay);
            ["players", "wins", "rounds"].iter().for_each(|key| report[key] = rounds[key].clone());
        }
        replay.is_verified().inspect(|&it| report["verified"] = it.into());
        // With no review, this is just what `play --json` printed of the same game.
        if let Some(review) = &review {
            report["review"] = review::to_json(review, &replay);
            if let Some(keying) = finesse::Keying::of(&replay) {
                report["finesse"] = keying.to_json();
            }
        }
        post_mortem.inspect(|it| post_mortem::add_to_json(it, &mut report));
        return output::print_json(&report);
    }
    output::print(describe(&replay))?;
    if let Some(post_mortem) = &post_mortem {
        if options.postmortem || is_an_ais {
            output::print(post_mortem::describe_risks(post_mortem))?;
        }
        output::print(post_mortem::describe_turning_point(post_mortem, &replay))?;
    }
    // A dead AI has placed most pieces well, which says nothing.
    let has_accuracy = !is_an_ais || post_mortem.is_none();
    review.map_or(Ok(()), |review| output::print(review::describe(&review, &replay, has_accuracy)))
}

fn describe(replay: &Replay) -> String {
    let (setup, totals) = (&replay.setup, replay.totals);
    let game = format!(
        "{:?}, {:?} rules, {} x {}, level {}",
        setup.mode, setup.rules.set, setup.rules.width, setup.rules.height, setup.level
    );
    let ending = match totals.ending {
        Some(Ending::Finished) if setup.mode.has_opponent() => "won",
        Some(Ending::Finished) => "finished",
        Some(Ending::ToppedOut) => "topped out",
        None => "left unfinished",
    };
    let assisted = if replay.assisted { ", assisted" } else { "" };
    let mut rows = vec![
        ("game", game.to_lowercase() + assisted),
        ("date", utc_date(replay.date)),
        ("ending", format!("{ending} after {:.2} s", seconds(totals.ticks))),
        ("pieces", totals.pieces.to_string()),
        ("lines", totals.lines.to_string()),
        ("score", totals.score.to_string()),
    ];
    rows.extend(replay.name.as_ref().map(|name| ("player", output::one_line(name))));
    rows.extend(setup.custom_goal().map(|goal| ("goal", goal.to_string())));
    rows.extend(finesse::Keying::of(replay).iter().flat_map(finesse::Keying::rows));
    let last = position_of(&Playback::new(replay).finish());
    format!("{}\n\n{}", output::headed_lines(&rows), last.to_text().trim_end())
}

fn position_of(game: &Game) -> Position {
    let current = game.active.0.map(|falling| falling.placement.piece);
    let queue = current.into_iter().chain(game.queue.previews()).collect();
    let (hold, chain) = (game.queue.held, game.scoreboard.chain);
    Position { hold, chain, ..Position::new(game.board.clone(), queue) }
}
