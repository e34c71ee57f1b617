//! Inputs with their ticks: four bytes each in memory, and about two in a file.

use std::fmt::Write;
use std::sync::Arc;

use crate::game::{Input, TICKS_PER_SECOND};

pub(super) const MAX_INPUTS: usize = 1_000_000;
pub(super) const MAX_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND;

const LETTERS: [(Input, char); 9] = [
    (Input::Hold, 'h'),
    (Input::Left, 'l'),
    (Input::Right, 'r'),
    (Input::Cw, 'c'),
    (Input::Ccw, 'a'),
    (Input::Half, 'f'),
    (Input::Down, 'd'),
    (Input::SoftDrop, 's'),
    (Input::HardDrop, 'x'),
];

/// A tick, above four bits that index [`LETTERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry(u32);

impl Entry {
    fn new(tick: u64, index: usize) -> Self {
        Self((tick as u32) << 4 | index as u32)
    }

    fn tick(self) -> u64 {
        (self.0 >> 4).into()
    }

    fn input_and_letter(self) -> (Input, char) {
        LETTERS[self.0 as usize & 15]
    }
}

/// In the order of their ticks, which count from 1. A copy is cheap, since each frame takes one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Log(Arc<Vec<Entry>>);

impl Log {
    /// Adds all of a tick's inputs, or none and returns false if the log is full.
    pub fn push(&mut self, tick: u64, inputs: impl Iterator<Item = Input> + Clone) -> bool {
        let count = inputs.clone().count();
        let fits = tick <= MAX_TICKS && self.0.len() + count <= MAX_INPUTS;
        if fits && count > 0 {
            let index = |input| LETTERS.iter().position(|known| known.0 == input);
            Arc::make_mut(&mut self.0)
                .extend(inputs.filter_map(index).map(|index| Entry::new(tick, index)));
        }
        fits
    }

    pub fn at(&self, tick: u64) -> impl Iterator<Item = Input> + '_ {
        let later = self.0[self.0.partition_point(|entry| entry.tick() < tick)..].iter();
        later.take_while(move |entry| entry.tick() == tick).map(|it| it.input_and_letter().0)
    }

    /// The inputs of every tick up to and including `tick`.
    pub fn until(&self, tick: u64) -> Self {
        Self(self.0[..self.0.partition_point(|entry| entry.tick() <= tick)].to_vec().into())
    }

    /// A letter for each input, after the number of ticks since the one before unless that is 0.
    pub fn to_text(&self) -> String {
        let (mut text, mut last_tick) = (String::new(), 0);
        for entry in self.0.iter() {
            if entry.tick() > last_tick {
                let _ = write!(text, "{}", entry.tick() - last_tick);
            }
            text.push(entry.input_and_letter().1);
            last_tick = entry.tick();
        }
        text
    }

    /// `None` unless `text` is a log that ends by `last_tick`, itself within the limit.
    pub fn from_text(text: &str, last_tick: u64) -> Option<Self> {
        let (mut entries, mut tick) = (Vec::new(), 0u64);
        for part in text.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
            let index = LETTERS.iter().position(|known| part.ends_with(known.1))?;
            if part.len() > 1 {
                tick = tick.checked_add(part[..part.len() - 1].parse().ok()?)?;
            }
            if !(1..=last_tick).contains(&tick) || entries.len() == MAX_INPUTS {
                return None;
            }
            entries.push(Entry::new(tick, index));
        }
        (last_tick <= MAX_TICKS).then_some(Self(entries.into()))
    }
}
