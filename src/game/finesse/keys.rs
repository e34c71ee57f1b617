//! What a player presses, and what they have to press.

use serde::{Deserialize, Serialize};

use crate::game::Input;
use crate::game::handling::{Button, Handling};

/// One press of a key that steers, however long it is held and whether or not the piece moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyPress {
    Left,
    Right,
    Cw,
    Ccw,
    Half,
    Hold,
    SoftDrop,
    HardDrop,
    /// Any input of the AI's, which has no keys to hold.
    ByAi,
}

impl From<Button> for KeyPress {
    fn from(button: Button) -> Self {
        match button {
            Button::Left | Button::Once(Input::Left) => Self::Left,
            Button::Right | Button::Once(Input::Right) => Self::Right,
            Button::SoftDrop | Button::Once(Input::Down | Input::SoftDrop) => Self::SoftDrop,
            Button::Once(Input::Cw) => Self::Cw,
            Button::Once(Input::Ccw) => Self::Ccw,
            Button::Once(Input::Half) => Self::Half,
            Button::Once(Input::Hold) => Self::Hold,
            Button::Once(Input::HardDrop) => Self::HardDrop,
        }
    }
}

impl KeyPress {
    pub(super) fn moves_or_turns(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Cw | Self::Ccw | Self::Half)
    }
}

/// The turns that a player has a key for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TurnKeys {
    pub cw: bool,
    pub ccw: bool,
    pub half: bool,
}

impl Default for TurnKeys {
    fn default() -> Self {
        Self { cw: true, ccw: true, half: false }
    }
}

/// All of a player's settings that decide which ways are open to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hands {
    #[serde(flatten)]
    pub handling: Handling,
    #[serde(default)]
    pub turn_keys: TurnKeys,
}
