//! Rows that rise from below.

use serde::{Deserialize, Serialize};

use super::Rules;
use super::bitboard::rows_below;
use super::dealer::Dice;
use super::inbox::Inbox;

pub(crate) const CHEESE_MIN_HEIGHT: u8 = 12;
/// Owed rows are counted in millionths, so that a rate such as 0.3 adds up exactly.
const WHOLE_ROW: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Garbage {
    None,
    Cheese(Cheese),
    /// A batch of rows with one gap, whenever that many are owed.
    Steady {
        dice: Dice,
        per_piece: u64,
        batch: u8,
        owed: u64,
    },
    /// What an opponent sends.
    Attacks(Inbox),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cheese {
    dice: Dice,
    to_come: u32,
    /// Cheese always lies at the bottom, so these are the lowest rows.
    on_board: u32,
    last_gap: Option<u32>,
}

impl Garbage {
    pub fn cheese(dice: Dice, on_board: u32, to_come: u32) -> Self {
        Self::Cheese(Cheese { dice, to_come, on_board, last_gap: None })
    }

    pub fn steady(dice: Dice, rows_per_piece: f64, batch: u8) -> Self {
        let per_piece = (rows_per_piece * WHOLE_ROW as f64).round() as u64;
        Self::Steady { dice, per_piece, batch, owed: 0 }
    }

    /// Makes other gaps come.
    pub fn reroll(&mut self, fresh: &mut Dice) {
        match self {
            Self::None => {}
            Self::Cheese(Cheese { dice, .. }) | Self::Steady { dice, .. } => *dice = fresh.split(),
            Self::Attacks(inbox) => inbox.reroll(fresh),
        }
    }

    /// The gaps of the rows that are there before the first piece.
    pub fn at_start(&mut self, width: u8) -> Vec<u8> {
        match self {
            Self::Cheese(cheese) if cheese.on_board == 0 => cheese.refill(width, 0),
            _ => Vec::new(),
        }
    }

    /// The gaps of the rows that rise, in order, after a piece that cleared the rows `cleared`.
    pub fn after_piece(&mut self, rules: &Rules, cleared: u64, tick: u64) -> Vec<u8> {
        let width = rules.width;
        match self {
            Self::Attacks(inbox) => inbox.take_ripe(rules, tick, cleared != 0),
            Self::None => Vec::new(),
            Self::Cheese(cheese) => cheese.refill(width, cleared),
            Self::Steady { dice, per_piece, batch, owed } => {
                *owed += *per_piece;
                let mut gaps = Vec::new();
                let due = u64::from(*batch) * WHOLE_ROW;
                while cleared == 0 && *owed >= due {
                    *owed -= due;
                    gaps.extend(vec![dice.roll(width.into()) as u8; (*batch).into()]);
                }
                gaps
            }
        }
    }

    /// As [`Self::after_piece`], but the rows wait for [`Self::release_row`].
    pub fn hold_back(&mut self, rules: &Rules, cleared: u64, tick: u64) {
        match self {
            Self::Attacks(inbox) => inbox.hold_back(rules, tick, cleared != 0),
            Self::Cheese(cheese) => cheese.count_cleared(cleared),
            Self::None | Self::Steady { .. } => {}
        }
    }

    /// Counts a row that has risen between two locks.
    pub fn release_row(&mut self) {
        match self {
            Self::Attacks(inbox) => inbox.release_row(),
            Self::Cheese(cheese) => {
                cheese.to_come = cheese.to_come.saturating_sub(1);
                cheese.on_board += 1;
            }
            Self::None | Self::Steady { .. } => {}
        }
    }

    pub fn inbox(&self) -> Option<&Inbox> {
        if let Self::Attacks(inbox) = self { Some(inbox) } else { None }
    }

    pub fn inbox_mut(&mut self) -> Option<&mut Inbox> {
        if let Self::Attacks(inbox) = self { Some(inbox) } else { None }
    }

    /// Rows that an opponent has sent, and that have neither risen nor been cancelled.
    pub fn incoming(&self) -> u32 {
        self.inbox().map_or(0, Inbox::queued)
    }

    /// Rows of cheese not yet cleared, on the board or not.
    pub fn cheese_left(&self) -> Option<u32> {
        match self {
            Self::Cheese(cheese) => Some(cheese.to_come + cheese.on_board),
            _ => None,
        }
    }

    pub fn cheese_on_board(&self) -> u32 {
        match self {
            Self::Cheese(cheese) => cheese.on_board,
            _ => 0,
        }
    }
}

impl Cheese {
    fn count_cleared(&mut self, cleared: u64) {
        self.on_board -= (cleared & rows_below(self.on_board)).count_ones();
    }

    fn refill(&mut self, width: u8, cleared: u64) -> Vec<u8> {
        self.count_cleared(cleared);
        let wanted: u32 = if cleared == 0 { 9 } else { 4 };
        let rising = wanted.saturating_sub(self.on_board).min(self.to_come);
        self.on_board += rising;
        self.to_come -= rising;
        (0..rising).map(|_| self.next_gap(width.into())).collect()
    }

    fn next_gap(&mut self, width: u32) -> u8 {
        let gap = match self.last_gap {
            Some(last) => (last + 1 + self.dice.roll(width - 1)) % width,
            None => self.dice.roll(width),
        };
        self.last_gap = Some(gap);
        gap as u8
    }
}
