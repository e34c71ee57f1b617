//! Searching past the first placement, and tracing the line that is found.

use std::sync::Arc;

use super::beam::{self, Guide};
use super::drops::{DropSearch, Scorer};
use super::{Allowance, Analysis, Budget, Forecast, LineEnding};

/// Fills in each candidate's depth, look-ahead and continuation, and ranks them again.
pub(super) async fn deepen(
    analysis: &mut Analysis,
    budget: Budget,
    guides: Option<Vec<Guide>>,
    allowance: &Allowance,
) {
    if budget.depth == 1 {
        return;
    }
    let Analysis { situation, weights, candidates, .. } = analysis;
    match &mut Scorer::of(situation.rules, weights) {
        Some(scorer) => {
            DropSearch::new(scorer, situation, allowance).deepen(candidates, budget).await
        }
        None => beam::deepen(analysis, budget, guides, allowance).await,
    }
    analysis.rank();
}

/// Traces the line that a search has found for candidate number `index`, to the full depth.
pub(super) async fn forecast(
    analysis: &Analysis,
    index: usize,
    allowance: &Allowance,
) -> Arc<Forecast> {
    let Analysis { situation, weights, candidates, full_depth: depth, .. } = analysis;
    let candidate = &candidates[index];
    let mut moves = candidate.line();
    let endings = match &mut Scorer::of(situation.rules, weights) {
        _ if candidate.wins_in.is_some() => vec![LineEnding::HERE],
        Some(scorer) => DropSearch::new(scorer, situation, allowance).endings(&moves, *depth).await,
        None => {
            moves.truncate(beam::known_depth(situation));
            beam::endings(situation, weights, &moves, *depth, allowance).await
        }
    };
    Arc::new(Forecast::new(situation, weights, moves, endings))
}
