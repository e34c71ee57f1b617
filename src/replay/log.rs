//! Inputs or key presses with their ticks: four bytes each in memory, and about two in a file.

use std::fmt::Write;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::game::finesse::KeyPress;
use crate::game::{Input, TICKS_PER_SECOND};

pub(super) const MAX_INPUTS: usize = 1_000_000;
pub(super) const MAX_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND;

pub(super) trait Lettered: Copy + PartialEq + 'static {
    /// Sixteen at most.
    const LETTERS: &[(Self, char)];
}

impl Lettered for Input {
    const LETTERS: &[(Self, char)] = &[
        (Self::Hold, 'h'),
        (Self::Left, 'l'),
        (Self::Right, 'r'),
        (Self::Cw, 'c'),
        (Self::Ccw, 'a'),
        (Self::Half, 'f'),
        (Self::Down, 'd'),
        (Self::SoftDrop, 's'),
        (Self::HardDrop, 'x'),
    ];
}

impl Lettered for KeyPress {
    const LETTERS: &[(Self, char)] = &[
        (Self::Hold, 'h'),
        (Self::Left, 'l'),
        (Self::Right, 'r'),
        (Self::Cw, 'c'),
        (Self::Ccw, 'a'),
        (Self::Half, 'f'),
        (Self::SoftDrop, 's'),
        (Self::HardDrop, 'x'),
        (Self::ByAi, 'i'),
    ];
}

/// A tick, above four bits that index [`Lettered::LETTERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry(u32);

impl Entry {
    fn new(tick: u64, index: usize) -> Self {
        Self((tick as u32) << 4 | index as u32)
    }

    fn tick(self) -> u64 {
        (self.0 >> 4).into()
    }

    fn item_and_letter<T: Lettered>(self) -> (T, char) {
        T::LETTERS[self.0 as usize & 15]
    }
}

/// In the order of their ticks, which count from 1. A copy is cheap, since each frame takes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Log<T>(Arc<Vec<Entry>>, PhantomData<T>);

impl<T: Lettered> Log<T> {
    pub fn new() -> Self {
        Self(Arc::default(), PhantomData)
    }

    pub fn has_room(&self, tick: u64, count: usize) -> bool {
        tick <= MAX_TICKS && self.0.len() + count <= MAX_INPUTS
    }

    /// There must be room.
    pub fn push(&mut self, tick: u64, items: impl Iterator<Item = T>) {
        for index in items.filter_map(|item| T::LETTERS.iter().position(|it| it.0 == item)) {
            Arc::make_mut(&mut self.0).push(Entry::new(tick, index));
        }
    }

    pub fn at(&self, tick: u64) -> impl Iterator<Item = T> + '_ {
        self.during(tick, tick)
    }

    pub fn during(&self, first_tick: u64, last_tick: u64) -> impl Iterator<Item = T> + '_ {
        let later = self.0[self.0.partition_point(|entry| entry.tick() < first_tick)..].iter();
        later.take_while(move |entry| entry.tick() <= last_tick).map(|it| it.item_and_letter().0)
    }

    /// Every tick up to and including `tick`.
    pub fn until(&self, tick: u64) -> Self {
        let kept = &self.0[..self.0.partition_point(|entry| entry.tick() <= tick)];
        Self(kept.to_vec().into(), PhantomData)
    }

    /// A letter for each, after the number of ticks since the one before unless that is 0.
    pub fn to_text(&self) -> String {
        let (mut text, mut last_tick) = (String::new(), 0);
        for entry in self.0.iter() {
            if entry.tick() > last_tick {
                let _ = write!(text, "{}", entry.tick() - last_tick);
            }
            text.push(entry.item_and_letter::<T>().1);
            last_tick = entry.tick();
        }
        text
    }

    /// `None` unless `text` is a log that ends by `last_tick`, itself within the limit.
    pub fn from_text(text: &str, last_tick: u64) -> Option<Self> {
        let (mut entries, mut tick) = (Vec::new(), 0u64);
        for part in text.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
            let index = T::LETTERS.iter().position(|known| part.ends_with(known.1))?;
            if part.len() > 1 {
                tick = tick.checked_add(part[..part.len() - 1].parse().ok()?)?;
            }
            if !(1..=last_tick).contains(&tick) || entries.len() == MAX_INPUTS {
                return None;
            }
            entries.push(Entry::new(tick, index));
        }
        (last_tick <= MAX_TICKS).then_some(Self(entries.into(), PhantomData))
    }
}
