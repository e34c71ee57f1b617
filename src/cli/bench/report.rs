//! One player's games, as JSON and as a table.

use std::fmt;

use indicatif::HumanCount;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::ai::Weights;
use crate::game::{Goal, Mode};
use crate::lab::{Conditions, Entrant, GameEnd, GameRecord, Summary};
use crate::rules::{PieceSet, RuleSet, Rules};

/// All that decides how a game with a given number goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::cli) struct Resolved {
    rules: RuleSet,
    width: u8,
    height: u8,
    preview: u8,
    hold: bool,
    pieces: PieceSet,
    mode: Mode,
    garbage: f64,
    seed: u64,
    max_pieces: u64,
    weights: Option<String>,
    terms: Map<String, Value>,
    depth: Option<u8>,
    nodes: Option<u64>,
    think_ms: Option<u64>,
    bot: Option<String>,
}

impl Resolved {
    pub fn conditions(&self) -> Conditions {
        let Self { width, height, preview, hold, pieces, mode, garbage, seed, max_pieces, .. } =
            *self;
        let rules = Rules { set: self.rules, width, height, preview, hold, pieces };
        Conditions { rules, mode, garbage, seed, max_pieces }
    }

    pub fn name(&self) -> &str {
        self.weights.as_deref().or(self.bot.as_deref()).unwrap_or_default()
    }

    fn player(&self) -> String {
        let mut parts = vec![self.name().to_owned()];
        parts.extend(self.depth.map(|depth| format!("depth {depth}")));
        parts.extend(self.nodes.map(|nodes| format!("{nodes} nodes")));
        parts.extend(self.think_ms.map(|time| format!("{time} ms a move")));
        parts.join(", ")
    }

    fn game(&self) -> String {
        let mut parts = vec![format!("{:?} {} x {}", self.rules, self.width, self.height)];
        parts.extend((self.mode.goal != Goal::None).then(|| self.mode.name()));
        parts.push(format!("preview {}", self.preview));
        parts.extend(self.hold.then(|| "hold".into()));
        parts.extend((self.garbage > 0.0).then(|| format!("garbage {}", self.garbage)));
        let mut text = parts.join(", ").to_lowercase();
        if self.pieces != PieceSet::ALL {
            text += &format!(", pieces {}", String::from(self.pieces));
        }
        format!("{text}, seed {}", self.seed)
    }
}

pub(in crate::cli) fn terms_json(weights: &Weights) -> Map<String, Value> {
    weights
        .terms()
        .iter()
        .map(|&(feature, weight)| (feature.name().into(), weight.into()))
        .collect()
}

/// A score with as many digits as are worth reading.
pub(in crate::cli) fn figure(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    match value.abs() {
        size @ ..10.0 => format!("{sign}{size:.3}"),
        size @ ..1000.0 => format!("{sign}{size:.1}"),
        size => format!("{sign}{}", HumanCount(size.round() as u64)),
    }
}

fn summary_line(summary: Summary) -> String {
    let [mean, low, high, median] =
        [summary.mean, summary.ci95[0], summary.ci95[1], summary.median].map(figure);
    format!("mean {mean} (95% interval {low} to {high}), median {median}")
}

#[derive(Clone, Debug)]
pub(in crate::cli) struct Measurement {
    pub options: Resolved,
    /// By number.
    pub games: Vec<GameRecord>,
    pub seconds: f64,
}

impl Measurement {
    pub fn new(on: Conditions, player: &Entrant, games: Vec<GameRecord>, seconds: f64) -> Self {
        let (weights, think, bot) = match player {
            Entrant::Ours { weights, think } => (Some(&**weights), *think, None),
            Entrant::Other { name, think, .. } => (None, Some(*think), Some(name.clone())),
        };
        let options = Resolved {
            rules: on.rules.set,
            width: on.rules.width,
            height: on.rules.height,
            preview: on.rules.preview,
            hold: on.rules.hold,
            pieces: on.rules.pieces,
            mode: on.mode,
            garbage: on.garbage,
            seed: on.seed,
            max_pieces: on.max_pieces,
            weights: weights.map(|weights| weights.name.clone()),
            terms: weights.map(terms_json).unwrap_or_default(),
            depth: weights.map(|weights| weights.depth),
            nodes: weights.and_then(|weights| weights.nodes),
            think_ms: think.map(|time| time.as_millis() as u64),
            bot,
        };
        Self { options, games, seconds }
    }

    fn each<T>(&self, field: impl Fn(&GameRecord) -> T) -> Vec<T> {
        self.games.iter().map(field).collect()
    }

    fn total(&self, field: impl Fn(&GameRecord) -> u64) -> u64 {
        self.games.iter().map(field).fold(0, u64::saturating_add)
    }

    pub fn count(&self, end: GameEnd) -> u64 {
        self.total(|game| u64::from(game.end == end))
    }

    fn pieces(&self) -> u64 {
        self.total(|game| game.pieces)
    }

    fn lines(&self) -> Summary {
        Summary::of(self.each(|game| game.lines as f64))
    }

    /// Over the games that met their goal, if any did.
    fn pieces_used(&self) -> Option<Summary> {
        let finished = self.games.iter().filter(|game| game.end == GameEnd::Finished);
        (self.count(GameEnd::Finished) > 0)
            .then(|| Summary::of(finished.map(|game| game.pieces as f64)))
    }

    fn attack_per_piece(&self) -> f64 {
        self.total(|game| game.attack) as f64 / self.pieces().max(1) as f64
    }

    fn pieces_per_second(&self) -> f64 {
        self.pieces() as f64 / self.seconds.max(1e-9)
    }

    pub fn json(&self) -> Value {
        let mut options = json!(self.options);
        options["first_game"] = json!(self.games.first().map_or(0, |game| game.number));
        options["games"] = json!(self.games.len());
        json!({
            "options": options,
            "games": self.games.len(),
            "pieces": self.pieces(),
            "top_outs": self.count(GameEnd::ToppedOut),
            "capped": self.count(GameEnd::Capped),
            "finished": self.count(GameEnd::Finished),
            "interrupted": self.count(GameEnd::Interrupted),
            "lines": self.lines(),
            "pieces_used": self.pieces_used(),
            "attack_per_piece": self.attack_per_piece(),
            "seconds": self.seconds,
            "pieces_per_second": self.pieces_per_second(),
            "per_game": self.each(|game| game.lines),
            "details": {
                "number": self.each(|game| game.number),
                "end": self.each(|game| game.end),
                "pieces": self.each(|game| game.pieces),
                "attack": self.each(|game| game.attack),
                "rows_left": self.each(|game| game.rows_left),
                "summed_heights": self.each(|game| game.summed_heights),
            },
        })
    }

    fn endings(&self) -> String {
        let cap = format!("capped at {} pieces", HumanCount(self.options.max_pieces));
        let named = [
            (GameEnd::Finished, "finished"),
            (GameEnd::ToppedOut, "topped out"),
            (GameEnd::Capped, &cap),
            (GameEnd::Interrupted, "interrupted"),
        ];
        let shown = named.into_iter().filter(|&(end, _)| {
            self.count(end) > 0 || matches!(end, GameEnd::ToppedOut | GameEnd::Capped)
        });
        let parts = shown.map(|(end, name)| format!("{} {name}", HumanCount(self.count(end))));
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions = self.options.conditions();
        let mut rows = vec![
            ("player", self.options.player()),
            ("game", self.options.game()),
            ("games", format!("{}: {}", HumanCount(self.games.len() as u64), self.endings())),
            ("lines", summary_line(self.lines())),
        ];
        let stopped = self.count(GameEnd::Capped) + self.count(GameEnd::Interrupted);
        if stopped > 0 && conditions.goal().is_none() {
            rows.push(("", "a lower bound, as games were stopped before they ended".into()));
        }
        if let Some(used) = self.pieces_used() {
            rows.push(("pieces", format!("{}, in the finished games", summary_line(used))));
        }
        if conditions.rules.set.attack.counts {
            rows.push(("attack", format!("{:.3} per piece", self.attack_per_piece())));
        }
        let (pieces, rate) = (HumanCount(self.pieces()), figure(self.pieces_per_second()));
        rows.push(("speed", format!("{pieces} pieces in {:.2} s, {rate} a second", self.seconds)));
        let lines: Vec<String> =
            rows.iter().map(|(name, text)| format!("{name:8}{text}")).collect();
        formatter.write_str(&lines.join("\n"))
    }
}
