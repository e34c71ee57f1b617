//! The board as a player sees it: the bitboard, with a colour for each cell.

use super::bitboard::{MAX_WIDTH, ones};
use super::{Bitboard, Piece, Placement};

/// What is at one place of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A filled cell that no known piece left.
    Garbage,
    /// A cell of this piece.
    Piece(Piece),
}

impl Cell {
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Garbage => '#',
            Self::Piece(piece) => piece.letter(),
        }
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            '.' | '_' | '-' | '0' => Some(Self::Empty),
            '#' | 'X' | 'G' | '1' => Some(Self::Garbage),
            letter => Piece::from_letter(letter).map(Self::Piece),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct Board {
    bits: Bitboard,
    /// From the floor to the top of the stack, and no further.
    rows: Vec<[Cell; MAX_WIDTH]>,
}

impl Board {
    pub fn new(width: u8, height: u8) -> Self {
        Self { bits: Bitboard::new(width, height), rows: Vec::new() }
    }

    /// The inverse of [`Self::to_rows`]; `None` if the rows are not cells that fit the size.
    pub fn from_rows(width: u8, height: u8, rows: &[impl AsRef<str>]) -> Option<Self> {
        let mut board = Self::new(width, height);
        if rows.len() > board.bits.ceiling().into() {
            return None;
        }
        for (y, row) in rows.iter().rev().enumerate() {
            if row.as_ref().len() != usize::from(width) {
                return None;
            }
            for (x, symbol) in row.as_ref().chars().enumerate() {
                board.set(x, y, Cell::from_symbol(symbol)?);
            }
        }
        Some(board)
    }

    /// Top row first, with no empty rows on top.
    pub fn to_rows(&self) -> Vec<String> {
        let width = usize::from(self.bits.width());
        let text =
            |row: &[Cell; MAX_WIDTH]| row[..width].iter().map(|cell| cell.symbol()).collect();
        self.rows.iter().rev().map(text).collect()
    }

    pub fn bits(&self) -> &Bitboard {
        &self.bits
    }

    pub fn get(&self, x: usize, y: usize) -> Cell {
        self.rows.get(y).map_or(Cell::Empty, |row| row[x])
    }

    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        if self.rows.len() <= y {
            self.rows.resize(y + 1, [Cell::Empty; MAX_WIDTH]);
        }
        self.rows[y][x] = cell;
        self.bits.set(x, y, cell != Cell::Empty);
        if cell == Cell::Empty {
            self.trim();
        }
    }

    /// Every filled cell, as `(x, y, cell)`.
    pub fn filled(&self) -> impl Iterator<Item = (usize, usize, Cell)> + '_ {
        self.bits.columns().iter().enumerate().flat_map(move |(x, &column)| {
            ones(column).map(move |y| (x, y as usize, self.get(x, y as usize)))
        })
    }

    /// Adds the cells of a placement and leaves any full rows standing.
    pub fn fill(&mut self, placement: Placement) {
        for (x, y) in placement.cells() {
            self.set(x as usize, y as usize, Cell::Piece(placement.piece));
        }
    }

    /// Removes the full rows and returns them.
    pub fn clear_full_rows(&mut self) -> u64 {
        let full = self.bits.clear_full_rows();
        for (removed, y) in ones(full).enumerate() {
            self.rows.remove(y as usize - removed);
        }
        self.trim();
        full
    }

    /// With a piece locked, and any full rows gone.
    pub fn after(mut self, placement: Placement) -> Self {
        self.fill(placement);
        self.clear_full_rows();
        self
    }

    /// See [`Bitboard::raise`].
    pub fn raise(&mut self, gap: u8) -> bool {
        let mut row = [Cell::Empty; MAX_WIDTH];
        row[..usize::from(self.bits.width())].fill(Cell::Garbage);
        row[usize::from(gap)] = Cell::Empty;
        self.rows.insert(0, row);
        let fits = self.bits.raise(gap);
        self.trim();
        fits
    }

    pub fn mirrored(&self) -> Self {
        let mut mirror = Self::new(self.bits.width(), self.bits.height());
        for (x, y, cell) in self.filled() {
            let cell = match cell {
                Cell::Piece(piece) => Cell::Piece(piece.mirrored()),
                other => other,
            };
            mirror.set(usize::from(self.bits.width()) - 1 - x, y, cell);
        }
        mirror
    }

    fn trim(&mut self) {
        self.rows.truncate(self.bits.stack_height() as usize);
    }
}
