//! Choosing straight drops one placement deep, with nothing kept but the stack.

use fearless_simd::Level as SimdLevel;

use super::engine::{self, Engine, Scores};
use super::scorer::suits;
use super::slots::SlotTable;
use super::stack::Stack;
use crate::ai::Weights;
use crate::ai::features::{Landing, RowViews};
use crate::rules::{Piece, Rules};

pub(crate) struct Dropper {
    engine: Box<dyn Engine>,
    tables: [SlotTable; 7],
    scores: Scores,
}

/// A drop that is not fatal, and the stack that it leaves.
#[derive(Clone)]
pub(crate) struct Dropped {
    pub stack: Stack,
    pub score: f64,
    landing: Landing<u16>,
}

impl Dropped {
    /// What the features look at.
    pub fn views(&self, rules: &Rules) -> RowViews<u16> {
        RowViews { landing: self.landing, ..self.stack.views(rules) }
    }
}

impl Dropper {
    /// `None` if these rules or weights need more than the fast path has.
    pub fn new(rules: &Rules, weights: &Weights) -> Option<Self> {
        if !suits(rules) || weights.depth > 1 || engine::other_terms(weights).next().is_some() {
            return None;
        }
        Some(Self {
            engine: engine::new(SimdLevel::new(), rules, weights)?,
            tables: Piece::ALL.map(|piece| SlotTable::new([piece], rules.width)),
            scores: Scores::default(),
        })
    }

    /// Makes the best drop, and gives the lines that it clears. `None` if every drop is fatal.
    #[inline]
    pub fn play(&mut self, stack: &mut Stack, piece: Piece) -> Option<u32> {
        let table = &self.tables[piece as usize];
        let best = self.engine.score(stack, table, &mut self.scores)?;
        Some(stack.place(&table.slots[best], self.scores.bottom(best)))
    }

    /// Up to `count` drops, the best first.
    pub fn best(&mut self, stack: &Stack, piece: Piece, count: usize) -> Vec<Dropped> {
        let table = &self.tables[piece as usize];
        self.engine.score(stack, table, &mut self.scores);
        let scores = self.scores.all();
        let mut order = Vec::from_iter((0..table.slots.len()).filter(|&it| scores[it].is_finite()));
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let dropped = |index: usize| {
            let (slot, bottom, mut after) =
                (&table.slots[index], self.scores.bottom(index), stack.clone());
            let landing = Landing {
                bottom: bottom as u16,
                above: (bottom + slot.height) as u16,
                cleared_cells: stack.cells_in_full_rows(slot, bottom),
                lines: after.place(slot, bottom) as u16,
            };
            Dropped { stack: after, score: scores[index], landing }
        };
        order.into_iter().take(count).map(dropped).collect()
    }
}
