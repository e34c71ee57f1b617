//! A replay as a JSON file with a checksum.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::log::Log;
use super::recording::HandlingChange;
use super::{GameSummary, Playback, Replay, Report, Totals};
use crate::game::Setup;
use crate::position::{self, Position};
use crate::rules::{Board, Chain, Piece, Rules};
use crate::user_text;

pub(crate) const FORMAT: u64 = 2;
pub(crate) const MAX_BYTES: usize = 8 << 20;
const GARBAGE_RATES: RangeInclusive<f64> = 0.0..=16.0;

/// The summary comes first, so that a list need read no further.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
    summary: GameSummary,
    seed: u64,
    game: u64,
    garbage: f64,
    position: Option<StoredPosition>,
    handling: Vec<HandlingChange>,
    board: Vec<String>,
    inputs: String,
    presses: Option<String>,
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
        let Chain { combo, back_to_back } = position.chain;
        let (board, queue) = (position.board.to_rows(), position::letters(&position.queue));
        Self { board, queue, hold: position.hold, combo, back_to_back: back_to_back > 0 }
    }

    fn restore(&self, rules: &Rules) -> Result<Position, String> {
        let board = Board::from_rows(rules.width, rules.height, &self.board);
        let position = Position {
            board: board.ok_or("its first board does not fit its rules")?,
            queue: position::parse_queue(&self.queue)?,
            hold: self.hold,
            chain: Chain { combo: self.combo, back_to_back: self.back_to_back.into() },
        };
        if position.board.bits().full_rows() != 0 {
            return Err("its first board has a full row".into());
        }
        position.fitted(rules)
    }
}

/// A hash of the compact JSON with sorted keys, so that layout and encoding do not count.
/// It catches accidents and casual edits, not forgery.
pub(super) fn checksum(fields: &Map<String, Value>) -> String {
    let mut sorted = Value::Object(fields.clone());
    sorted.sort_all_objects();
    format!("{:016x}", stable_hash(sorted.to_string().bytes()))
}

/// 64-bit FNV-1a, for hashes that are stored.
pub(crate) fn stable_hash(bytes: impl Iterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.fold(0xcbf2_9ce4_8422_2325, step)
}

impl Replay {
    pub fn to_json(&self) -> String {
        let stored = Stored {
            format: FORMAT,
            summary: self.summary(),
            seed: self.setup.seed,
            game: self.setup.game,
            garbage: self.setup.garbage,
            position: self.setup.position.as_ref().map(StoredPosition::new),
            handling: self.handling.clone(),
            board: self.board.clone(),
            inputs: self.log.to_text(),
            presses: self.presses.as_ref().map(Log::to_text),
        };
        let mut file = json!(stored);
        file["checksum"] = file.as_object().map(checksum).into();
        format!("{file:#}\n")
    }

    /// The error is the rest of a sentence that starts with the file's name.
    pub fn from_json(text: &str) -> Result<Self, String> {
        const NO_REPLAY: &str = "is not a replay; `stacklens play --record FILE` makes one";
        let text = user_text::tidy_json(text);
        let mut fields: Map<String, Value> = serde_json::from_str(&text).map_err(|error| {
            if error.is_eof() {
                format!("is cut off at line {}; copy the whole file again", error.line())
            } else if text.trim_start().starts_with('{') {
                format!("is damaged: {error}; use a copy of the original")
            } else {
                NO_REPLAY.into()
            }
        })?;
        let format = fields.get("format").and_then(Value::as_u64).unwrap_or(0);
        if format > FORMAT {
            return Err(format!(
                "has format {format}, which is newer than this program's {FORMAT}; update stacklens"
            ));
        }
        let stated = fields.remove("checksum");
        if stated.is_none() && !fields.contains_key("inputs") {
            return Err(NO_REPLAY.into());
        }
        if stated != Some(checksum(&fields).into()) {
            return Err("was edited or damaged: its checksum does not match; use a copy of the \
                        original"
                .into());
        }
        let stored = serde_json::from_value(fields.into()).map_err(|error| error.to_string());
        stored.and_then(Self::restore).map_err(|fault| format!("is not a valid replay: {fault}"))
    }

    fn restore(stored: Stored) -> Result<Self, String> {
        let Stored { summary, seed, game, garbage, handling, board, .. } = stored;
        let GameSummary { date, mode, goal, rules, level, assisted, capped, totals } = summary;
        let mut setup = Setup { mode, goal, level, game, garbage, ..Setup::new(rules, seed) };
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
        let arrivals = Vec::new();
        Ok(Self { setup, date, assisted, capped, totals, board, handling, log, presses, arrivals })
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
