//! TETR.IO's auto-repeat, which counts in parts of a frame.

use super::options::Feel;
use crate::game::Input;

/// Enough to cross the board.
const MOST_SHIFTS: f64 = 10.0;

#[derive(Clone, Copy, Default)]
struct Direction {
    is_held: bool,
    charge: f64,
    /// The time that is saved up towards the next repeats.
    saved: f64,
}

#[derive(Default)]
pub(super) struct Shifting {
    /// Left, then right.
    directions: [Direction; 2],
    /// The one that steers.
    last: usize,
}

impl Shifting {
    pub fn input(&self) -> Input {
        [Input::Left, Input::Right][self.last]
    }

    pub fn press(&mut self, side: usize, is_hoisted: bool, feel: &Feel) {
        let charge = if is_hoisted { feel.delay - feel.cut } else { 0.0 };
        self.directions[side] = Direction { is_held: true, charge, saved: feel.repeat };
        self.last = side;
    }

    pub fn release(&mut self, side: usize, feel: &Feel) {
        self.directions[side] = Direction::default();
        let other = &mut self.directions[1 - side];
        if other.is_held {
            self.last = 1 - side;
        }
        if feel.cancels {
            (other.charge, other.saved) = (0.0, feel.repeat);
        }
    }

    /// At a turn or a new piece, after the last shift has met a wall.
    pub fn cut(&mut self, feel: &Feel) {
        for direction in self.directions.iter_mut().filter(|_| feel.cut > 0.0) {
            direction.charge = direction.charge.min(feel.delay - feel.cut);
            direction.saved = feel.repeat;
        }
    }

    /// Once the direction that steers is charged, gives what is left of `time`.
    pub fn charge(&mut self, time: f64, feel: &Feel) -> Option<f64> {
        let direction = Some(&mut self.directions[self.last]).filter(|it| it.is_held)?;
        let spare = (time - (feel.delay - direction.charge).max(0.0)).max(0.0);
        direction.charge = (direction.charge + time).min(feel.delay);
        (direction.charge >= feel.delay).then_some(spare)
    }

    /// How many shifts fall in the next `time`.
    pub fn repeats(&mut self, time: f64, feel: &Feel) -> u32 {
        let Some(spare) = self.charge(time, feel) else { return 0 };
        let direction = &mut self.directions[self.last];
        if feel.repeat == 0.0 {
            return MOST_SHIFTS as u32;
        }
        direction.saved += spare;
        let shifts = (direction.saved / feel.repeat).floor();
        direction.saved -= shifts * feel.repeat;
        shifts.min(MOST_SHIFTS) as u32
    }
}
