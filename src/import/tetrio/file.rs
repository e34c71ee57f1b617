//! The parts of a `.ttrm` or a `.ttr` that matter here. All else in it is passed over.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::game::finesse::KeyPress;

#[derive(Deserialize)]
pub(super) struct TtrmMatch {
    pub rounds: Vec<Vec<TtrmSide>>,
}

#[derive(Deserialize)]
pub(super) struct TtrmSide {
    #[serde(default)]
    pub id: Value,
    pub username: Option<String>,
    pub alive: Option<bool>,
    pub replay: TtrmGame,
}

#[derive(Deserialize)]
pub(super) struct TtrmGame {
    pub frames: u64,
    pub options: Map<String, Value>,
    pub events: Vec<TtrmEvent>,
    pub results: TtrmResults,
}

#[derive(Deserialize)]
pub(super) struct TtrmEvent {
    pub frame: u64,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    data: Value,
}

#[derive(Deserialize)]
pub(super) struct TtrmResults {
    pub stats: TtrmTotals,
    pub gameoverreason: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct TtrmTotals {
    pub piecesplaced: u64,
    pub lines: u64,
    #[serde(default)]
    pub garbage: TtrmGarbage,
}

#[derive(Default, Deserialize)]
pub(super) struct TtrmGarbage {
    pub attack: u64,
    pub sent: u64,
}

/// What an event means for the game.
pub(super) enum Happening {
    /// `is_hoisted` if the key was already held when the game began.
    Key {
        key: KeyPress,
        is_down: bool,
        subframe: f64,
        is_hoisted: bool,
    },
    /// `seen` is the number of the last of our packets that its sender knew of. Engine 15
    /// states the `gap`.
    Attack {
        id: u64,
        rows: u32,
        gap: Option<u8>,
        seen: u64,
    },
    /// That attack's journey starts.
    Confirmation {
        id: u64,
    },
    End,
}

fn key_named(name: &str) -> Option<KeyPress> {
    Some(match name {
        "moveLeft" => KeyPress::Left,
        "moveRight" => KeyPress::Right,
        "softDrop" => KeyPress::SoftDrop,
        "hardDrop" => KeyPress::HardDrop,
        "rotateCW" => KeyPress::Cw,
        "rotateCCW" => KeyPress::Ccw,
        "rotate180" => KeyPress::Half,
        "hold" => KeyPress::Hold,
        _ => return None,
    })
}

impl TtrmEvent {
    pub fn happening(&self) -> Option<Happening> {
        let (data, inner) = (&self.data, &self.data["data"]);
        let number = |name: &str| inner[name].as_f64().map(|it| it as u64);
        let id = || number("iid").or(number("cid"));
        match (self.kind.as_str(), data["type"].as_str()) {
            (kind @ ("keydown" | "keyup"), _) => Some(Happening::Key {
                key: key_named(data["key"].as_str()?)?,
                is_down: kind == "keydown",
                subframe: data["subframe"].as_f64().unwrap_or(0.0).clamp(0.0, 1.0),
                is_hoisted: data["hoisted"] == true,
            }),
            ("ige", Some("interaction")) if inner["type"] == "garbage" => Some(Happening::Attack {
                id: id()?,
                rows: inner["amt"].as_f64()? as u32,
                gap: number("column").filter(|&gap| gap < 10).map(|gap| gap as u8),
                seen: number("ackiid").unwrap_or(u64::MAX),
            }),
            ("ige", Some("interaction_confirm")) if inner["type"] == "garbage" => {
                Some(Happening::Confirmation { id: id()? })
            }
            ("end", _) => Some(Happening::End),
            _ => None,
        }
    }
}

impl TtrmGame {
    fn ending(&self) -> &Value {
        self.events.iter().rfind(|event| event.kind == "end").map_or(&Value::Null, |it| &it.data)
    }

    /// `options` leaves defaults out, but a league game lists them all at its end.
    pub fn all_options(&self) -> Map<String, Value> {
        let mut all = self.ending()["options"].as_object().cloned().unwrap_or_default();
        all.extend(self.options.clone());
        all
    }

    /// As [`crate::rules::Board::to_rows`] gives it, if the file has it.
    pub fn last_board(&self) -> Option<Vec<String>> {
        let letter = |cell: &Value| match cell.as_str().map(str::as_bytes) {
            None => '.',
            Some(&[piece]) => piece.to_ascii_uppercase().into(),
            Some(_) => '#',
        };
        let row =
            |row: &Value| row.as_array().into_iter().flatten().map(letter).collect::<String>();
        let rows = self.ending()["game"]["board"].as_array()?.iter().map(row);
        Some(rows.skip_while(|row| row.chars().all(|cell| cell == '.')).collect())
    }
}

/// Seconds since 1970, of a time in UTC that starts like `2026-03-27T14:11:37`.
pub(super) fn seconds_of(time: &str) -> Option<u64> {
    let mut parts =
        time.split(['-', 'T', ':', '.', 'Z']).map(|part| part.parse::<u16>().ok().map(u64::from));
    let [year, month, day, hour, minute, second] = [(); 6].map(|()| parts.next().flatten());
    let (year, month) =
        (year.filter(|it| (1970..10_000).contains(it))?, month.filter(|it| (1..=12).contains(it))?);
    // In years that start with March, the leap day comes last.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day?;
    Some(((days.checked_sub(719_469)? * 24 + hour?) * 60 + minute?) * 60 + second?)
}
