//! A rule set: one file of `assets/rules`, where `modern.toml` says what each key means.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::kicks::Kicks;
use super::scoring::{self, Attack, Award, Points, Steps};
use super::{Chain, Piece, Spin, srs};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleBook {
    pub name: String,
    /// The name on screen.
    pub title: String,
    pub about: String,
    list_place: u32,
    pub dealing: Dealing,
    pub movement: Movement,
    pub(super) kicks: Kicks,
    pub timing: Timing,
    pub losing: Losing,
    pub garbage: GarbageRules,
    pub points: Points,
    pub attack: Attack,
    pub usual: Usual,
    /// Whether the quarter turns of the other pieces, and of I, are those of [`srs`].
    #[serde(skip)]
    pub(super) is_srs: [bool; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dealing {
    pub bags: bool,
    pub preview: u8,
    pub hold: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Movement {
    /// Whether a piece can be steered on its way down. If not, any drop locks it.
    pub free: bool,
    pub(super) spawn_row: u8,
    pub(super) spawn_steps_down: bool,
    #[serde(default)]
    pub(super) spawn_ducks: bool,
    pub(super) t_spins: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Timing {
    pub gravity: bool,
    pub lock_ticks: u8,
    pub lock_resets: u8,
    #[serde(default)]
    pub input_ticks: u8,
    #[serde(default)]
    clear_ticks: Steps,
    #[serde(default)]
    perfect_clear_ticks: u32,
    #[serde(default)]
    pub spawn_ticks: u8,
}

impl Timing {
    /// From a lock until garbage rises.
    #[inline]
    pub fn clear_delay(&self, lines: u32, empties_board: bool) -> u32 {
        if empties_board { self.perfect_clear_ticks } else { self.clear_ticks.at(lines) }
    }

    /// Whether the rules themselves hold a bot's pace down.
    pub fn has_delays(&self) -> bool {
        self.input_ticks > 0 || self.spawn_ticks > 0
    }
}

/// How much of a piece must lock above the board to end the game.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LockOut {
    Wholly,
    /// Judged before lines clear, so a stack never rises above the board.
    Partly,
    Never,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Losing {
    pub lock_out: LockOut,
    pub blocked_spawn: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GarbageRules {
    pub cheese: bool,
    pub batch: u8,
    #[serde(default)]
    pub travel_ticks: u8,
    #[serde(default)]
    pub messy_percent: u8,
}

/// What the commands choose under these rules when they are told nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Usual {
    pub preset: String,
    pub analyze_preset: String,
    pub max_pieces: u64,
    /// On boards up to this height games end so soon that the lab plays many.
    pub short_games_up_to_height: u8,
    pub population: usize,
    pub games_each: u64,
    pub generations: usize,
}

/// A handle on a [`RuleBook`]; stored as its name.
#[derive(Clone, Copy)]
pub(crate) struct RuleSet(&'static RuleBook);

static BUILT_IN: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
    let parse = |file: &(&str, &str)| RuleSet::parse(file.1).expect("built-in rules are valid");
    let mut sets: Vec<RuleSet> = FILES.iter().map(parse).collect();
    sets.sort_by_key(|set| set.list_place);
    sets
});

impl RuleSet {
    /// The set stays in memory for good.
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        toml::from_str(text).map(Self::keep)
    }

    /// Modern rules as other programs have them, where a piece that is blocked at its spawn may
    /// still come in one row lower. No game of ours is played by them.
    pub fn lenient_modern() -> Self {
        static LENIENT: LazyLock<RuleSet> = LazyLock::new(|| {
            let mut books = FILES.iter().filter_map(|file| toml::from_str::<RuleBook>(file.1).ok());
            let mut book = books.find(|book| book.name == "modern").expect("it is built in");
            book.movement.spawn_ducks = true;
            RuleSet::keep(book)
        });
        *LENIENT
    }

    fn keep(mut book: RuleBook) -> Self {
        let turns = |piece| book.kicks.of(piece).quarter;
        book.is_srs = [turns(Piece::T) == srs::OTHERS, turns(Piece::I) == srs::I];
        Self(Box::leak(Box::new(book)))
    }

    pub fn all() -> &'static [Self] {
        &BUILT_IN
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().iter().copied().find(|set| set.name == name)
    }

    /// What a lock earns after the clears of `chain`.
    #[inline]
    pub fn award(self, chain: Chain, lines: u32, spin: Spin, empties_board: bool) -> Award {
        scoring::award((&self.points, &self.attack), chain, lines, spin, empties_board)
    }
}

impl Deref for RuleSet {
    type Target = RuleBook;

    #[inline]
    fn deref(&self) -> &RuleBook {
        self.0
    }
}

impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for RuleSet {}

impl fmt::Debug for RuleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl Serialize for RuleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl<'de> Deserialize<'de> for RuleSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| de::Error::custom(format!("unknown rule set {name:?}")))
    }
}
