//! The best few of a layer's many lines, with those that reach the same state merged.

use std::cmp::Ordering;

use crate::rules::{Placement, Spin};

/// A line of the layer before, with one more placement.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extension {
    pub parent: u32,
    pub placement: Placement,
    pub spin: Spin,
    pub earned: f32,
    pub total: f32,
    /// A hash of the state that it reaches.
    pub key: u32,
}

const VACANT: u32 = u32::MAX;

pub(super) struct Shortlist {
    length: usize,
    /// Up to twice `length`, with different keys.
    entries: Vec<Extension>,
    /// Indices into `entries`, by key, with linear probing.
    slots: Vec<u32>,
    /// `length` entries are known to be at least this good.
    bar: f32,
}

/// Keys differ, so this order has no ties that a sorting algorithm could break in its own way.
fn best_first(a: &Extension, b: &Extension) -> Ordering {
    b.total.total_cmp(&a.total).then(a.key.cmp(&b.key))
}

impl Shortlist {
    pub fn new(length: usize) -> Self {
        Self {
            length,
            entries: Vec::with_capacity(2 * length),
            slots: vec![VACANT; (6 * length).next_power_of_two()],
            bar: f32::NEG_INFINITY,
        }
    }

    #[inline]
    pub fn admits(&self, total: f32) -> bool {
        total > self.bar
    }

    pub fn add(&mut self, entry: Extension) {
        let slot = self.slot_of(entry.key);
        if let Some(twin) = self.entries.get_mut(self.slots[slot] as usize) {
            if entry.total > twin.total {
                *twin = entry;
            }
            return;
        }
        self.slots[slot] = self.entries.len() as u32;
        self.entries.push(entry);
        if self.entries.len() == 2 * self.length {
            self.drop_worse_half();
        }
    }

    fn slot_of(&self, key: u32) -> usize {
        let last = self.slots.len() - 1;
        let mut slot = key as usize & last;
        while self.entries.get(self.slots[slot] as usize).is_some_and(|entry| entry.key != key) {
            slot = (slot + 1) & last;
        }
        slot
    }

    fn drop_worse_half(&mut self) {
        self.bar = self.entries.select_nth_unstable_by(self.length - 1, best_first).1.total;
        self.entries.truncate(self.length);
        self.slots.fill(VACANT);
        for index in 0..self.length {
            let slot = self.slot_of(self.entries[index].key);
            self.slots[slot] = index as u32;
        }
    }

    /// Best first.
    pub fn finish(mut self) -> Vec<Extension> {
        if self.entries.len() > self.length {
            self.entries.select_nth_unstable_by(self.length, best_first);
            self.entries.truncate(self.length);
        }
        self.entries.sort_unstable_by(best_first);
        self.entries
    }
}
