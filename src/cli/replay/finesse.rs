//! What `replay` says of a game's key presses.

use serde_json::{Value, json};

use crate::game::finesse::{Finesse, FinesseTotals};
use crate::lang::Language;
use crate::replay::{Playback, Replay};

#[derive(Default)]
pub(super) struct Keying {
    pieces: u64,
    presses: u64,
    totals: FinesseTotals,
    /// With the number of the move, from 1.
    faults: Vec<(u64, Finesse)>,
}

impl Keying {
    /// `None` if the replay holds no presses.
    pub fn of(replay: &Replay) -> Option<Self> {
        let mut keying = replay.holds_presses().then(Self::default)?;
        for piece in Playback::new(replay).keyed_moves() {
            keying.pieces += 1;
            keying.presses += piece.presses?;
            let Some(finesse) = piece.finesse else { continue };
            keying.totals.count(&finesse);
            keying.faults.extend(finesse.is_fault().then_some((keying.pieces, finesse)));
        }
        Some(keying)
    }

    fn keys_per_piece(&self) -> f64 {
        self.presses as f64 / self.pieces.max(1) as f64
    }

    pub fn to_json(&self) -> Value {
        let of_fault = |(number, finesse): &(u64, Finesse)| {
            json!({
                "move": number,
                "made": finesse.made,
                "needed": finesse.needed(),
                "way": finesse.way_in_words(Language::ENGLISH),
            })
        };
        json!({
            "presses": self.presses,
            "keys_per_piece": self.keys_per_piece(),
            "judged": self.totals.judged,
            "percent": self.totals.percent(),
            "extra_presses": self.totals.extra_presses,
            "faults": self.faults.iter().map(of_fault).collect::<Vec<_>>(),
        })
    }

    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let FinesseTotals { judged, faults, extra_presses } = self.totals;
        let detail = format!("faults: {faults} of {judged} judged; extra presses: {extra_presses}");
        let mut rows = vec![("keys", format!("{:.2} a piece", self.keys_per_piece()))];
        rows.extend(self.totals.percent().map(|it| ("finesse", format!("{it}% ({detail})"))));
        rows
    }
}
