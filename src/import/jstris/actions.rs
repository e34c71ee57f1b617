//! What happened in a game, from its stream of bits.

use super::bits::Bits;
use crate::game::Input;
use crate::import::error::ImportError;

/// In place of a time.
const END: u32 = 4095;
/// A time is given as the milliseconds since the last multiple of this.
const PERIOD: u64 = 4094;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    /// A key and what it did. A piece that locks by itself is a hard drop too.
    Press(Input),
    /// One step of a key that is held.
    Repeat(Input),
    ToTheWall(Input),
    ToggleSoftDrop,
    Fall,
    Garbage {
        rows: u32,
        gap: u8,
    },
}

/// Each with its time in milliseconds.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<(u64, Action)>, ImportError> {
    let (mut bits, mut actions, mut now) = (Bits::new(bytes, 8), Vec::new(), 0);
    loop {
        // The end is marked only if the last word of the stream has room for that.
        let (Ok(time @ ..END), Ok(kind)) = (bits.high_first(12), bits.high_first(4)) else {
            return Ok(actions);
        };
        now += (u64::from(time) + PERIOD - now % PERIOD) % PERIOD;
        let sideways = |bit: u32| [Input::Left, Input::Right][bit as usize % 2];
        let action = match kind {
            0 | 1 => Action::Press(sideways(kind)),
            2 | 3 => Action::ToTheWall(sideways(kind)),
            4 => Action::Press(Input::Ccw),
            5 => Action::Press(Input::Cw),
            6 => Action::Press(Input::Half),
            7 => Action::Press(Input::HardDrop),
            8 => Action::ToggleSoftDrop,
            9 => Action::Fall,
            10 => Action::Press(Input::Hold),
            11 => match (bits.high_first(5)?, bits.high_first(4)? as u8) {
                (rows, gap @ ..10) => Action::Garbage { rows, gap },
                _ => return Err(ImportError::Damaged),
            },
            12 => return Err(ImportError::OtherGame("a game with solid garbage")),
            // The bar that warns of garbage.
            13 => {
                bits.high_first(5)?;
                continue;
            }
            14 => Action::Repeat(sideways(bits.high_first(1)?)),
            _ => match bits.high_first(4)? {
                // A pause.
                0 => {
                    now += u64::from(bits.high_first(16)?);
                    continue;
                }
                1..=4 => return Err(ImportError::OtherGame("a game with custom pieces or boards")),
                5 => return Err(ImportError::OtherGame("a game with wide gaps in its garbage")),
                _ => return Err(ImportError::Damaged),
            },
        };
        actions.push((now, action));
    }
}
