//! How a game was lost, told from its last moves.

use serde::Serialize;

use super::{FaultKind, ReviewedMove};
use crate::lang::Language;

/// About two bags of pieces.
pub(super) const LAST_MOVES: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Defeat {
    LateHole,
    Burst,
    UndugGarbage,
    OwnStack,
}

impl Defeat {
    pub const ALL: [Self; 4] = [Self::LateHole, Self::Burst, Self::UndugGarbage, Self::OwnStack];

    /// Of a game that topped out with the last of `moves`.
    pub(super) fn of(moves: &[ReviewedMove]) -> Option<Self> {
        let stretch = &moves[moves.len().saturating_sub(LAST_MOVES)..];
        let (first, last) = (&stretch.first()?.choice, &stretch.last()?.choice);
        let makes_a_hole = |it: &ReviewedMove| {
            it.verdict.is_mistake()
                && matches!(it.verdict.kind(), Some(FaultKind::Holes | FaultKind::BlockedWell))
        };
        let board = &first.situation.board;
        let was_low = 2 * board.stack_height() <= board.height().into();
        let garbage = last.garbage_rows + last.effect().rising;
        let own_rows = last.situation.board.stack_height() - last.garbage_rows;
        Some(if stretch.iter().any(makes_a_hole) {
            Self::LateHole
        } else if own_rows > garbage {
            Self::OwnStack
        } else if was_low {
            Self::Burst
        } else {
            Self::UndugGarbage
        })
    }

    pub fn title(self, language: Language) -> &'static str {
        match self {
            Self::LateHole => language.t("A hole in the last moves"),
            Self::Burst => language.t("A burst of garbage on a low stack"),
            Self::UndugGarbage => language.t("Garbage that was not dug out"),
            Self::OwnStack => language.t("Your own stack grew too high"),
        }
    }
}
