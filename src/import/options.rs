//! A game's options as our rules, and as the timing that only the import needs.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::error::ImportError;
use crate::game::handling::{Handling, REPEAT_DELAYS_MS, REPEAT_PAUSES_MS, REPEAT_RATES_MS};
use crate::game::{Mode, Setup};
use crate::rules::{PREVIEWS, RuleSet, Rules};

/// The soft drop factor that means all the way down.
pub(super) const INSTANT_SOFT_DROP: f64 = 41.0;

/// Options that change the game in ways that we cannot play, with the one value that we can.
fn fixed_options() -> Value {
    json!({
        "boardwidth": 10, "boardheight": 20, "boardbuffer": 20, "bagtype": "7-bag", "no_szo": false,
        "are": 0, "lineclear_are": 0, "infinite_hold": false, "stock": 0, "infinite_stock": false,
        "levels": false, "map": "", "survivalmode": "none", "zenith": false, "inverted": false,
        "usebombs": false, "garbageholesize": 1, "garbagephase": 0, "garbagequeue": false,
        "garbageentry": "instant", "garbagecapincrease": 0, "garbageabsolutecap": 0,
        "garbageattackcap": 0, "receivemultiplier": 1, "cancelmultiplier": 1, "roundmode": "down",
        "messiness_center": false, "messiness_timeout": 0, "b2bextras": false,
        "allclear_charges": false,
    })
}

/// Two rules changed while the files' version stayed the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Era {
    /// The opener was one piece shorter.
    ShortOpener,
    /// A cancelled attack did not move the gap.
    StillGap,
    Present,
}

impl Era {
    pub const ALL: [Self; 3] = [Self::Present, Self::StillGap, Self::ShortOpener];

    pub fn on(date: Option<u64>) -> Self {
        match date {
            // 2025-02-16, and 19:00 on 2025-05-06.
            Some(..1_739_664_000) => Self::ShortOpener,
            Some(..1_746_558_000) => Self::StillGap,
            _ => Self::Present,
        }
    }
}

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
    /// Whether a key that is held acts on the next piece as it comes in.
    pub turns_early: bool,
    pub holds_early: bool,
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
}

struct Reader<'a>(&'a Map<String, Value>);

impl Reader<'_> {
    fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    fn refuse(&self, name: &str) -> ImportError {
        let value = self.get(name).map(|it| it.as_str().map_or(it.to_string(), String::from));
        ImportError::Unplayable { name: name.into(), value: value.unwrap_or_default() }
    }

    fn number(
        &self,
        name: &str,
        default: f64,
        range: RangeInclusive<f64>,
    ) -> Result<f64, ImportError> {
        let number = self.get(name).map_or(Some(default), Value::as_f64);
        number.filter(|it| range.contains(it)).ok_or_else(|| self.refuse(name))
    }

    fn whole(
        &self,
        name: &str,
        default: u32,
        range: RangeInclusive<u32>,
    ) -> Result<u32, ImportError> {
        let number =
            self.number(name, default.into(), f64::from(*range.start())..=f64::from(*range.end()))?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.refuse(name)) }
    }

    fn flag(&self, name: &str, default: bool) -> Result<bool, ImportError> {
        self.get(name).map_or(Some(default), Value::as_bool).ok_or_else(|| self.refuse(name))
    }

    /// What goes with the option's word. The first is the default.
    fn choice<T: Clone>(&self, name: &str, known: &[(&str, T)]) -> Result<T, ImportError> {
        let word = self.get(name).map_or(Some(known[0].0), Value::as_str);
        known
            .iter()
            .find(|it| Some(it.0) == word)
            .map(|it| it.1.clone())
            .ok_or_else(|| self.refuse(name))
    }

    fn refuse_the_unplayable(&self) -> Result<(), ImportError> {
        for (name, only) in fixed_options().as_object().into_iter().flatten() {
            let is_same = |value: &Value| {
                value == only || only.is_number() && value.as_f64() == only.as_f64()
            };
            if !self.get(name).is_none_or(is_same) {
                return Err(self.refuse(name));
            }
        }
        Ok(())
    }

    fn movement(&self) -> Result<Value, ImportError> {
        let (t_spins, stuck_t, stuck_others) = self.choice(
            "spinbonuses",
            &[
                ("T-spins", (true, "none", "none")),
                ("T-spins+", (true, "mini", "none")),
                ("all", (true, "none", "full")),
                ("all+", (true, "mini", "full")),
                ("all-mini", (true, "none", "mini")),
                ("all-mini+", (true, "mini", "mini")),
                ("none", (false, "none", "none")),
            ],
        )?;
        Ok(json!({
            "t_spins": t_spins, "stuck_t": stuck_t, "stuck_others": stuck_others,
            "clutch": self.flag("clutch", true)?, "half_turns": self.flag("allow180", true)?,
        }))
    }

    fn garbage(&self, era: Era) -> Result<Value, ImportError> {
        let opener = self.whole("openerphase", 0, 0..=250)?;
        let crossings = [("zero", true), ("limited", true), ("consistent", false), ("full", false)];
        Ok(json!({
            "travel_ticks": self.whole("garbagespeed", 20, 0..=250)?,
            "cap": self.whole("garbagecap", 8, 1..=250)?.min(self.whole("garbagecapmax", 40, 1..=250)?),
            "clears_block": self.choice("garbageblocking", &[("combo blocking", true), ("limited blocking", false)])?,
            "opener_pieces": opener.saturating_sub((era == Era::ShortOpener).into()),
            "cancelling_moves_gap": era == Era::Present,
            "crossing_cancels": self.choice("passthrough", &crossings)?,
            "messy_percent": 100.0 * self.number("messiness_inner", 0.0, 0.0..=1.0)?,
            "moving_percent": 100.0 * self.number("messiness_change", 1.0, 0.0..=1.0)?,
            "gap_may_stay": !self.flag("messiness_nosame", false)?,
        }))
    }

    fn attack(&self) -> Result<Value, ImportError> {
        let tables: [(_, &[u8]); 4] = [
            ("multiplier", &[]),
            ("none", &[0]),
            ("classic guideline", &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
            ("modern guideline", &[0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4]),
        ];
        let (combo, pays_for_emptying) =
            (self.choice("combotable", &tables)?, self.flag("allclears", true)?);
        let charges = self.flag("b2bcharging", false)?;
        let mut attack = json!({
            "combo_multiplies": combo.is_empty(),
            "perfect_clear": self.whole("allclear_garbage", 10, 0..=100)? * u32::from(pays_for_emptying),
            "perfect_clear_chain": self.whole("allclear_b2b", 0, 0..=100)? * u32::from(pays_for_emptying),
            "back_to_back_grows": self.flag("b2bchaining", false)?,
            "surge_at": if charges { self.whole("b2bcharge_at", 4, 1..=100)? } else { 0 },
            "surge_base": self.whole("b2bcharge_base", 0, 0..=100)?,
            "digging_bonus": u32::from(self.flag("garbagespecialbonus", false)?),
            "multiplier": self.number("garbagemultiplier", 1.0, 0.0..=100.0)?,
            "rises_after": self.whole("garbagemargin", 0, 0..=10_000_000)?,
            "rise": self.number("garbageincrease", 0.0, 0.0..=100.0)?,
        });
        if !combo.is_empty() {
            attack["combo"] = json!(combo);
        }
        Ok(attack)
    }

    fn rules(&self, era: Era) -> Result<Rules, ImportError> {
        let mut changes = json!({
            "based_on": "tetrio",
            "name": "imported tetrio",
            "title": "TETR.IO",
            "movement": self.movement()?,
            "garbage": self.garbage(era)?,
            "attack": self.attack()?,
            "timing": {
                "match_gravity": self.number("g", 0.02, 0.0..=100.0)?,
                "gravity_rises_after": self.whole("gmargin", 0, 0..=10_000_000)?,
                "gravity_rise": self.number("gincrease", 0.0, 0.0..=100.0)?,
            },
        });
        if self.choice("kickset", &[("SRS+", false), ("SRS", true)])? {
            changes["kicks"] = json!({"I": RuleSet::plain_i_kicks()});
        }
        let changes = toml::Table::try_from(changes).expect("no value is null or out of range");
        let preview = self.whole("nextcount", 5, 0..=100)?.min((*PREVIEWS.end()).into()) as u8;
        Ok(Rules {
            preview,
            hold: self.flag("display_hold", true)?,
            ..Rules::of(RuleSet::changed(changes)?)
        })
    }

    fn feel(&self) -> Result<Feel, ImportError> {
        let mut own = self.get("handling").and_then(Value::as_object).cloned().unwrap_or_default();
        if self.flag("room_handling", false)? {
            for (name, default) in [("arr", 2), ("das", 10), ("sdf", 6)] {
                own.insert(
                    name.into(),
                    self.get(&format!("room_handling_{name}")).cloned().unwrap_or(default.into()),
                );
            }
        }
        let (own, early) = (Reader(&own), [("tap", false), ("off", false), ("hold", true)]);
        Ok(Feel {
            delay: own.number("das", 10.0, 0.0..=1000.0)?,
            repeat: own.number("arr", 2.0, 0.0..=1000.0)?,
            cut: own.number("dcd", 0.0, 0.0..=1000.0)?,
            soft_drop: own.number("sdf", 20.0, 0.0..=1000.0)?,
            cancels: own.flag("cancel", false)?,
            guards_hard_drop: own.flag("safelock", true)?,
            drops_first: own.flag("may20g", true)?,
            turns_early: own.choice("irs", &early)?,
            holds_early: own.choice("ihs", &early)?,
        })
    }
}

impl TtrmOptions {
    pub fn read(options: &Map<String, Value>, era: Era) -> Result<Self, ImportError> {
        const MODULUS: f64 = 2_147_483_647.0;
        let reader = Reader(options);
        reader.refuse_the_unplayable()?;
        let seed = reader.get("seed").and_then(Value::as_f64).ok_or(ImportError::NoSeed)? % MODULUS;
        let seed = if seed > 0.0 { seed } else { seed + MODULUS - 1.0 } as u64;
        let resets = reader.whole("lockresets", 15, 0..=10_000)?;
        Ok(Self {
            setup: Setup {
                mode: Mode::Versus,
                weightless: true,
                ..Setup::new(reader.rules(era)?, seed)
            },
            feel: reader.feel()?,
            lock_frames: reader.number("locktime", 30.0, 0.0..=f64::MAX)?,
            lock_resets: (!reader.flag("infinite_movement", false)?).then_some(resets),
            allows_hard_drop: reader.flag("allow_harddrop", true)?,
            may_be_instant: reader.flag("gravitymay20g", true)?,
        })
    }
}

impl Feel {
    /// The nearest that our own settings have, by which finesse is judged.
    pub fn handling(self) -> Handling {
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
