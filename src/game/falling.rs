//! One piece in the air: inputs, gravity and lock delay. The game and the AI's routes share it.

use serde::{Deserialize, Serialize};

use crate::rules::{Bitboard, Move, Piece, Placement, RuleSet, Spin, Turn, movement};

/// One thing that a player asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Swap with the held piece.
    Hold,
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// A clockwise turn.
    Cw,
    /// An anticlockwise turn.
    Ccw,
    /// A half turn, which the AI uses only under rules that say so.
    Half,
    /// One row down.
    Down,
    /// Down to the floor, without locking.
    SoftDrop,
    /// Down to the floor, and lock.
    HardDrop,
}

pub(crate) const TICKS_PER_SECOND: u64 = 60;
/// One row, in the units of [`Gravity::PerTick`].
pub(crate) const ROW: u32 = (TICKS_PER_SECOND as u32) << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Gravity {
    /// The piece neither falls nor locks by itself.
    None,
    PerTick(u32),
    /// 20G.
    Instant,
}

impl Gravity {
    pub fn at_level(level: u8) -> Self {
        if level >= 20 {
            return Self::Instant;
        }
        // Multiplied out because `powi` may round differently from one platform to another.
        let base = 0.8 - 0.007 * f64::from(level - 1);
        let seconds_per_row: f64 = (1..level).map(|_| base).product();
        Self::PerTick((f64::from(ROW) / TICKS_PER_SECOND as f64 / seconds_per_row).round() as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Falling {
    pub placement: Placement,
    /// What the move is, should the piece lock without moving again.
    pub spin: Spin,
    /// The part of a [`ROW`] fallen so far.
    pub progress: u32,
    pub lock_ticks: u8,
    /// How often the lock delay has started again since the piece reached `lowest_row`.
    pub resets: u8,
    pub lowest_row: i8,
}

/// What a piece falls through.
#[derive(Clone, Copy)]
pub(crate) struct Physics<'a> {
    pub set: RuleSet,
    pub board: &'a Bitboard,
    pub gravity: Gravity,
}

impl Physics<'_> {
    pub fn spawn(&self, piece: Piece) -> Option<Falling> {
        let mut falling = Falling::at(movement::spawn(self.set, self.board, piece)?);
        self.settle(&mut falling);
        Some(falling)
    }

    /// Applies any input but hold, without locking. False, and no change, if the piece cannot go.
    pub fn steer(&self, falling: &mut Falling, input: Input) -> bool {
        let moved = match input {
            Input::Left => self.slide(falling, -1),
            Input::Right => self.slide(falling, 1),
            Input::Cw => self.turn(falling, Turn::Clockwise),
            Input::Ccw => self.turn(falling, Turn::Anticlockwise),
            Input::Half => self.turn(falling, Turn::Half),
            Input::Down => self.drop_by(falling, 1),
            Input::SoftDrop | Input::HardDrop => self.drop_by(falling, i8::MAX),
            Input::Hold => false,
        };
        if moved {
            self.settle(falling);
        }
        moved
    }

    /// The move that a hard drop would make.
    pub fn landing(&self, mut falling: Falling, hold: bool) -> Move {
        self.drop_by(&mut falling, i8::MAX);
        Move { hold, placement: falling.placement.canonical(), spin: falling.spin }
    }

    /// Lets one tick pass. True if the piece locks by itself.
    pub fn pass_tick(&self, falling: &mut Falling) -> bool {
        let room = self.board.drop_distance(falling.placement);
        let fall = match self.gravity {
            Gravity::None => return false,
            Gravity::Instant => 0,
            Gravity::PerTick(rate) => {
                let progress = falling.progress + rate;
                falling.progress = progress % ROW;
                room.min((progress / ROW) as i8)
            }
        };
        falling.descend(fall);
        let rests = fall == room;
        if rests {
            falling.progress = 0;
        }
        if rests || falling.resets == self.set.timing.lock_resets {
            falling.lock_ticks = (falling.lock_ticks + 1).min(self.set.timing.lock_ticks);
        }
        rests && falling.lock_ticks == self.set.timing.lock_ticks
    }

    fn settle(&self, falling: &mut Falling) {
        if self.gravity == Gravity::Instant {
            self.drop_by(falling, i8::MAX);
        }
    }

    fn drop_by(&self, falling: &mut Falling, most: i8) -> bool {
        let rows = self.board.drop_distance(falling.placement).min(most);
        if rows > 0 {
            falling.descend(rows);
            falling.progress = 0;
        }
        rows > 0
    }

    fn slide(&self, falling: &mut Falling, dx: i8) -> bool {
        let mut targets = (1..=self.reach()).map(|steps| falling.placement.shifted(dx * steps, 0));
        let Some(target) = targets.find(|&it| self.board.fits(it)) else { return false };
        self.restart_lock_delay(falling, false);
        falling.move_to(target, Spin::None);
        true
    }

    /// How many columns away a piece looks for room. A straight drop may start wherever the piece
    /// fits, so it passes a stack that garbage has lifted into its way.
    fn reach(&self) -> i8 {
        if self.set.movement.free { 1 } else { self.board.width() as i8 }
    }

    fn turn(&self, falling: &mut Falling, turn: Turn) -> bool {
        let from =
            |dx| movement::turn(self.set, self.board, falling.placement.shifted(dx, 0), turn);
        let Some(turned) =
            from(0).or_else(|| (1..self.reach()).find_map(|dx| from(-dx).or(from(dx))))
        else {
            return false;
        };
        // Kicks upwards could keep a piece off the ground for ever, so they spend the same
        // allowance as moves on the ground, and stop when its time has run out.
        if turned.lifted && falling.lock_ticks == self.set.timing.lock_ticks {
            return false;
        }
        self.restart_lock_delay(falling, turned.lifted && self.gravity != Gravity::None);
        falling.move_to(turned.placement, turned.spin);
        true
    }

    fn restart_lock_delay(&self, falling: &mut Falling, even_in_the_air: bool) {
        if (falling.lock_ticks > 0 || even_in_the_air)
            && falling.resets < self.set.timing.lock_resets
        {
            falling.resets += 1;
            falling.lock_ticks = 0;
        }
    }
}

impl Falling {
    pub fn at(placement: Placement) -> Self {
        let lowest_row = placement.bottom();
        Self { placement, spin: Spin::None, progress: 0, lock_ticks: 0, resets: 0, lowest_row }
    }

    fn descend(&mut self, rows: i8) {
        if rows > 0 {
            self.move_to(self.placement.shifted(0, -rows), Spin::None);
        }
    }

    fn move_to(&mut self, placement: Placement, spin: Spin) {
        self.placement = placement;
        self.spin = spin;
        if placement.bottom() < self.lowest_row {
            self.lowest_row = placement.bottom();
            self.resets = 0;
            self.lock_ticks = 0;
        }
    }
}
