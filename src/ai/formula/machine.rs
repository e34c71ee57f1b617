//! Formulas that are ready to run on boards of one size.

use super::compile::{Outlet, compile};
use super::program::{Program, WordSlot};
use super::span::{Extent, LARGEST_VALUE};
use super::steps::Pass;
use super::tree::{Over, Tree};
use crate::rules::lanes::{self, LANES};

pub(in crate::ai) struct Machine {
    program: Program,
    answers: Vec<Outlet>,
    /// The rows from here up are empty in every lane.
    top: usize,
}

impl Machine {
    /// Has an answer for each tree.
    pub fn of_values<'a>(trees: impl IntoIterator<Item = &'a Tree>, extent: Extent) -> Self {
        let mut machine = Self { program: Program::new(extent), answers: Vec::new(), top: 0 };
        trees.into_iter().for_each(|tree| machine.add_value(tree));
        machine
    }

    /// Has an answer for each outermost sum: its summands.
    pub fn of_summands(tree: &Tree, extent: Extent) -> Self {
        let (mut program, wanted) = (Program::new(extent), tree.sums.iter().map(|sum| sum.1));
        Self { answers: compile(&mut program, tree, &Vec::from_iter(wanted)), program, top: 0 }
    }

    /// Adds an answer: the tree's value.
    pub fn add_value(&mut self, tree: &Tree) {
        self.answers.extend(compile(&mut self.program, tree, &[tree.parts.len() - 1]));
    }

    /// If the tree only adds up entries of its table, adds an answer with their places, and gives
    /// the letters of the sum.
    pub fn add_places(&mut self, tree: &Tree) -> Option<Over> {
        let (over, place) = tree.places()?;
        self.answers.extend(compile(&mut self.program, tree, &[place]));
        Some(over)
    }

    pub fn extent(&self) -> Extent {
        self.program.extent
    }

    /// The numbers of the counts that [`Self::run`] is to be handed, in order.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.program.counts.iter().map(|count| count.0)
    }

    /// `rows` go from the floor to the top of the stack. Only the first `used` lanes are answered.
    #[cfg_attr(optimised, inline(always))]
    pub fn run(
        &mut self,
        rows: impl ExactSizeIterator<Item = [u16; LANES]>,
        counts: impl Iterator<Item = [u16; LANES]>,
        used: usize,
    ) {
        let (program, top) = (&mut self.program, rows.len());
        let board = &mut program.words[program.board.start..][..program.extent.rows];
        for (slot, row) in board.iter_mut().zip(rows) {
            *slot = WordSlot(row);
        }
        for slot in &mut board[top..self.top.max(top)] {
            *slot = WordSlot([0; _]);
        }
        for (&(_, place), count) in program.counts.iter().zip(counts) {
            program.words[place] = WordSlot(count);
        }
        self.top = top;
        self.take_steps(used);
    }

    #[inline(never)]
    fn take_steps(&mut self, used: usize) {
        lanes::run(Pass { program: &mut self.program, top: self.top, used });
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn values(&self, answer: usize) -> [f64; LANES] {
        self.at(answer, 0, 0)
    }

    /// An answer's table at one cell.
    #[cfg_attr(optimised, inline(always))]
    pub fn at(&self, answer: usize, x: usize, y: usize) -> [f64; LANES] {
        let (Outlet::Words(table) | Outlet::Reals(table)) = self.answers[answer];
        let place = table.start + self.program.extent.index(table.over, x, y);
        let mut values = [0.0; LANES];
        if let Outlet::Words(_) = self.answers[answer] {
            for (value, &word) in values.iter_mut().zip(&self.program.words[place].0) {
                *value = (word as i16).into();
            }
        } else {
            for (value, real) in values.iter_mut().zip(&self.program.reals[place].0) {
                // Adding zero takes the sign off a zero.
                *value = real.clamp(-LARGEST_VALUE, LARGEST_VALUE) + 0.0;
            }
        }
        values
    }
}
