//! One game as it is stored.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::arrivals::Arrival;
use super::envelope::{self, FORMAT, seal};
use super::log::Log;
use super::recording::HandlingChange;
use super::{Discrepancy, GameSummary, Playback, Replay, Report, Totals};
use crate::game::Setup;
use crate::position::{self, Position};
use crate::rules::{Board, Chain, Piece, Rules};

const SOLO_FORMAT: u64 = 2;
const GARBAGE_RATES: RangeInclusive<f64> = 0.0..=16.0;

/// The summary comes first, so that a list need read no further.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    format: u64,
    summary: GameSummary,
    seed: u64,
    game: u64,
    garbage: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    weightless: bool,
    position: Option<StoredPosition>,
    handling: Vec<HandlingChange>,
    board: Vec<String>,
    inputs: String,
    presses: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    arrivals: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    import: Option<Vec<Discrepancy>>,
}

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    board: Vec<String>,
    queue: String,
    hold: Option<Piece>,
    combo: u32,
    back_to_back: bool,
}

impl StoredPosition {
    fn new(position: &Position) -> Self {
        let Chain { combo, back_to_back, .. } = position.chain;
        let (board, queue) = (position.board.to_rows(), position::letters(&position.queue));
        Self { board, queue, hold: position.hold, combo, back_to_back: back_to_back > 0 }
    }

    fn restore(&self, rules: &Rules) -> Result<Position, String> {
        let board = Board::from_rows(rules.width, rules.height, &self.board);
        let position = Position {
            board: board.ok_or("its first board does not fit its rules")?,
            queue: position::parse_queue(&self.queue).map_err(|error| error.to_string())?,
            hold: self.hold,
            chain: Chain::new(self.combo, self.back_to_back.into()),
        };
        if position.board.bits().full_rows() != 0 {
            return Err("its first board has a full row".into());
        }
        position.fitted(rules)
    }
}

impl Replay {
    pub(super) fn to_stored(&self) -> Stored {
        let is_of_a_match = self.setup.mode.has_opponent() || self.setup.weightless;
        Stored {
            format: if is_of_a_match || !self.setup.rules.set.is_built_in() {
                FORMAT
            } else {
                SOLO_FORMAT
            },
            summary: self.summary(),
            seed: self.setup.seed,
            game: self.setup.game,
            garbage: self.setup.garbage,
            weightless: self.setup.weightless,
            position: self.setup.position.as_ref().map(StoredPosition::new),
            handling: self.handling.clone(),
            board: self.board.clone(),
            inputs: self.log.to_text(),
            presses: self.presses.as_ref().map(Log::to_text),
            arrivals: Arrival::to_text(&self.arrivals),
            import: self.import.clone(),
        }
    }

    pub fn to_json(&self) -> String {
        seal(self.to_stored())
    }

    /// The error is the rest of a sentence that starts with the file's name.
    pub fn from_json(text: &str) -> Result<Self, String> {
        Self::from_fields(envelope::open(text)?)
    }

    pub(super) fn from_fields(fields: Map<String, Value>) -> Result<Self, String> {
        if fields.contains_key("rounds") {
            return Err("is a match, where a game of one player is needed".into());
        }
        let stored = serde_json::from_value(fields.into()).map_err(|error| error.to_string());
        stored.and_then(Self::restore).map_err(|fault| format!("is not a valid replay: {fault}"))
    }

    pub(super) fn restore(stored: Stored) -> Result<Self, String> {
        let Stored { summary, seed, game, garbage, weightless, handling, board, import, .. } =
            stored;
        let GameSummary { date, mode, goal, rules, level, assisted, capped, totals } = summary;
        let mut setup =
            Setup { mode, goal, level, game, garbage, weightless, ..Setup::new(rules, seed) };
        // Once for the size, which a board needs, and again with the board.
        setup.check()?;
        setup.position = stored.position.map(|position| position.restore(&rules)).transpose()?;
        setup.check()?;
        if goal != setup.unusual_goal() {
            return Err(format!("its goal is not one that {} can be given", mode.name()));
        }
        if !GARBAGE_RATES.contains(&garbage) {
            return Err(format!("its garbage rate is not from 0 to {}", GARBAGE_RATES.end()));
        }
        let log = Log::from_text(&stored.inputs, totals.ticks)
            .ok_or("its inputs are unreadable, or more than a replay holds")?;
        let read_presses = |text: String| {
            Log::from_text(&text, totals.ticks)
                .ok_or("its key presses are unreadable, or more than a replay holds")
        };
        let presses = stored.presses.map(read_presses).transpose()?;
        if presses.is_some() && !handling.iter().all(|it| it.hands.handling.is_in_range()) {
            return Err("its handling is beyond what the settings allow".into());
        }
        let arrivals = Arrival::from_text(&stored.arrivals, totals.ticks)
            .ok_or("its incoming attacks are unreadable, or more than a replay holds")?;
        Ok(Self {
            setup,
            date,
            assisted,
            capped,
            totals,
            board,
            handling,
            log,
            presses,
            arrivals,
            import,
        })
    }

    pub fn check_ending(&self) -> Result<(), String> {
        let game = Playback::new(self).finish();
        let played = Report::new(&game.scoreboard, &game.board);
        if played == self.report() && Totals::from(&game.scoreboard) == self.totals {
            return Ok(());
        }
        Err(format!(
            "does not play back to the result that it states ({} pieces and {} points, against {} \
             and {}); it was edited, or made under other rules",
            played.pieces, played.score, self.totals.pieces, self.totals.score
        ))
    }
}
