//! `stacklens diagnose`.

use std::path::PathBuf;

use super::Failure;
use super::lab::options::{DropOptions, PrecisionOptions};
use super::lab::report::{figure, game_line, with_interval};
use super::lab::watch;
use super::output::{self, one_line};
use crate::ai::{Weights, presets, weights_file};
use crate::host::weights_files;
use crate::lab::life::{
    Deaths, Diagnosis, DiagnosisError, LAST_PIECES, PIECES_ON, Splitting, Suggestion,
};
use crate::lang::Language;
use crate::numbers::{self, percent};

#[derive(clap::Args)]
#[command(
    about = "Say what kills an AI, and which feature that it lacks would help most",
    after_help = "For the classic game, one piece deep. With no --rules, plays 10 x 10.\n\n\
                  Example:\n  stacklens diagnose --weights dellacherie --out better.toml"
)]
pub(super) struct Options {
    /// A preset, such as el-tetris or lattice, or a weights file
    #[arg(long, value_name = "NAME|FILE")]
    weights: Option<String>,
    /// Write the weights of the first suggestion to this file; an old FILE is kept as FILE.old
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    precision: PrecisionOptions,
    #[command(flatten)]
    games: DropOptions,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Options { weights, out, precision, games } = options;
    out.as_deref().map(output::check_target).transpose()?;
    let conditions = games.conditions();
    let weights = weights.as_deref().map(weights_files::load).transpose()?;
    let weights =
        weights.unwrap_or_else(|| presets::fitting(conditions.rules.set, conditions.mode));
    let usual = Splitting::new(conditions);
    let splitting = Splitting { precision: precision.precision.or(usual.precision), ..usual };
    let found = watch::with_bar((0, ""), |progress| {
        Diagnosis::of(&weights, splitting, (&games.threads.pool(), progress))
    });
    let diagnosis = found.map_err(|error| match error {
        DiagnosisError::Unfit(_) => Failure::usage(error),
        _ => Failure::Other(error.to_string()),
    })?;
    let advice = match (diagnosis.suggestions.first(), &out) {
        (Some(first), Some(out)) => {
            let suggested = weights_file::parse(&first.weights, "the suggestion");
            output::write_weights(&mut suggested.map_err(Failure::usage)?, out)?;
            format!("Wrote the first to {}.", one_line(out.display()))
        }
        (Some(_), None) => {
            "To keep the first, add --out FILE; --json has the weights of all.".into()
        }
        (None, _) => {
            out.iter().for_each(|out| {
                output::warn(format!("{} was not written", one_line(out.display())))
            });
            "No feature that was tried gains lines. `stacklens fit` may get further.".into()
        }
    };
    if games.json {
        return output::print_json(&diagnosis);
    }
    let heading = output::headed_lines(&[
        ("player", weights.name.clone()),
        ("game", game_line(&conditions)),
        ("lines", format!("mean {}", with_interval(diagnosis.lines, figure))),
    ]);
    output::print(
        [heading, describe_deaths(&diagnosis.deaths), describe_suggestions(&diagnosis), advice]
            .join("\n\n"),
    )
}

fn describe_deaths(deaths: &Deaths) -> String {
    let [boards, lost] =
        [deaths.near_deaths, deaths.top_outs].map(|count| numbers::count(count as u64));
    let last = format!("of the last {LAST_PIECES}");
    let pieces = deaths
        .pieces
        .iter()
        .map(|it| [it.piece.to_string(), percent(it.last_pieces), percent(it.fatal)]);
    let flaws = deaths.boards.iter().map(|it| {
        [
            it.flaw.in_words(Language::ENGLISH).into(),
            percent(it.boards),
            percent(it.lost_with),
            percent(it.lost_without),
        ]
    });
    [
        format!("Of {boards} near-deaths, {lost} topped out within {PIECES_ON} pieces."),
        output::table(
            [["piece", &last, "fatal"].map(String::from)].into_iter().chain(pieces),
            &[0],
        ),
        output::table(
            [["boards with", "share", "lost", "lost without"].map(String::from)]
                .into_iter()
                .chain(flaws),
            &[0],
        ),
    ]
    .join("\n\n")
}

fn describe_suggestions(diagnosis: &Diagnosis) -> String {
    let row = |suggestion: &Suggestion| {
        let meaning =
            |weights: Weights| Some(weights.glossary().named(&suggestion.feature).ok()?.meaning());
        let meaning = weights_file::parse(&suggestion.weights, "").ok().and_then(meaning);
        let [low, high] = suggestion.gain.ci95;
        [
            meaning.map_or("nothing".into(), |_| suggestion.feature.clone()),
            figure(suggestion.lines.mean),
            format!("x {:.2}", suggestion.gain.mean),
            format!("{low:.2} to {high:.2}"),
            one_line(meaning.unwrap_or("Only the weights that it has, fitted again.")),
        ]
    };
    let rows = diagnosis.suggestions.iter().chain([&diagnosis.refitted]).map(row);
    let headings = ["add", "lines", "gain", "95% interval", ""].map(String::from);
    output::table([headings].into_iter().chain(rows), &[0, 4])
}
