//! The one number by which a game is judged.

use serde::{Deserialize, Serialize};

use super::statistics::NO_INTERVAL;
use super::{Conditions, GameEnd, GameRecord, Summary};
use crate::game::{Mode, Record};
use crate::rules::Rules;

/// What a top-out costs in a race, in pieces: this, and a tenth of it for each row left.
const TOP_OUT_PIECES: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Objective {
    Lines,
    Attack,
    Dig,
    Sprint,
    /// Against an opponent, so only tuning has it.
    Wins,
}

impl Objective {
    /// What tells AIs apart in such a game: where attack counts, any fair one survives.
    pub fn fitting(rules: Rules, mode: Mode) -> Self {
        match Self::of_mode(mode) {
            Self::Lines if rules.set.attack.counts => Self::Attack,
            objective => objective,
        }
    }

    pub fn of_mode(mode: Mode) -> Self {
        match mode.record {
            Record::Pieces => Self::Dig,
            Record::Time => Self::Sprint,
            Record::Score => Self::Lines,
        }
    }

    pub fn suits(self, mode: Mode) -> bool {
        Self::of_mode(self.mode()) == Self::of_mode(mode)
    }

    /// The mode to play for it, if none is named.
    pub fn mode(self) -> Mode {
        match self {
            Self::Lines | Self::Attack | Self::Wins => Mode::Endless,
            Self::Dig => Mode::Dig,
            Self::Sprint => Mode::Sprint,
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Attack => "attack per piece",
            Self::Dig => "pieces",
            Self::Sprint => "pieces plus mean height",
            Self::Wins => "percent won",
        }
    }

    /// 1 if more is better, else -1.
    pub fn direction(self) -> f64 {
        if matches!(self, Self::Lines | Self::Attack | Self::Wins) { 1.0 } else { -1.0 }
    }

    /// The scores of `games`. One that was stopped would have cleared more lines, so then the
    /// interval of the lines is open at the top.
    pub fn summary<'a>(
        self,
        games: impl Iterator<Item = &'a GameRecord> + Clone,
        conditions: &Conditions,
    ) -> Summary {
        let mut summary = Summary::of(games.clone().map(|game| self.score(game, conditions)));
        let ends = Vec::from_iter(games.map(|game| game.end));
        let was_stopped = |end: &GameEnd| matches!(end, GameEnd::Capped | GameEnd::Interrupted);
        if self != Self::Lines {
            return summary;
        }
        if ends.iter().all(was_stopped) {
            summary.ci95 = NO_INTERVAL;
        } else if ends.iter().any(was_stopped) {
            summary.ci95[1] = f64::INFINITY;
        } else if ends == [GameEnd::ToppedOut] && summary.mean > 0.0 && conditions.goal().is_none()
        {
            // The exact bounds for one exponential draw.
            summary.ci95 = [summary.mean / 3.689, summary.mean / 0.025_32];
        }
        summary
    }

    pub fn score(self, game: &GameRecord, conditions: &Conditions) -> f64 {
        let pieces = game.pieces.max(1) as f64;
        match self {
            Self::Lines => game.lines as f64,
            Self::Attack if game.end == GameEnd::ToppedOut => {
                game.attack as f64 / 2.0 / conditions.max_pieces as f64
            }
            Self::Attack => game.attack as f64 / pieces,
            Self::Wins => 100.0 * f64::from(game.end == GameEnd::Finished),
            Self::Dig => pieces_to_goal(game, conditions),
            Self::Sprint => pieces_to_goal(game, conditions) + game.summed_heights as f64 / pieces,
        }
    }
}

/// A game that was stopped is taken to go on at the pace that it had.
fn pieces_to_goal(game: &GameRecord, conditions: &Conditions) -> f64 {
    let goal = conditions.goal().unwrap_or_default() as f64;
    let (pieces, left) = (game.pieces as f64, f64::from(game.rows_left));
    match game.end {
        GameEnd::Finished => pieces,
        GameEnd::ToppedOut => pieces + TOP_OUT_PIECES * (1.0 + left / 10.0),
        GameEnd::Capped | GameEnd::Interrupted => pieces * goal / (goal - left).max(0.5),
    }
}
