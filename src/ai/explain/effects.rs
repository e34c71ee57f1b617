//! What one move does that can be seen on the board now.

use super::clears::BigClear;
use crate::ai::features::Topic;
use crate::ai::stack::{CellSet, SpinSlot, Well};
use crate::ai::{Analysis, Outcome};
use crate::lang::Language;
use crate::rules::{Move, Piece, Spin};

/// A shallower gap is not yet a well to a player.
const LEAST_WELL_ROWS: u32 = 2;

pub(crate) struct Effects {
    pub outcome: Outcome,
    /// The cells that it covers or seals, where they lie before any row goes.
    pub holes: CellSet,
    /// How many of those it covers, and how many can no longer be reached from the side.
    covered: u32,
    sealed: u32,
    /// The well that it leaves open, if the weights save lines for one.
    pub kept_well: Option<Well>,
    pub blocked_well: Option<Well>,
    /// These two hold only for weights that play for T-spins.
    pub(super) roofs_a_slot: bool,
    pub(super) blocks_the_slot: bool,
    /// Whether it adds cells over an old hole, and the weights mind that.
    pub(super) buries_a_hole: bool,
}

impl Effects {
    pub fn of(analysis: &Analysis, played: Move) -> Self {
        let (before, set) = (&analysis.situation.board, analysis.situation.rules.set);
        let outcome = analysis.situation.outcome(played);
        let (after, cleared) = (&outcome.after, outcome.cleared);
        let minds = |topics: &[Topic]| {
            analysis.weights.terms().iter().any(|it| it.1 != 0.0 && topics.contains(&it.0.topic()))
        };
        let covered = CellSet::covered_by(before, played.placement);
        let were_sealed = CellSet::sealed_on(before).after_clearing(cleared);
        let sealed = CellSet::sealed_on(after).without(were_sealed);
        let well = |board| Well::of(board).filter(|well| well.ready_rows >= LEAST_WELL_ROWS);
        let slot = |board| SpinSlot::best(set, board).filter(|_| minds(&[Topic::Slots]));
        let is_spin = played.placement.piece == Piece::T && played.spin != Spin::None;
        let is_over_a_hole = |&(x, y): &(i8, i8)| {
            let holes = CellSet::covered_on(before).column(x as usize);
            cleared >> y & 1 == 0 && holes != 0 && holes.trailing_zeros() < y as u32
        };
        let new_cells = covered.after_clearing(cleared);
        Self {
            holes: covered.with(sealed.before_clearing(cleared)),
            covered: covered.count(),
            sealed: sealed.count(),
            kept_well: well(after)
                .filter(|_| cleared == 0 && minds(&[Topic::Burns, Topic::WellRows])),
            blocked_well: well(before).filter(|well| covered.column(well.x) != 0),
            roofs_a_slot: slot(after).is_some_and(|it| !it.cells.shared_with(new_cells).is_empty()),
            blocks_the_slot: !is_spin && slot(before).is_some() && slot(after).is_none(),
            buries_a_hole: minds(&[Topic::Cover, Topic::Blockers])
                && played.placement.cells().iter().any(is_over_a_hole),
            outcome,
        }
    }

    /// What it does about holes, as a phrase whose subject is the move.
    pub(super) fn hole_phrase(&self, language: Language) -> Option<String> {
        Some(match (self.covered, self.sealed) {
            (0, 0) => return None,
            _ if self.roofs_a_slot => language.t("leaves a hole under the roof of a T-slot").into(),
            (1, 0) => language.t("leaves a hole under an overhang").into(),
            (holes, 0) => language.tf("leaves {0} holes under an overhang", &[&holes]),
            (covered, holes @ 2..) if covered == holes => language.tf("seals {0} holes", &[&holes]),
            (_, 1) => language.t("seals a hole").into(),
            _ => language.t("seals holes").into(),
        })
    }

    /// Its clear, as a noun.
    pub(super) fn clear(&self, language: Language) -> Option<&'static str> {
        let plain = [
            language.t("a one-line clear"),
            language.t("a two-line clear"),
            language.t("a three-line clear"),
        ];
        let plain = plain.get((self.outcome.lines() as usize).wrapping_sub(1)).copied();
        BigClear::of(&self.outcome).map(|kind| kind.name(language)).or(plain)
    }
}
