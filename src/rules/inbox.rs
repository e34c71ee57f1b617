//! The attacks that are on their way to one side of a match.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Rules;
use super::dealer::Dice;
use super::gaps::Gaps;
use super::scoring::Award;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Packet {
    pub rows: u32,
    /// The first tick in which it may rise.
    pub ripe_at: u64,
    /// The gap of all its rows, if that is not left to chance.
    pub gap: Option<u8>,
}

impl Packet {
    pub fn new(rows: u32, ripe_at: u64) -> Self {
        Self { rows, ripe_at, gap: None }
    }

    /// A row that was to rise after a piece, and was held back. Such rows head the queue.
    fn waiting(gap: u8) -> Self {
        Self { rows: 1, ripe_at: 0, gap: Some(gap) }
    }

    fn waiting_gap(&self) -> Option<u8> {
        self.gap.filter(|&gap| *self == Self::waiting(gap))
    }
}

/// One side's rows so far. What it has `received` is `cancelled + risen` and what is still queued.
/// Its attack is `cancelled + sent`, unless an opener has cancelled double.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Traffic {
    pub sent: u64,
    pub received: u64,
    pub cancelled: u64,
    pub risen: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Inbox {
    gaps: Gaps,
    /// Oldest first.
    packets: VecDeque<Packet>,
    /// What the latest lock sent, after its tick.
    last_sent: (u64, [u32; 5]),
    /// For how many pieces an attack may cancel double.
    pub opener_pieces: u64,
    pub traffic: Traffic,
}

impl Inbox {
    pub fn new(rules: &Rules, seed: u64, game: u64) -> Self {
        Self {
            gaps: Gaps::new(rules, seed, game),
            packets: VecDeque::new(),
            last_sent: (0, [0; _]),
            opener_pieces: rules.set.garbage.opener_pieces.into(),
            traffic: Traffic::default(),
        }
    }

    pub(super) fn reroll(&mut self, dice: &mut Dice) {
        self.gaps.reroll(dice);
    }

    pub fn packets(&self) -> impl Iterator<Item = Packet> + '_ {
        self.packets.iter().copied()
    }

    pub fn queued(&self) -> u32 {
        self.ready(u64::MAX)
    }

    /// The queued rows that may rise in `tick`.
    pub fn ready(&self, tick: u64) -> u32 {
        let ripe = self.packets().take_while(|packet| packet.ripe_at <= tick);
        ripe.fold(0, |rows, packet| rows.saturating_add(packet.rows))
    }

    /// The rows of each packet that left in `tick`, in order. Most are 0.
    pub fn sent_in(&self, tick: u64) -> [u32; 5] {
        if self.last_sent.0 == tick { self.last_sent.1 } else { [0; _] }
    }

    pub fn receive(&mut self, packet: Packet) {
        self.packets.push_back(packet);
        self.traffic.received += u64::from(packet.rows);
    }

    /// Replaces what is queued with `rows`, of which `ready` may rise in the tick after `now`.
    pub fn set_queue(&mut self, rules: &Rules, rows: u32, ready: u32, now: u64) {
        let later = now + u64::from(rules.set.garbage.travel_ticks).max(2);
        self.traffic.received -= u64::from(self.queued());
        self.packets.clear();
        for (rows, ripe_at) in [(ready, 0), (rows - ready, later)] {
            if rows > 0 {
                self.receive(Packet::new(rows, ripe_at));
            }
        }
    }

    /// Whether the attack of the piece that follows `pieces` others cancels two rows for one.
    pub fn cancels_double(&self, pieces: u64) -> bool {
        pieces < self.opener_pieces && u64::from(self.queued()) >= self.traffic.sent
    }

    /// Spends an attack on the queue, oldest first, and sends the rest. Gives the rows cancelled
    /// and the rows sent.
    pub fn counter(&mut self, rules: &Rules, award: &Award, pieces: u64, tick: u64) -> (u32, u32) {
        let mut cancelled = 0;
        let sent = award.packets().map(|rows| {
            let power = rows << u32::from(self.cancels_double(pieces));
            let met = self.cancel(rules, power);
            cancelled += met;
            self.traffic.sent += u64::from(rows.saturating_sub(met));
            rows.saturating_sub(met)
        });
        self.last_sent = (tick, sent);
        self.traffic.cancelled += u64::from(cancelled);
        (cancelled, sent.iter().sum())
    }

    fn cancel(&mut self, rules: &Rules, most: u32) -> u32 {
        let mut left = most;
        while let Some(oldest) = self.packets.front_mut().filter(|_| left > 0) {
            let rows = oldest.rows.min(left);
            oldest.rows -= rows;
            left -= rows;
            let spent = self.packets.pop_front_if(|packet| packet.rows == 0);
            if spent.is_some_and(|it| it.gap.is_none()) && rules.set.garbage.cancelling_moves_gap {
                self.gaps.end_packet(rules);
            }
        }
        most - left
    }

    /// The gaps of the rows that rise at `tick`, in order.
    pub fn take_ripe(&mut self, rules: &Rules, tick: u64, after_a_clear: bool) -> Vec<u8> {
        // More would go through the ceiling anyway.
        let most = usize::from(
            rules.set.garbage.most_rising(after_a_clear).unwrap_or(rules.tallest_stack() + 1),
        );
        let (mut gaps, mut is_first) = (Vec::new(), true);
        while gaps.len() < most
            && let Some(oldest) = self.packets.front_mut().filter(|it| it.ripe_at <= tick)
        {
            let stated = oldest.gap;
            gaps.push(stated.unwrap_or_else(|| self.gaps.next(rules, is_first)));
            oldest.rows -= 1;
            is_first = self.packets.pop_front_if(|packet| packet.rows == 0).is_some();
            if is_first && stated.is_none() {
                self.gaps.end_packet(rules);
            }
        }
        self.traffic.risen += gaps.len() as u64;
        gaps
    }

    /// Draws the gaps of the rows that would rise, and leaves those rows waiting.
    pub(super) fn hold_back(&mut self, rules: &Rules, tick: u64, after_a_clear: bool) {
        let count = self.packets.iter().map_while(Packet::waiting_gap).count();
        let mut waiting = VecDeque::from_iter(self.packets.drain(..count));
        let gaps = self.take_ripe(rules, tick, after_a_clear);
        self.traffic.risen -= gaps.len() as u64;
        waiting.extend(gaps.into_iter().map(Packet::waiting));
        waiting.append(&mut self.packets);
        self.packets = waiting;
    }

    /// The gap of the first row that waits.
    pub fn next_waiting(&self) -> Option<u8> {
        self.packets.front()?.waiting_gap()
    }

    pub(super) fn release_row(&mut self) {
        let row = self.packets.pop_front_if(|packet| packet.waiting_gap().is_some());
        self.traffic.risen += u64::from(row.is_some());
    }
}
