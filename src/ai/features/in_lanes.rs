//! The formulas of a search, worked out for sixteen boards at once.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::{Feature, Grid, RowViews};
use crate::ai::formula::{Extent, Machine};
use crate::rules::lanes::LANES;

pub(crate) struct FormulaLanes {
    machine: Machine,
    /// The built-in features that they name.
    pub needs: Vec<Feature>,
    counts: Vec<[u16; LANES]>,
}

impl FormulaLanes {
    /// For the formulas among `features`, if there are any. They must go by rows, and no stack may
    /// be higher than the board.
    pub fn new(features: impl Iterator<Item = Feature>, width: u8, height: u8) -> Option<Self> {
        let formulas = Vec::from_iter(features.filter_map(|feature| feature.0.defined()));
        formulas.first()?;
        let extent = Extent::new(width, height, height);
        let machine = Machine::of_values(formulas.iter().map(|defined| &defined.tree), extent);
        let needs = Vec::from_iter(machine.counts().map(Feature::built_in));
        Some(Self { counts: vec![[0; LANES]; needs.len()], needs, machine })
    }

    /// `counts` are those of [`Self::needs`].
    #[cfg_attr(optimised, inline(always))]
    pub fn run<S: Simd>(
        &mut self,
        grid: &Grid<u16x16<S>>,
        counts: impl Iterator<Item = [u16; LANES]>,
    ) {
        self.machine.run(grid.rows().iter().map(|row| *row.as_array()), counts, LANES);
    }

    /// As [`Self::run`], for a caller that has not counted what they need.
    #[cfg_attr(optimised, inline(always))]
    pub fn measure<S: Simd>(&mut self, views: &RowViews<u16x16<S>>) {
        let mut counts = std::mem::take(&mut self.counts);
        for (count, feature) in counts.iter_mut().zip(&self.needs) {
            *count = feature.count_by_rows(black_box(views)).to_array();
        }
        self.run(&views.grid, counts.iter().copied());
        self.counts = counts;
    }

    /// Of the formula with this place among them, after [`Self::run`].
    #[cfg_attr(optimised, inline(always))]
    pub fn values(&self, formula: usize) -> [f64; LANES] {
        self.machine.values(formula)
    }
}
