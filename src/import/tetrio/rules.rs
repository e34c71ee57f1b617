//! A game's options as a rule set of ours.

use serde_json::{Map, Value, json};

use super::option_reader::Reader;
use crate::import::error::ImportError;
use crate::rules::{PREVIEWS, RuleSet, Rules};

/// Two rules changed while the files' version stayed the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Era {
    /// The opener was one piece shorter.
    ShortOpener,
    /// A cancelled attack did not move the gap.
    StillGap,
    Present,
}

impl Era {
    const ALL: [Self; 3] = [Self::Present, Self::StillGap, Self::ShortOpener];

    fn on(date: Option<u64>) -> Self {
        match date {
            // 2025-02-16, and 19:00 on 2025-05-06.
            Some(..1_739_664_000) => Self::ShortOpener,
            Some(..1_746_558_000) => Self::StillGap,
            _ => Self::Present,
        }
    }
}

/// One answer to what a file leaves open.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// The date is that of saving, which may be after a rule changed.
    era: Era,
    /// Where the file does not say.
    locks_out: bool,
}

impl Reading {
    /// The likeliest first.
    pub fn all(options: &Map<String, Value>, date: Option<u64>) -> Vec<Self> {
        let mut eras = Era::ALL;
        eras.sort_by_key(|&era| era != Era::on(date));
        let lock_outs =
            if options.contains_key("nolockout") { &[true][..] } else { &[true, false] };
        let of_era = |era| lock_outs.iter().map(move |&locks_out| Self { era, locks_out });
        eras.into_iter().flat_map(of_era).collect()
    }
}

impl Reader<'_> {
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
            "clutch": self.flag("clutch", true)?, "half_turns": self.flag("allow180", false)?,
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
            "perfect_clear_chain_adds": self.flag("allclear_b2b_dupes", true)?,
            "perfect_clear_forgoes_bonus": !self.flag("allclear_b2b_sends", false)?,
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

    pub fn rules(&self, Reading { era, locks_out }: Reading) -> Result<Rules, ImportError> {
        let mut changes = json!({
            "based_on": "tetrio",
            "name": "imported tetrio",
            "title": "TETR.IO",
            "movement": self.movement()?,
            "garbage": self.garbage(era)?,
            "attack": self.attack()?,
            "losing": {
                "lock_out": if self.flag("nolockout", !locks_out)? { "never" } else { "wholly" },
                "clear_saves": self.flag("clutch", true)?,
            },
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
}
