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
/// Until there are many pairs, an interval leans towards that of so many whose games are unrelated.
const SUPPOSED_PAIRS: f64 = 4.0;
/// The count of an outcome that no pair has had, so that any Elo stays possible.
const UNSEEN: f64 = 1e-3;
/// The first player's share of a pair, for each count of half points.
const PAIR_SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WinCount {
    pub wins: [u64; 2],
    pub draws: u64,
    /// The draws that the cap on pieces made.
    pub capped: u64,
    /// The deals that were played from both sides, by the first player's half points from the two.
    pub pairs: [u64; 5],
    /// The latest game's number, and those half points.
    latest: Option<(u64, usize)>,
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
    /// Games must come in order. Those numbered 2n and 2n + 1 are a pair.
    pub fn add(&mut self, number: u64, winner: Option<usize>) {
        let half_points = winner.map_or(1, |side| 2 - 2 * side);
        *winner.map_or(&mut self.draws, |side| &mut self.wins[side]) += 1;
        if let Some((before, earlier)) = self.latest.replace((number, half_points))
            && before ^ 1 == number
        {
            self.pairs[earlier + half_points] += 1;
        }
    }

    /// How much the pairs vary, as a multiple of what they would if their games were unrelated.
    fn relative_variance(self) -> f64 {
        let share = self.share();
        let unrelated = share * (1.0 - share) / 2.0;
        if unrelated == 0.0 {
            return 1.0;
        }
        let square = |(count, own): (u64, f64)| count as f64 * (own - share) * (own - share);
        let squares: f64 = self.pairs.into_iter().zip(PAIR_SHARES).map(square).sum();
        (squares / unrelated + SUPPOSED_PAIRS)
            / (self.pairs.iter().sum::<u64>() as f64 + SUPPOSED_PAIRS)
    }

    pub fn games(self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The first player's, with a draw as half a win.
    pub fn share(self) -> f64 {
        let points = self.wins[0] as f64 + self.draws as f64 / 2.0;
        if self.games() == 0 { 0.5 } else { points / self.games() as f64 }
    }

    /// Wilson's interval for that share, of as many unrelated games as these pairs are worth.
    pub fn share_interval(self) -> [f64; 2] {
        let games = (self.games() as f64 / self.relative_variance()).round();
        Estimate::of_share(self.share() * games, games as u64).ci95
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

/// The logarithm of how much less likely `pairs` are if their true mean is `share`, and they are
/// otherwise distributed as best fits them.
fn misfit(pairs: [u64; 5], share: f64) -> f64 {
    let outcomes = || {
        let counts = pairs.into_iter().map(|count| (count as f64).max(UNSEEN));
        counts.zip(PAIR_SHARES.map(|own| own - share))
    };
    // That fit divides each count by 1 + tilt * lead, with the tilt at which the leads cancel out.
    let (mut low, mut high) = (-1.0 / (1.0 - share), 1.0 / share);
    for _ in 0..48 {
        let tilt = (low + high) / 2.0;
        let lead: f64 = outcomes().map(|(count, lead)| count * lead / (1.0 + tilt * lead)).sum();
        *if lead > 0.0 { &mut low } else { &mut high } = tilt;
    }
    outcomes().map(|(count, lead)| count * libm::log1p((low + high) / 2.0 * lead)).sum()
}

/// The generalised sequential test, on pairs, of whether the first player is `elo0` or `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// What a sequential test has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SprtResult {
    /// The first player's lead is the lower Elo rather than the higher.
    Elo0,
    /// It is the higher.
    Elo1,
    /// The games do not show yet.
    Undecided,
}

impl Sprt {
    /// `None` unless both are from -1000 to 1000, the lower first.
    pub fn new([elo0, elo1]: [f64; 2]) -> Option<Self> {
        (-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0).then_some(Self { elo0, elo1 })
    }

    pub fn bound() -> f64 {
        -libm::log(ERROR_RATE)
    }

    /// The logarithm of how much likelier the pairs are under `elo1`.
    pub fn evidence(self, standing: WinCount) -> f64 {
        misfit(standing.pairs, share_of(self.elo0)) - misfit(standing.pairs, share_of(self.elo1))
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
