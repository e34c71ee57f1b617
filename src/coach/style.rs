//! The styles of play, and telling from a game which one it is.

use serde::Serialize;

use super::Choice;
use crate::ai::stack::{CellSet, SpinSlot, Well};
use crate::lang::Language;

use crate::rules::Bitboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Style {
    FourLines,
    TSpins,
    Safe,
    Digging,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::FourLines, Self::TSpins, Self::Safe, Self::Digging];

    pub fn title(self, language: Language) -> &'static str {
        match self {
            Self::FourLines => language.t("Four-line clears"),
            Self::TSpins => language.t("T-spins"),
            Self::Safe => language.t("Low and safe"),
            Self::Digging => language.t("Digging"),
        }
    }

    pub(super) fn keeps_a_well(self) -> bool {
        matches!(self, Self::FourLines | Self::TSpins)
    }

    /// By what the player cleared, and by what they built, since a short game may clear little.
    pub(super) fn of_game(choices: &[Choice]) -> Self {
        let (mut lines, mut by_fours, mut by_spins) = (0, 0, 0);
        let (mut with_a_well, mut slots_built, mut had_a_slot, mut digging) = (0, 0, false, 0);
        for choice in choices {
            let (effect, board) = (choice.effect(), &choice.situation.board);
            lines += effect.lines();
            by_fours += if effect.lines() == 4 { 4 } else { 0 };
            by_spins += effect.spun_lines();
            with_a_well += u32::from(Well::of(board).is_some_and(|well| well.ready_rows >= 3));
            let slot = SpinSlot::best(choice.situation.rules.set, board);
            let has_a_slot = slot.is_some_and(SpinSlot::is_ready);
            slots_built += u32::from(has_a_slot && !had_a_slot);
            had_a_slot = has_a_slot;
            digging += u32::from(choice.situation.cheese_rows > 0 || is_messy(board));
        }
        let moves = choices.len() as u32;
        // Who only stays low sends nothing, and so cannot win.
        let is_match = choices.first().is_some_and(|it| it.is_match);
        let is_over = |count: u32, percent: u32, of: u32| 100 * count > percent * of;
        if choices.first().is_some_and(|it| it.situation.cheese_rows > 0) {
            Self::Digging
        } else if is_over(by_spins.max(2 * slots_built), 12, lines) {
            Self::TSpins
        } else if is_over(by_fours, 35, lines) || is_over(with_a_well, 30, moves) || is_match {
            Self::FourLines
        } else if is_over(digging, 50, moves) && starts_messy(choices) {
            Self::Digging
        } else {
            Self::Safe
        }
    }
}

fn is_messy(board: &Bitboard) -> bool {
    CellSet::covered_on(board).rows().count_ones() >= 3
}

/// Holes that a player has made are not their style; holes that they were given may be.
fn starts_messy(choices: &[Choice]) -> bool {
    choices.first().is_some_and(|it| it.gets_garbage || is_messy(&it.situation.board))
}

/// The column in which these boards most often have their well.
pub(super) fn usual_well(choices: &[Choice]) -> Option<usize> {
    let mut counts = vec![0; choices.first()?.situation.board.width().into()];
    for well in choices.iter().filter_map(|it| Well::of(&it.situation.board)) {
        counts[well.x] += well.ready_rows.min(4);
    }
    (0..counts.len()).max_by_key(|&x| counts[x]).filter(|&x| counts[x] > 0)
}
