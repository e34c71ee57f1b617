//! What can be wrong with a move, and how a player would say it.

use serde::Serialize;

use crate::lang::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveFault {
    TopsOut,
    BlocksWell,
    Covers(u32),
    Buries(u32),
    /// With the rows of garbage that rise after the move.
    NearTheTop(u32),
    Misses(Opportunity),
    SpoilsSpin,
    Taste(Blemish),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opportunity {
    Finish,
    /// In so many placements.
    PerfectClear(usize),
    /// Of so many lines.
    Spin(u32),
    FourLines,
}

/// What a good player might do otherwise, though nothing is lost outright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blemish {
    Rough,
    Shaft,
    High,
    Burns,
    FillsWell,
    NoSlot,
    SlowDigging,
    /// The same, where the holes are the player's own.
    KeepsHole,
}

/// The faults, as a player would group them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FaultKind {
    Holes,
    BlockedWell,
    BuriedHoles,
    Height,
    TopOuts,
    MissedSpins,
    MissedClears,
}

impl FaultKind {
    pub const ALL: [Self; 7] = {
        use FaultKind::*;
        [Holes, BlockedWell, BuriedHoles, Height, TopOuts, MissedSpins, MissedClears]
    };

    pub fn title(self, language: Language) -> &'static str {
        match self {
            Self::Holes => language.t("Covering cells"),
            Self::BlockedWell => language.t("Blocking your well"),
            Self::BuriedHoles => language.t("Burying holes"),
            Self::Height => language.t("Stacking too near the top"),
            Self::TopOuts => language.t("Topping out where a move would live"),
            Self::MissedSpins => language.t("Missing T-spins"),
            Self::MissedClears => language.t("Missing big clears"),
        }
    }
}

impl MoveFault {
    pub fn kind(self) -> Option<FaultKind> {
        Some(match self {
            Self::TopsOut => FaultKind::TopOuts,
            Self::BlocksWell => FaultKind::BlockedWell,
            Self::Covers(_) => FaultKind::Holes,
            Self::Buries(_) => FaultKind::BuriedHoles,
            Self::NearTheTop(_) => FaultKind::Height,
            Self::Misses(Opportunity::Spin(_)) | Self::SpoilsSpin => FaultKind::MissedSpins,
            Self::Misses(_) => FaultKind::MissedClears,
            Self::Taste(_) => return None,
        })
    }

    /// A phrase whose subject is the move.
    pub fn phrase(self, language: Language) -> String {
        use Opportunity::{Finish, FourLines, PerfectClear, Spin};
        match self {
            Self::TopsOut => language.t("tops out").into(),
            Self::BlocksWell => language.t("blocks your well").into(),
            Self::Covers(1) => language.t("covers a cell").into(),
            Self::Covers(2) => language.t("covers two cells").into(),
            Self::Covers(3) => language.t("covers three cells").into(),
            Self::Covers(4) => language.t("covers four cells").into(),
            Self::Covers(cells) => language.tf("covers {0} cells", &[&cells]),
            Self::Buries(1) => language.t("buries a hole a row deeper").into(),
            Self::Buries(rows) => language.tf("buries a hole {0} rows deeper", &[&rows]),
            Self::NearTheTop(0) => language.t("stacks too near the top").into(),
            Self::NearTheTop(_) => {
                language.t("leaves the stack too near the top once the garbage has risen").into()
            }
            Self::Misses(Finish) => language.t("misses the finish").into(),
            Self::Misses(PerfectClear(1)) => language.t("misses a perfect clear").into(),
            Self::Misses(PerfectClear(moves)) => {
                language.tf("misses a perfect clear in {0}", &[&moves])
            }
            Self::Misses(Spin(2)) => language.t("misses a T-spin double").into(),
            Self::Misses(Spin(_)) => language.t("misses a T-spin triple").into(),
            Self::Misses(FourLines) => language.t("misses a four-line clear").into(),
            Self::SpoilsSpin => language.t("spoils your T-spin").into(),
            Self::Taste(blemish) => blemish.phrase(language).into(),
        }
    }
}

impl Blemish {
    fn phrase(self, language: Language) -> &'static str {
        match self {
            Self::Rough => language.t("leaves a rougher surface"),
            Self::Shaft => language.t("leaves a deep, narrow gap"),
            Self::High => language.t("passes up a clear that lowers the stack"),
            Self::Burns => language.t("burns lines that you could have saved"),
            Self::FillsWell => language.t("fills in your well"),
            Self::NoSlot => language.t("passes up a T-spin set-up"),
            Self::SlowDigging => language.t("leaves more to dig"),
            Self::KeepsHole => language.t("passes up a clear that opens a hole"),
        }
    }
}
