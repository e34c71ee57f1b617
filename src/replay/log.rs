//! Inputs or key presses with their ticks: five bytes each in memory, and about two in a file.

use std::fmt::Write;
use std::sync::Arc;

use crate::game::finesse::KeyPress;
use crate::game::{Input, TICKS_PER_SECOND};

pub(super) const MAX_INPUTS: usize = 1_000_000;
pub(super) const MAX_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND;

pub(super) trait Lettered: Copy + PartialEq + 'static {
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

/// Packed, since a log can hold a million.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed)]
struct Entry<T> {
    tick: u32,
    item: T,
}

/// In the order of their ticks, which count from 1. A copy is cheap, since each frame takes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Log<T: Copy>(Arc<Vec<Entry<T>>>);

impl<T: Lettered> Log<T> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn has_room(&self, tick: u64, count: usize) -> bool {
        tick <= MAX_TICKS && self.0.len() + count <= MAX_INPUTS
    }

    /// There must be room.
    pub fn push(&mut self, tick: u64, items: impl Iterator<Item = T>) {
        for item in items {
            Arc::make_mut(&mut self.0).push(Entry { tick: tick as u32, item });
        }
    }

    pub fn during(&self, first_tick: u64, last_tick: u64) -> impl Iterator<Item = T> + '_ {
        let later =
            self.0[self.0.partition_point(|entry| u64::from(entry.tick) < first_tick)..].iter();
        later.take_while(move |entry| u64::from(entry.tick) <= last_tick).map(|it| it.item)
    }

    /// Every tick up to and including `tick`.
    pub fn until(&self, tick: u64) -> Self {
        let kept = &self.0[..self.0.partition_point(|entry| u64::from(entry.tick) <= tick)];
        Self(kept.to_vec().into())
    }

    /// A letter for each, after the number of ticks since the one before unless that is 0.
    pub fn to_text(&self) -> String {
        let (mut text, mut last_tick) = (String::new(), 0);
        for &Entry { tick, item } in self.0.iter() {
            if tick > last_tick {
                let _ = write!(text, "{}", tick - last_tick);
            }
            text.extend(T::LETTERS.iter().find(|known| known.0 == item).map(|known| known.1));
            last_tick = tick;
        }
        text
    }

    /// `None` unless `text` is a log that ends by `last_tick`, itself within the limit.
    pub fn from_text(text: &str, last_tick: u64) -> Option<Self> {
        let (mut entries, mut tick) = (Vec::new(), 0u64);
        for part in text.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
            let &(item, _) = T::LETTERS.iter().find(|known| part.ends_with(known.1))?;
            if part.len() > 1 {
                tick = tick.checked_add(part[..part.len() - 1].parse().ok()?)?;
            }
            if !(1..=last_tick).contains(&tick) || entries.len() == MAX_INPUTS {
                return None;
            }
            entries.push(Entry { tick: tick as u32, item });
        }
        (last_tick <= MAX_TICKS).then_some(Self(entries.into()))
    }
}
