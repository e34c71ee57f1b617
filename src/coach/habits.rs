//! What goes wrong again and again in a player's games, and how that changes.

use serde::Serialize;

use super::{Defeat, FaultKind, GradedGame, Puzzle};
use crate::lang::Language;
use crate::numbers::whole_percent;

const COSTLIEST: usize = 3;
const MOST_PERIODS: usize = 5;
/// One game says too little to stand for a period.
const GAMES_A_PERIOD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Habit {
    Fault(FaultKind),
    Defeat(Defeat),
}

impl Habit {
    pub fn title(self, language: Language) -> &'static str {
        match self {
            Self::Fault(kind) => kind.title(language),
            Self::Defeat(defeat) => defeat.title(language),
        }
    }

    pub fn is_shown_by(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Fault(kind) => puzzle.mistake.verdict.kind() == Some(kind),
            Self::Defeat(defeat) => puzzle.defeat == Some(defeat),
        }
    }

    fn puzzles<'a>(self, games: &[&'a GradedGame]) -> impl Iterator<Item = &'a Puzzle> {
        let faults = games.iter().flat_map(|game| &game.faults);
        faults.map(|it| &**it).filter(move |puzzle| self.is_shown_by(puzzle))
    }

    /// The moves with that fault, or the games that were lost that way.
    fn count(self, games: &[&GradedGame]) -> usize {
        match self {
            Self::Fault(_) => self.puzzles(games).count(),
            Self::Defeat(defeat) => games.iter().filter(|it| it.defeat == Some(defeat)).count(),
        }
    }

    /// The lines that a fault costs in 100 moves, or the share of games that are lost that way.
    fn rate(self, games: &[&GradedGame]) -> f64 {
        match self {
            Self::Fault(_) => {
                let lost = self.puzzles(games).fold(0.0, |sum, it| sum + it.mistake.verdict.loss);
                100.0 * lost / games.iter().map(|game| game.moves).sum::<usize>() as f64
            }
            Self::Defeat(_) => self.count(games) as f64 / games.len() as f64,
        }
    }

    /// A rate as a bare figure.
    pub fn figure(self, rate: f64) -> String {
        match self {
            Self::Fault(_) => format!("{rate:.1}"),
            Self::Defeat(_) => whole_percent(rate),
        }
    }

    pub fn in_words(self, rate: f64, language: Language) -> String {
        match self {
            Self::Fault(_) => language.tf("Costs {0} lines in 100 moves", &[&self.figure(rate)]),
            Self::Defeat(_) => language.tf("Ends {0} of your games", &[&self.figure(rate)]),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Trend {
    #[serde(rename = "kind")]
    pub habit: Habit,
    pub count: usize,
    pub rate: f64,
    /// The rate in each period.
    pub over_time: Vec<f64>,
    pub puzzles: usize,
}

/// Some games in a row. The dates are those of the first and the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Period {
    pub from: u64,
    pub to: u64,
    pub games: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Habits {
    pub games: usize,
    pub moves: usize,
    /// Oldest first, with about as many games in each.
    pub periods: Vec<Period>,
    /// Both have the worst first, and leave out what never happened.
    pub faults: Vec<Trend>,
    pub defeats: Vec<Trend>,
}

impl Habits {
    /// Games of one date, such as the rounds of a match, must be in the order of play.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a GradedGame>) -> Self {
        let mut games = Vec::from_iter(games);
        if games.is_empty() {
            return Self::default();
        }
        games.sort_by_key(|game| game.date);
        let (all, count) = (games.len(), (games.len() / GAMES_A_PERIOD).clamp(1, MOST_PERIODS));
        let parts =
            Vec::from_iter((0..count).map(|it| &games[all * it / count..all * (it + 1) / count]));
        let trend = |habit: Habit| Trend {
            habit,
            count: habit.count(&games),
            rate: habit.rate(&games),
            over_time: parts.iter().map(|part| habit.rate(part)).collect(),
            puzzles: habit.puzzles(&games).count(),
        };
        let ranked = |habits: &[Habit]| {
            let mut trends =
                Vec::from_iter(habits.iter().copied().map(trend).filter(|it| it.count > 0));
            trends.sort_by(|a, b| b.rate.total_cmp(&a.rate));
            trends
        };
        let period = |part: &&[&GradedGame]| Period {
            from: part[0].date,
            to: part[part.len() - 1].date,
            games: part.len(),
        };
        Self {
            games: all,
            moves: games.iter().map(|game| game.moves).sum(),
            periods: parts.iter().map(period).collect(),
            faults: ranked(&FaultKind::ALL.map(Habit::Fault)).into_iter().take(COSTLIEST).collect(),
            defeats: ranked(&Defeat::ALL.map(Habit::Defeat)),
        }
    }
}
