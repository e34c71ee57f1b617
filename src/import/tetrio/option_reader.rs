//! Reading one option within its limits, and refusing those that we cannot follow.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::import::error::ImportError;

/// Options that change the game in ways that we cannot play, with the one value that we can.
fn fixed_options() -> Value {
    json!({
        "zenith": false, "survivalmode": "none", "map": "", "boardwidth": 10, "boardheight": 20,
        "boardbuffer": 20, "bagtype": "7-bag", "are": 0, "lineclear_are": 0, "infinite_hold": false,
        "stock": 0, "infinite_stock": false, "inverted": false,
        "usebombs": false, "garbageholesize": 1, "garbagephase": 0, "garbagequeue": false,
        "garbagecapincrease": 0, "garbageabsolutecap": 0,
        "garbageattackcap": 0, "receivemultiplier": 1, "cancelmultiplier": 1, "roundmode": "down",
        "messiness_center": false, "messiness_timeout": 0, "b2bextras": false,
        "allclear_charges": false,
    })
}

/// What a player would call it, and its options.
const FEATURES: [(&str, &str); 16] = [
    ("the rules of Quick Play", "zenith"),
    ("the garbage of a survival mode", "survivalmode"),
    ("a map", "map"),
    ("a board of another size", "boardwidth boardheight boardbuffer"),
    ("another randomizer", "bagtype"),
    ("another kick table", "kickset"),
    ("other spins", "spinbonuses"),
    ("a delay between pieces", "are lineclear_are"),
    ("unlimited hold", "infinite_hold"),
    ("extra lives", "stock infinite_stock"),
    ("master levels", "masterlevels"),
    ("swapped controls", "inverted"),
    ("bombs", "usebombs"),
    ("garbage turned off", "hasgarbage"),
    (
        "other rules for garbage",
        "garbageholesize garbagephase garbagequeue garbagecapincrease garbageabsolutecap \
         garbageblocking garbageentry receivemultiplier messiness_center messiness_timeout",
    ),
    (
        "other rules for attack",
        "garbageattackcap cancelmultiplier roundmode b2bextras allclear_charges combotable",
    ),
];

pub(super) struct Reader<'a>(pub &'a Map<String, Value>);

impl Reader<'_> {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    pub fn refuse(&self, name: &str) -> ImportError {
        let value = self.get(name).map(|it| it.as_str().map_or(it.to_string(), String::from));
        let feature = FEATURES.iter().find(|it| it.1.split(' ').any(|known| known == name));
        let feature = feature.map_or("a setting of its own", |it| it.0);
        ImportError::Unplayable { feature, name: name.into(), value: value.unwrap_or_default() }
    }

    pub fn number(
        &self,
        name: &str,
        default: f64,
        range: RangeInclusive<f64>,
    ) -> Result<f64, ImportError> {
        let number = self.get(name).map_or(Some(default), Value::as_f64);
        number.filter(|it| range.contains(it)).ok_or_else(|| self.refuse(name))
    }

    pub fn whole(
        &self,
        name: &str,
        default: u32,
        range: RangeInclusive<u32>,
    ) -> Result<u32, ImportError> {
        let number =
            self.number(name, default.into(), f64::from(*range.start())..=f64::from(*range.end()))?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.refuse(name)) }
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool, ImportError> {
        self.get(name).map_or(Some(default), Value::as_bool).ok_or_else(|| self.refuse(name))
    }

    /// What goes with the option's word. The first is the default.
    pub fn choice<T: Clone>(&self, name: &str, known: &[(&str, T)]) -> Result<T, ImportError> {
        let word = self.get(name).map_or(Some(known[0].0), Value::as_str);
        known
            .iter()
            .find(|it| Some(it.0) == word)
            .map(|it| it.1.clone())
            .ok_or_else(|| self.refuse(name))
    }

    pub fn refuse_the_unplayable(&self) -> Result<(), ImportError> {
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
}
