//! The boards after sixteen placements at a time, one in each lane, and their standing terms.

use std::cell::RefCell;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u16x16, u32x16};

use super::child::{Child, SCRAMBLE};
use crate::ai::Feature;
use crate::ai::features::{
    FormulaLanes, RowViews, ShapeWeights, Skyline, Survey, View, remove_rows,
};
use crate::rules::bitboard::MAX_WIDTH;
use crate::rules::lanes::{self, Kernel, LANES, Word, narrowed};
use crate::rules::{Bitboard, Placement, Rules, Spin};

/// The terms of the board that a move leaves, by what they look at.
pub(super) struct Standing {
    by_rows: Vec<(Feature, f64)>,
    formulas: Option<RefCell<FormulaLanes>>,
    by_columns: Vec<f64>,
    shapes: ShapeWeights,
}

impl Standing {
    /// `terms` have weights that are not zero.
    pub fn new(terms: &[(Feature, f64)], rules: &Rules) -> Self {
        let formulas = FormulaLanes::new(terms.iter().map(|it| it.0), rules.width, rules.height);
        let by_rows = terms.iter().copied().filter(|term| term.0.goes_by_rows()).collect();
        let shapes =
            terms.iter().filter(|term| term.0.view() == View::Survey && term.1 as f32 != 0.0);
        let by_columns = shapes.map(|term| term.1).collect();
        let formulas = formulas.map(RefCell::new);
        Self { by_rows, formulas, by_columns, shapes: ShapeWeights::new(terms) }
    }

    /// Whether lanes hold the boards, if no placement has a cell in row `reach` or above.
    pub fn can_measure(&self, board: &Bitboard, reach: u32) -> bool {
        reach < u32::BITS && (self.by_rows.is_empty() || reach <= board.height().into())
    }
}

pub(super) struct Expansion<'a> {
    pub standing: &'a Standing,
    pub locks: &'a [(Placement, Spin)],
    pub board: &'a Bitboard,
    pub reach: u32,
    pub children: &'a mut Vec<Child>,
}

impl Kernel for Expansion<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, simd: S) {
        if self.reach <= u16::BITS {
            self.in_lanes(simd, u16x16::splat(simd, 0));
        } else {
            self.in_lanes(simd, u32x16::splat(simd, 0));
        }
    }
}

/// Lanes that boards of 32 rows can be cut down to.
trait Rows<S: Simd>: Word {
    fn cut(words: u32x16<S>) -> Self;
    fn extended(self) -> u32x16<S>;
}

impl<S: Simd> Rows<S> for u16x16<S> {
    #[cfg_attr(optimised, inline(always))]
    fn cut(words: u32x16<S>) -> Self {
        narrowed(words)
    }
    #[cfg_attr(optimised, inline(always))]
    fn extended(self) -> u32x16<S> {
        let (low, high) = self.widen();
        low.combine(high)
    }
}

impl<S: Simd> Rows<S> for u32x16<S> {
    #[cfg_attr(optimised, inline(always))]
    fn cut(words: Self) -> Self {
        words
    }
    #[cfg_attr(optimised, inline(always))]
    fn extended(self) -> Self {
        self
    }
}

#[cfg_attr(optimised, inline(always))]
fn mixed<S: Simd>(keys: u32x16<S>) -> u32x16<S> {
    let product = keys * SCRAMBLE;
    product ^ product >> 15
}

impl Expansion<'_> {
    /// Adds a child for each lock, with nothing earned and a key of its board alone.
    pub fn fill(self) {
        lanes::run(self);
    }

    #[cfg_attr(optimised, inline(always))]
    fn in_lanes<S: Simd, W: Rows<S>>(self, simd: S, none: W) {
        let Self { standing, locks, board, reach, children } = self;
        let mut survey = Survey::blank(none, board);
        let mut boards = [u32x16::splat(simd, 0); MAX_WIDTH];
        // With terms by rows, sums and keys are rounded and mixed as for a board on its own.
        // Ties between lines fall by them, so a change here changes the games of such weights.
        let is_exact = !standing.by_rows.is_empty();
        let mut values = [none; ShapeWeights::COUNT];
        let mut columns = vec![[0; LANES]; if is_exact { board.width().into() } else { 0 }];
        let mut shapes = vec![[0; LANES]; if is_exact { standing.by_columns.len() } else { 0 }];
        for batch in locks.chunks(LANES) {
            for (lanes, &column) in boards.iter_mut().zip(board.columns()) {
                *lanes = u32x16::splat(simd, column as u32);
            }
            for (lane, (placement, _)) in batch.iter().enumerate() {
                for (x, y) in placement.cells() {
                    boards[x as usize % MAX_WIDTH][lane] |= 1 << y;
                }
            }
            let mut full = !none;
            for (column, &lanes) in survey.columns_mut().iter_mut().zip(&boards) {
                *column = W::cut(lanes);
                full = full & *column;
            }
            remove_rows(survey.columns_mut(), full);
            let mut keys = u32x16::splat(simd, 0);
            for (column, lanes) in survey.columns_mut().iter().zip(&mut boards) {
                keys = mixed(keys ^ column.extended());
                if is_exact {
                    (keys, *lanes) = (mixed(keys), column.extended());
                }
            }
            let mut sums = f32x16::splat(simd, 0.0);
            if !standing.by_columns.is_empty() {
                survey.examine();
                let mut kept = values.iter_mut();
                standing.shapes.weigh(
                    &survey,
                    #[cfg_attr(optimised, inline(always))]
                    |weight, value| {
                        if let Some(kept) = kept.next() {
                            *kept = value;
                        }
                        sums += value.extended().cast_signed().to_float::<f32x16<S>>() * weight;
                    },
                );
            }
            if is_exact {
                for (out, lanes) in columns.iter_mut().zip(&boards) {
                    *out = lanes.to_array();
                }
                for (out, value) in shapes.iter_mut().zip(&values) {
                    *out = value.extended().to_array();
                }
                let by_rows = ByRows { standing, board, reach, columns: &columns, shapes: &shapes };
                sums = f32x16::load_array(simd, by_rows.sums());
            }
            let (sums, keys, full) = (sums.to_array(), keys.to_array(), full.extended().to_array());
            children.extend(batch.iter().zip(0..LANES).map(|(&(placement, spin), lane)| {
                let (standing, key, cleared) = (sums[lane], keys[lane], full[lane].into());
                Child { placement, spin, earned: 0.0, standing, key, cleared }
            }));
        }
    }
}

/// The standing of sixteen boards whose terms go by rows, in part or all.
struct ByRows<'a> {
    standing: &'a Standing,
    board: &'a Bitboard,
    reach: u32,
    columns: &'a [[u32; LANES]],
    /// The values of the other terms.
    shapes: &'a [[u32; LANES]],
}

impl ByRows<'_> {
    #[inline(never)]
    fn sums(&self) -> [f32; LANES] {
        lanes::run(self)
    }
}

impl Kernel for &ByRows<'_> {
    type Output = [f32; LANES];

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, simd: S) -> [f32; LANES] {
        let (width, none) = (self.board.width(), u16x16::splat(simd, 0));
        let mut views = RowViews::blank(none, width, self.board.height());
        views.grid.top = self.reach as usize;
        // Sixteen rows at a time, since narrow lanes take half the work.
        let halves = views.grid.cells[..views.grid.top].chunks_mut(u16::BITS as usize);
        for (rows, lowest) in halves.zip([0, u16::BITS]) {
            for column in self.columns.iter().rev() {
                let mut cells = narrowed(u32x16::load_array_ref(simd, column) >> lowest & 0xffff);
                for row in &mut *rows {
                    (*row, cells) = (*row << 1 | cells & 1, cells >> 1);
                }
            }
        }
        views.grid.find_solid();
        views.skyline = Skyline::of(&views.grid);
        let mut sums = [-0.0; LANES];
        let (mut formulas, mut done) =
            (self.standing.formulas.as_ref().map(RefCell::borrow_mut), 0);
        if let Some(formulas) = &mut formulas {
            formulas.measure(&views);
        }
        for &(feature, weight) in &self.standing.by_rows {
            if let Some(formulas) = formulas.as_ref()
                && feature.is_formula()
            {
                add(&mut sums, weight, formulas.values(done));
                done += 1;
                continue;
            }
            // `black_box` stops the compiler from starting on features that have no weight.
            let counts = feature.count_by_rows(black_box(&views));
            add(&mut sums, weight * feature.unit(), counts.to_array());
        }
        for (&weight, &values) in self.standing.by_columns.iter().zip(self.shapes) {
            add(&mut sums, weight, values);
        }
        sums.map(|sum| sum as f32)
    }
}

#[cfg_attr(optimised, inline(always))]
fn add(sums: &mut [f64; LANES], weight: f64, values: [impl Into<f64>; LANES]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += weight * value.into();
    }
}
