//! Looking ahead: the best reply to a piece that is known, the average reply to one that is not.
//!
//! A line of play is worth the terms of its moves, such as landing height, and those of its last
//! board alone. Counting each board on the way would punish a hole that the next piece mends.

use std::time::Duration;

use super::scorer::{Scored, Scorer, straight};
use crate::ai::{Allowance, Budget, Candidate, Clock, LineEnding, Outcome, Situation};
use crate::rules::{Bitboard, Chain, Move, Piece};

/// How many of a piece's best moves are followed up, if the next piece is known and if not.
const BREADTH_SEEN: usize = 12;
const BREADTH_BLIND: usize = 4;
/// The work grows at least twelvefold with each placement, so there is always a limit.
const DEFAULT_NODES: u64 = 1_000_000;

struct Line {
    value: f64,
    /// As far as the pieces are known.
    moves: Vec<Move>,
}

pub(in crate::ai) fn breadth(known: &[Piece]) -> usize {
    if known.is_empty() { BREADTH_BLIND } else { BREADTH_SEEN }
}

/// One search from one situation.
pub(in crate::ai) struct DropSearch<'a> {
    scorer: &'a mut Scorer,
    situation: &'a Situation,
    allowance: &'a Allowance,
    deadline: Option<(Clock, Duration)>,
}

impl<'a> DropSearch<'a> {
    pub fn new(scorer: &'a mut Scorer, situation: &'a Situation, allowance: &'a Allowance) -> Self {
        Self { scorer, situation, allowance, deadline: None }
    }

    /// The move that [`Self::deepen`] would rank first, without the work of explaining it.
    /// `None` if every move is fatal.
    pub async fn choose(&mut self, budget: Budget) -> Option<Move> {
        let Situation { board, chain, current, previews, .. } = self.situation;
        let mut drops = self.scorer.ranked(board, *chain, *current);
        drops.truncate(breadth(previews));
        let moves: Vec<Move> = drops.iter().map(|drop| straight(drop.placement)).collect();
        let Some((_, lines)) = self.follow_up(&moves, budget).await else {
            return moves.first().copied();
        };
        // Rounded exactly as a candidate's score plus its look-ahead is.
        let totals = drops.iter().zip(lines).map(|(it, line)| it.score + (line.value - it.score));
        let best = totals.zip(moves).min_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        best.map(|(_, played)| played)
    }

    /// The candidates must be ranked one placement deep.
    pub async fn deepen(&mut self, candidates: &mut [Candidate], budget: Budget) {
        let viable = candidates.iter().take_while(|candidate| candidate.is_viable());
        let moves: Vec<Move> =
            viable.take(breadth(&self.situation.previews)).map(|it| it.played).collect();
        let (depth, lines) = self.follow_up(&moves, budget).await.unwrap_or_default();
        for (candidate, line) in candidates.iter_mut().zip(lines) {
            (candidate.depth, candidate.lookahead) = (depth, line.value - candidate.score);
            candidate.continuation = line.moves;
        }
    }

    /// The ways on from `moves`, the placements of a line whose pieces are known, to `depth` in all.
    pub async fn endings(&mut self, moves: &[Move], depth: u8) -> Vec<LineEnding> {
        let left = depth - moves.len() as u8;
        if left > 0 && moves.len() <= self.situation.previews.len() {
            return vec![LineEnding::lost(self.scorer.lost * f64::from(left))];
        }
        let start = (self.situation.board, self.situation.chain);
        let state = moves.iter().fold(start, |state, &played| self.played(state, played));
        self.unknown_endings(state, left).await
    }

    /// The lines that [`Self::average`] averages over.
    async fn unknown_endings(&mut self, state: (Bitboard, Chain), depth: u8) -> Vec<LineEnding> {
        if depth == 0 {
            return vec![LineEnding::HERE];
        }
        let (pieces, mut endings) = (self.scorer.rules.pieces, Vec::new());
        for piece in pieces.iter() {
            let line = self.best_line(&state.0, state.1, piece, &[], depth).await;
            let played = line.and_then(|line| line.moves.first().copied());
            let later = match played.map(|played| self.played(state, played)) {
                Some(after) => Box::pin(self.unknown_endings(after, depth - 1)).await,
                None => vec![LineEnding::lost(self.scorer.lost * f64::from(depth))],
            };
            endings
                .extend(later.into_iter().map(|ending| ending.after(piece, pieces.len(), played)));
        }
        endings
    }

    fn played(&self, (board, chain): (Bitboard, Chain), played: Move) -> (Bitboard, Chain) {
        let outcome = Outcome::new(self.scorer.rules.set, &board, chain, played);
        (outcome.after, outcome.award.chain)
    }

    /// The greatest depth past 1 that was searched to the end, and its line for each of `moves`.
    async fn follow_up(&mut self, moves: &[Move], budget: Budget) -> Option<(u8, Vec<Line>)> {
        self.deadline = budget.time.map(|limit| (limit.clock, (limit.clock)() + limit.length));
        let deepest = affordable_depth(self.situation, budget);
        let shallowest = if self.deadline.is_some() { 2 } else { deepest.max(2) };
        let mut completed = None;
        for depth in shallowest..=deepest {
            let mut lines = Vec::with_capacity(moves.len());
            for &played in moves {
                let outcome = self.situation.outcome(played);
                match self.after(outcome, &self.situation.previews, depth - 1).await {
                    Some(line) => lines.push(line),
                    None => return completed,
                }
            }
            completed = Some((depth, lines));
        }
        completed
    }

    /// A move's own terms plus `depth` more placements. `None` once out of time.
    async fn after(&mut self, outcome: Outcome, known: &[Piece], depth: u8) -> Option<Line> {
        if self.deadline.is_some_and(|(clock, deadline)| clock() > deadline) {
            return None;
        }
        let (board, chain) = (&outcome.after, outcome.award.chain);
        let mut line = match known.split_first() {
            Some((&piece, later)) => self.best_line(board, chain, piece, later, depth).await?,
            None => Line { value: self.average(board, chain, depth).await?, moves: Vec::new() },
        };
        line.value += self.scorer.terms_of_move(&outcome);
        Some(line)
    }

    async fn average(&mut self, board: &Bitboard, chain: Chain, depth: u8) -> Option<f64> {
        let (pieces, mut sum) = (self.scorer.rules.pieces, 0.0);
        if depth == 1 {
            sum = self.scorer.summed_best(board, chain);
            self.allowance.spend(self.scorer.drops_of_any_piece()).await;
        } else {
            for piece in pieces.iter() {
                sum += self.best_line(board, chain, piece, &[], depth).await?.value;
            }
        }
        Some(sum / f64::from(pieces.len()))
    }

    async fn best_line(
        &mut self,
        board: &Bitboard,
        chain: Chain,
        piece: Piece,
        later: &[Piece],
        depth: u8,
    ) -> Option<Line> {
        let mut best = Line { value: self.scorer.lost * f64::from(depth), moves: Vec::new() };
        let tried = if depth == 1 { 1 } else { breadth(later) };
        let drops = self.scorer.ranked(board, chain, piece);
        self.allowance.spend(drops.len() as u64).await;
        for Scored { placement, score } in drops.into_iter().take(tried) {
            let played = straight(placement);
            let mut line = if depth == 1 {
                Line { value: score, moves: Vec::new() }
            } else {
                let outcome = Outcome::new(self.scorer.rules.set, board, chain, played);
                Box::pin(self.after(outcome, later, depth - 1)).await?
            };
            if line.value > best.value {
                line.moves.insert(0, played);
                best = line;
            }
        }
        Some(best)
    }
}

/// The greatest depth that the budget of nodes pays for.
pub(in crate::ai) fn affordable_depth(situation: &Situation, budget: Budget) -> u8 {
    let rules = &situation.rules;
    let limit = budget.nodes.or(budget.time.map(|_| u64::MAX)).unwrap_or(DEFAULT_NODES);
    // A piece has about two and a half drops for each column.
    let mut nodes = u64::from(rules.width) * 5 / 2;
    for depth in 1..budget.depth {
        let known = situation.previews.len() >= depth.into();
        let growth = if known { BREADTH_SEEN } else { BREADTH_BLIND * rules.pieces.len() as usize };
        nodes = nodes.saturating_mul(growth as u64);
        if nodes > limit {
            return depth;
        }
    }
    budget.depth
}
