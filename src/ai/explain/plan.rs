//! What a move does and is for, in one sentence.

use super::clears::{BigClear, Story};
use super::effects::Effects;
use super::wording::{listed, sentence, within};
use crate::ai::features::Topic;
use crate::ai::stack::{CellSet, Shaft};
use crate::ai::{Analysis, Candidate, Outcome};
use crate::lang::Language;
use crate::rules::bitboard::column_height;
use crate::rules::{Bitboard, Placement};

const MOST_WORDS: usize = 25;
/// A wider stretch of low ground is no dip.
const WIDEST_DIP: usize = 3;
/// Fewer rows are seen as a dip.
const LEAST_SHAFT: u32 = 3;

pub(crate) fn plan(analysis: &Analysis, candidate: &Candidate, language: Language) -> String {
    if candidate.fatal {
        return language.t("Tops out: no move in reach keeps the game going.").into();
    }
    let effects = Effects::of(analysis, candidate.played);
    within(MOST_WORDS, language, |brevity, language| {
        let held = analysis.situation.current;
        let holds = candidate.played.hold && brevity == 0;
        let mut phrases = Vec::from_iter(holds.then(|| language.tf("holds the {0}", &[&held])));
        phrases.push(action(analysis, candidate, &effects, language));
        let hole = effects.hole_phrase(language).filter(|_| !effects.roofs_a_slot);
        let aim = aim(analysis, candidate, &effects, language);
        let mut text = match aim.filter(|_| brevity < 2) {
            Some(Aim::Deed(deed)) => listed(&[phrases, vec![deed]].concat(), language),
            Some(Aim::Later(event)) => {
                language.tf("{0}, on the way to {1}", &[&listed(&phrases, language), &event])
            }
            None => listed(&phrases, language),
        };
        if let Some(hole) = hole {
            text = language.tf("{0}, though it {1}", &[&text, &hole]);
        }
        sentence(&text, language)
    })
}

fn action(
    analysis: &Analysis,
    candidate: &Candidate,
    effects: &Effects,
    language: Language,
) -> String {
    let (board, placement) = (&analysis.situation.board, candidate.played.placement);
    let (piece, side) = (placement.piece, side(board, placement, language));
    let holes = CellSet::covered_on(board);
    let is_tucked = holes.iter().any(|cell| placement.cells().contains(&cell));
    let height = placement.top() - placement.bottom() + 1;
    match effects.clear(language) {
        _ if candidate.wins_in == Some(1) => language.t("clears the last of the garbage").into(),
        Some(clear) => language.tf("makes {0} with the {1}", &[&clear, &piece]),
        None if is_tucked => language.tf("tucks the {0} under the overhang {1}", &[&piece, &side]),
        None if fills_a_dip(board, placement) => {
            language.tf("fills the dip {1} with the {0}", &[&piece, &side])
        }
        None if height > 2 => language.tf("stands the {0} upright {1}", &[&piece, &side]),
        None => language.tf("lays the {0} {1}", &[&piece, &side]),
    }
}

/// By the third of the board that the piece's middle is in.
fn side(board: &Bitboard, placement: Placement, language: Language) -> &'static str {
    let middle = placement.cells().iter().map(|cell| f64::from(cell.0) + 0.5).sum::<f64>() / 4.0;
    match 3.0 * middle / f64::from(board.width()) {
        ..1.0 => language.t("on the left"),
        ..=2.0 => language.t("in the middle"),
        _ => language.t("on the right"),
    }
}

/// Whether it covers all the floor of some level columns that lie below both their neighbours.
fn fills_a_dip(board: &Bitboard, placement: Placement) -> bool {
    let height = |x: i8| column_height(board.column_or_wall(x));
    let columns = Vec::from_iter(0..board.width() as i8);
    columns.chunk_by(|&a, &b| height(a) == height(b)).any(|run| {
        let (floor, sides) = (height(run[0]), [run[0] - 1, run[run.len() - 1] + 1]);
        run.len() <= WIDEST_DIP
            && sides.iter().all(|&x| height(x) > floor)
            && run.iter().all(|&x| placement.cells().contains(&(x, floor as i8)))
    })
}

enum Aim {
    /// Something else that the move does.
    Deed(String),
    /// An event of a later move.
    Later(String),
}

fn aim(
    analysis: &Analysis,
    candidate: &Candidate,
    effects: &Effects,
    language: Language,
) -> Option<Aim> {
    let (situation, outcome) = (&analysis.situation, &effects.outcome);
    if let Some(deed) = cancelling(analysis, candidate, outcome, language)
        .or_else(|| shaft_work(analysis, outcome, language))
    {
        return Some(Aim::Deed(deed));
    }
    let old_holes = CellSet::covered_on(&situation.board).after_clearing(outcome.cleared);
    let is_open = |(x, y): (i8, i8)| column_height(outcome.after.column_or_wall(x)) <= y as u32;
    let deed = match effects.kept_well {
        _ if effects.roofs_a_slot => Some(language.t("roofs a T-slot")),
        _ if old_holes.iter().any(is_open) => Some(language.t("uncovers a hole")),
        Some(well) if well.ready_rows >= 4 => Some(language.t("keeps the well open for an I")),
        Some(_) => Some(language.t("keeps the well open")),
        None if effects.holes.is_empty() && outcome.cleared == 0 => {
            Some(language.t("makes no hole"))
        }
        None => None,
    };
    later_event(analysis, candidate, effects, language).or(deed.map(|it| Aim::Deed(it.into())))
}

/// What the move, or else a later one of its plan, does about the incoming garbage.
fn cancelling(
    analysis: &Analysis,
    candidate: &Candidate,
    outcome: &Outcome,
    language: Language,
) -> Option<String> {
    let (now, incoming) = (outcome.cancelled(), analysis.situation.incoming);
    if now > 0 {
        return Some(language.tf("cancels {0} of the {1} incoming", &[&now, &incoming]));
    }
    match Story::new(&analysis.situation, candidate.forecast.as_ref()?).total(Outcome::cancelled) {
        0 => None,
        later if later == incoming => {
            Some(language.tf("waits, to cancel the {0} that are coming", &[&later]))
        }
        later => Some(
            language.tf("waits, to cancel {0} of the {1} that are coming", &[&later, &incoming]),
        ),
    }
}

/// For weights that play for a combo down a shaft.
fn shaft_work(analysis: &Analysis, outcome: &Outcome, language: Language) -> Option<String> {
    let mut terms = analysis.weights.terms().iter();
    let wants_one = Shaft::counts_under(analysis.situation.rules.set)
        && terms.any(|&(it, weight)| it.topic() == Topic::Shaft && weight > 0.0);
    let [before, after] =
        [&analysis.situation.board, &outcome.after].map(|it| Shaft::of(it.columns()).depth());
    let deed = match outcome.award.chain.combo {
        _ if !wants_one || before.max(after) < LEAST_SHAFT => return None,
        0 if after >= before => language.t("builds up the shaft for a combo"),
        0 => return None,
        1 => language.t("starts the combo down the shaft"),
        _ => language.t("keeps the combo going"),
    };
    Some(deed.into())
}

/// The next thing that the plan is sure to achieve.
fn later_event(
    analysis: &Analysis,
    candidate: &Candidate,
    effects: &Effects,
    language: Language,
) -> Option<Aim> {
    let story = Story::new(&analysis.situation, candidate.forecast.as_ref()?);
    if let Some(last) = candidate.wins_in {
        let event = language.tf("clearing the last of the garbage at move {0}", &[&last]);
        return (last > 1).then_some(Aim::Later(event));
    }
    if let Some(number) = story.digs().into_iter().find(|&number| number > 1) {
        return Some(Aim::Later(language.tf("clearing garbage at move {0}", &[&number])));
    }
    let mut later = story.known().iter().zip(1..).skip(1);
    let (kind, number): (_, usize) = later.find_map(|it| Some((BigClear::of(it.0)?, it.1)))?;
    let event = language.tf("{0} at move {1}", &[&kind.name(language), &number]);
    Some(if effects.roofs_a_slot && kind.is_spin() {
        Aim::Deed(language.tf("builds the slot for {0}", &[&event]))
    } else {
        Aim::Later(event)
    })
}
