//! A game's options as its start, and as the timing that only the import needs.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::levels::Levels;
use super::option_reader::Reader;
use super::rules::Reading;
use crate::game::finesse::{Hands, TurnKeys};
use crate::game::handling::{Handling, REPEAT_DELAYS_MS, REPEAT_PAUSES_MS, REPEAT_RATES_MS};
use crate::game::{Deal, GOALS, Mode, Setup, TICKS_PER_SECOND};
use crate::import::error::ImportError;
use crate::rules::Piece;
use crate::rules::dealer::Dealer;

/// Engines before this one count time in another way.
const OLDEST_ENGINE: u32 = 15;
/// From this one on, an instant drop acts within a shift and as a piece comes in.
const ENGINE_WITH_20G: u32 = 17;
const PRESENT_ENGINE: u32 = 19;

/// The soft drop factor that means all the way down.
pub(super) const INSTANT_SOFT_DROP: f64 = 41.0;

/// A player's own settings. Times are in frames.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feel {
    pub delay: f64,
    pub repeat: f64,
    /// How much of its charge a direction that is against a wall loses at a turn or a new piece.
    pub cut: f64,
    pub soft_drop: f64,
    /// Whether releasing one direction takes the other's charge.
    pub cancels: bool,
    pub guards_hard_drop: bool,
    /// Whether an instant soft drop comes before a shift.
    pub drops_first: bool,
    pub early_turn: Early,
    pub early_hold: Early,
}

/// Which keys act on the next piece as it comes in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Early {
    Never,
    /// Those that were pressed while there was no piece.
    Tapped,
    Held,
}

/// How the rows that are due after a piece come in. Times are in frames.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Instant,
    /// One at a time while play goes on: not within `interval` of a lock or of each other, nor within `pause` of a clear.
    Continuous {
        interval: u64,
        pause: u64,
    },
    /// The next piece waits for them.
    Delayed {
        interval: u64,
    },
}

pub(super) struct TtrmOptions {
    pub setup: Setup,
    pub feel: Feel,
    pub lock_frames: f64,
    /// `None` if a piece may be moved for ever.
    pub lock_resets: Option<u32>,
    pub allows_hard_drop: bool,
    /// Whether gravity of over 20 rows a frame acts within a shift.
    pub may_be_instant: bool,
    pub levels: Option<Levels>,
    pub entry: Entry,
}

impl Reader<'_> {
    fn feel(&self, has_20g: bool) -> Result<Feel, ImportError> {
        let mut own = self.get("handling").and_then(Value::as_object).cloned().unwrap_or_default();
        if self.flag("room_handling", false)? {
            for (name, default) in [("arr", 2), ("das", 10), ("sdf", 6)] {
                own.insert(
                    name.into(),
                    self.get(&format!("room_handling_{name}")).cloned().unwrap_or(default.into()),
                );
            }
        }
        let own = Reader(&own);
        let early = [("tap", Early::Tapped), ("off", Early::Never), ("hold", Early::Held)];
        Ok(Feel {
            delay: own.number("das", 10.0, 0.0..=1000.0)?,
            repeat: own.number("arr", 2.0, 0.0..=1000.0)?,
            cut: own.number("dcd", 0.0, 0.0..=1000.0)?,
            soft_drop: own.number("sdf", 20.0, 0.0..=1000.0)?,
            cancels: own.flag("cancel", false)?,
            guards_hard_drop: own.flag("safelock", true)?,
            drops_first: own.flag("may20g", true)? && has_20g,
            early_turn: own.choice("irs", &early)?,
            early_hold: own.choice("ihs", &early)?,
        })
    }

    fn entry(&self) -> Result<Entry, ImportError> {
        let interval = self.whole("garbageare", 5, 0..=1000)?.max(1).into();
        let pause = self.whole("garbagearebump", 12, 0..=1000)?.into();
        let entries = [
            ("instant", Entry::Instant),
            ("continuous", Entry::Continuous { interval, pause }),
            ("delayed", Entry::Delayed { interval }),
        ];
        self.choice("garbageentry", &entries)
    }

    fn levels(&self) -> Result<Option<Levels>, ImportError> {
        if !self.flag("levels", false)? {
            return Ok(None);
        }
        if self.flag("masterlevels", false)? {
            return Err(self.refuse("masterlevels"));
        }
        let (fixed_lines, speed) = if self.flag("levelstatic", false)? {
            (self.number("levelstaticspeed", 10.0, 0.0..=1e6)?, 0.0)
        } else {
            (0.0, self.number("levelspeed", 1.0, 0.0..=1e6)?)
        };
        Ok(Some(Levels {
            level: self.whole("startinglevel", 1, 1..=1_000_000)?.into(),
            lines: 0.0,
            fixed_lines,
            speed,
            base: self.number("levelgbase", 0.8, 0.0..=100.0)?,
            step: self.number("levelgspeed", 0.007, 0.0..=100.0)?,
        }))
    }

    /// With its goal. A game with one that we have no mode for just stops where its file does.
    fn solo_mode(&self) -> (Mode, Option<u32>) {
        let number = |name| self.get(name).and_then(Value::as_u64);
        let lines = number("objective_count").and_then(|lines| lines.try_into().ok());
        let ultra_ms = Mode::Ultra.tick_limit().map(|ticks| ticks * 1000 / TICKS_PER_SECOND);
        match self.get("objective_type").and_then(Value::as_str) {
            Some("lines") if lines.is_some_and(|it| GOALS.contains(&it)) => (Mode::Sprint, lines),
            Some("timed") if number("objective_time") == ultra_ms => (Mode::Ultra, None),
            _ => (Mode::Endless, None),
        }
    }

    fn setup(&self, reading: Reading, is_solo: bool) -> Result<Setup, ImportError> {
        const MODULUS: f64 = 2_147_483_647.0;
        let seed = self.get("seed").and_then(Value::as_f64).ok_or(ImportError::NoSeed)? % MODULUS;
        let seed = if seed > 0.0 { seed } else { seed + MODULUS - 1.0 } as u64;
        let (mode, goal) = if is_solo { self.solo_mode() } else { (Mode::Versus, None) };
        let setup =
            Setup { mode, goal, weightless: true, ..Setup::new(self.rules(reading)?, seed) };
        let deal = self.flag("no_szo", false)?.then(|| Arc::new(with_an_easy_start(&setup)));
        Ok(Setup { goal: setup.custom_goal(), deal, ..setup })
    }
}

/// The first bag, in which any S, Z or O that would come first goes to the end.
fn with_an_easy_start(setup: &Setup) -> Deal {
    let mut dealer = Dealer::new(&setup.rules, setup.seed, setup.game);
    let mut bag = Piece::ALL.map(|_| dealer.deal());
    let awkward = bag.iter().take_while(|it| [Piece::S, Piece::Z, Piece::O].contains(it)).count();
    bag.rotate_left(awkward);
    Deal { pieces: bag.into(), ..Deal::default() }
}

impl TtrmOptions {
    pub fn read(
        options: &Map<String, Value>,
        reading: Reading,
        is_solo: bool,
    ) -> Result<Self, ImportError> {
        let reader = Reader(options);
        let engine = reader.whole("version", PRESENT_ENGINE, 0..=u32::MAX)?;
        if engine < OLDEST_ENGINE {
            return Err(ImportError::TooOld("TETR.IO"));
        }
        reader.refuse_the_unplayable()?;
        if !is_solo && !reader.flag("hasgarbage", true)? {
            return Err(reader.refuse("hasgarbage"));
        }
        let (resets, has_20g) =
            (reader.whole("lockresets", 15, 0..=10_000)?, engine >= ENGINE_WITH_20G);
        Ok(Self {
            setup: reader.setup(reading, is_solo)?,
            feel: reader.feel(has_20g)?,
            lock_frames: reader.number("locktime", 30.0, 0.0..=f64::MAX)?,
            lock_resets: (!reader.flag("infinite_movement", false)?).then_some(resets),
            allows_hard_drop: reader.flag("allow_harddrop", true)?,
            may_be_instant: reader.flag("gravitymay20g", true)? && has_20g,
            levels: reader.levels()?,
            entry: reader.entry()?,
        })
    }

    pub fn hands(&self) -> Hands {
        let half = self.setup.rules.set.movement.half_turns;
        Hands {
            handling: self.feel.handling(),
            turn_keys: TurnKeys { half, ..TurnKeys::default() },
        }
    }
}

impl Feel {
    /// The nearest that our own settings have, by which finesse is judged.
    fn handling(self) -> Handling {
        let ms = |frames: f64, range: RangeInclusive<u32>| {
            ((frames * 1000.0 / 60.0).round() as u32).clamp(*range.start(), *range.end())
        };
        Handling {
            repeat_delay_ms: ms(self.delay, REPEAT_DELAYS_MS),
            repeat_rate_ms: ms(self.repeat, REPEAT_RATES_MS),
            repeat_pause_ms: ms(self.cut, REPEAT_PAUSES_MS),
            soft_drop_factor: if self.soft_drop < INSTANT_SOFT_DROP {
                self.soft_drop as u32
            } else {
                0
            },
            keep_charge: !self.cancels,
        }
    }
}
