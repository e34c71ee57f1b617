//! An estimate of a player's life, as text and as JSON.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::json;

use crate::cli::lab::report::{PlayerReport, Report, figure, game_line, with_interval};
use crate::cli::output;
use crate::lab::Estimate;
use crate::lab::life::{Splitting, Trial, mean_life};
use crate::numbers;

impl Report<Splitting> {
    pub fn lines(&self) -> Estimate {
        mean_life(&self.games)
    }

    fn pieces(&self) -> u64 {
        self.total(|run| run.pieces)
    }

    /// Why the interval is wider than was asked for, if it is.
    fn shortfall(&self) -> Option<&'static str> {
        let (Estimate { mean, ci95: [low, high] }, precision) =
            (self.lines(), self.conditions.precision?);
        let is_capped = self.pieces() >= self.conditions.conditions.max_pieces;
        (is_capped && high - low > 2.0 * precision * mean)
            .then_some("--max-pieces stopped it short of the precision")
    }
}

impl Serialize for Report<Splitting> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let player = &self.players[0];
        let figures = json!({
            "options": self.conditions,
            "player": player,
            "lines": self.lines(),
            "runs": self.games.len(),
            "pieces": self.pieces(),
            "seconds": player.seconds,
            "pieces_per_second": player.per_second(self.pieces()),
        });
        let mut map = self.begin_json(figures, serializer)?;
        map.serialize_entry("per_run", &self.games)?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Report<Splitting> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Stored {
            per_run: Vec<Trial>,
            options: Splitting,
            player: PlayerReport,
            #[serde(default)]
            games_asked: u64,
        }
        let Stored { options, player, games_asked, per_run: games } =
            Stored::deserialize(deserializer)?;
        if games.iter().any(|run| run.top_outs_per_piece < 0.0 || run.lines_per_piece < 0.0) {
            return Err(de::Error::custom("a run's rate is below zero"));
        }
        Ok(Self { conditions: options, players: vec![player], games, games_asked, replays: None })
    }
}

impl fmt::Display for Report<Splitting> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (player, lines) = (&self.players[0], self.lines());
        let mut rows = vec![
            ("player", player.description()),
            ("game", game_line(&self.conditions.conditions)),
            ("runs", format!("{} of splitting", numbers::count(self.games.len() as u64))),
        ];
        rows.extend(self.cut_short().map(|text| ("", text)));
        rows.push((
            "lines",
            match lines.mean {
                _ if self.games.is_empty() => "unknown, as no run has ended".into(),
                f64::INFINITY => {
                    "unknown, as no run reached a top-out; try --garbage or a lower --height".into()
                }
                _ => format!("mean {}", with_interval(lines, figure)),
            },
        ));
        rows.extend(self.shortfall().map(|text| ("", text.into())));
        rows.push(("speed", player.speed(self.pieces())));
        formatter.write_str(&output::headed_lines(&rows))
    }
}
