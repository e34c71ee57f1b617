//! Who played a game, from which tick on.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::ai::weights_file;
use crate::player::{Kind, Level, Player};

/// In characters. A longer name is cut when it is stored.
pub(crate) const LONGEST_NAME: usize = 60;
/// Of weights in one game. A slider that is dragged for minutes must not outgrow the file's limit.
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Turn {
    /// The last tick before it.
    pub tick: u64,
    pub player: Player,
    pub weightless: bool,
    /// Of the weights of this turn and all before it.
    bytes: usize,
}

impl Turn {
    /// The one in which `tick` is played.
    pub fn at(turns: &[Self], tick: u64) -> Option<&Self> {
        turns[..turns.partition_point(|turn| turn.tick < tick)].last()
    }

    /// Notes who plays the tick after `tick`, if that has changed.
    pub fn add(turns: &mut Vec<Self>, tick: u64, player: &Player, weightless: bool) {
        let bytes = turns.last().map_or(0, |last| last.bytes);
        let player = match player.kind {
            Kind::Person => player.clone(),
            Kind::Ai { .. } if bytes < MOST_BYTES => player.clone(),
            _ => {
                let name = player.name().chars().take(LONGEST_NAME).collect();
                Player { kind: Kind::Recorded { name }, level: player.level }
            }
        };
        if turns.last().is_none_or(|last| last.player != player || last.weightless != weightless) {
            let added = player.weights().map_or(0, |weights| weights_file::to_toml(&weights).len());
            turns.pop_if(|last| last.tick == tick);
            turns.push(Self { tick, player, weightless, bytes: bytes + added });
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTurn {
    tick: u64,
    level: Level,
    weightless: bool,
    #[serde(flatten)]
    kind: StoredKind,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum StoredKind {
    Person,
    /// `weights` is the text of a weights file.
    Ai {
        weights: String,
        think_ms: Option<u64>,
        searches_once: bool,
    },
    Other {
        name: String,
    },
}

impl StoredTurn {
    pub fn new(Turn { tick, player, weightless, .. }: &Turn) -> Self {
        let kind = match &player.kind {
            Kind::Person => StoredKind::Person,
            Kind::Ai { weights, think, searches_once } => StoredKind::Ai {
                weights: weights_file::to_toml(weights),
                think_ms: think.map(|time| time.as_millis() as u64),
                searches_once: *searches_once,
            },
            _ => StoredKind::Other { name: player.name().into() },
        };
        Self { tick: *tick, level: player.level, weightless: *weightless, kind }
    }

    pub fn restore(all: Vec<Self>) -> Result<Vec<Turn>, Box<dyn Error>> {
        if !all.is_sorted_by_key(|turn| turn.tick) {
            return Err("its players are out of order".into());
        }
        let mut turns = Vec::new();
        for Self { tick, level, weightless, kind } in all {
            let kind = match kind {
                StoredKind::Person => Kind::Person,
                StoredKind::Other { name } => Kind::Recorded { name },
                StoredKind::Ai { weights, think_ms, searches_once } => Kind::Ai {
                    weights: Arc::new(weights_file::parse(&weights, "its weights")?),
                    think: think_ms.map(|ms| Duration::from_millis(ms.min(60_000))),
                    searches_once,
                },
            };
            Turn::add(&mut turns, tick, &Player { kind, level }, weightless);
        }
        Ok(turns)
    }
}
