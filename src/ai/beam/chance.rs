//! Past the known pieces: the average over those that can come.

use super::child::Child;
use super::judge::Judge;
use super::meter::Meter;
use super::state::State;
use crate::ai::Situation;
use crate::rules::{Piece, PieceSet};

/// How many of the best placements of each possible piece are searched further.
const FOLLOWED: usize = 2;

pub(super) struct Chance<'a, 'b> {
    pub situation: &'a Situation,
    pub judge: &'a mut Judge,
    pub meter: &'a mut Meter<'b>,
    /// What a line is worth that ends the game.
    pub death: f32,
    pub children: Vec<Child>,
}

impl Chance<'_, '_> {
    /// The mean score of the best `depth` placements from `state`, when the next piece is one of
    /// `bag`. `None` if the budget runs out, which it does not at depth 1.
    pub async fn value(&mut self, state: &State, bag: PieceSet, depth: u8) -> Option<f32> {
        let with_spare = state.spare.map_or([None; FOLLOWED], |spare| self.best(state, spare));
        let mut sum = 0.0;
        for next in bag.iter() {
            let mut followed = with_spare;
            if state.spare != Some(next) {
                self.best(state, next)
                    .into_iter()
                    .flatten()
                    .for_each(|it| insert(&mut followed, it));
            }
            let mut best = self.death;
            for child in followed.into_iter().flatten() {
                best = best.max(if depth == 1 {
                    child.score()
                } else if self.meter.is_spent() {
                    return None;
                } else {
                    let played = state.move_to(next, child.placement, child.spin);
                    let later = self.bag_after(bag, next);
                    let after = state.after(next, played);
                    child.earned + Box::pin(self.value(&after, later, depth - 1)).await?
                });
            }
            sum += best;
        }
        self.meter.pause().await;
        Some(sum / bag.len() as f32)
    }

    /// The best placements of `piece`, best first.
    pub fn best(&mut self, state: &State, piece: Piece) -> [Option<Child>; FOLLOWED] {
        self.meter.nodes +=
            self.judge.expand(&state.board, state.chain, [piece], &mut self.children);
        let mut best = [None; FOLLOWED];
        self.children.iter().for_each(|&child| insert(&mut best, child));
        best
    }

    fn bag_after(&self, bag: PieceSet, dealt: Piece) -> PieceSet {
        let rest = bag.without(dealt);
        if self.situation.bag_empties && !rest.is_empty() {
            rest
        } else {
            self.situation.rules.pieces
        }
    }
}

fn insert(best: &mut [Option<Child>; FOLLOWED], child: Child) {
    let is_worse = |known: &Option<Child>| known.is_none_or(|known| known.score() < child.score());
    if let Some(place) = best.iter().position(is_worse) {
        best.copy_within(place..FOLLOWED - 1, place + 1);
        best[place] = Some(child);
    }
}
