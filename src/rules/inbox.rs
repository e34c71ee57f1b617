//! The attacks that are on their way to one side of a match.

use std::collections::VecDeque;

use super::dealer::Dice;
use super::{RuleSet, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packet {
    pub rows: u32,
    /// The first tick in which it may rise.
    pub ripe_at: u64,
}

/// One side's rows so far. Its attack is `cancelled + sent`, and what it has `received` is
/// `cancelled + risen` and what is still queued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traffic {
    pub sent: u64,
    pub received: u64,
    pub cancelled: u64,
    pub risen: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inbox {
    dice: Dice,
    /// Oldest first.
    packets: VecDeque<Packet>,
    gap: u32,
    pub traffic: Traffic,
}

impl Inbox {
    pub fn new(mut dice: Dice, width: u8) -> Self {
        let gap = dice.roll(width.into());
        Self { dice, packets: VecDeque::new(), gap, traffic: Traffic::default() }
    }

    pub fn packets(&self) -> impl Iterator<Item = Packet> + '_ {
        self.packets.iter().copied()
    }

    pub fn queued(&self) -> u32 {
        self.packets().fold(0, |rows, packet| rows.saturating_add(packet.rows))
    }

    pub fn receive(&mut self, set: RuleSet, rows: u32, tick: u64) {
        let ripe_at = tick + u64::from(set.garbage.travel_ticks);
        self.packets.push_back(Packet { rows, ripe_at });
        self.traffic.received += u64::from(rows);
    }

    /// Spends an attack on the queue, oldest first, and sends the rest. Gives the rows cancelled.
    pub fn counter(&mut self, attack: u32) -> u32 {
        let mut left = attack;
        while let Some(oldest) = self.packets.front_mut().filter(|_| left > 0) {
            let rows = oldest.rows.min(left);
            oldest.rows -= rows;
            left -= rows;
            self.packets.pop_front_if(|packet| packet.rows == 0);
        }
        self.traffic.cancelled += u64::from(attack - left);
        self.traffic.sent += u64::from(left);
        attack - left
    }

    /// The gaps of the rows that are ripe at `tick`, in the order in which they rise.
    pub fn take_ripe(&mut self, rules: &Rules, tick: u64) -> Vec<u8> {
        let (width, mut gaps) = (u32::from(rules.width), Vec::new());
        while let Some(packet) = self.packets.pop_front_if(|packet| packet.ripe_at <= tick) {
            for row in 0..packet.rows {
                if row == 0 || self.dice.roll(100) < rules.set.garbage.messy_percent.into() {
                    self.gap = (self.gap + 1 + self.dice.roll(width - 1)) % width;
                }
                gaps.push(self.gap as u8);
            }
        }
        self.traffic.risen += gaps.len() as u64;
        gaps
    }
}
