//! The moves that a person's fingers can make before the piece locks.

use std::collections::{BTreeSet, VecDeque};

use crate::game::{Game, Input, Physics};
use crate::rules::Move;

/// Fifteen steps a second: slower than a practised person's auto-repeat, faster than their taps.
const TICKS_PER_INPUT: u32 = 4;
const INPUTS: [Input; 5] = [Input::Left, Input::Right, Input::Cw, Input::Ccw, Input::SoftDrop];

pub(super) fn moves_in_reach(game: &Game) -> BTreeSet<Move> {
    let (rules, gravity) = (game.setup.rules, game.view().gravity());
    let physics = Physics { set: rules.set, board: game.board.bits(), gravity };
    let may_hold = rules.hold && !game.queue.hold_spent && game.active.0.is_some();
    let other = game.queue.held.or(game.queue.previews().next()).filter(|_| may_hold);
    let starts = [(false, game.active.0), (true, other.and_then(|piece| physics.spawn(piece)))];
    let mut moves = BTreeSet::new();
    for (hold, start) in starts {
        let (mut open, mut seen) = (VecDeque::from_iter(start), BTreeSet::new());
        while let Some(falling) = open.pop_front() {
            moves.insert(physics.landing(falling, hold));
            for input in INPUTS {
                let mut next = falling;
                let goes_on = physics.steer(&mut next, input)
                    && !(0..TICKS_PER_INPUT).any(|_| physics.pass_tick(&mut next));
                if goes_on && seen.insert((next.placement, next.spin)) {
                    open.push_back(next);
                }
            }
        }
    }
    moves
}
