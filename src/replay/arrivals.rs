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
            let (tick, rows) = word.split_once(':')?;
            let (rows, ripe_at) = match rows.split_once(':') {
                Some((rows, ripe_at)) => (rows, Some(ripe_at.parse().ok()?)),
                None => (rows, None),
            };
            let tick = tick.parse().ok().filter(|tick| (1..=last_tick).contains(tick))?;
            Some(Self {
                tick,
                ripe_at,
                rows: rows.parse().ok().filter(|it| (1..=MOST_ROWS).contains(it))?,
            })
        };
        let all: Vec<Self> = text.split_whitespace().map(read).collect::<Option<_>>()?;
        (all.len() <= MAX_INPUTS && all.is_sorted_by_key(|it| it.tick)).then_some(all)
    }
}
