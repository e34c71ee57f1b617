//! A measurement as JSON, written as it is read off the games, with no copy of them.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::measurement::Measurement;
use crate::lab::{GameEnd, GameRecord};

/// One field of every game.
struct Each<'a, T>(&'a [GameRecord], fn(&GameRecord) -> T);

impl<T: Serialize> Serialize for Each<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

struct Details<'a>(&'a [GameRecord]);

impl Serialize for Details<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("number", &Each(self.0, |game| game.number))?;
        map.serialize_entry("end", &Each(self.0, |game| game.end))?;
        map.serialize_entry("pieces", &Each(self.0, |game| game.pieces))?;
        map.serialize_entry("attack", &Each(self.0, |game| game.attack))?;
        map.serialize_entry("rows_left", &Each(self.0, |game| game.rows_left))?;
        map.serialize_entry("summed_heights", &Each(self.0, |game| game.summed_heights))?;
        map.end()
    }
}

impl Serialize for Measurement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut options = json!(self.options);
        options["first_game"] = json!(self.games.first().map_or(0, |game| game.number));
        options["games"] = json!(self.games.len());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("options", &options)?;
        map.serialize_entry("games", &self.games.len())?;
        if self.is_cut_short() {
            map.serialize_entry("cut_short", &true)?;
            map.serialize_entry("games_asked", &self.games_asked)?;
        }
        map.serialize_entry("pieces", &self.pieces())?;
        map.serialize_entry("top_outs", &self.count(GameEnd::ToppedOut))?;
        map.serialize_entry("capped", &self.count(GameEnd::Capped))?;
        map.serialize_entry("finished", &self.count(GameEnd::Finished))?;
        map.serialize_entry("interrupted", &self.count(GameEnd::Interrupted))?;
        map.serialize_entry("lines", &self.lines())?;
        map.serialize_entry("pieces_used", &self.pieces_used())?;
        map.serialize_entry("attack_per_piece", &self.attack_per_piece())?;
        map.serialize_entry("seconds", &self.seconds)?;
        map.serialize_entry("pieces_per_second", &self.pieces_per_second())?;
        if let Some(conduct) = &self.conduct {
            map.serialize_entry("bot", conduct)?;
        }
        map.serialize_entry("per_game", &Each(&self.games, |game| game.lines))?;
        map.serialize_entry("details", &Details(&self.games))?;
        map.end()
    }
}
