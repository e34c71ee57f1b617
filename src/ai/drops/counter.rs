//! Counting the features by rows of sixteen placements at once, for whoever weighs them elsewhere.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch};

use super::batch::{Batch, Words};
use super::scorer::suits;
use super::slots::SlotTable;
use super::stack::Stack;
use crate::ai::Feature;
use crate::ai::features::{Skyline, View};
use crate::rules::lanes::LANES;
use crate::rules::movegen::list_placements;
use crate::rules::{Bitboard, Piece, Placement, Rules, Spin};

type Lock = (Placement, Spin);

pub(in crate::ai) struct Counter {
    rules: Rules,
    lanes: Box<dyn Lanes>,
    /// Each piece's, once it has been dropped.
    tables: [Option<SlotTable>; 7],
    pub locks: Vec<Lock>,
    /// For each sixteen of the locks, each feature's. Empty if lanes cannot hold the board.
    pub counts: Vec<[u16; LANES]>,
}

impl Counter {
    /// The features must be built in, and go by rows.
    pub fn new(rules: Rules, features: Vec<Feature>) -> Self {
        let needs_skyline = features.iter().any(|feature| feature.view() == View::Skyline);
        let lanes = dispatch!(SimdLevel::new(), simd => {
            let batch = Batch::new(simd, &rules);
            Box::new(Vectorised { batch, features, needs_skyline }) as Box<dyn Lanes>
        });
        Self { rules, lanes, tables: Default::default(), locks: Vec::new(), counts: Vec::new() }
    }

    /// Lists the placements of `piece`, in the order of ties, and counts for each.
    pub fn count(&mut self, board: &Bitboard, piece: Piece) {
        let Self { rules, lanes, tables, locks, counts } = self;
        locks.clear();
        counts.clear();
        match Stack::of(board) {
            Some(stack) if suits(rules) => {
                let new = || SlotTable::new([piece], rules.width);
                lanes.count_drops(
                    &stack,
                    tables[piece as usize].get_or_insert_with(new),
                    locks,
                    counts,
                );
            }
            stack => {
                list_placements(rules.set, board, piece, locks);
                stack.inspect(|stack| lanes.count_locks(stack, locks, counts));
            }
        }
    }
}

trait Lanes: Send + Sync {
    fn count_drops(
        &mut self,
        stack: &Stack,
        table: &SlotTable,
        locks: &mut Vec<Lock>,
        counts: &mut Vec<[u16; LANES]>,
    );

    fn count_locks(&mut self, stack: &Stack, locks: &[Lock], counts: &mut Vec<[u16; LANES]>);
}

struct Vectorised<S: Simd> {
    batch: Batch<S>,
    features: Vec<Feature>,
    needs_skyline: bool,
}

impl<S: Simd> Vectorised<S> {
    /// Of the boards in the batch. Not inlined, so that drops and locks share one copy.
    #[inline(never)]
    fn count(&mut self, counts: &mut Vec<[u16; LANES]>) {
        self.batch.simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                let views = &mut self.batch.views;
                if self.needs_skyline {
                    views.skyline = Skyline::of(&views.grid);
                }
                // `black_box` stops the compiler from starting on features that nobody asked for.
                for feature in &self.features {
                    counts.push(feature.count_by_rows(black_box(&*views)).to_array());
                }
            },
        );
    }
}

impl<S: Simd> Lanes for Vectorised<S> {
    fn count_drops(
        &mut self,
        stack: &Stack,
        table: &SlotTable,
        locks: &mut Vec<Lock>,
        counts: &mut Vec<[u16; LANES]>,
    ) {
        self.batch.simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                self.batch.load(stack, usize::MAX);
                for (group, slots) in table.groups.iter().zip(table.slots.chunks(LANES)) {
                    self.batch.drop(group, u16::MAX);
                    self.count(counts);
                    let landed = slots.iter().zip(self.batch.views.landing.bottom.to_array());
                    locks.extend(
                        landed.map(|(slot, y)| (slot.on_floor.shifted(0, y as i8), Spin::None)),
                    );
                }
            },
        );
    }

    fn count_locks(&mut self, stack: &Stack, locks: &[Lock], counts: &mut Vec<[u16; LANES]>) {
        let simd = self.batch.simd;
        simd.vectorize(
            #[cfg_attr(optimised, inline(always))]
            || {
                self.batch.load(stack, 0);
                for locks in locks.chunks(LANES) {
                    let (mut rows, mut bottoms, mut aboves) =
                        ([[0; LANES]; 4], [0; LANES], [0; LANES]);
                    for (lane, (placement, _)) in locks.iter().enumerate() {
                        let bottom = placement.bottom();
                        (bottoms[lane], aboves[lane]) = (bottom as u16, placement.top() as u16 + 1);
                        for (x, y) in placement.cells() {
                            rows[(y - bottom) as usize][lane] |= 1 << x;
                        }
                    }
                    let top = aboves.into_iter().fold(stack.height as u16, u16::max);
                    let ends = [Words::load_array(simd, bottoms), Words::load_array(simd, aboves)];
                    self.batch.lock(&rows, ends, top.into());
                    self.count(counts);
                }
            },
        );
    }
}
