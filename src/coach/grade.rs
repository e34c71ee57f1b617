//! Grading one move.

use std::sync::Arc;

use crate::ai::{
    Allowance, Analysis, Candidate, Question, Situation, Thought, Weights, analyse_against,
    explain, presets,
};
use crate::game::{Game, Input, Setup};
use crate::lang::Language;
use crate::rules::Move;

/// A move is clearly worse if it loses this share of what a careless move loses, unless the mode
/// says otherwise.
const MISTAKE_SHARE: f64 = 0.25;
/// The loss of a move that throws the game away, in thresholds; no move loses more.
pub(super) const WORST_LOSS: f64 = 30.0;
const MIN_DEPTH: u8 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Coach {
    weights: Arc<Weights>,
    /// A greater loss is a mistake.
    pub threshold: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grade {
    /// How far the move falls short of the best, in the score of the weights; 0 or more.
    pub loss: f64,
    pub is_mistake: bool,
    /// Starts with the better move, and always holds the one played.
    pub analysis: Analysis,
    index: usize,
}

impl Grade {
    pub fn played(&self) -> &Candidate {
        &self.analysis.candidates[self.index]
    }

    pub fn best(&self) -> &Candidate {
        &self.analysis.candidates[0]
    }

    pub fn why_not(&self, language: Language) -> String {
        explain::why_not(&self.analysis, self.played(), language)
    }
}

impl Coach {
    pub fn new(setup: &Setup) -> Self {
        let mut weights = presets::fitting(setup.rules.set, setup.mode);
        weights.depth = weights.depth.max(MIN_DEPTH);
        let weights = Arc::new(weights);
        let share = presets::of_mode(setup.rules.set, setup.mode).map_or(MISTAKE_SHARE, |it| it.1);
        Self { threshold: share * careless_loss(setup, &weights), weights }
    }

    /// Grades `played`, given the game as its piece came in. Thinks for as long as the AI does for
    /// one to three moves. `None` if the game was over.
    pub fn grade(self, before: Game, played: Move) -> Thought<Option<Grade>> {
        Thought::new(|allowance| async move { self.weigh(&before, played, &allowance).await })
    }

    pub(super) async fn weigh(
        &self,
        before: &Game,
        played: Move,
        allowance: &Allowance,
    ) -> Option<Grade> {
        let (situation, played) = as_seen(before, played)?;
        let question =
            Question::new(situation, Arc::clone(&self.weights), Some(before.view().gravity()));
        let (mut analysis, best) = analyse_against(question, played, allowance).await;
        let (rival, own) = (analysis.index_of(best)?, analysis.index_of(played)?);
        let loss = self.loss(&analysis.candidates[own], &analysis.candidates[rival]);
        // Only these two had a search of their own, so the better of them heads the list.
        analysis.candidates[..=if loss > 0.0 { rival } else { own }].rotate_right(1);
        let index = analysis.index_of(played)?;
        Some(Grade { loss, is_mistake: loss > self.threshold, analysis, index })
    }

    fn loss(&self, played: &Candidate, best: &Candidate) -> f64 {
        let worst = WORST_LOSS * self.threshold;
        if best.fatal || played.depth > best.depth {
            0.0
        } else if played.fatal || played.depth < best.depth {
            worst
        } else {
            (best.total() - played.total()).clamp(0.0, worst)
        }
    }
}

/// The choice that the player faced. A hold that brings an unseen piece, or one of the same kind,
/// is no candidate, so what is graded then is the placement after it.
fn as_seen(before: &Game, played: Move) -> Option<(Situation, Move)> {
    let situation = Situation::of_game(before)?;
    if !played.hold || situation.swap_piece().is_some() {
        return Some((situation, played));
    }
    let mut held = before.clone();
    held.play().tick(&mut [Input::Hold].into(), &mut Vec::new());
    Some((Situation::of_game(&held)?, Move { hold: false, ..played }))
}

/// The mean gap from the best move to the median one over a fixed opening. It follows the scale
/// of the weights, so a preset can be tuned again without retuning the coach.
pub(super) fn careless_loss(setup: &Setup, weights: &Arc<Weights>) -> f64 {
    const PIECES: usize = 28;
    let mut game = Game::new(Setup { mode: setup.mode, ..Setup::new(setup.rules, 0) });
    let mut gaps = Vec::new();
    while let Some(situation) = Situation::of_game(&game).filter(|_| gaps.len() < PIECES) {
        let mut candidates = Analysis::new(situation, Arc::clone(weights)).candidates;
        candidates.retain(|candidate| !candidate.fatal);
        let Some(best) = candidates.first() else { break };
        gaps.push(best.score - candidates[candidates.len() / 2].score);
        game.play().place(best.played);
    }
    // On the smallest boards most pieces have no choice to speak of.
    let heaviest = weights.terms().iter().fold(0.0, |most, term| term.1.abs().max(most));
    let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
    if mean > 0.0 { mean } else { heaviest }
}
