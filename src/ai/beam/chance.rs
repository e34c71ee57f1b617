//! Past the known pieces: the average over those that can come.

use super::child::Child;
use super::evaluator::Evaluator;
use super::state::State;
use crate::ai::meter::Meter;
use crate::ai::{Allowance, LineEnding, Situation, Weights};
use crate::rules::{Move, Piece, PieceSet};

/// How many of the best placements of each possible piece are searched further.
pub(in crate::ai) const FOLLOWED: usize = 2;

/// Best first.
type Followed = [Option<Child>; FOLLOWED];

/// The ways on from `moves`, the placements of a line whose pieces are known, to `depth` in all.
pub(in crate::ai) async fn endings(
    situation: &Situation,
    weights: &Weights,
    moves: &[Move],
    depth: u8,
    allowance: &Allowance,
) -> Vec<LineEnding> {
    let (start, queue) = State::start(situation);
    let evaluator = &mut Evaluator::new(situation.rules, weights);
    let left = depth - moves.len() as u8;
    if left > 0 && moves.len() < queue.len() {
        // The sooner, the worse.
        return vec![LineEnding::lost(f64::from(evaluator.death) * f64::from(left))];
    }
    let state =
        queue.iter().zip(moves).fold(start, |state, (&next, &played)| state.after(next, played));
    let meter = &mut Meter::new(weights.nodes, None, allowance);
    let mut chance = Chance { situation, evaluator, meter, insists: true, children: Vec::new() };
    let endings = chance.endings(&state, situation.bag, left).await;
    meter.pause().await;
    endings
}

pub(super) struct Chance<'a, 'b> {
    pub situation: &'a Situation,
    pub evaluator: &'a mut Evaluator,
    pub meter: &'a mut Meter<'b>,
    /// Whether to go on when the budget is spent.
    pub insists: bool,
    pub children: Vec<Child>,
}

impl Chance<'_, '_> {
    /// The mean score of the best `depth` placements from `state`, when the next piece is one of
    /// `bag`. `None` if the budget runs out, which it does not at depth 1.
    pub async fn value(&mut self, state: &State, bag: PieceSet, depth: u8) -> Option<f32> {
        let with_spare = self.best_with_spare(state);
        let mut sum = 0.0;
        for next in bag.iter() {
            sum += self.reply(state, with_spare, (next, bag), depth).await?.0;
        }
        self.meter.pause().await;
        Some(sum / bag.len() as f32)
    }

    /// The lines that [`Self::value`] averages over.
    async fn endings(&mut self, state: &State, bag: PieceSet, depth: u8) -> Vec<LineEnding> {
        if depth == 0 {
            return vec![LineEnding::HERE];
        }
        let (with_spare, mut endings) = (self.best_with_spare(state), Vec::new());
        for next in bag.iter() {
            let played =
                self.reply(state, with_spare, (next, bag), depth).await.and_then(|it| it.1);
            let later = match played {
                Some(played) => {
                    let (after, bag) =
                        (state.after(next, played), self.situation.bag_after(bag, next));
                    Box::pin(self.endings(&after, bag, depth - 1)).await
                }
                None => vec![LineEnding::lost(self.evaluator.death.into())],
            };
            endings.extend(later.into_iter().map(|ending| ending.after(next, bag.len(), played)));
        }
        endings
    }

    /// What `state` is worth if `next` comes out of `bag`, and the move, unless the game ends.
    async fn reply(
        &mut self,
        state: &State,
        with_spare: Followed,
        (next, bag): (Piece, PieceSet),
        depth: u8,
    ) -> Option<(f32, Option<Move>)> {
        let mut followed = with_spare;
        if state.hand.spare != Some(next) {
            self.best(state, next).into_iter().flatten().for_each(|it| insert(&mut followed, it));
        }
        let mut best = (self.evaluator.death, None);
        for child in followed.into_iter().flatten() {
            let played = state.hand.move_to(next, child.placement, child.spin);
            let value = if depth == 1 {
                child.score()
            } else if !self.insists && self.meter.is_spent() {
                return None;
            } else {
                let (after, bag) = (state.after(next, played), self.situation.bag_after(bag, next));
                child.earned + Box::pin(self.value(&after, bag, depth - 1)).await?
            };
            if value > best.0 {
                best = (value, Some(played));
            }
        }
        Some(best)
    }

    fn best_with_spare(&mut self, state: &State) -> Followed {
        state.hand.spare.map_or([None; FOLLOWED], |spare| self.best(state, spare))
    }

    /// The best placements of `piece`, best first.
    pub fn best(&mut self, state: &State, piece: Piece) -> Followed {
        self.meter.nodes +=
            self.evaluator.expand(&state.board, state.chain, [piece], &mut self.children);
        let mut best = [None; FOLLOWED];
        self.children.iter().for_each(|&child| insert(&mut best, child));
        best
    }
}

fn insert(best: &mut Followed, child: Child) {
    let is_worse = |known: &Option<Child>| known.is_none_or(|known| known.score() < child.score());
    if let Some(place) = best.iter().position(is_worse) {
        best.copy_within(place..FOLLOWED - 1, place + 1);
        best[place] = Some(child);
    }
}
