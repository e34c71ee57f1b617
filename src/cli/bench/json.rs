//! The report of solo games as JSON, and back.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value, json};

use crate::cli::lab::report::{PlayerOptions, PlayerReport, Report};
use crate::lab::{Conditions, GameEnd, GameRecord, top_out_rate};
use crate::player::{Conduct, Level};

/// A list for each field of the games but their lines, which are `per_game`.
#[derive(Serialize, Deserialize)]
struct Details {
    number: Vec<u64>,
    end: Vec<GameEnd>,
    pieces: Vec<u64>,
    attack: Vec<u64>,
    rows_left: Vec<u32>,
    summed_heights: Vec<u64>,
}

impl Serialize for Report<Conditions> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Conditions { rules, mode, garbage, seed, max_pieces } = self.conditions;
        let (PlayerReport { options, seconds, bot }, games) = (self.player(), &self.games);
        let mut figures = json!({
            "options": {
                "rules": rules.set, "width": rules.width, "height": rules.height,
                "preview": rules.preview, "hold": rules.hold, "pieces": rules.pieces,
                "mode": mode, "garbage": garbage, "seed": seed, "max_pieces": max_pieces,
                "weights": bot.is_none().then_some(&options.name),
                "bot": bot.is_some().then_some(&options.name),
                "first_game": games.first().map_or(0, |game| game.number),
                "games": games.len(),
            },
            "games": games.len(),
            "pieces": self.pieces(),
            "top_outs": self.count(GameEnd::ToppedOut),
            "capped": self.count(GameEnd::Capped),
            "finished": self.count(GameEnd::Finished),
            "interrupted": self.count(GameEnd::Interrupted),
            "top_out_rate": top_out_rate(games),
            "lines": self.lines(),
            "lines_per_top_out": self.lines_per_top_out(),
            "pieces_used": self.pieces_used(),
            "attack_per_piece": self.attack_per_piece(),
            "seconds": seconds,
            "pieces_per_second": self.player().per_second(self.pieces()),
        });
        for (name, value) in json!(options).as_object().into_iter().flatten() {
            figures["options"][name] = value.clone();
        }
        if let Some(conduct) = bot {
            figures["bot"] = json!(conduct);
        }
        let details = Details {
            number: games.iter().map(|game| game.number).collect(),
            end: games.iter().map(|game| game.end).collect(),
            pieces: games.iter().map(|game| game.pieces).collect(),
            attack: games.iter().map(|game| game.attack).collect(),
            rows_left: games.iter().map(|game| game.rows_left).collect(),
            summed_heights: games.iter().map(|game| game.summed_heights).collect(),
        };
        let mut map = self.begin_json(figures, serializer)?;
        map.serialize_entry("per_game", &Vec::from_iter(games.iter().map(|game| game.lines)))?;
        map.serialize_entry("details", &details)?;
        map.end()
    }
}

#[derive(Deserialize)]
struct Stored {
    options: Map<String, Value>,
    #[serde(default)]
    games_asked: u64,
    seconds: f64,
    bot: Option<Conduct>,
    per_game: Vec<u64>,
    details: Details,
}

impl<'de> Deserialize<'de> for Report<Conditions> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { options, games_asked, seconds, bot, per_game, details } =
            Stored::deserialize(deserializer)?;
        // The rules, the conditions and the player's options share one flat object.
        let mut options = Value::Object(options);
        options["set"] = options["rules"].take();
        options["rules"] = options.clone();
        options["name"] = options[if bot.is_some() { "bot" } else { "weights" }].take();
        options["level"] = json!(Level::FULL);
        let conditions = Conditions::deserialize(&options).map_err(de::Error::custom)?;
        conditions.check().map_err(de::Error::custom)?;
        let options = PlayerOptions::deserialize(&options).map_err(de::Error::custom)?;
        let game = |index: usize| {
            Some(GameRecord {
                number: *details.number.get(index)?,
                end: *details.end.get(index)?,
                pieces: *details.pieces.get(index)?,
                lines: *per_game.get(index)?,
                attack: *details.attack.get(index)?,
                rows_left: *details.rows_left.get(index)?,
                summed_heights: *details.summed_heights.get(index)?,
            })
        };
        let games: Option<_> = (0..per_game.len().max(details.number.len())).map(game).collect();
        let games = games.ok_or_else(|| de::Error::custom("its lists of games do not agree"))?;
        let players = vec![PlayerReport { options, seconds, bot }];
        Ok(Self { conditions, players, games, games_asked, replays: None })
    }
}
