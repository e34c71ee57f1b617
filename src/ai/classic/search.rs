//! Looking ahead: the best reply to a piece that is known, the average reply to one that is not.
//!
//! A line of play is worth the terms of its moves, such as landing height, and those of its last
//! board alone. Counting each board on the way would punish a hole that the next piece mends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use fearless_simd::Level;

use super::scorer::{Scored, Scorer, straight};
use crate::ai::{Analysis, Budget, Outcome, Situation, Weights};
use crate::rules::{Bitboard, Chain, Move, Piece, Rules};

/// How many of a piece's best moves are followed up, if the next piece is known and if not.
const BREADTH_SEEN: usize = 12;
const BREADTH_BLIND: usize = 4;
/// The work grows at least twelvefold with each placement, so there is always a limit.
const USUAL_NODES: u64 = 1_000_000;

struct Line {
    value: f64,
    /// As far as the pieces are known.
    moves: Vec<Move>,
}

fn breadth(known: &[Piece]) -> usize {
    if known.is_empty() { BREADTH_BLIND } else { BREADTH_SEEN }
}

pub(crate) struct Search<'a> {
    scorer: Scorer<'a>,
    budget: Budget,
    cancelled: &'a AtomicBool,
    deadline: Option<Instant>,
    /// The score of a piece with nowhere to go: finite, but below that of any move.
    lost: f64,
}

impl<'a> Search<'a> {
    pub fn new(rules: Rules, weights: &'a Weights, budget: Budget, cancel: &'a AtomicBool) -> Self {
        Self::on(Some(Level::new()), rules, weights, budget, cancel)
    }

    pub(super) fn on(
        level: Option<Level>,
        rules: Rules,
        weights: &'a Weights,
        budget: Budget,
        cancelled: &'a AtomicBool,
    ) -> Self {
        let largest_value =
            f64::from(rules.width) * f64::from(rules.height) * f64::from(rules.height);
        let weight: f64 = weights.terms().iter().map(|term| term.1.abs()).sum();
        let scorer = Scorer::new(level, rules, weights);
        Self { scorer, budget, cancelled, deadline: None, lost: -1.0 - weight * largest_value }
    }

    /// The move that [`Self::deepen`] would rank first, without the work of explaining it.
    /// `None` if every move is fatal.
    pub fn choose(&mut self, situation: &Situation) -> Option<Move> {
        let mut drops = self.scorer.ranked(&situation.board, situation.chain, situation.current);
        drops.truncate(breadth(&situation.previews));
        let moves: Vec<Move> = drops.iter().map(|drop| straight(drop.placement)).collect();
        let Some((_, lines)) = self.follow_up(situation, &moves) else {
            return moves.first().copied();
        };
        // Rounded exactly as a candidate's score plus its look-ahead is.
        let totals = drops.iter().zip(lines).map(|(it, line)| it.score + (line.value - it.score));
        let best = totals.zip(moves).min_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        best.map(|(_, played)| played)
    }

    pub(super) fn deepen(&mut self, analysis: &mut Analysis) {
        let Analysis { situation, candidates, .. } = analysis;
        candidates.iter_mut().for_each(|it| (it.depth, it.lookahead) = (1, 0.0));
        candidates.iter_mut().for_each(|it| it.continuation.clear());
        candidates.sort_unstable_by(|a, b| a.rank_against(b));
        let viable = candidates.iter().take_while(|candidate| candidate.is_viable());
        let moves: Vec<Move> =
            viable.take(breadth(&situation.previews)).map(|candidate| candidate.played).collect();
        let (depth, lines) = self.follow_up(situation, &moves).unwrap_or_default();
        for (candidate, line) in candidates.iter_mut().zip(lines) {
            (candidate.depth, candidate.lookahead) = (depth, line.value - candidate.score);
            candidate.continuation = line.moves;
        }
    }

    /// The greatest depth that the budget of nodes pays for; a node is a placement scored.
    fn affordable_depth(&self, situation: &Situation) -> u8 {
        let rules = &situation.rules;
        let limit = self.budget.nodes.or(self.budget.time.map(|_| u64::MAX)).unwrap_or(USUAL_NODES);
        // A piece has about two and a half drops for each column.
        let mut nodes = u64::from(rules.width) * 5 / 2;
        for depth in 1..self.budget.depth {
            let known = situation.previews.len() >= depth.into();
            let growth =
                if known { BREADTH_SEEN } else { BREADTH_BLIND * rules.pieces.len() as usize };
            nodes = nodes.saturating_mul(growth as u64);
            if nodes > limit {
                return depth;
            }
        }
        self.budget.depth
    }

    /// The greatest depth past 1 that was searched to the end, and its line for each of `moves`.
    fn follow_up(&mut self, situation: &Situation, moves: &[Move]) -> Option<(u8, Vec<Line>)> {
        self.deadline = self.budget.time.map(|time| Instant::now() + time);
        let deepest = self.affordable_depth(situation);
        let shallowest = if self.deadline.is_some() { 2 } else { deepest.max(2) };
        let mut completed = None;
        for depth in shallowest..=deepest {
            let line = |&played: &Move| {
                self.after(&situation.outcome(played), &situation.previews, depth - 1)
            };
            match moves.iter().map(line).collect() {
                Some(lines) => completed = Some((depth, lines)),
                None => break,
            }
        }
        completed
    }

    /// A move's own terms plus `depth` more placements. `None` once cancelled or out of time.
    fn after(&mut self, outcome: &Outcome, known: &[Piece], depth: u8) -> Option<Line> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if late || self.cancelled.load(Ordering::Relaxed) {
            return None;
        }
        let (board, chain) = (&outcome.after, outcome.award.chain);
        let mut line = match known.split_first() {
            Some((&piece, later)) => self.best_line(board, chain, piece, later, depth)?,
            None => Line { value: self.average(board, chain, depth)?, moves: Vec::new() },
        };
        line.value += self.scorer.terms_of_move(outcome);
        Some(line)
    }

    fn average(&mut self, board: &Bitboard, chain: Chain, depth: u8) -> Option<f64> {
        let pieces = self.scorer.rules.pieces;
        let sum = if depth == 1 {
            self.scorer.summed_best(board, chain, self.lost)
        } else {
            let value = |piece| Some(self.best_line(board, chain, piece, &[], depth)?.value);
            pieces.iter().map(value).sum::<Option<f64>>()?
        };
        Some(sum / f64::from(pieces.len()))
    }

    fn best_line(
        &mut self,
        board: &Bitboard,
        chain: Chain,
        piece: Piece,
        later: &[Piece],
        depth: u8,
    ) -> Option<Line> {
        let mut best = Line { value: self.lost * f64::from(depth), moves: Vec::new() };
        let tried = if depth == 1 { 1 } else { breadth(later) };
        for Scored { placement, score } in
            self.scorer.ranked(board, chain, piece).into_iter().take(tried)
        {
            let played = straight(placement);
            let mut line = match depth {
                1 => Line { value: score, moves: Vec::new() },
                _ => self.after(&Outcome::new(board, chain, played), later, depth - 1)?,
            };
            if line.value > best.value {
                line.moves.insert(0, played);
                best = line;
            }
        }
        Some(best)
    }
}
