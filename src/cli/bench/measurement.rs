//! One player's games, and the figures that follow from them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::ai::Weights;
use crate::ai::features::FormulaText;
use crate::cli::output::one_line;
use crate::game::Mode;
use crate::lab::{Conditions, GameEnd, GameRecord, Run, Summary};
use crate::player::{Conduct, Player};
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    formulas: Vec<FormulaText>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub think_ms: Option<u64>,
    pub bot: Option<String>,
}

impl Resolved {
    pub fn conditions(&self) -> Conditions {
        let Self { width, height, preview, hold, pieces, mode, garbage, seed, max_pieces, .. } =
            *self;
        let rules = Rules { set: self.rules, width, height, preview, hold, pieces };
        Conditions { rules, mode, garbage, seed, max_pieces }
    }

    /// Safe to print.
    pub fn name(&self) -> String {
        one_line(self.weights.as_deref().or(self.bot.as_deref()).unwrap_or_default())
    }
}

pub(in crate::cli) fn terms_json(weights: &Weights) -> Map<String, Value> {
    weights
        .terms()
        .iter()
        .map(|&(feature, weight)| (feature.name().into(), weight.into()))
        .collect()
}

#[derive(Clone, Debug)]
pub(in crate::cli) struct Measurement {
    pub options: Resolved,
    /// By number.
    pub games: Vec<GameRecord>,
    pub games_asked: u64,
    pub seconds: f64,
    /// Of an outside bot.
    pub conduct: Option<Conduct>,
}

impl Measurement {
    pub fn new(run: &Run, player: &Player, games: Vec<GameRecord>, seconds: f64) -> Self {
        let (weights, think, conduct) = (player.weights(), player.think(), player.conduct());
        let (weights, bot) = (weights.as_deref(), conduct.is_some().then(|| player.name().into()));
        let on = run.conditions;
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
            formulas: weights.map(|weights| weights.glossary().texts()).unwrap_or_default(),
            depth: weights.map(|weights| weights.depth),
            nodes: weights.and_then(|weights| weights.nodes),
            think_ms: think.map(|time| time.as_millis() as u64),
            bot,
        };
        Self { options, games, games_asked: run.games.end - run.games.start, seconds, conduct }
    }

    pub fn is_cut_short(&self) -> bool {
        self.played_out() < self.games_asked
    }

    /// The games that were not interrupted.
    pub fn played_out(&self) -> u64 {
        self.games.len() as u64 - self.count(GameEnd::Interrupted)
    }

    fn total(&self, field: impl Fn(&GameRecord) -> u64) -> u64 {
        self.games.iter().map(field).fold(0, u64::saturating_add)
    }

    pub fn count(&self, end: GameEnd) -> u64 {
        self.total(|game| u64::from(game.end == end))
    }

    pub fn pieces(&self) -> u64 {
        self.total(|game| game.pieces)
    }

    pub fn lines(&self) -> Summary {
        Summary::of(self.games.iter().map(|game| game.lines as f64))
    }

    /// Over the games that met their goal, if any did.
    pub fn pieces_used(&self) -> Option<Summary> {
        let finished = self.games.iter().filter(|game| game.end == GameEnd::Finished);
        (self.count(GameEnd::Finished) > 0)
            .then(|| Summary::of(finished.map(|game| game.pieces as f64)))
    }

    pub fn attack_per_piece(&self) -> f64 {
        self.total(|game| game.attack) as f64 / self.pieces().max(1) as f64
    }

    pub fn pieces_per_second(&self) -> f64 {
        self.pieces() as f64 / self.seconds.max(1e-9)
    }
}
