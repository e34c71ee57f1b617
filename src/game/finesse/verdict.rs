//! A move's presses against the fewest, and the sum of that over a game.

use super::keys::{Hands, KeyPress};
use super::search::{Gesture, shortest_way};
use crate::game::{Game, Input};
use crate::lang::Language;
use crate::rules::{Move, Spin};

/// Only presses that move or turn count: not hold, and neither drop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finesse {
    /// It can be fewer than needed, as when a direction is still held from the piece before.
    pub made: u32,
    /// A way with the fewest presses.
    pub way: Vec<Gesture>,
}

impl Finesse {
    /// `presses` are all those since the piece came in at `before`. `None` for a tuck, a spin, a
    /// piece that the AI steered, and a place to which gravity leaves no short way.
    pub fn of(before: &Game, played: Move, presses: &[KeyPress], hands: Hands) -> Option<Self> {
        let board = before.board.bits();
        let is_roofed = |(x, y): (i8, i8)| board.columns()[x as usize] >> y != 0;
        let is_tuck = played.placement.cells().into_iter().any(is_roofed);
        if is_tuck || played.spin != Spin::None || presses.contains(&KeyPress::ByAi) {
            return None;
        }
        // What came before the hold steered another piece.
        let hold = presses.iter().position(|&press| played.hold && press == KeyPress::Hold);
        let made = presses[hold.unwrap_or(0)..].iter().filter(|it| it.moves_or_turns()).count();
        let way = shortest_way(before.view().physics(), hands, played.placement)?;
        Some(Self { made: made as u32, way })
    }

    pub fn needed(&self) -> u32 {
        self.way.len() as u32
    }

    pub fn is_fault(&self) -> bool {
        self.made > self.needed()
    }

    /// Such as "hold left, turn right".
    pub fn way_in_words(&self, language: Language) -> String {
        if self.way.is_empty() {
            return language.t("just drop it").into();
        }
        let word = |gesture| match gesture {
            Gesture::Tap(Input::Left) => language.t("tap left"),
            Gesture::Tap(Input::Right) => language.t("tap right"),
            Gesture::Hold(Input::Left) => language.t("hold left"),
            Gesture::Hold(_) => language.t("hold right"),
            Gesture::Tap(Input::Cw) => language.t("turn right"),
            Gesture::Tap(Input::Ccw) => language.t("turn left"),
            Gesture::Tap(_) => language.t("half turn"),
        };
        let run = |run: &[Gesture]| match run.len() {
            1 => word(run[0]).to_owned(),
            times => format!("{} ×{times}", word(run[0])),
        };
        self.way.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(language.t(", "))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FinesseTotals {
    pub judged: u64,
    pub faults: u64,
    pub extra_presses: u64,
}

impl FinesseTotals {
    pub fn count(&mut self, finesse: &Finesse) {
        self.judged += 1;
        self.faults += u64::from(finesse.is_fault());
        self.extra_presses += u64::from(finesse.made.saturating_sub(finesse.needed()));
    }

    /// Of the judged pieces, those with no fault. Rounded down, so that 100 means none.
    pub fn percent(self) -> Option<u64> {
        (100 * (self.judged - self.faults)).checked_div(self.judged)
    }
}
