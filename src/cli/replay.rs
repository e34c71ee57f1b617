//! `stacklens replay`.

mod finesse;
mod of_match;

use std::path::PathBuf;

use serde_json::json;

use super::moves::{self, MoveOptions};
use super::review::{GradedReplay, position_of};
use super::side_choice::SideChoice;
use super::{Failure, output};
use crate::coach::Style;
use crate::game::{Ending, TICKS_PER_SECOND};
use crate::host::time::utc_date;
use crate::lang::Language;
use crate::replay::{Playback, Recorded, Replay};

#[derive(clap::Args)]
#[command(about = "Play a recorded game back with no window, and print how it ends")]
#[command(
    after_help = "Example:\n  stacklens play --record game.json\n  stacklens replay game.json --review\n  stacklens replay game.json --moves --csv > moves.csv"
)]
pub(super) struct Options {
    /// A replay, as `play --record` writes it, or a TETR.IO match (.ttrm)
    file: PathBuf,
    /// Grade every move, and explain the three costliest
    #[arg(long)]
    review: bool,
    /// The style to grade in [default: the one that the game shows]
    #[arg(long, value_name = "NAME", ignore_case = true, requires = "review")]
    style: Option<Style>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    side: SideChoice,
    #[command(flatten)]
    data_set: MoveOptions,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let is_of_one_side = options.review || options.data_set.moves || options.side.is_given();
    let replay = match Recorded::load(&options.file).map_err(Failure::usage)? {
        Recorded::Match(whole) if !is_of_one_side => {
            whole.discrepancies(Language::ENGLISH).into_iter().for_each(output::warn);
            if options.json {
                return output::print_json(&of_match::to_json(&whole));
            }
            return output::print(of_match::describe(&whole));
        }
        recorded => options.side.pick(recorded)?,
    };
    if replay.capped {
        output::warn("the game went on past the most that a replay holds; this is its start");
    }
    if options.data_set.moves {
        return moves::print(&replay, &options.data_set);
    }
    let review = options.review.then(|| GradedReplay::new(&replay, options.style));
    if options.json {
        let mut report = json!(replay.report());
        // With no review, this is just what `play --json` printed of the same game.
        if let Some(review) = &review {
            report["review"] = review.to_json();
            if let Some(keying) = finesse::Keying::of(&replay) {
                report["finesse"] = keying.to_json();
            }
        }
        return output::print_json(&report);
    }
    output::print(describe(&replay))?;
    review.map_or(Ok(()), |review| output::print(review.describe()))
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
    let mut lines = vec![
        format!(
            "game    {}{}",
            game.to_lowercase(),
            if replay.assisted { ", assisted" } else { "" }
        ),
        format!("date    {}", utc_date(replay.date)),
        format!("ending  {ending} after {:.2} s", totals.ticks as f64 / TICKS_PER_SECOND as f64),
        format!("pieces  {}", totals.pieces),
        format!("lines   {}", totals.lines),
        format!("score   {}", totals.score),
    ];
    lines.extend(setup.custom_goal().map(|goal| format!("goal    {goal}")));
    lines.extend(finesse::Keying::of(replay).map(|keying| keying.describe()));
    let last = position_of(&Playback::new(replay).finish());
    lines.push(format!("\n{}", last.to_text().trim_end()));
    lines.join("\n")
}
