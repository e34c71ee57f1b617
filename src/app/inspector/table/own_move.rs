//! The move that is held against the table: a person's, or the one that was played from here.

use crate::ai::Analysis;
use crate::ai::explain::points;
use crate::app::inspector::selection::{Probe, Selection};
use crate::app::play::{Driver, History, MatchInPlay, Pause, Plan, Planner, PlayerSeat};
use crate::app::shared::{UiView, t, tf};
use crate::game::{ActivePiece, Queue};
use crate::rules::Move;

#[derive(Clone, Copy)]
pub(super) struct OwnMove {
    pub played: Move,
    /// False if an AI made it, or another player.
    is_yours: bool,
}

impl OwnMove {
    pub fn label(self) -> &'static str {
        if self.is_yours { t("yours") } else { t("played") }
    }

    pub fn rank_in_words(self, analysis: &Analysis) -> Option<String> {
        let index = analysis.index_of(self.played)?;
        let gap = points(analysis.gap(&analysis.candidates[index])?);
        Some(if self.is_yours {
            tf("Your move ranks {0} ({1})", &[&(index + 1), &gap])
        } else {
            tf("The move played ranks {0} ({1})", &[&(index + 1), &gap])
        })
    }
}

/// The move that was played from here, on a look back; else where a person would put the piece now.
pub(super) fn own_move(view: &UiView, plan: &Plan) -> Option<OwnMove> {
    let planner = Some(view.get::<Planner>()).filter(|planner| !planner.explains_opponent)?;
    let situation = &planner.current()?.analysis.situation;
    let (driver, now) = (view.get::<PlayerSeat>().driver(), view.get::<History>().now());
    let Selection { probe, placed, .. } = *view.get();
    let is_untouched =
        probe.is_none() && placed.is_none() && now.game.active == *view.get::<ActivePiece>();
    let looks_back = is_untouched && view.get::<Pause>().is_paused;
    match (driver, now.played) {
        (Driver::Ai, _) | (Driver::Replay, None) => None,
        (_, Some(played)) if driver == Driver::Replay || looks_back => {
            let versus = view.get::<MatchInPlay>().get().filter(|_| driver == Driver::Replay);
            let is_own_side = versus.is_none_or(|it| it.sides[it.own_side].name.is_none());
            // The table is that of the board before any rows rose under the piece.
            let placement = played.placement.shifted(0, -(now.risen.len() as i8));
            let hold = played.hold && situation.swap_piece().is_some();
            let played = Move { hold, placement, ..played };
            Some(OwnMove { played, is_yours: is_own_side && now.faced.is_some() })
        }
        _ => {
            let is_from_hold = view.get::<Queue>().hold_spent && situation.can_hold;
            let in_play = Probe { falling: view.get::<ActivePiece>().0?, is_from_hold };
            let probe = probe.unwrap_or(in_play);
            let dropped =
                situation.physics(plan.gravity).landing(probe.falling, probe.is_from_hold);
            Some(OwnMove { played: placed.unwrap_or(dropped), is_yours: true })
        }
    }
}
