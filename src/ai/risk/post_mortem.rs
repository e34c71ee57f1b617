//! Why a game was lost: its risk from move to move, parted into luck, garbage and choice.

use std::sync::Arc;

use serde::Serialize;

use crate::ai::Weights;
use crate::game::Game;
use crate::lang::Language;
use crate::numbers::whole_percent;
use crate::rules::Move;

/// The most moves that are looked at.
pub(crate) const STRETCH: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct MoveRisk {
    /// From 1, in the whole game.
    #[serde(rename = "move")]
    pub number: u64,
    /// After the move. The three parts add up to its change since the move before.
    pub risk: f64,
    pub luck: f64,
    pub garbage: f64,
    pub choice: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TurningPoint {
    /// Among the post-mortem's moves.
    pub index: usize,
    pub played: Move,
    /// It outlives the game, on the pieces and garbage that came.
    pub safer: Move,
    /// After each of the two.
    pub risks: [f64; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PostMortem {
    /// The name of the weights that played the games out.
    pub weights: String,
    pub horizon: u32,
    /// Before the first of the moves, with its piece still to be placed.
    pub first_risk: f64,
    pub moves: Vec<MoveRisk>,
    pub turning_point: Option<TurningPoint>,
}

/// The end of a game that topped out.
pub(crate) struct LastStretch {
    /// At most [`STRETCH`], each with the game as its player saw it.
    pub moves: Vec<(Arc<Game>, Move)>,
    pub end: Arc<Game>,
    /// Those of the AI that played.
    pub weights: Option<Arc<Weights>>,
}

impl PostMortem {
    /// What luck, garbage and choice added to the risk in all.
    pub fn totals(&self) -> [f64; 3] {
        let sum = |part: fn(&MoveRisk) -> f64| self.moves.iter().map(part).sum();
        [sum(|it| it.luck), sum(|it| it.garbage), sum(|it| it.choice)]
    }

    /// The index of the turning point, or else of the move with which the risk rose most.
    pub fn decisive_move(&self) -> usize {
        let rises = self.moves.iter().map(|it| it.luck + it.garbage + it.choice).enumerate();
        let steepest = rises.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0);
        self.turning_point.map_or(steepest, |turn| turn.index)
    }

    pub fn in_words(&self, language: Language) -> String {
        let [luck, garbage, choice] = self.totals();
        if let Some(TurningPoint { index, risks, .. }) = self.turning_point {
            let [played, safer] = risks.map(whole_percent);
            return language.tf(
                "The game turned at piece {0}: that move had a risk of {1}, and one with {2} would have lived.",
                &[&self.moves[index].number, &played, &safer],
            );
        }
        let verdict = if self.first_risk > luck.max(garbage).max(choice) {
            language.t("No one move lost it: the stack was past saving already.")
        } else if choice > luck.max(garbage) {
            language.t("No one move lost it: small risks added up.")
        } else if garbage > luck {
            language.t("No one move lost it: the garbage did.")
        } else {
            language.t("No one move lost it: the pieces did.")
        };
        verdict.into()
    }
}
