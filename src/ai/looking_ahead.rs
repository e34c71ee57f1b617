//! Searching past the first placement: for all moves at once, and for one move in full.

use std::sync::Arc;

use super::budget::DEFAULT_NODES;
use super::drops::{self, DropSearch, Scorer};
use super::{Allowance, Analysis, Budget, Candidate, Forecast, LineEnding, beam};

/// A move that is searched in full gets a fifth of the budget, or this minimum if it is more.
const BUDGET_SHARES: u64 = 5;
const LEAST_NODES_A_PLACEMENT: u64 = 500;

/// Fills in each candidate's depth, look-ahead and continuation, and ranks them again.
pub(super) async fn deepen(analysis: &mut Analysis, budget: Budget, allowance: &Allowance) {
    if budget.depth == 1 {
        return;
    }
    let Analysis { situation, weights, candidates, .. } = analysis;
    match &mut Scorer::of(situation.rules, weights) {
        Some(scorer) => {
            DropSearch::new(scorer, situation, allowance).deepen(candidates, budget).await
        }
        None => beam::deepen(analysis, budget, allowance).await,
    }
    analysis.rank();
}

/// The depth to which single moves are searched, after [`deepen`].
pub(super) fn full_depth(analysis: &Analysis, budget: Budget) -> u8 {
    if drops::suits(&analysis.situation.rules) {
        return drops::affordable_depth(&analysis.situation, budget);
    }
    // One line can always be followed to one unknown piece; each further one costs 14 times more.
    let cheap = (beam::known_depth(&analysis.situation) + 1).min(budget.depth.into()) as u8;
    let unwon = analysis.candidates.iter().filter(|candidate| candidate.wins_in.is_none());
    unwon.map(|candidate| candidate.depth).fold(cheap, u8::max)
}

/// Gives candidate number `index` a forecast of the full depth, and ranks it by that.
pub(super) async fn search_in_full(
    analysis: &mut Analysis,
    index: usize,
    budget: Budget,
    allowance: &Allowance,
) {
    let depth = analysis.full_depth;
    if depth == 1 {
        let forecast = analysis.first_move_of(&analysis.candidates[index]);
        return analysis.candidates[index].forecast = Some(Arc::new(forecast));
    }
    let nodes = if drops::suits(&analysis.situation.rules) {
        // That search shares nothing between moves, and its nodes only set its depth.
        budget.nodes
    } else {
        let share = budget.nodes.unwrap_or(DEFAULT_NODES).div_ceil(BUDGET_SHARES);
        Some(share.max(LEAST_NODES_A_PLACEMENT * u64::from(depth)))
    };
    let Candidate { played, reachable, route, .. } = analysis.candidates[index].clone();
    let (situation, weights) = (analysis.situation.clone(), Arc::clone(&analysis.weights));
    let candidates = vec![Candidate::new(&situation, &weights, played)];
    // A search with no other first move.
    let mut alone = Analysis { situation, weights, candidates, full_depth: 1, choice: None };
    deepen(&mut alone, Budget { depth, nodes, time: None, insists: true }, allowance).await;
    let alone = Candidate { reachable, route, ..alone.candidates.remove(0) };
    // The shared search may have spent more on this move, and found a better line.
    if alone.rank_against(&analysis.candidates[index]).is_lt() {
        analysis.candidates[index] = alone;
    }
    let forecast = forecast(analysis, index, allowance).await;
    let candidate = &mut analysis.candidates[index];
    candidate.depth = depth;
    // Summed again in full precision, so that lines with the same reasons tie exactly.
    candidate.lookahead = forecast.total() - candidate.score;
    candidate.continuation = forecast.moves[1..].to_vec();
    candidate.forecast = Some(forecast);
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
    let mut moves = vec![candidate.played];
    moves.extend(&candidate.continuation);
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
