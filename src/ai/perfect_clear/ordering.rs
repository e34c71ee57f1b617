//! Playing a field's tilings with real moves, in an order that the queue and hold allow.

use super::dead_ends::{DeadEnds, StateKey};
use super::field::{Field, FieldTile};
use super::gauge::{Capped, Gauge};
use super::pool::Pool;
use super::tiling::tilings;
use crate::ai::Situation;
use crate::ai::hand::Hand;
use crate::rules::movegen::list_placements;
use crate::rules::{Bitboard, Move, Piece, Rules, movement};

/// Looking through this many tiles takes as long as scoring a placement.
const TILES_A_NODE: usize = 128;

/// Where a line has got to.
#[derive(Clone, Copy)]
pub(super) struct LineSoFar<'a> {
    board: Bitboard,
    field: Field,
    hand: Hand,
    queue: &'a [Piece],
}

impl<'a> LineSoFar<'a> {
    pub fn start(situation: &Situation, field: Field, hand: Hand, queue: &'a [Piece]) -> Self {
        Self { board: situation.board, field, hand, queue }
    }

    /// The tile of a move that stays in the field and does not end the game.
    pub fn tile(&self, rules: &Rules, played: Move) -> Option<FieldTile> {
        self.field.tile(played.placement).filter(|_| !rules.locks_out(played.placement))
    }

    pub fn after(&self, played: Move, tile: FieldTile) -> Self {
        let mut board = self.board;
        board.fill(played.placement);
        let field = self.field.after(tile, board.clear_full_rows());
        let (hand, queue) = match self.queue {
            [next, queue @ ..] => (self.hand.after(*next, played), queue),
            [] => (Hand { spare: None, ..self.hand }, self.queue),
        };
        Self { board, field, hand, queue }
    }

    pub async fn tilings(&self, gauge: &mut Gauge<'_>) -> Result<Vec<FieldTile>, Capped> {
        let drawn = self.queue.iter().copied().take(self.field.placements());
        match self.field.empty {
            0 => Ok(Vec::new()),
            empty => tilings(empty, Pool::of(drawn.chain(self.hand.spare)), gauge).await,
        }
    }

    fn key(&self) -> StateKey {
        let spare = self.hand.spare.map_or(0, |piece| piece as u32 + 1);
        StateKey::new(self.field.empty, spare << 1 | u32::from(self.hand.is_held))
    }

    fn moves(&self, rules: &Rules) -> Vec<Move> {
        let next = self.queue.first().copied();
        let spawns = |piece| movement::can_spawn(rules.set, &self.board, piece, false);
        let goes_on = match self.hand.spare_in_play().or(next) {
            Some(in_play) => spawns(in_play),
            // The held piece is swapped for one that is not known yet.
            None => rules.pieces.iter().all(spawns),
        };
        let spare = self.hand.spare.filter(|&spare| Some(spare) != next);
        let mut locks = Vec::with_capacity(80);
        for piece in next.into_iter().chain(spare).filter(|_| goes_on) {
            list_placements(rules.set, &self.board, piece, &mut locks);
        }
        // Of the spins on the same cells, the last is worth the most.
        let distinct = locks.chunk_by(|a, b| a.0 == b.0).map(|spins| spins[spins.len() - 1]);
        let to_move = |(placement, spin)| match next {
            Some(next) => self.hand.move_to(next, placement, spin),
            None => Move { hold: self.hand.is_held, placement, spin },
        };
        distinct.map(to_move).collect()
    }
}

/// Those of `tilings` that have `tile`.
pub(super) async fn having<'t>(
    tilings: &[&'t [FieldTile]],
    tile: FieldTile,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<&'t [FieldTile]>, Capped> {
    let mut kept = Vec::new();
    for some in tilings.chunks(4096) {
        kept.extend(some.iter().filter(|tiling| tiling.contains(&tile)));
        gauge.spend((some.len() * some[0].len() / TILES_A_NODE) as u64).await?;
    }
    Ok(kept)
}

/// The search within one field.
pub(super) struct Orderer<'a> {
    rules: &'a Rules,
    dead_ends: DeadEnds,
}

impl<'a> Orderer<'a> {
    pub fn new(rules: &'a Rules, field: &Field) -> Self {
        Self { rules, dead_ends: DeadEnds::for_placements(field.placements()) }
    }

    /// The moves that fill the rest of the field. `tilings` are all that agree with the line so far.
    pub async fn finish(
        &mut self,
        from: &LineSoFar<'_>,
        tilings: &[&[FieldTile]],
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<Vec<Move>>, Capped> {
        if from.field.empty == 0 {
            return Ok(Some(Vec::new()));
        }
        if tilings.is_empty() || self.dead_ends.contains(from.key()) {
            return Ok(None);
        }
        let moves = from.moves(self.rules);
        gauge.spend(moves.len() as u64 / 2).await?;
        for played in moves {
            let Some(tile) = from.tile(self.rules, played) else { continue };
            let left = having(tilings, tile, gauge).await?;
            if !left.is_empty()
                && let Some(mut line) =
                    Box::pin(self.finish(&from.after(played, tile), &left, gauge)).await?
            {
                line.insert(0, played);
                return Ok(Some(line));
            }
        }
        self.dead_ends.insert(from.key());
        Ok(None)
    }
}
