//! A rule set: one file of `assets/rules`, where `modern.toml` says what each key means.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use serde::Deserialize;

use super::kicks::Kicks;
use super::scoring::{self, Attack, Award, Points, Steps};
use super::{Chain, Piece, Spin, srs};
use crate::assets;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleBook {
    pub name: String,
    /// The name on screen.
    pub title: String,
    pub about: String,
    pub(super) list_place: u32,
    pub dealing: Dealing,
    pub movement: Movement,
    pub(super) kicks: Kicks,
    pub timing: Timing,
    pub losing: Losing,
    pub garbage: GarbageRules,
    pub points: Points,
    pub attack: Attack,
    #[serde(rename = "usual")]
    pub defaults: Defaults,
    /// Whether the quarter turns of the other pieces, and of I, are those of [`srs`].
    #[serde(skip)]
    pub(super) is_srs: [bool; 2],
    /// For a set that is not built in, the keys in which it differs from one that is.
    #[serde(skip)]
    pub(super) changes: Option<toml::Table>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Generator {
    Pcg,
    Lehmer,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dealing {
    pub bags: bool,
    pub preview: u8,
    pub hold: bool,
    pub generator: Generator,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Movement {
    /// Whether a piece can be steered on its way down. If not, any drop locks it.
    pub free: bool,
    pub(super) spawn_row: u8,
    pub(super) spawn_steps_down: bool,
    pub(super) spawn_ducks: bool,
    pub(super) clutch: bool,
    pub half_turns: bool,
    pub(super) t_spins: bool,
    pub(super) rising_fifth_is_full: bool,
    pub(super) stuck_t: Spin,
    pub(super) stuck_others: Spin,
}

impl Movement {
    /// The spin of a piece that has turned to where it cannot move, if corners give it none.
    #[inline]
    pub fn stuck_spin(&self, piece: Piece) -> Spin {
        if piece == Piece::T { self.stuck_t } else { self.stuck_others }
    }

    /// Whether only quarter turns count, and only T-spins by their corners.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        let stuck = [self.stuck_t, self.stuck_others];
        !self.half_turns && self.rising_fifth_is_full && stuck == [Spin::None; 2]
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Timing {
    pub gravity: bool,
    pub match_gravity: f64,
    pub gravity_rises_after: u32,
    pub gravity_rise: f64,
    pub lock_ticks: u8,
    pub lock_resets: u8,
    pub input_ticks: u8,
    clear_ticks: Steps,
    perfect_clear_ticks: u32,
    pub spawn_ticks: u8,
}

impl Timing {
    /// From a lock until garbage rises.
    #[inline]
    pub fn clear_delay(&self, lines: u32, empties_board: bool) -> u32 {
        if empties_board { self.perfect_clear_ticks } else { self.clear_ticks.at(lines) }
    }

    /// In rows a tick.
    pub fn match_gravity_at(&self, ticks: u64) -> f64 {
        let late = ticks.saturating_sub(self.gravity_rises_after.into());
        self.match_gravity + self.gravity_rise / 60.0 * late as f64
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
    #[serde(default)]
    pub clear_saves: bool,
    pub blocked_spawn: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GarbageRules {
    pub cheese: bool,
    pub batch: u8,
    pub travel_ticks: u8,
    pub messy_percent: f64,
    pub moving_percent: f64,
    pub gap_may_stay: bool,
    pub cancelling_moves_gap: bool,
    pub cap: u8,
    pub clears_block: bool,
    pub opener_pieces: u8,
    pub crossing_cancels: bool,
}

impl GarbageRules {
    /// The most rows that rise after a piece, if there is a limit.
    pub(super) fn most_rising(&self, after_a_clear: bool) -> Option<u8> {
        if after_a_clear && self.clears_block {
            Some(0)
        } else {
            Some(self.cap).filter(|&cap| cap > 0)
        }
    }
}

/// What the commands choose under these rules when they are told nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Defaults {
    pub preset: String,
    pub analyze_preset: String,
    pub versus_preset: String,
    pub max_pieces: u64,
    /// On boards up to this height games end so soon that the lab plays many.
    pub short_games_up_to_height: u8,
    pub population: usize,
    pub games_each: u64,
    pub generations: usize,
}

/// A handle on a [`RuleBook`]; stored as its name if it is built in, and else in full.
#[derive(Clone, Copy)]
pub(crate) struct RuleSet(&'static RuleBook);

static BUILT_IN: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
    let parse = |(_, text)| RuleSet::parse(text).expect("built-in rules are valid");
    let mut sets = Vec::from_iter(assets::toml_files(&assets::RULES).map(parse));
    sets.sort_by_key(|set| set.list_place);
    sets
});

/// The file of a built-in set.
pub(super) fn built_in(name: &str) -> Option<toml::Table> {
    let files = assets::toml_files(&assets::RULES);
    let mut tables = files.filter_map(|(_, text)| text.parse::<toml::Table>().ok());
    tables.find(|table| table["name"].as_str() == Some(name))
}

/// The file that has every key.
pub(super) fn modern() -> toml::Table {
    built_in("modern").expect("it is built in")
}

impl RuleSet {
    /// The set stays in memory for good.
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        toml::from_str(text).map(Self::keep)
    }

    /// What a bot assumes of a front end that names no rules: modern ones, but with the delays of
    /// `ppt`, and a blocked piece may still come in one row lower. No game of ours is played by them.
    pub fn of_plain_protocol() -> Self {
        static PLAIN: LazyLock<RuleSet> = LazyLock::new(|| {
            let mut table = modern();
            table["timing"] = built_in("ppt").expect("it is built in")["timing"].clone();
            let mut book: RuleBook = table.try_into().expect("built-in rules are valid");
            book.movement.spawn_ducks = true;
            RuleSet::keep(book)
        });
        *PLAIN
    }

    pub(super) fn keep(mut book: RuleBook) -> Self {
        let turns = |piece| book.kicks.of(piece).quarter;
        book.is_srs = [turns(Piece::T) == srs::OTHERS, turns(Piece::I) == srs::I];
        Self(Box::leak(Box::new(book)))
    }

    pub fn all() -> &'static [Self] {
        &BUILT_IN
    }

    /// The built-in ones, and then this one if it is not among them.
    pub fn among_all(self) -> impl Iterator<Item = Self> {
        Self::all().iter().copied().chain(self.changes.as_ref().map(|_| self))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().iter().copied().find(|set| set.name == name)
    }

    /// What a lock that clears the rows `cleared` earns after the clears of `chain`.
    #[inline]
    pub fn award(self, chain: Chain, cleared: u64, spin: Spin, empties_board: bool) -> Award {
        let mut award =
            scoring::award((&self.points, &self.attack), chain, cleared, spin, empties_board);
        if !chain.threat.is_over() {
            let delay = self.timing.clear_delay(cleared.count_ones(), award.perfect);
            let ripens = delay >= self.garbage.travel_ticks.max(1).into();
            let most = self.garbage.most_rising(cleared != 0).map_or(u16::MAX, u16::from);
            award.chain.threat = chain.threat.after(award.attack, most, ripens);
        }
        award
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
