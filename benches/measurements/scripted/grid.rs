//! A board as the scripts see it: ten columns, and the shapes that a person looks for.

use crate::rules::{Bitboard, Placement};

pub(super) const WIDTH: usize = 10;

/// Bit `y` of column `x` is the cell in row `y`, counted from the floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlainGrid([u64; WIDTH]);

/// The place of a T that points down: its stem at (`x`, `y`), and its bar in the row above.
#[derive(Clone, Copy)]
pub(super) struct RoofedSlot {
    x: usize,
    y: i32,
}

impl PlainGrid {
    pub fn of(board: &Bitboard) -> Self {
        Self(board.columns().try_into().expect("the scripts play ten wide"))
    }

    pub fn height(&self, x: usize) -> i32 {
        64 - self.0[x].leading_zeros() as i32
    }

    pub fn heights(&self) -> [i32; WIDTH] {
        std::array::from_fn(|x| self.height(x))
    }

    pub fn cells_in(&self, x: usize) -> i32 {
        self.0[x].count_ones() as i32
    }

    /// Empty cells of a column that have a filled one somewhere above.
    pub fn covered_in(&self, x: usize) -> i32 {
        self.height(x) - self.cells_in(x)
    }

    pub fn covered(&self) -> i32 {
        (0..WIDTH).map(|x| self.covered_in(x)).sum()
    }

    /// The rows above the top of column `well` that lack only its cell.
    pub fn rows_ready(&self, well: usize) -> u32 {
        let others = (0..WIDTH).filter(|&x| x != well).fold(!0, |all, x| all & self.0[x]);
        (others >> self.height(well)).trailing_ones()
    }

    /// The grid after a piece locks, and the lines that it clears.
    pub fn after(mut self, placement: Placement) -> (Self, u32) {
        for (x, y) in placement.cells() {
            self.0[x as usize] |= 1 << y;
        }
        let lines = self.clear();
        (self, lines)
    }

    /// A notch with a roof over one side, and open sky over the rest for the T to come in.
    pub fn slot(&self) -> Option<RoofedSlot> {
        (1..WIDTH - 1).find_map(|x| {
            [(x - 1, x + 1), (x + 1, x - 1)].into_iter().find_map(|(open, roofed)| {
                let y = self.height(open) - 1;
                let is_notch = y >= 0 && self.height(x) <= y;
                (is_notch && (self.0[roofed] >> y) & 0b111 == 0b101).then_some(RoofedSlot { x, y })
            })
        })
    }

    /// The grid after a T spins into `slot`, and the lines that it clears.
    pub fn after_spin(mut self, RoofedSlot { x, y }: RoofedSlot) -> (Self, u32) {
        self.0[x] |= 0b11 << y;
        self.0[x - 1] |= 0b10 << y;
        self.0[x + 1] |= 0b10 << y;
        let lines = self.clear();
        (self, lines)
    }

    /// The cells that the slot's two rows lack, those of the T aside.
    pub fn lacking(&self, slot: RoofedSlot) -> i32 {
        self.0.iter().map(|column| (!(column >> slot.y) & 0b11).count_ones() as i32).sum::<i32>()
            - 4
    }

    /// No cell is covered, except the one under the roof of a T-slot.
    pub fn is_clean(&self) -> bool {
        self.covered() == i32::from(self.slot().is_some())
    }

    fn clear(&mut self) -> u32 {
        let mut full = self.0.iter().fold(!0, |all, column| all & column);
        let lines = full.count_ones();
        while full != 0 {
            let below = (1 << full.ilog2()) - 1;
            self.0 = self.0.map(|column| (column & below) | ((column >> 1) & !below));
            full &= below;
        }
        lines
    }
}
