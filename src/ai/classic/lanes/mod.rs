//! Scoring sixteen candidates at once, with the widest vectors that the processor has.
//!
//! Every count here is a whole number and the scores are summed as [`Weights::sum`] does, so they
//! equal those of the declared features to the last bit. All that touches a vector is
//! `inline(always)`: only so is it compiled for the instruction set chosen at run time.

mod batch;
mod published;
mod skyline;
mod survival;

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4};

use super::menu::{LANES, Menu};
use super::stack::Stack;
use crate::ai::Weights;
use crate::rules::Rules;
use batch::{Batch, Words};
use skyline::Skyline;

/// Lists the functions that stand in for the features of the same names.
macro_rules! kernels {
    (rows: $($family:ident::$name:ident),*; skyline: $($sky_family:ident::$sky_name:ident),*;) => {
        #[derive(Clone, Copy)]
        #[allow(non_camel_case_types)]
        enum RowKernel {
            $($name),*
        }

        #[derive(Clone, Copy)]
        #[allow(non_camel_case_types)]
        enum SkylineKernel {
            $($sky_name),*
        }

        impl RowKernel {
            fn named(name: &str) -> Option<Self> {
                let all = [$((stringify!($name), Self::$name)),*];
                all.iter().find(|it| it.0 == name).map(|it| it.1)
            }

            #[cfg_attr(optimised, inline(always))]
            fn count<S: Simd>(self, batch: &Batch<S>) -> Words<S> {
                match self {
                    $(Self::$name => $family::$name(batch)),*
                }
            }
        }

        impl SkylineKernel {
            fn named(name: &str) -> Option<Self> {
                let all = [$((stringify!($sky_name), Self::$sky_name)),*];
                all.iter().find(|it| it.0 == name).map(|it| it.1)
            }

            #[cfg_attr(optimised, inline(always))]
            fn count<S: Simd>(self, batch: &Batch<S>, skyline: &Skyline<S>) -> Words<S> {
                match self {
                    $(Self::$sky_name => $sky_family::$sky_name(batch, skyline)),*
                }
            }
        }
    };
}

kernels! {
    rows: published::landing_height, published::eroded_cells, published::lines_cleared,
        published::row_transitions, published::column_transitions, published::holes,
        published::wells, published::hole_depth, published::rows_with_holes,
        published::aggregate_height, published::bumpiness, published::filled_cells,
        published::cell_depth, published::covered_cells,
        survival::tall_columns, survival::high_holes, survival::buried_rows, survival::cover_gaps,
        survival::lid_gaps, survival::ready_rows;
    skyline: published::diversity, survival::deep_wells, survival::sz_places,
        survival::snug_sz_places, survival::lj_places, survival::t_sockets;
}

/// What became of each slot of a menu.
#[derive(Default)]
pub(super) struct Scores {
    /// Minus infinity where the drop is fatal.
    scores: Vec<[f64; LANES]>,
    bottoms: Vec<[u16; LANES]>,
}

impl Scores {
    #[inline]
    pub fn all(&self) -> &[f64] {
        self.scores.as_flattened()
    }

    /// The row in which the lowest cell of a slot lands.
    #[inline]
    pub fn bottom(&self, slot: usize) -> usize {
        self.bottoms.as_flattened()[slot].into()
    }
}

pub(super) trait Lanes {
    /// Scores every slot, and returns the first of the best unless all are fatal.
    fn score(&mut self, stack: &Stack, menu: &Menu, scores: &mut Scores) -> Option<usize>;
}

/// The weights that are not zero, and the kernels that count for them, by index.
#[derive(Default)]
struct Terms {
    weights: Vec<f64>,
    of_rows: Vec<(usize, RowKernel)>,
    of_skyline: Vec<(usize, SkylineKernel)>,
}

/// `None` if the weights have a feature that only the plain path can measure.
pub(super) fn new(level: Level, rules: &Rules, weights: &Weights) -> Option<Box<dyn Lanes>> {
    let mut terms = Terms::default();
    for (index, &(feature, weight)) in weights.terms().iter().filter(|it| it.1 != 0.0).enumerate() {
        let kernel = RowKernel::named(feature.name());
        match kernel {
            Some(kernel) => terms.of_rows.push((index, kernel)),
            None => terms.of_skyline.push((index, SkylineKernel::named(feature.name())?)),
        }
        let unit = if matches!(kernel, Some(RowKernel::landing_height)) { 0.5 } else { 1.0 };
        // Halving is exact for all but the very smallest numbers.
        terms.weights.push(Some(weight * unit).filter(|scaled| scaled.is_normal())?);
    }
    Some(dispatch!(level, simd => {
        let batch = Batch::new(simd, rules);
        Box::new(Engine { batch, terms, counts: Vec::new() }) as Box<dyn Lanes>
    }))
}

struct Engine<S: Simd> {
    batch: Batch<S>,
    terms: Terms,
    /// For each group, the row above the piece and then each term's count.
    counts: Vec<Words<S>>,
}

impl<S: Simd> Lanes for Engine<S> {
    fn score(&mut self, stack: &Stack, menu: &Menu, scores: &mut Scores) -> Option<usize> {
        let (groups, stride) = (menu.groups.len(), self.terms.weights.len() + 1);
        if scores.scores.len() < groups || self.counts.len() < groups * stride {
            scores.scores.resize(groups, [0.0; LANES]);
            scores.bottoms.resize(groups, [0; LANES]);
            self.counts.resize(groups * stride, self.batch.splat(0));
        }
        self.batch.simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                // Sums that follow each count at once would leave the processor waiting for it.
                self.count(stack, menu, &mut scores.bottoms);
                for (index, out) in scores.scores[..groups].iter_mut().enumerate() {
                    let counts = &self.counts[index * stride..];
                    if menu.slots.len() - index * LANES <= 4 {
                        self.sum::<4>(counts, out);
                    } else {
                        self.sum::<LANES>(counts, out);
                    }
                }
                first_best(self.batch.simd, &scores.all()[..menu.slots.len().next_multiple_of(4)])
            },
        )
    }
}

impl<S: Simd> Engine<S> {
    #[cfg_attr(optimised, inline(always))]
    fn count(&mut self, stack: &Stack, menu: &Menu, bottoms: &mut [[u16; LANES]]) {
        let Self { batch, terms, counts } = self;
        batch.load(stack);
        let stride = terms.weights.len() + 1;
        for (index, (group, bottoms)) in menu.groups.iter().zip(bottoms).enumerate() {
            batch.drop(group);
            let counts = &mut counts[index * stride..];
            (counts[0], *bottoms) = (batch.above, batch.bottom.to_array());
            // `black_box` stops the compiler from starting on kernels that have no weight.
            for &(term, kernel) in &terms.of_rows {
                counts[1 + term] = kernel.count(black_box(&*batch));
            }
            if !terms.of_skyline.is_empty() {
                let skyline = Skyline::of(batch);
                for &(term, kernel) in &terms.of_skyline {
                    counts[1 + term] = kernel.count(batch, black_box(&skyline));
                }
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const USED: usize>(&self, counts: &[Words<S>], scores: &mut [f64; LANES]) {
        let mut sums = [0.0; USED];
        for (sum, &above) in sums.iter_mut().zip(counts[0].as_array()) {
            *sum = if above > self.batch.height { f64::NEG_INFINITY } else { 0.0 };
        }
        for (weight, counts) in self.terms.weights.iter().zip(&counts[1..]) {
            for (sum, &count) in sums.iter_mut().zip(counts.as_array()) {
                *sum += weight * f64::from(count);
            }
        }
        scores[..USED].copy_from_slice(&sums);
    }
}

#[cfg_attr(optimised, inline(always))]
fn first_best<S: Simd>(simd: S, scores: &[f64]) -> Option<usize> {
    let mut best = f64x4::splat(simd, f64::NEG_INFINITY);
    for four in scores.as_chunks().0 {
        best = best.max(f64x4::load_array_ref(simd, four));
    }
    let best = Some(best.reduce_max()).filter(|best| best.is_finite())?;
    for (block, scores) in scores.chunks(64).enumerate() {
        let mut found = 0;
        for (index, four) in scores.as_chunks().0.iter().enumerate() {
            found |= f64x4::load_array_ref(simd, four).simd_eq(best).to_bitmask() << (4 * index);
        }
        if found != 0 {
            return Some(64 * block + found.trailing_zeros() as usize);
        }
    }
    None
}
