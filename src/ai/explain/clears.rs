//! What happens along a line, move by move: the facts that a sentence points to.

use crate::ai::{Forecast, Outcome, Situation};
use crate::lang::Language;
use crate::rules::{Piece, Spin};

/// A chance this near to 1 is spoken of as a fact.
const SURE: f64 = 0.999;

/// The clears that a player plays for, the greatest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BigClear {
    Perfect,
    SpinTriple,
    SpinDouble,
    FourLines,
    SpinSingle,
}

impl BigClear {
    pub const ALL: [Self; 5] =
        [Self::Perfect, Self::SpinTriple, Self::SpinDouble, Self::FourLines, Self::SpinSingle];

    pub fn of(outcome: &Outcome) -> Option<Self> {
        match (outcome.played.spin, outcome.lines()) {
            _ if outcome.award.perfect => Some(Self::Perfect),
            (_, ..4) if outcome.played.placement.piece != Piece::T => None,
            (Spin::Full, 1) => Some(Self::SpinSingle),
            (Spin::Full, 2) => Some(Self::SpinDouble),
            (Spin::Full, 3) => Some(Self::SpinTriple),
            (_, 4) => Some(Self::FourLines),
            _ => None,
        }
    }

    pub fn name(self, language: Language) -> &'static str {
        match self {
            Self::Perfect => language.t("a perfect clear"),
            Self::SpinTriple => language.t("a T-spin triple"),
            Self::SpinDouble => language.t("a T-spin double"),
            Self::FourLines => language.t("a four-line clear"),
            Self::SpinSingle => language.t("a T-spin single"),
        }
    }
}

/// Where something happens in a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    /// From 1.
    pub number: usize,
    /// False if it hangs on a piece that is not known yet.
    pub is_sure: bool,
}

/// A forecast, played out to each of its endings.
pub(super) struct Story<'a> {
    forecast: &'a Forecast,
    outcomes: Vec<Vec<Outcome>>,
}

impl<'a> Story<'a> {
    pub fn new(situation: &Situation, forecast: &'a Forecast) -> Self {
        let outcomes = forecast.endings.iter().map(|it| forecast.outcomes(situation, it)).collect();
        Self { forecast, outcomes }
    }

    /// What the moves give of `amount` in all, on average.
    pub fn total(&self, amount: impl Fn(&Outcome) -> f64) -> f64 {
        self.forecast.mean(|ending| self.outcomes[ending].iter().map(&amount).sum())
    }

    /// The moves at which `happens` may hold, in order.
    pub fn occasions(&self, happens: impl Fn(&Outcome) -> bool) -> Vec<Occasion> {
        let longest = self.outcomes.iter().map(Vec::len).max().unwrap_or(0);
        let occasion = |index: usize| {
            let there = |ending: usize| self.outcomes[ending].get(index).is_some_and(&happens);
            let chance = self.forecast.mean(|ending| f64::from(there(ending)));
            (chance > 0.0).then_some(Occasion { number: index + 1, is_sure: chance > SURE })
        };
        (0..longest).filter_map(occasion).collect()
    }

    /// An occasion of something that happens more in this line than in `other`: the first that is
    /// left once each sure one of the other's is paired with the nearest here.
    pub fn extra(&self, other: &Self, happens: impl Fn(&Outcome) -> bool) -> Option<Occasion> {
        let count = |story: &Self| story.total(|outcome| f64::from(happens(outcome)));
        if count(self) < count(other) + 0.01 {
            return None;
        }
        let mut own = self.occasions(&happens);
        for theirs in other.occasions(&happens).into_iter().filter(|it| it.is_sure) {
            let nearest =
                (0..own.len()).min_by_key(|&index| own[index].number.abs_diff(theirs.number));
            own.remove(nearest?);
        }
        own.first().copied()
    }

    /// Garbage rows cleared, on average, if the lowest `rows` of the first board are garbage.
    pub fn dug(&self, rows: u32) -> f64 {
        let dig = |left: u32, outcome: &Outcome| {
            left - (outcome.cleared & ((1 << left) - 1)).count_ones()
        };
        self.forecast.mean(|ending| f64::from(rows - self.outcomes[ending].iter().fold(rows, dig)))
    }
}
