//! One game as it is stored.

use std::error::Error;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::arrivals::Arrival;
use super::envelope::{FORMAT, seal};
use super::log::Log;
use super::recording::HandlingChange;
use super::turns::StoredTurn;
use super::{Discrepancy, GameSummary, Playback, Replay, ReplayError, Totals};
use crate::game::{Deal, Setup};
use crate::position::{Position, letters, parse_queue};
use crate::rules::{Board, Chain, Piece, Rules};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    deal: Option<StoredDeal>,
    /// Formats 1 to 3 have none.
    #[serde(default)]
    players: Vec<StoredTurn>,
    handling: Vec<HandlingChange>,
    board: Vec<String>,
    inputs: String,
    presses: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    arrivals: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    import: Option<Vec<Discrepancy>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    won_in_file: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredDeal {
    pieces: String,
    cheese: Vec<u8>,
}

impl StoredDeal {
    fn new(deal: &Deal) -> Self {
        Self { pieces: letters(&deal.pieces), cheese: deal.cheese.clone() }
    }

    fn restore(self, rules: &Rules) -> Result<Arc<Deal>, Box<dyn Error>> {
        let Self { pieces, cheese } = self;
        if cheese.len() > rules.height.into() || cheese.iter().any(|&gap| gap >= rules.width) {
            return Err("its first rows of cheese do not fit its board".into());
        }
        Ok(Arc::new(Deal { pieces: Piece::parse_all(&pieces)?, cheese }))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    board: Vec<String>,
    #[serde(flatten)]
    rest: StoredKeys,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredKeys {
    /// The lines of a text board.
    Whole { keys: Vec<String> },
    /// Formats 1 to 3.
    Few { queue: String, hold: Option<Piece>, combo: u32, back_to_back: bool },
}

impl StoredPosition {
    fn new(position: &Position) -> Self {
        let rest = StoredKeys::Whole { keys: position.field_lines() };
        Self { board: position.board.to_rows(), rest }
    }

    fn restore(self, rules: &Rules) -> Result<Position, Box<dyn Error>> {
        let board = Board::from_rows(rules.width, rules.height, &self.board);
        let board = board.ok_or("its first board does not fit its rules")?;
        if board.bits().full_rows() != 0 {
            return Err("its first board has a full row".into());
        }
        let position = match self.rest {
            StoredKeys::Whole { keys } => {
                Position::from_field_lines(board, &keys.join("\n"), "its position")?
            }
            StoredKeys::Few { queue, hold, combo, back_to_back } => Position {
                hold,
                chain: Chain::new(combo, back_to_back.into()),
                ..Position::new(board, parse_queue(&queue)?)
            },
        };
        Ok(position.fitted(rules)?)
    }
}

impl Replay {
    pub(super) fn to_stored(&self) -> Stored {
        Stored {
            format: FORMAT,
            summary: self.summary(),
            seed: self.setup.seed,
            game: self.setup.game,
            garbage: self.setup.garbage,
            weightless: self.setup.weightless,
            position: self.setup.position.as_ref().map(StoredPosition::new),
            deal: self.setup.deal.as_deref().map(StoredDeal::new),
            players: self.turns.iter().map(StoredTurn::new).collect(),
            handling: self.handling.clone(),
            board: self.board.clone(),
            inputs: self.log.to_text(),
            presses: self.presses.as_ref().map(Log::to_text),
            arrivals: Arrival::to_text(&self.arrivals),
            import: self.import.clone(),
            name: self.name.clone(),
            won_in_file: self.won_in_file,
        }
    }

    pub fn to_json(&self) -> String {
        seal(self.to_stored())
    }

    pub(super) fn restore(stored: Stored) -> Result<Self, Box<dyn Error>> {
        let Stored { summary, seed, game, garbage, weightless, handling, board, import, .. } =
            stored;
        let GameSummary { date, mode, goal, rules, level, assisted, capped, totals } = summary;
        let mut setup =
            Setup { mode, goal, level, game, garbage, weightless, ..Setup::new(rules, seed) };
        // Once for the size, which a board needs, and again with the board.
        setup.check()?;
        setup.position = stored.position.map(|position| position.restore(&rules)).transpose()?;
        setup.deal = stored.deal.map(|deal| deal.restore(&rules)).transpose()?;
        setup.check()?;
        if goal != setup.custom_goal() {
            return Err(format!("its goal is not one that {} can be given", mode.name()).into());
        }
        if !GARBAGE_RATES.contains(&garbage) {
            return Err(format!("its garbage rate is not from 0 to {}", GARBAGE_RATES.end()).into());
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
        let arrivals = Arrival::from_text(&stored.arrivals, totals.ticks, rules.width)
            .ok_or("its incoming attacks are unreadable, or more than a replay holds")?;
        Ok(Self {
            setup,
            date,
            assisted,
            capped,
            totals,
            board,
            turns: StoredTurn::restore(stored.players)?,
            handling,
            log,
            presses,
            arrivals,
            import,
            name: stored.name,
            won_in_file: stored.won_in_file,
        })
    }

    pub fn check_ending(&self) -> Result<(), ReplayError> {
        let game = Playback::new(self).finish();
        let (played, stated) = (Totals::from(&game.scoreboard), self.totals);
        if played == stated && game.board.to_rows() == self.board {
            return Ok(());
        }
        Err(ReplayError::OtherResult { played, stated })
    }
}
