//! The steps that formulas are compiled to, and the memory that they work in.

use std::collections::HashMap;

use super::span::Extent;
use super::tree::{Operator, Over};
use crate::rules::bitboard::MAX_WIDTH;
use crate::rules::lanes::LANES;

/// Rows of floor below the board and of air above it, so that `y + 1` is only another address.
pub(super) const MARGIN: usize = 8;

/// A 16-bit word for each board: a row of bits, or a whole number with a sign.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct WordSlot(pub [u16; LANES]);

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct RealSlot(pub [f64; LANES]);

/// A table in memory, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Register {
    pub start: usize,
    pub over: Over,
}

/// What a step makes of its operands `a` and `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Work {
    /// From the board's rows, the cells below the top of their column.
    Solid,
    /// From the same, each column's height.
    Heights,
    /// `And` and `Or` go bit by bit, and `Less` and `Equal` give a whole row of bits or none.
    /// Words cannot be divided.
    Words(Operator),
    Xor,
    /// Of words that are not negative, where `a * factor >> shift` is the quotient.
    Modulo {
        factor: u16,
        shift: u32,
    },
    /// Rows of bits as seen so many columns to the right, with `b` for what lies past the walls.
    Slide(i32),
    /// Comparisons of words that depend on `x`, as rows of bits.
    LessBits,
    EqualBits,
    /// From rows of bits, a word for each cell; for each row; and for each column.
    Unpack,
    CountAlong,
    CountUp,
    SumWords(Over),
    /// For coordinates that differ from board to board. `Filled` takes the bit of a column, of
    /// which a wall has none.
    ColumnBit,
    Filled,
    Top {
        heights: usize,
    },
    /// `a` times this, plus `b` held within it.
    Place(u16),
    /// In the table that starts at this entry.
    Lookup(usize),
    /// From words to reals, and back.
    Widen,
    Floor,
    Reals(Operator),
    SumReals(Over),
}

impl Work {
    #[cfg_attr(optimised, inline(always))]
    pub fn has_reals(self) -> bool {
        matches!(self, Self::Widen | Self::Floor | Self::Reals(_) | Self::SumReals(_))
    }
}

/// A step, or its part in one row. Places are in the words or the reals, as the work has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub work: Work,
    pub out: usize,
    pub a: usize,
    pub b: usize,
    /// How many cells of the operands it takes, and how far apart they lie in each.
    pub length: usize,
    pub strides: [usize; 2],
}

/// A step's result lies after its operands.
#[derive(Default)]
pub(super) struct Program {
    pub extent: Extent,
    pub steps: Vec<Instruction>,
    pub words: Vec<WordSlot>,
    pub reals: Vec<RealSlot>,
    /// The entries of all tables, each filled up to the largest size, so that a place needs no check.
    pub entries: Vec<i16>,
    /// Where the board's rows go.
    pub board: Register,
    /// The number of each count that is handed in, and its word.
    pub counts: Vec<(usize, usize)>,
    /// So that formulas share what they have in common.
    done: HashMap<(Work, Register, Register), Register>,
    constants: HashMap<(Vec<u16>, Over), Register>,
}

impl Program {
    pub fn new(extent: Extent) -> Self {
        let mut program = Self { extent, ..Self::default() };
        program.board = program.framed(Over::Y, MARGIN, [program.full_row(), 0]);
        program
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn full_row(&self) -> u16 {
        u16::MAX >> (MAX_WIDTH - self.extent.width)
    }

    /// Room for a table, with `margin` words of each of `frame` before and after it.
    fn framed(&mut self, over: Over, margin: usize, frame: [u16; 2]) -> Register {
        let start = self.words.len() + margin;
        self.words.resize(start, WordSlot([frame[0]; _]));
        self.words.resize(start + self.extent.size_of(over) + margin, WordSlot([frame[1]; _]));
        Register { start, over }
    }

    pub fn words(&mut self, table: Vec<u16>, over: Over) -> Register {
        *self.constants.entry((table, over)).or_insert_with_key(|(table, _)| {
            self.words.extend(table.iter().map(|&word| WordSlot([word; _])));
            Register { start: self.words.len() - table.len(), over }
        })
    }

    pub fn word(&mut self, word: u16) -> Register {
        self.words(vec![word], Over::NONE)
    }

    pub fn reals(&mut self, table: &[f64], over: Over) -> Register {
        self.reals.extend(table.iter().map(|&real| RealSlot([real; _])));
        Register { start: self.reals.len() - table.len(), over }
    }

    pub fn count(&mut self, number: usize) -> Register {
        let known = self.counts.iter().find(|count| count.0 == number).map(|count| count.1);
        let start = known.unwrap_or_else(|| {
            self.counts.push((number, self.words.len()));
            self.framed(Over::NONE, 0, [0; 2]).start
        });
        Register { start, over: Over::NONE }
    }

    pub fn unary(&mut self, work: Work, a: Register) -> Register {
        self.step(work, a, a)
    }

    pub fn step(&mut self, work: Work, a: Register, b: Register) -> Register {
        if let Some(&out) = self.done.get(&(work, a, b)) {
            return out;
        }
        let both = a.over.with(b.over);
        let over = match work {
            Work::Heights | Work::CountUp => Over::X,
            Work::Unpack => both.with(Over::X),
            Work::LessBits | Work::EqualBits => both.without(Over::X),
            Work::SumWords(letter) | Work::SumReals(letter) => both.without(letter),
            _ => both,
        };
        let out = match work {
            Work::Solid => self.framed(over, MARGIN, [self.full_row(), 0]),
            Work::Heights => self.framed(over, MAX_WIDTH, [self.extent.height as u16; 2]),
            Work::Widen | Work::Reals(_) | Work::SumReals(_) => {
                self.reals(&vec![0.0; self.extent.size_of(over)], over)
            }
            _ => self.framed(over, 0, [0; 2]),
        };
        self.lay_out(work, out, a, b);
        self.done.insert((work, a, b), out);
        out
    }

    /// Works out all the places now, so that running the step needs none.
    fn lay_out(&mut self, work: Work, out: Register, a: Register, b: Register) {
        let (extent, both) = (self.extent, a.over.with(b.over));
        let is_flat = [a, b].iter().all(|it| it.over == both || it.over == Over::NONE);
        // The letters that one instruction runs along, and those that get an instruction each.
        let (along, across) = match work {
            Work::SumWords(letter) | Work::SumReals(letter) => (letter, out.over),
            Work::LessBits | Work::EqualBits | Work::Unpack => {
                (both.without(Over::Y), both.without(Over::X))
            }
            _ if is_flat => (both, Over::NONE),
            _ => (Over::X, Over::Y),
        };
        let stride = |of: Register| match along {
            Over { x: true, y: true } => usize::from(of.over == both),
            _ => extent.index(of.over, along.x.into(), along.y.into()),
        };
        let (length, strides) = (extent.size_of(along), [stride(a), stride(b)]);
        for index in 0..extent.size_of(across) {
            let (x, y) = if across.x { (index, 0) } else { (0, index) };
            let [out, a, b] = [out, a, b].map(|it| it.start + extent.index(it.over, x, y));
            self.steps.push(Instruction { work, out, a, b, length, strides });
        }
    }

    /// The height of each column, between those of the walls.
    pub fn heights(&mut self) -> Register {
        self.unary(Work::Heights, self.board)
    }
}
