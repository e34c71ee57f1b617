//! Playing a field's tilings with real moves, in an order that the queue and hold allow.

use super::dead_ends::DeadEnds;
use super::field::{Field, FieldTile};
use super::pool::Pool;
use super::tiling::tilings;
use crate::ai::Situation;
use crate::ai::hand::Hand;
use crate::ai::meter::{Capped, Meter};
use crate::rules::movegen::list_placements;
use crate::rules::{Bitboard, Move, Piece, Rules, movement};

/// Looking through this many tiles takes as long as scoring a placement.
const TILES_A_NODE: usize = 128;

/// Where a line has got to.
#[derive(Clone, Copy)]
pub(super) struct LineSoFar<'a> {
    rules: &'a Rules,
    board: Bitboard,
    field: Field,
    hand: Hand,
    queue: &'a [Piece],
}

impl<'a> LineSoFar<'a> {
    pub fn start(situation: &'a Situation, field: Field, hand: Hand, queue: &'a [Piece]) -> Self {
        Self { rules: &situation.rules, board: situation.board, field, hand, queue }
    }

    /// The tile of a move that stays in the field and does not end the game.
    pub fn tile(&self, played: Move) -> Option<FieldTile> {
        self.field.tile(played.placement).filter(|_| !self.rules.locks_out(played.placement))
    }

    pub fn after(&self, played: Move, tile: FieldTile) -> Self {
        let mut board = self.board;
        board.fill(played.placement);
        let field = self.field.after(tile, board.clear_full_rows());
        let (hand, queue) = match self.queue {
            [next, queue @ ..] => (self.hand.after(*next, played), queue),
            [] => (Hand { spare: None, ..self.hand }, self.queue),
        };
        Self { rules: self.rules, board, field, hand, queue }
    }

    pub async fn tilings(&self, meter: &mut Meter<'_>) -> Result<Vec<FieldTile>, Capped> {
        let drawn = self.queue.iter().copied().take(self.field.placements());
        match self.field.empty {
            0 => Ok(Vec::new()),
            empty => tilings(empty, Pool::of(drawn.chain(self.hand.spare)), meter).await,
        }
    }

    /// The moves that fill the rest of the field. `tilings` are all that agree with the line so far.
    pub async fn finish(
        &self,
        tilings: &[&[FieldTile]],
        dead_ends: &mut DeadEnds,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Move>>, Capped> {
        if self.field.empty == 0 {
            return Ok(Some(Vec::new()));
        }
        let spare = self.hand.spare.map_or(0, |piece| piece as u32 + 1);
        let hand = spare << 1 | u32::from(self.hand.is_held);
        if tilings.is_empty() || dead_ends.contains(self.field.empty, hand) {
            return Ok(None);
        }
        let moves = self.moves();
        meter.spend(moves.len() as u64 / 2).await?;
        for played in moves {
            let Some(tile) = self.tile(played) else { continue };
            let left = having(tilings, tile, meter).await?;
            if !left.is_empty()
                && let Some(mut line) =
                    Box::pin(self.after(played, tile).finish(&left, dead_ends, meter)).await?
            {
                line.insert(0, played);
                return Ok(Some(line));
            }
        }
        dead_ends.insert(self.field.empty, hand);
        Ok(None)
    }

    fn moves(&self) -> Vec<Move> {
        let (rules, next) = (self.rules, self.queue.first().copied());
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
    meter: &mut Meter<'_>,
) -> Result<Vec<&'t [FieldTile]>, Capped> {
    let mut kept = Vec::new();
    for some in tilings.chunks(4096) {
        kept.extend(some.iter().filter(|tiling| tiling.contains(&tile)));
        meter.spend((some.len() * some[0].len() / TILES_A_NODE) as u64).await?;
    }
    Ok(kept)
}
