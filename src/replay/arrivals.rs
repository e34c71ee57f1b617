//! The garbage that reached a game from outside: an opponent's attacks, or an imported game's rows.

use super::log::MAX_INPUTS;
use crate::game::{Event, Play};
use crate::rules::inbox::Packet;

/// Far more than any clear sends.
pub(crate) const MOST_ROWS: u32 = 10_000;

/// What came after `tick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub tick: u64,
    pub delivery: Delivery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    /// An attack that travels as the rules say.
    Attack { rows: u32 },
    /// One that took its own time, as over a network.
    Packet(Packet),
    /// The rows that are due after a lock in the next tick do not rise then.
    Wait,
    /// A row rises at once.
    Row { gap: u8 },
}

impl Delivery {
    pub(super) fn make(self, game: &mut Play<'_>, events: &mut Vec<Event>) {
        match self {
            Self::Attack { rows } => game.receive(rows, events),
            Self::Packet(packet) => game.receive_packet(packet, events),
            Self::Wait => game.hold_back_rows(),
            Self::Row { gap } => game.raise_row(gap, events),
        }
    }

    /// Of an attack.
    pub(super) fn rows(self) -> Option<u32> {
        match self {
            Self::Attack { rows } | Self::Packet(Packet { rows, .. }) => Some(rows),
            Self::Wait | Self::Row { .. } => None,
        }
    }
}

impl Arrival {
    /// Those that came after `tick`.
    pub(super) fn at(arrivals: &[Self], tick: u64) -> impl Iterator<Item = &Self> {
        let later = arrivals[arrivals.partition_point(|it| it.tick < tick)..].iter();
        later.take_while(move |it| it.tick == tick)
    }

    /// Such as `120:4 300:1:345 400:2:421:7 450:wait 455:row:7`.
    pub(super) fn to_text(arrivals: &[Self]) -> String {
        let word = |&Self { tick, delivery }: &Self| match delivery {
            Delivery::Attack { rows } => format!("{tick}:{rows}"),
            Delivery::Packet(Packet { rows, ripe_at, gap }) => {
                let gap = gap.map(|gap| format!(":{gap}")).unwrap_or_default();
                format!("{tick}:{rows}:{ripe_at}{gap}")
            }
            Delivery::Wait => format!("{tick}:wait"),
            Delivery::Row { gap } => format!("{tick}:row:{gap}"),
        };
        Vec::from_iter(arrivals.iter().map(word)).join(" ")
    }

    /// `None` unless they are in order, end by `last_tick`, and fit a board of this `width`.
    pub(super) fn from_text(text: &str, last_tick: u64, width: u8) -> Option<Vec<Self>> {
        let gap_of = |text: &str| text.parse().ok().filter(|&gap| gap < width);
        let rows_of = |text: &str| text.parse().ok().filter(|rows| (1..=MOST_ROWS).contains(rows));
        let packet = |rows, ripe_at: &str| Some(Packet::new(rows_of(rows)?, ripe_at.parse().ok()?));
        let read = |word| {
            let (tick, rest) = str::split_once(word, ':')?;
            let tick = tick.parse().ok().filter(|tick| (1..=last_tick).contains(tick))?;
            let delivery = match Vec::from_iter(rest.splitn(3, ':'))[..] {
                ["wait"] => Delivery::Wait,
                ["row", gap] => Delivery::Row { gap: gap_of(gap)? },
                [rows] => Delivery::Attack { rows: rows_of(rows)? },
                [rows, ripe_at] => Delivery::Packet(packet(rows, ripe_at)?),
                [rows, ripe_at, gap] => {
                    Delivery::Packet(Packet { gap: Some(gap_of(gap)?), ..packet(rows, ripe_at)? })
                }
                _ => return None,
            };
            Some(Self { tick, delivery })
        };
        let all: Vec<Self> = text.split_whitespace().map(read).collect::<Option<_>>()?;
        (all.len() <= MAX_INPUTS && all.is_sorted_by_key(|it| it.tick)).then_some(all)
    }
}
