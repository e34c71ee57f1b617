//! What is still to come: previews, the held piece and garbage.

use std::collections::VecDeque;

use super::{Lock, Setup};
use crate::rules::dealer::{Dealer, Dice, Stream};
use crate::rules::garbage::Garbage;
use crate::rules::inbox::Inbox;
use crate::rules::{Piece, PieceSet};

/// The time between a lock and the next piece, under rules that have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Delay {
    pub lock: Lock,
    /// The ticks in which garbage rises, and in which the next piece comes in.
    pub(super) rise_at: u64,
    pub(super) spawn_at: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct Queue {
    /// The previews, then whatever remains of a position's own queue.
    upcoming: VecDeque<Piece>,
    preview: usize,
    dealer: Dealer,
    pub held: Option<Piece>,
    /// Whether hold has been used since the last lock.
    pub hold_spent: bool,
    pub garbage: Garbage,
    pub delay: Option<Delay>,
}

impl Queue {
    pub fn new(setup: &Setup) -> Self {
        let position = setup.position.as_ref();
        let dice = Dice::new(setup.seed, setup.game, Stream::Garbage);
        Self {
            upcoming: position.map(|start| start.queue.clone().into()).unwrap_or_default(),
            preview: setup.rules.preview.into(),
            dealer: Dealer::new(&setup.rules, setup.seed, setup.game),
            held: position.and_then(|start| start.hold).filter(|_| setup.rules.hold),
            hold_spent: false,
            delay: None,
            garbage: match setup.cheese_rows() {
                Some(rows) => Garbage::cheese(dice, rows),
                None if setup.mode.has_opponent() => {
                    Garbage::Attacks(Inbox::new(&setup.rules, setup.seed, setup.game))
                }
                None if setup.garbage > 0.0 => {
                    Garbage::steady(dice, setup.garbage, setup.rules.set.garbage.batch)
                }
                None => Garbage::None,
            },
        }
    }

    pub fn take_next(&mut self) -> Piece {
        let next = self.upcoming.pop_front().unwrap_or_else(|| self.dealer.deal());
        while self.upcoming.len() < self.preview {
            self.upcoming.push_back(self.dealer.deal());
        }
        next
    }

    pub fn previews(&self) -> impl Iterator<Item = Piece> + '_ {
        self.upcoming.iter().copied().take(self.preview)
    }

    /// What the piece after the previews can be, as far as a player can tell.
    pub fn possible_after_previews(&self) -> PieceSet {
        if self.upcoming.len() > self.preview { PieceSet::ALL } else { self.dealer.possible() }
    }
}
