//! Scoring sixteen candidates at once, with the widest vectors that the processor has.
//!
//! Every count here is exact and the scores are summed as [`Weights::sum`] does, so they
//! equal those of one board at a time to the last bit. All that touches a vector is
//! `inline(always)`: only so is it compiled for the instruction set chosen at run time.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, f64x4};

use super::batch::{Batch, Words};
use super::slots::SlotTable;
use super::stack::Stack;
use crate::ai::features::{FormulaLanes, Skyline, View};
use crate::ai::{Feature, Weights};
use crate::rules::Rules;
use crate::rules::lanes::LANES;

/// What became of each slot of a table.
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

pub(super) trait Engine: Send {
    /// Scores every slot, and returns the first of the best unless all are fatal.
    fn score(&mut self, stack: &Stack, table: &SlotTable, scores: &mut Scores) -> Option<usize>;
}

/// The features by rows that have a weight, and what a count of each is worth.
#[derive(Default)]
struct Terms {
    /// The built-in ones, and then those that only formulas need.
    features: Vec<Feature>,
    weights: Vec<f64>,
    needs_skyline: bool,
    formulas: Option<Formulas>,
}

struct Formulas {
    lanes: FormulaLanes,
    /// The place in [`Terms::features`] of each count that they need.
    needs: Vec<usize>,
    /// Each after the number of built-in terms that come before it in the sum.
    weights: Vec<(usize, f64)>,
    /// For each group, each formula's.
    values: Vec<[f64; LANES]>,
}

/// The terms that [`new`] leaves out. They come last in a sum, so they can be added to its scores.
pub(super) fn other_terms(weights: &Weights) -> impl Iterator<Item = (Feature, f64)> + '_ {
    weights.terms().iter().copied().filter(|term| term.1 != 0.0 && !term.0.goes_by_rows())
}

/// `None` if a weight is so small that lanes would round it.
pub(super) fn new(level: SimdLevel, rules: &Rules, weights: &Weights) -> Option<Box<dyn Engine>> {
    let (mut terms, mut formula_weights) = (Terms::default(), Vec::new());
    let by_rows = || weights.terms().iter().filter(|it| it.1 != 0.0 && it.0.goes_by_rows());
    for &(feature, weight) in by_rows() {
        if feature.is_formula() {
            formula_weights.push((terms.weights.len(), weight));
        } else {
            terms.features.push(feature);
            terms.weights.push(Some(weight * feature.unit()).filter(|scaled| scaled.is_normal())?);
        }
        terms.needs_skyline |= feature.view() == View::Skyline;
    }
    if let Some(lanes) = FormulaLanes::new(by_rows().map(|it| it.0), rules.width, rules.height) {
        let place = |needed: &Feature| {
            terms.features.iter().position(|feature| feature == needed).unwrap_or_else(|| {
                terms.features.push(*needed);
                terms.features.len() - 1
            })
        };
        let needs = lanes.needs.iter().map(place).collect();
        terms.formulas = Some(Formulas { lanes, needs, weights: formula_weights, values: vec![] });
    }
    Some(dispatch!(level, simd => {
        let batch = Batch::new(simd, rules);
        let counts = Vec::new();
        match terms.formulas {
            None => Box::new(Vectorised::<_, false> { batch, terms, counts }) as Box<dyn Engine>,
            Some(_) => Box::new(Vectorised::<_, true> { batch, terms, counts }),
        }
    }))
}

/// Merely asking for formulas would slow weights that have none by a twentieth.
struct Vectorised<S: Simd, const HAS_FORMULAS: bool> {
    batch: Batch<S>,
    terms: Terms,
    /// For each group, the row above the piece and then each term's count.
    counts: Vec<Words<S>>,
}

impl<S: Simd, const HAS_FORMULAS: bool> Engine for Vectorised<S, HAS_FORMULAS> {
    fn score(&mut self, stack: &Stack, table: &SlotTable, scores: &mut Scores) -> Option<usize> {
        let (groups, stride) = (table.groups.len(), self.terms.features.len() + 1);
        if scores.scores.len() < groups || self.counts.len() < groups * stride {
            scores.scores.resize(groups, [0.0; LANES]);
            scores.bottoms.resize(groups, [0; LANES]);
            self.counts.resize(groups * stride, self.batch.splat(0));
            if let Some(formulas) = &mut self.terms.formulas {
                formulas.values.resize(groups * formulas.weights.len(), [0.0; LANES]);
            }
        }
        self.batch.simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                // Sums that follow each count at once would leave the processor waiting for it.
                self.count(stack, table, &mut scores.bottoms);
                for (index, out) in scores.scores[..groups].iter_mut().enumerate() {
                    let counts = &self.counts[index * stride..];
                    if table.slots.len() - index * LANES <= 4 {
                        self.sum::<4>(index, counts, out);
                    } else {
                        self.sum::<LANES>(index, counts, out);
                    }
                }
                first_best(self.batch.simd, &scores.all()[..table.slots.len().next_multiple_of(4)])
            },
        )
    }
}

impl<S: Simd, const HAS_FORMULAS: bool> Vectorised<S, HAS_FORMULAS> {
    #[cfg_attr(optimised, inline(always))]
    fn count(&mut self, stack: &Stack, table: &SlotTable, bottoms: &mut [[u16; LANES]]) {
        let Self { batch, terms, counts } = self;
        batch.load(stack, usize::MAX);
        let stride = terms.features.len() + 1;
        for (index, (group, bottoms)) in table.groups.iter().zip(bottoms).enumerate() {
            // What a fatal drop leaves is never looked at.
            batch.drop(group, batch.views.grid.height);
            let counts = &mut counts[index * stride..];
            counts[0] = batch.views.landing.above;
            *bottoms = batch.views.landing.bottom.to_array();
            if terms.needs_skyline {
                batch.views.skyline = Skyline::of(&batch.views.grid);
            }
            // `black_box` stops the compiler from starting on features that have no weight.
            for (count, feature) in counts[1..].iter_mut().zip(&terms.features) {
                *count = feature.count_by_rows(black_box(&batch.views));
            }
            if HAS_FORMULAS
                && let Some(Formulas { lanes, needs, weights, values }) = &mut terms.formulas
            {
                lanes.run(&batch.views.grid, needs.iter().map(|&it| *counts[1 + it].as_array()));
                for formula in 0..weights.len() {
                    values[index * weights.len() + formula] = lanes.values(formula);
                }
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn sum<const USED: usize>(&self, group: usize, counts: &[Words<S>], scores: &mut [f64; LANES]) {
        let mut sums = [0.0; USED];
        for (sum, &above) in sums.iter_mut().zip(counts[0].as_array()) {
            *sum = if above > self.batch.views.grid.height { f64::NEG_INFINITY } else { 0.0 };
        }
        let (weights, counts, mut added) = (&self.terms.weights, &counts[1..], 0);
        if HAS_FORMULAS && let Some(formulas) = &self.terms.formulas {
            let values = &formulas.values[group * formulas.weights.len()..];
            for (&(before, weight), values) in formulas.weights.iter().zip(values) {
                add_counts(&mut sums, &weights[added..before], &counts[added..]);
                added = before;
                for (sum, value) in sums.iter_mut().zip(values) {
                    *sum += weight * value;
                }
            }
        }
        add_counts(&mut sums, &weights[added..], &counts[added..]);
        scores[..USED].copy_from_slice(&sums);
    }
}

#[cfg_attr(optimised, inline(always))]
fn add_counts<S: Simd, const USED: usize>(
    sums: &mut [f64; USED],
    weights: &[f64],
    counts: &[Words<S>],
) {
    for (weight, counts) in weights.iter().zip(counts) {
        for (sum, &count) in sums.iter_mut().zip(counts.as_array()) {
            *sum += weight * f64::from(count);
        }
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
