//! The fewest presses that bring a new piece over its place, with gravity at work meanwhile.

use std::collections::HashSet;

use super::keys::Hands;
use crate::game::handling::Handling;
use crate::game::{Falling, Input, Physics};
use crate::rules::{Move, Placement, Spin};

/// From one press to the next: ten a second, so that a way is one that a person can play.
pub(super) const TICKS_PER_PRESS: u32 = 6;

/// What one press can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    /// Of a key that shifts or turns.
    Tap(Input),
    /// Left or right, until the wall or the stack stops the piece.
    Hold(Input),
}

impl Gesture {
    /// In the order of ties.
    fn open_to(hands: Hands) -> Vec<Self> {
        let (keys, shifts) = (hands.turn_keys, [Input::Left, Input::Right]);
        let turns = [(keys.cw, Input::Cw), (keys.ccw, Input::Ccw), (keys.half, Input::Half)];
        let turns = turns.into_iter().filter_map(|(has_key, turn)| has_key.then_some(turn));
        let shifts = shifts.map(Self::Tap).into_iter().chain(shifts.map(Self::Hold));
        shifts.chain(turns.map(Self::Tap)).collect()
    }
}

/// The piece between two presses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Steered {
    falling: Falling,
    /// How many more ticks a held direction would wait, after the new piece or a turn.
    pause_left: u32,
}

impl Steered {
    /// `None` if the piece locks meanwhile.
    fn after(mut self, gesture: Gesture, physics: Physics, handling: Handling) -> Option<Self> {
        let (Gesture::Tap(input) | Gesture::Hold(input)) = gesture;
        let mut is_held = matches!(gesture, Gesture::Hold(_));
        if !matches!(input, Input::Left | Input::Right) {
            self.pause_left = handling.pause_ticks();
        }
        let mut tick = 0;
        while is_held || tick < TICKS_PER_PRESS {
            let steps = match tick {
                0 => 1,
                _ if is_held && self.pause_left == 0 => handling.repeats_at(tick),
                _ => 0,
            };
            for _ in 0..steps {
                physics.steer(&mut self.falling, input);
            }
            self.pause_left = self.pause_left.saturating_sub(1);
            if physics.pass_tick(&mut self.falling) {
                return None;
            }
            is_held = is_held && physics.steer(&mut { self.falling }, input);
            tick += 1;
        }
        Some(self)
    }
}

/// The presses before the hard drop. `None` if gravity or the stack leaves no short way.
pub(super) fn shortest_way(
    physics: Physics,
    hands: Hands,
    target: Placement,
) -> Option<Vec<Gesture>> {
    // Enough for any column of an open board with one key to turn.
    let most_presses = 4 + usize::from(physics.board.width()) / 4;
    let wanted = Move { hold: false, placement: target.canonical(), spin: Spin::None };
    let arrives = |piece: Steered| physics.landing(piece.falling, false) == wanted;
    let start = Steered {
        falling: physics.spawn(target.piece)?,
        // The tick that brought the piece in was the first of the pause.
        pause_left: hands.handling.pause_ticks().saturating_sub(1),
    };
    if arrives(start) {
        return Some(Vec::new());
    }
    let gestures = Gesture::open_to(hands);
    let (mut seen, mut ways) = (HashSet::from([start]), vec![(start, Vec::new())]);
    for _ in 0..most_presses {
        for (piece, way) in std::mem::take(&mut ways) {
            for &gesture in &gestures {
                let next = piece.after(gesture, physics, hands.handling);
                let Some(next) = next.filter(|&next| seen.insert(next)) else { continue };
                let way = [&way[..], &[gesture]].concat();
                if arrives(next) {
                    return Some(way);
                }
                ways.push((next, way));
            }
        }
    }
    None
}
