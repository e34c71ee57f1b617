//! What happens along a line, move by move: the facts that a sentence points to.

use crate::ai::{Forecast, LineEnding, Outcome, Situation};
use crate::lang::Language;
use crate::rules::bitboard::rows_below;
use crate::rules::{Piece, Spin};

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

    pub fn is_spin(self) -> bool {
        matches!(self, Self::SpinTriple | Self::SpinDouble | Self::SpinSingle)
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

/// The moves of a forecast that hang on no unknown piece. Only those are told as facts.
pub(super) struct Story<'a> {
    situation: &'a Situation,
    outcomes: Vec<Outcome>,
}

impl<'a> Story<'a> {
    pub fn new(situation: &'a Situation, forecast: &Forecast) -> Self {
        Self { situation, outcomes: forecast.outcomes(situation, &LineEnding::HERE) }
    }

    /// Two of the same length.
    pub fn pair(situation: &'a Situation, forecasts: [&Forecast; 2]) -> [Self; 2] {
        let length = forecasts[0].moves.len().min(forecasts[1].moves.len());
        let mut stories = forecasts.map(|forecast| Self::new(situation, forecast));
        stories.iter_mut().for_each(|story| story.outcomes.truncate(length));
        stories
    }

    pub fn known(&self) -> &[Outcome] {
        &self.outcomes
    }

    pub fn total(&self, amount: impl Fn(&Outcome) -> u32) -> u32 {
        self.outcomes.iter().map(amount).sum()
    }

    /// The numbers, from 1, of the moves at which something happens.
    pub fn times(&self, happens: impl Fn(&Outcome) -> bool) -> Vec<usize> {
        self.outcomes.iter().zip(1..).filter(|it| happens(it.0)).map(|it| it.1).collect()
    }

    /// A time of something that happens more often here than in `other`: the first that is left
    /// once each of the other's is paired with the nearest here.
    pub fn extra(&self, other: &Self, happens: impl Fn(&Outcome) -> bool) -> Option<usize> {
        let mut own = self.times(&happens);
        for theirs in other.times(&happens) {
            own.remove((0..own.len()).min_by_key(|&index| own[index].abs_diff(theirs))?);
        }
        own.first().copied()
    }

    /// For each row of cheese that is cleared, the number of the move that clears it.
    pub fn digs(&self) -> Vec<usize> {
        let (mut left, mut times) = (self.situation.cheese_rows, Vec::new());
        for (outcome, number) in self.outcomes.iter().zip(1..) {
            let dug = (outcome.cleared & rows_below(left)).count_ones();
            times.extend(std::iter::repeat_n(number, dug as usize));
            left -= dug;
        }
        times
    }
}
