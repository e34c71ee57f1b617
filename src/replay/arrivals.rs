//! The attacks that reached one side of a match.

use super::log::MAX_INPUTS;

/// Far more than any clear sends.
pub(crate) const MOST_ROWS: u32 = 10_000;

/// An opponent's attack, which came after `tick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrival {
    pub tick: u64,
    pub rows: u32,
    /// The first tick in which it may rise, if that is not what the rules say.
    pub ripe_at: Option<u64>,
}

impl Arrival {
    /// Those that came after `tick`.
    pub fn at(arrivals: &[Self], tick: u64) -> impl Iterator<Item = &Self> {
        let later = arrivals[arrivals.partition_point(|it| it.tick < tick)..].iter();
        later.take_while(move |it| it.tick == tick)
    }

    /// Such as `120:4 300:1:345`.
    pub fn to_text(arrivals: &[Self]) -> String {
        let word = |&Self { tick, rows, ripe_at }: &Self| match ripe_at {
            Some(ripe_at) => format!("{tick}:{rows}:{ripe_at}"),
            None => format!("{tick}:{rows}"),
        };
        Vec::from_iter(arrivals.iter().map(word)).join(" ")
    }

    /// `None` unless they are in order, and end by `last_tick`.
    pub fn from_text(text: &str, last_tick: u64) -> Option<Vec<Self>> {
        let read = |word: &str| {
            let mut parts = word.splitn(3, ':');
            let tick = parts.next()?.parse().ok().filter(|tick| (1..=last_tick).contains(tick))?;
            let rows = parts.next()?.parse().ok().filter(|rows| (1..=MOST_ROWS).contains(rows))?;
            let ripe_at = parts.next().map(str::parse).transpose().ok()?;
            Some(Self { tick, rows, ripe_at })
        };
        let all: Vec<Self> = text.split_whitespace().map(read).collect::<Option<_>>()?;
        (all.len() <= MAX_INPUTS && all.is_sorted_by_key(|it| it.tick)).then_some(all)
    }
}
