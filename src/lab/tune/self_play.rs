//! Tuning by self-play (SPSA), as the authors of chess engines do it.
//!
//! One side has every weight raised or lowered at random, and the other side the opposite. The
//! weights then take a small step towards the winner.

use super::{Generation, Tuner, TuningError};
use crate::lab::versus::{MatchConditions, WinCount};
use crate::lab::{Progress, Run, Workers};
use crate::player::Player;
use crate::rules::dealer::Dice;

/// The step towards a side that won all its games, as a share of how far that side strayed.
const STEP: f64 = 0.02;

impl Tuner {
    /// Plays a generation from the game `first`. Its score is that against `start`.
    pub(super) fn play_itself(
        &mut self,
        (conditions, start): (MatchConditions, Player),
        (first, dice): (u64, &mut Dice),
        workers: &dyn Workers,
        progress: &Progress,
    ) -> Result<Option<Generation>, TuningError> {
        let (plan, centre) = (&self.plan, &self.strategy.mean);
        let mut nudge =
            || Vec::from_iter(centre.iter().map(|_| [1.0, -1.0][dice.roll(2) as usize]));
        let nudges = Vec::from_iter((0..plan.population).map(|_| nudge()));
        let player = |nudge: &[f64], by: f64| {
            let point = Vec::from_iter(centre.iter().zip(nudge).map(|(at, step)| at + by * step));
            plan.player(plan.weights_at(&point))
        };
        let play = |players, games: u64| -> Result<Vec<WinCount>, TuningError> {
            let run = Run { conditions, players, games: first..first + games };
            Ok(run.play(workers, progress)?.iter().map(|it| conditions.standing(it)).collect())
        };
        let pairs = nudges.iter().flat_map(|nudge| [player(nudge, 1.0), player(nudge, -1.0)]);
        let standings = play(pairs.collect(), plan.games)?;
        let games = plan.games * plan.population as u64;
        let so_far = plan.player(self.weights());
        let score = 100.0 * play(vec![so_far, start], games.div_ceil(16))?[0].share();
        if progress.is_cancelled() {
            return Ok(None);
        }

        let bounds = plan.bounds_of_signs();
        for (index, (at, bounds)) in self.strategy.mean.iter_mut().zip(bounds).enumerate() {
            let leads = standings.iter().map(|standing| 2.0 * standing.share() - 1.0);
            let pull: f64 = leads.zip(&nudges).map(|(lead, nudge)| lead * nudge[index]).sum();
            // Noise would flip small weights, and the panel would then give absurd reasons.
            *at = (*at + STEP * pull).clamp(bounds.0, bounds.1);
        }
        let capped = standings.iter().map(|it| it.capped).sum::<u64>() as f64 / games as f64;
        Ok(Some(Generation { score, best: score, capped }))
    }
}
