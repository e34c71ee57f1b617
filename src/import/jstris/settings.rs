//! A replay's settings as the start of a game of ours.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::dealing::{awkward_start, bags};
use crate::game::finesse::{Hands, TurnKeys};
use crate::game::handling::{Handling, REPEAT_DELAYS_MS, REPEAT_RATES_MS};
use crate::game::{Deal, GOALS, Mode, Setup};
use crate::import::error::ImportError;
use crate::replay::stable_hash;
use crate::rules::{RuleSet, Rules};

const RULES: &str = r#"
name = "imported jstris"
title = "Jstris"
movement.spawn_ducks = true
movement.half_turns = true
kicks.others.half = [[[0, 0], [0, 1]], [[0, 0], [1, 0]], [[0, 0], [0, -1]], [[0, 0], [-1, 0]]]
kicks.I.half = [[[0, 0], [0, 1]], [[0, 0], [1, 0]], [[0, 0], [0, -1]], [[0, 0], [-1, 0]]]
points.mini = [100, 200, 1200]
points.perfect_clear = [0, 3000]
points.perfect_clear_back_to_back = [0, 3000]
attack.mini = [0, 0, 4]
attack.combo = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]
"#;
const PRACTICE: u32 = 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Settings {
    #[serde(rename = "v")]
    version: f64,
    seed: Value,
    /// The kind of game in its high half, and its goal in the low.
    #[serde(rename = "m", default)]
    mode: u32,
    #[serde(rename = "r", default)]
    ruleset: u32,
    #[serde(rename = "bbs", default)]
    piece_set: u32,
    #[serde(rename = "rnd", default)]
    randomizer: u32,
    #[serde(default)]
    soft_drop_id: u32,
    /// These four are in milliseconds.
    das: Option<f64>,
    arr: Option<f64>,
    pub game_start: Option<f64>,
    pub game_end: Option<f64>,
}

impl Settings {
    /// With its goal.
    pub fn mode(&self) -> Result<(Mode, Option<u32>), ImportError> {
        if self.version < 3.0 {
            return Err(ImportError::TooOld("Jstris"));
        }
        let other = |game| Err(ImportError::OtherGame(game));
        match (self.ruleset, self.piece_set, self.randomizer) {
            (0, 0, 0) => {}
            (1, ..) => return other("a game of big mode"),
            (2, ..) => return other("a game of pentominoes"),
            (3, ..) => return other("a game of MPH"),
            _ => return other("a game with other pieces or another randomizer"),
        }
        let goal =
            |goals: &[u32]| goals.get((self.mode as usize & 0xffff).checked_sub(1)?).copied();
        Ok(match (self.mode >> 16, goal(&[40, 20, 100, 1000])) {
            (0 | 1, Some(lines)) => (Mode::Sprint, Some(lines)),
            (3, _) => (Mode::Dig, goal(&[10, 18, 100]).or(Some(*GOALS.end()))),
            (5, _) => (Mode::Ultra, None),
            (6, _) => return other("a game on a map"),
            (9, _) => return other("a game of a usermode"),
            _ => (Mode::Endless, None),
        })
    }

    /// For a game that locks `pieces`, and starts on rows of `cheese` with these gaps.
    pub fn setup(&self, pieces: usize, cheese: Vec<u8>) -> Result<Setup, ImportError> {
        let seed = match &self.seed {
            Value::String(seed) => seed.clone(),
            Value::Number(seed) => seed.to_string(),
            _ => return Err(ImportError::NoSeed),
        };
        let rules = Rules::of(RuleSet::changed(RULES.parse().expect("it is valid"))?);
        // One more is in play at the end, and one in hold.
        let mut pieces = bags(&seed, pieces + 2 + usize::from(rules.preview));
        let (awkward, kind) = (awkward_start(&pieces), self.mode >> 16);
        if kind <= 1 || awkward == 2 && self.version < 3.3 && kind != PRACTICE {
            pieces.swap(0, awkward);
        }
        let ((mode, goal), deal) = (self.mode()?, Some(Arc::new(Deal { pieces, cheese })));
        let plain = Setup::new(rules, stable_hash(seed.bytes()));
        let setup = Setup { mode, goal, deal, weightless: true, ..plain };
        Ok(Setup { goal: setup.custom_goal(), ..setup })
    }

    /// The rows of one fall while soft drop is on.
    pub fn soft_drop_rows(&self) -> u32 {
        [1, 1, 2, 3, 21][self.soft_drop_id.min(4) as usize]
    }

    /// The nearest that our own settings have, by which finesse is judged.
    pub fn hands(&self) -> Hands {
        let usual = Handling::default();
        let delay = self.das.map_or(usual.repeat_delay_ms, |ms| ms as u32);
        let handling = Handling {
            repeat_delay_ms: delay.clamp(*REPEAT_DELAYS_MS.start(), *REPEAT_DELAYS_MS.end()),
            repeat_rate_ms: (self.arr.unwrap_or(0.0) as u32).min(*REPEAT_RATES_MS.end()),
            keep_charge: true,
            ..usual
        };
        Hands { handling, turn_keys: TurnKeys { half: true, ..TurnKeys::default() } }
    }
}
