//! What a count of wins says about two players.

use serde::{Deserialize, Serialize};

use crate::lab::Estimate;

/// Stands for no bound at all, as on one side of a player who never won.
const LARGEST_ELO: f64 = 2000.0;
/// With more of the games capped, their half points would hide who is stronger.
pub(crate) const MOST_CAPPED: f64 = 0.25;
/// The chance of each kind of wrong verdict in a sequential test.
const ERROR_RATE: f64 = 0.05;
const FEWEST_TO_GIVE_UP: u64 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WinCount {
    pub wins: [u64; 2],
    pub draws: u64,
    /// The draws that the cap on pieces made.
    pub capped: u64,
}

fn elo_of(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    // Adding zero turns -0 into 0.
    (400.0 * libm::log10(share / (1.0 - share))).clamp(-LARGEST_ELO, LARGEST_ELO) + 0.0
}

fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

impl WinCount {
    pub fn games(self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The first player's, with a draw as half a win.
    pub fn share(self) -> f64 {
        let points = self.wins[0] as f64 + self.draws as f64 / 2.0;
        if self.games() == 0 { 0.5 } else { points / self.games() as f64 }
    }

    /// Wilson's interval for that share. Draws make it wider than it need be.
    pub fn share_interval(self) -> [f64; 2] {
        Estimate::of_share(self.wins[0] as f64 + self.draws as f64 / 2.0, self.games()).ci95
    }

    pub fn is_hidden_by_cap(self) -> bool {
        self.capped as f64 > MOST_CAPPED * self.games() as f64
    }

    /// How much stronger the first player is. A clean sweep counts as half a game less, so that
    /// the mean is finite.
    pub fn elo(self) -> Option<Estimate> {
        let margin = 0.5 / (self.games() + 1) as f64;
        let mean = elo_of(self.share().clamp(margin, 1.0 - margin));
        let ci95 = self.share_interval().map(elo_of);
        (!self.is_hidden_by_cap()).then_some(Estimate { mean, ci95 })
    }
}

/// Wald's sequential test of whether the first player is `elo0` or `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SprtResult {
    Elo0,
    Elo1,
    Undecided,
}

impl Sprt {
    pub fn bound() -> f64 {
        libm::log((1.0 - ERROR_RATE) / ERROR_RATE)
    }

    /// The logarithm of how much likelier the games are under `elo1`. A draw is half of each result.
    pub fn evidence(self, standing: WinCount) -> f64 {
        let (low, high) = (share_of(self.elo0), share_of(self.elo1));
        let [won, lost] = standing.wins.map(|wins| wins as f64 + standing.draws as f64 / 2.0);
        won * libm::log(high / low) + lost * libm::log((1.0 - high) / (1.0 - low))
    }

    /// Whether it has a result, or so many games are capped that it will get none.
    pub fn is_over(self, standing: WinCount) -> bool {
        let capped = Estimate::of_share(standing.capped as f64, standing.games());
        self.evidence(standing).abs() >= Self::bound()
            || standing.games() >= FEWEST_TO_GIVE_UP && capped.ci95[0] > MOST_CAPPED
    }

    pub fn result(self, standing: WinCount) -> SprtResult {
        match self.evidence(standing) {
            _ if standing.is_hidden_by_cap() => SprtResult::Undecided,
            evidence if evidence >= Self::bound() => SprtResult::Elo1,
            evidence if evidence <= -Self::bound() => SprtResult::Elo0,
            _ => SprtResult::Undecided,
        }
    }
}
