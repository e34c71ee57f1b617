//! What a replay holds.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::arrivals::Arrival;
use super::log::Log;
use super::turns::Turn;
use crate::game::finesse::{Hands, KeyPress};
use crate::game::{Ending, Event, Input, Mode, Play, Scoreboard, Setup};
use crate::lang::Language;
use crate::player::{Player, Script};
use crate::rules::{Board, Rules};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Replay {
    pub setup: Setup,
    /// Seconds since 1970, in UTC.
    pub date: u64,
    pub assisted: bool,
    /// Whether the game went on past the most that a replay holds.
    pub capped: bool,
    pub totals: Totals,
    /// The rows of the last board.
    pub(super) board: Vec<String>,
    /// Empty in formats 1 to 3, and in an import.
    pub(super) turns: Vec<Turn>,
    /// Only finesse goes by it: the log holds what auto-repeat made of the keys.
    pub(super) handling: Vec<HandlingChange>,
    pub(super) log: Log<Input>,
    /// Each at the tick that took its input. Format 1 holds none, nor does a game that goes on from it.
    pub(super) presses: Option<Log<KeyPress>>,
    /// With these, one side of a match plays back by itself.
    pub(super) arrivals: Vec<Arrival>,
    /// If it began in another game's file, the ways in which it ends otherwise than that says.
    pub import: Option<Vec<Discrepancy>>,
    /// The player of an imported solo game, if its file names one. It is a user's text.
    pub name: Option<String>,
    /// Whether that file says that this side won its round, however our playback ends.
    pub(super) won_in_file: bool,
}

/// A figure of our playback, and then the imported file's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Discrepancy {
    Pieces(u64, u64),
    Lines(u64, u64),
    Attack(u64, u64),
    Sent(u64, u64),
    Seconds(u64, u64),
    Board,
}

impl Discrepancy {
    pub fn in_words(self, language: Language) -> String {
        match self {
            Self::Pieces(ours, theirs) => language.tf("{0} pieces, not {1}", &[&ours, &theirs]),
            Self::Lines(ours, theirs) => language.tf("{0} lines, not {1}", &[&ours, &theirs]),
            Self::Attack(ours, theirs) => language.tf("{0} attack, not {1}", &[&ours, &theirs]),
            Self::Sent(ours, theirs) => language.tf("{0} rows sent, not {1}", &[&ours, &theirs]),
            Self::Seconds(ours, theirs) => language.tf("{0} s, not {1}", &[&ours, &theirs]),
            Self::Board => language.t("another last board").into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct HandlingChange {
    /// The last tick before the change.
    pub(super) tick: u64,
    #[serde(flatten)]
    pub(super) hands: Hands,
}

/// How a game stood when its recording stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub pieces: u64,
    pub lines: u64,
    pub score: u64,
    pub ticks: u64,
    /// `None` if it was left unfinished.
    pub ending: Option<Ending>,
}

impl From<&Scoreboard> for Totals {
    fn from(&Scoreboard { pieces, lines, score, ticks, ending, .. }: &Scoreboard) -> Self {
        Self { pieces, lines, score, ticks, ending }
    }
}

/// What `play` and `replay` print at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Report {
    pub pieces: u64,
    pub lines: u64,
    pub score: u64,
    pub board: Vec<String>,
}

impl Report {
    pub fn new(&Scoreboard { pieces, lines, score, .. }: &Scoreboard, board: &Board) -> Self {
        Self { pieces, lines, score, board: board.to_rows() }
    }
}

/// What a list of replays shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameSummary {
    /// Seconds since 1970, in UTC.
    pub date: u64,
    pub mode: Mode,
    /// `None` for the mode's usual goal, which is all that format 1 knew.
    pub goal: Option<u32>,
    pub rules: Rules,
    pub level: u8,
    pub assisted: bool,
    pub capped: bool,
    pub totals: Totals,
}

impl Replay {
    pub fn summary(&self) -> GameSummary {
        let Self { date, assisted, capped, totals, .. } = *self;
        let Setup { mode, rules, level, .. } = self.setup;
        GameSummary {
            date,
            mode,
            goal: self.setup.custom_goal(),
            rules,
            level,
            assisted,
            capped,
            totals,
        }
    }

    pub fn report(&self) -> Report {
        let Totals { pieces, lines, score, .. } = self.totals;
        Report { pieces, lines, score, board: self.board.clone() }
    }

    /// The ending that counts in a match.
    pub fn result(&self) -> Option<Ending> {
        if self.won_in_file { Some(Ending::Finished) } else { self.totals.ending }
    }

    /// Whether it plays back as its file says; `None` unless it was imported.
    pub fn is_verified(&self) -> Option<bool> {
        self.import.as_ref().map(Vec::is_empty)
    }

    /// The ways in which it does not, if there are any.
    pub(super) fn differences(&self, language: Language) -> Option<String> {
        let found = self.import.as_ref().filter(|found| !found.is_empty())?;
        Some(Vec::from_iter(found.iter().map(|it| it.in_words(language))).join(language.t("; ")))
    }

    /// The same as a sentence, for a solo game.
    pub fn discrepancy(&self, language: Language) -> Option<String> {
        let found = self.differences(language)?;
        Some(language.tf("This game plays back differently from the file: {0}.", &[&found]))
    }

    /// Who played the tick that takes `Scoreboard::ticks` to `tick`, if the replay says.
    pub fn player_at(&self, tick: u64) -> Option<&Player> {
        Some(&Turn::at(&self.turns, tick)?.player)
    }

    /// In the order of their turns.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.turns.iter().map(|turn| &turn.player)
    }

    pub fn holds_presses(&self) -> bool {
        self.presses.is_some()
    }

    pub fn presses_during(&self, first_tick: u64, last_tick: u64) -> Option<Vec<KeyPress>> {
        Some(self.presses.as_ref()?.during(first_tick, last_tick).collect())
    }

    pub fn hands_at(&self, tick: u64) -> Hands {
        let change = self.handling.iter().rfind(|change| change.tick < tick);
        change.map(|change| change.hands).unwrap_or_default()
    }
}

impl Script for Replay {
    fn inputs(&self, tick: u64) -> VecDeque<Input> {
        self.log.during(tick, tick).collect()
    }

    fn is_weightless(&self, tick: u64) -> bool {
        Turn::at(&self.turns, tick).map_or(self.setup.weightless, |turn| turn.weightless)
    }

    fn play_opponent(&self, game: &mut Play<'_>, events: &mut Vec<Event>) {
        let tick = game.scoreboard.ticks;
        Arrival::at(&self.arrivals, tick).for_each(|it| it.delivery.make(game, events));
        let Totals { ticks, ending, .. } = self.totals;
        if self.setup.mode.has_opponent() && (tick, Some(Ending::Finished)) == (ticks, ending) {
            game.win(events);
        }
    }
}
