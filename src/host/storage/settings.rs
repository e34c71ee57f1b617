//! What a player can set, and how it reads and writes as TOML.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::game::Input;
use crate::game::finesse::TurnKeys;
use crate::game::handling::{
    Button, Handling, REPEAT_DELAYS_MS, REPEAT_PAUSES_MS, REPEAT_RATES_MS, SOFT_DROP_FACTORS,
};
use crate::rules::{PREVIEWS, Rules};
use crate::user_text::toml::{Document, Entry, TomlError, TomlFault};

pub(crate) const VOLUMES: RangeInclusive<u8> = 0..=100;
pub(crate) const INTERFACE_SCALES: RangeInclusive<f64> = 0.5..=3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Control {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Cw,
    Ccw,
    Half,
    Hold,
    Ai,
    Pause,
    Restart,
    Hint,
}

/// Each action with its name in the file, its keys and its gamepad buttons.
const DEFAULTS: [(Control, &str, &[&str], &[&str]); 12] = [
    (Control::Left, "left", &["KeyA", "ArrowLeft"], &["DPadLeft"]),
    (Control::Right, "right", &["KeyD", "ArrowRight"], &["DPadRight"]),
    (Control::SoftDrop, "soft_drop", &["KeyS", "ArrowDown"], &["DPadDown"]),
    (Control::HardDrop, "hard_drop", &["Space"], &["DPadUp"]),
    (Control::Cw, "cw", &["KeyW", "ArrowUp", "KeyX"], &["South"]),
    (Control::Ccw, "ccw", &["KeyZ"], &["East", "West"]),
    (Control::Half, "half", &[], &[]),
    (Control::Hold, "hold", &["KeyC", "ShiftLeft", "ShiftRight"], &["LeftTrigger", "RightTrigger"]),
    (Control::Ai, "ai", &["Tab"], &["Select"]),
    (Control::Pause, "pause", &["Escape", "KeyP"], &["Start"]),
    (Control::Restart, "restart", &["KeyR"], &[]),
    (Control::Hint, "hint", &["KeyH"], &["North"]),
];

impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        DEFAULTS.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        DEFAULTS[self as usize].1
    }

    /// `None` unless it steers the piece.
    pub fn button(self) -> Option<Button> {
        Some(match self {
            Self::Left => Button::Left,
            Self::Right => Button::Right,
            Self::SoftDrop => Button::SoftDrop,
            Self::HardDrop => Button::Once(Input::HardDrop),
            Self::Cw => Button::Once(Input::Cw),
            Self::Ccw => Button::Once(Input::Ccw),
            Self::Half => Button::Once(Input::Half),
            Self::Hold => Button::Once(Input::Hold),
            Self::Ai | Self::Pause | Self::Restart | Self::Hint => return None,
        })
    }
}

/// The names of the keys, or of the gamepad buttons, for each action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Bindings(BTreeMap<Control, Vec<String>>);

impl Bindings {
    fn new(names: impl Fn(Control) -> &'static [&'static str]) -> Self {
        let owned = |action| names(action).iter().copied().map(String::from).collect();
        Self(Control::all().map(|action| (action, owned(action))).collect())
    }

    pub fn names(&self, action: Control) -> &[String] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn action_of(&self, name: &str) -> Option<Control> {
        let is_bound = |bound: &String| bound.eq_ignore_ascii_case(name);
        Control::all().find(|&action| self.names(action).iter().any(is_bound))
    }

    pub fn turn_keys(&self) -> TurnKeys {
        let has = |action| !self.names(action).is_empty();
        TurnKeys { cw: has(Control::Cw), ccw: has(Control::Ccw), half: has(Control::Half) }
    }

    /// Adds `name` to an action, and takes it from any other.
    pub fn bind(&mut self, action: Control, name: &str) {
        self.unbind(name);
        self.0.entry(action).or_default().push(name.into());
    }

    pub fn unbind(&mut self, name: &str) {
        for names in self.0.values_mut() {
            names.retain(|bound| !bound.eq_ignore_ascii_case(name));
        }
    }

    fn read(&mut self, entry: Entry<'_>) -> Result<(), TomlError> {
        const MOST: usize = 16;
        let action = Control::all().find(|action| action.name() == entry.key);
        let action = action.ok_or_else(|| entry.unknown(Control::all().map(Control::name)))?;
        let names = entry.texts()?;
        if names.len() > MOST {
            return Err(entry.error(TomlFault::TooManyNames(MOST)));
        }
        self.0.insert(action, Vec::new());
        for name in names.into_iter().map(str::trim).filter(|name| !name.is_empty()) {
            self.bind(action, name);
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct Settings {
    pub ghost: bool,
    pub previews: u8,
    pub volume: u8,
    pub interface_scale: f64,
    pub reduced_motion: bool,
    pub colour_blind: bool,
    pub coach: bool,
    /// A tag such as `zh-CN`; `None` follows the system.
    pub language: Option<String>,
    pub handling: Handling,
    /// By the names of Bevy's `KeyCode`.
    pub keys: Bindings,
    /// By the names of Bevy's `GamepadButton`.
    pub gamepad: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ghost: true,
            previews: Rules::modern().preview,
            volume: 60,
            interface_scale: 1.0,
            reduced_motion: false,
            colour_blind: false,
            coach: false,
            language: None,
            handling: Handling::default(),
            keys: Bindings::new(|action| DEFAULTS[action as usize].2),
            gamepad: Bindings::new(|action| DEFAULTS[action as usize].3),
        }
    }
}

impl Settings {
    /// A faulty entry keeps its default and costs no other; its fault is returned.
    pub(super) fn read(document: &Document<'_>) -> (Self, Vec<TomlError>) {
        const MOST_FAULTS: usize = 20;
        let (mut settings, mut faults) = (Self::default(), Vec::new());
        let mut entries = Vec::new();
        for entry in document.entries() {
            if !["handling", "keys", "gamepad"].contains(&entry.key) {
                entries.push(("", entry));
                continue;
            }
            match entry.entries() {
                Ok(inner) => entries.extend(inner.map(|inner| (entry.key, inner))),
                Err(fault) => faults.push(fault),
            }
        }
        let read = |(section, entry)| match section {
            "handling" => read_handling(&mut settings.handling, entry).err(),
            "keys" => settings.keys.read(entry).err(),
            "gamepad" => settings.gamepad.read(entry).err(),
            _ => settings.read_plain(entry).err(),
        };
        faults.extend(entries.into_iter().filter_map(read).take(MOST_FAULTS));
        (settings, faults)
    }

    fn read_plain(&mut self, entry: Entry<'_>) -> Result<(), TomlError> {
        match entry.key {
            "format" => {}
            "ghost" => self.ghost = entry.flag()?,
            "previews" => self.previews = entry.integer(PREVIEWS)?,
            "volume" => self.volume = entry.integer(VOLUMES)?,
            "interface_scale" => self.interface_scale = entry.number(INTERFACE_SCALES)?,
            "reduced_motion" => self.reduced_motion = entry.flag()?,
            "colour_blind" => self.colour_blind = entry.flag()?,
            "coach" => self.coach = entry.flag()?,
            "language" => {
                let tag = entry.text()?.trim();
                self.language = (!tag.is_empty()).then(|| tag.into());
            }
            _ => {
                let known = table_of(&Self { language: Some(String::new()), ..Self::default() });
                return Err(entry.unknown(known.keys().map(String::as_str)));
            }
        }
        Ok(())
    }
}

fn read_handling(handling: &mut Handling, entry: Entry<'_>) -> Result<(), TomlError> {
    match entry.key {
        "repeat_delay_ms" => handling.repeat_delay_ms = entry.integer(REPEAT_DELAYS_MS)?,
        "repeat_rate_ms" => handling.repeat_rate_ms = entry.integer(REPEAT_RATES_MS)?,
        "soft_drop_factor" => handling.soft_drop_factor = entry.integer(SOFT_DROP_FACTORS)?,
        "repeat_pause_ms" => handling.repeat_pause_ms = entry.integer(REPEAT_PAUSES_MS)?,
        "keep_charge" => handling.keep_charge = entry.flag()?,
        _ => return Err(entry.unknown(table_of(handling).keys().map(String::as_str))),
    }
    Ok(())
}

pub(super) fn table_of(settings: &impl Serialize) -> toml::Table {
    toml::Table::try_from(settings).expect("settings are made of what TOML can hold")
}
