//! What a feature is about, as a player would sort it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Family {
    Attack,
    SpinSetups,
    Holes,
    Surface,
    Height,
    Well,
    Time,
    /// The formulas that name no other family.
    Formulas,
}

impl Family {
    /// The keys of those that a formula may name, in the order of the variants.
    pub const NAMED: [&str; 7] =
        ["attack", "spin_setups", "holes", "surface", "height", "well", "time"];

    /// As files spell it.
    pub fn key(self) -> &'static str {
        Self::NAMED.get(self as usize).unwrap_or(&"formulas")
    }
}

/// Features that a player would not tell apart. A sentence nets them, and has one phrase for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Sent,
    MiniSpins,
    Burns,
    Chain,
    WastedT,
    WastedI,
    ReadySpins,
    Slots,
    SlotGaps,
    Holes,
    Overhangs,
    Roofs,
    Layers,
    HoledRows,
    HighHoles,
    Cover,
    Lids,
    GarbageGaps,
    Blockers,
    Ragged,
    RowGaps,
    Bumps,
    Pits,
    Fits,
    Landing,
    Lines,
    Eroded,
    Stack,
    Cells,
    LowCells,
    ReadyRows,
    WellRows,
    SpareWell,
    WallWell,
    OtherSpins,
    Charge,
    Steering,
    SoftDrop,
    Exposure,
    Cancelling,
    Lifting,
    Delay,
    Shaft,
    /// A sentence has only its name to go by.
    Formula(Family),
}

impl Topic {
    pub fn family(self) -> Family {
        use Topic::*;
        match self {
            Sent | MiniSpins | Burns | Chain | WastedT | WastedI | Cancelling | OtherSpins
            | Charge => Family::Attack,
            ReadySpins | Slots | SlotGaps => Family::SpinSetups,
            Holes | Overhangs | Roofs | Layers | HoledRows | HighHoles | Cover | Lids
            | GarbageGaps | Blockers => Family::Holes,
            Ragged | RowGaps | Bumps | Pits | Fits => Family::Surface,
            Landing | Lines | Eroded | Stack | Cells | LowCells | Exposure | Lifting => {
                Family::Height
            }
            Steering | SoftDrop | Delay => Family::Time,
            ReadyRows | WellRows | SpareWell | WallWell | Shaft => Family::Well,
            Formula(family) => family,
        }
    }

    /// Whether a player wants more of it, whatever some weights may say.
    pub fn is_welcome(self) -> bool {
        use Topic::*;
        matches!(
            self,
            Sent | Chain
                | Cancelling
                | OtherSpins
                | Charge
                | ReadySpins
                | Slots
                | Fits
                | Lines
                | Eroded
                | LowCells
                | ReadyRows
                | WellRows
                | Shaft
        )
    }

    /// Whether its phrase names the very thing that its features count.
    pub fn is_a_count(self) -> bool {
        use Topic::*;
        matches!(self, Overhangs | GarbageGaps | Lines | Cells)
    }
}
