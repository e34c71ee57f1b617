//! Scoring every move to one depth, so that all totals can be compared.
//!
//! One search of all moves together soon drops most of them. So here each is searched alone: first
//! all of them briefly, and then the leading ones in full.

use std::sync::Arc;

use super::beam::{self, Guide};
use super::budget::DEFAULT_NODES;
use super::looking_ahead::{deepen, forecast};
use super::meter::Meter;
use super::perfect_clear::Wanted;
use super::{Allowance, Analysis, Budget, Candidate, drops};

/// As multiples of the budget: what the brief searches take together, and each full one.
const ALL_ROUGH_SEARCHES: f64 = 2.2;
const FULL_SEARCH: f64 = 0.2;
/// A brief search ranks loosely, so this many more moves than were asked for are searched in full.
const CHALLENGERS: usize = 8;
/// They are chosen by their total and this share of their own score, since a move that is good by
/// itself gains most from a longer search.
const PROMISE: f64 = 0.4;
/// For each placement of a line: with fewer nodes a search has no lines to choose between.
const LEAST_ROUGH_NODES: u64 = 150;
const LEAST_FULL_NODES: u64 = 500;
/// About what it takes to follow one line to an unknown piece. Each further one takes 14 times more.
const NODES_FOR_AN_UNKNOWN_PIECE: u64 = 250;
const TYPICAL_MOVES: u64 = 50;
/// Or a small budget would lose a move of its depth while hold is empty.
const LEAST_UNKNOWN_PIECES: usize = 2;

/// Gives every move that is not fatal a forecast. At least the best `lines` are searched in full.
pub(super) async fn score_every_move(
    analysis: &mut Analysis,
    budget: Budget,
    lines: usize,
    allowance: &Allowance,
) {
    analysis.full_depth = full_depth(analysis, budget);
    if analysis.full_depth > 1 && drops::suits(&analysis.situation.rules) {
        // That search is exact, and its nodes only set its depth.
        for index in shallow_moves(analysis) {
            search_alone(analysis, index, budget.nodes, None, allowance).await;
        }
    } else if analysis.full_depth > 1 {
        forget_deeper_lines(analysis);
        search_in_rounds(analysis, budget, lines, allowance).await;
    }
    for index in 0..analysis.candidates.len() {
        if !analysis.candidates[index].fatal {
            trace(analysis, index, allowance).await;
        }
    }
    analysis.rank();
    // A rough move may still be among the best, as where most lines end the game.
    while let Some(index) = analysis.candidates.iter().take(lines).position(|it| it.is_rough) {
        search_in_full(analysis, index, budget, allowance).await;
    }
}

/// Gives candidate number `index`, which is rough, the larger budget, and ranks it again.
pub(super) async fn search_in_full(
    analysis: &mut Analysis,
    index: usize,
    budget: Budget,
    allowance: &Allowance,
) {
    search_alone(analysis, index, Some(full_nodes(analysis, budget)), None, allowance).await;
    analysis.candidates[index].is_rough = false;
    trace(analysis, index, allowance).await;
    analysis.rank();
}

fn share(budget: Budget, times: f64) -> u64 {
    (budget.nodes.unwrap_or(DEFAULT_NODES) as f64 * times) as u64
}

fn full_nodes(analysis: &Analysis, budget: Budget) -> u64 {
    share(budget, FULL_SEARCH).max(LEAST_FULL_NODES * u64::from(analysis.full_depth))
}

/// The depth that is asked for, as far as the budget can follow every move past the known pieces.
fn full_depth(analysis: &Analysis, budget: Budget) -> u8 {
    if drops::suits(&analysis.situation.rules) {
        return drops::affordable_depth(&analysis.situation, budget);
    }
    let for_each_move = share(budget, ALL_ROUGH_SEARCHES) / TYPICAL_MOVES;
    let affordable = 1 + (for_each_move / NODES_FOR_AN_UNKNOWN_PIECE).max(1).ilog(14) as usize;
    let unknown = affordable.max(LEAST_UNKNOWN_PIECES);
    (beam::known_depth(&analysis.situation) + unknown).min(budget.depth.into()) as u8
}

/// Those that the search of all moves together has found, if there was one.
fn forget_deeper_lines(analysis: &mut Analysis) {
    let Analysis { candidates, full_depth, .. } = analysis;
    for candidate in candidates.iter_mut().filter(|it| it.wins_in.is_none()) {
        if candidate.depth > *full_depth {
            (candidate.depth, candidate.lookahead) = (1, 0.0);
            candidate.continuation.clear();
        }
    }
}

fn shallow_moves(analysis: &Analysis) -> Vec<usize> {
    let is_shallow = |it: &Candidate| !it.fatal && it.depth < analysis.full_depth;
    (0..analysis.candidates.len()).filter(|&it| is_shallow(&analysis.candidates[it])).collect()
}

async fn search_in_rounds(
    analysis: &mut Analysis,
    budget: Budget,
    lines: usize,
    allowance: &Allowance,
) {
    let (depth, full) = (analysis.full_depth, full_nodes(analysis, budget));
    let wanted = Wanted { most_placements: depth.into(), ..Wanted::ALL };
    let meter = &mut Meter::new(Some(share(budget, 1.0)), None, allowance);
    let clears = beam::perfect_clears(analysis, wanted, meter).await;
    meter.pause().await;
    analysis.candidates.iter_mut().for_each(|it| it.is_rough = !it.fatal);

    let in_full = lines.saturating_add(CHALLENGERS);
    if in_full < analysis.candidates.len() {
        let shallow = shallow_moves(analysis);
        let each = share(budget, ALL_ROUGH_SEARCHES).saturating_sub(meter.nodes)
            / shallow.len().max(1) as u64;
        // Tracing the line afterwards takes nodes too.
        let each = each.saturating_sub(NODES_FOR_AN_UNKNOWN_PIECE).min(full / 2);
        let nodes = each.max(LEAST_ROUGH_NODES * u64::from(depth));
        for index in shallow {
            search_alone(analysis, index, Some(nodes), Some(&clears), allowance).await;
        }
        analysis.rank();
        let promise = |it: &Candidate| (!it.is_viable(), -it.total() - PROMISE * it.score);
        analysis.candidates[lines..].sort_by(|a, b| {
            let [a, b] = [a, b].map(promise);
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
    }
    for index in 0..in_full.min(analysis.candidates.len()) {
        if std::mem::take(&mut analysis.candidates[index].is_rough) {
            search_alone(analysis, index, Some(full), Some(&clears), allowance).await;
        }
    }
}

/// Searches candidate number `index` with no other first move, and keeps the line if it is better.
/// Unless it is told the `perfect_clears`, it looks for its own.
async fn search_alone(
    analysis: &mut Analysis,
    index: usize,
    nodes: Option<u64>,
    perfect_clears: Option<&[Guide]>,
    allowance: &Allowance,
) {
    let played = analysis.candidates[index].played;
    let (situation, weights) = (analysis.situation.clone(), Arc::clone(&analysis.weights));
    let candidates = vec![Candidate::new(&situation, &weights, played)];
    let own = |clears: &[Guide]| clears.iter().filter(|line| line[0] == played).cloned().collect();
    let mut alone = Analysis { situation, weights, candidates, full_depth: 1, choice: None };
    let budget = Budget { depth: analysis.full_depth, nodes, time: None, insists: true };
    deepen(&mut alone, budget, perfect_clears.map(own), allowance).await;
    let known = &mut analysis.candidates[index];
    let Candidate { depth, lookahead, continuation, wins_in, .. } = alone.candidates.remove(0);
    let found =
        Candidate { depth, lookahead, continuation, wins_in, forecast: None, ..known.clone() };
    if found.rank_against(known).is_lt() {
        *known = found;
    }
}

/// Gives candidate number `index` the forecast of its line, if it has none.
async fn trace(analysis: &mut Analysis, index: usize, allowance: &Allowance) {
    if analysis.candidates[index].forecast.is_some() {
        return;
    }
    if analysis.full_depth == 1 {
        let forecast = analysis.first_move_of(&analysis.candidates[index]);
        return analysis.candidates[index].forecast = Some(Arc::new(forecast));
    }
    let forecast = forecast(analysis, index, allowance).await;
    let candidate = &mut analysis.candidates[index];
    candidate.depth = analysis.full_depth;
    // Summed again in full precision, so that lines with the same reasons tie exactly.
    candidate.lookahead = forecast.total() - candidate.score;
    candidate.continuation = forecast.moves[1..].to_vec();
    candidate.forecast = Some(forecast);
}
