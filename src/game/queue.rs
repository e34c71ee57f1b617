//! What is still to come: previews, the held piece and garbage.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Deal, Incoming, Lock, Setup};
use crate::rules::dealer::{Dealer, Dice, Stream};
use crate::rules::garbage::Garbage;
use crate::rules::inbox::Inbox;
use crate::rules::{Piece, PieceSet, Rules};

/// The time between a lock and the next piece, under rules that have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Delay {
    pub lock: Lock,
    /// The ticks in which garbage rises, and in which the next piece comes in.
    pub(super) rise_at: u64,
    pub(super) spawn_at: u64,
}

/// A library's game is stored with these fields, down to its dice. It never has those that are skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct Queue {
    /// The previews, then whatever remains of a position's own queue.
    upcoming: VecDeque<Piece>,
    preview: usize,
    dealer: Dealer,
    /// With how many of its pieces have been dealt.
    #[serde(skip)]
    deal: Option<(Arc<Deal>, usize)>,
    /// False if a position's own queue came from a bag that nobody knows.
    is_bag_known: bool,
    pub held: Option<Piece>,
    /// Whether hold has been used since the last lock.
    pub hold_spent: bool,
    pub garbage: Garbage,
    /// A tick in which the rows that are due after a lock wait instead.
    #[serde(skip)]
    pub(super) held_back_in: Option<u64>,
    #[serde(skip)]
    pub delay: Option<Delay>,
}

impl Queue {
    pub fn new(setup: &Setup) -> Self {
        let position = setup.position.as_ref();
        let bag = position.and_then(|start| start.bag);
        let dealer = Dealer::new(&setup.rules, setup.seed, setup.game);
        Self {
            upcoming: position.map(|start| start.queue.clone().into()).unwrap_or_default(),
            preview: setup.rules.preview.into(),
            dealer: dealer.with_bag(bag.unwrap_or(PieceSet::ALL)),
            deal: setup.deal.clone().map(|deal| (deal, 0)),
            is_bag_known: position.is_none() || bag.is_some(),
            held: position.and_then(|start| start.hold).filter(|_| setup.rules.hold),
            hold_spent: position.is_some_and(|start| start.hold_spent) && setup.rules.hold,
            held_back_in: None,
            delay: None,
            garbage: first_garbage(setup),
        }
    }

    /// `bag` is what is left after the previews, if that is known.
    pub(super) fn reroll(&mut self, rules: &Rules, bag: Option<PieceSet>, dice: &mut Dice) {
        self.upcoming.truncate(self.preview);
        let dealer = Dealer::new(rules, 0, 0).with_dice(dice.split());
        self.dealer = dealer.with_bag(bag.unwrap_or(PieceSet::ALL));
        self.deal = None;
        self.garbage.reroll(dice);
    }

    pub fn take_next(&mut self) -> Piece {
        let next = self.upcoming.pop_front().unwrap_or_else(|| self.deal_one());
        self.deal_up_to(self.preview);
        next
    }

    /// Deals until so many pieces are waiting. That changes none of them.
    pub fn deal_up_to(&mut self, count: usize) {
        while self.upcoming.len() < count {
            let piece = self.deal_one();
            self.upcoming.push_back(piece);
        }
    }

    #[inline]
    fn deal_one(&mut self) -> Piece {
        match &mut self.deal {
            Some((deal, done)) if *done < deal.pieces.len() => {
                *done += 1;
                self.dealer.deal_this(deal.pieces[*done - 1])
            }
            _ => self.dealer.deal(),
        }
    }

    pub fn previews(&self) -> impl Iterator<Item = Piece> + '_ {
        self.upcoming.iter().copied().take(self.preview)
    }

    /// The pieces that are waiting, and what the bag holds after them.
    pub(super) fn to_come(&self) -> (impl Iterator<Item = Piece> + '_, Option<PieceSet>) {
        let is_known = self.is_bag_known || self.upcoming.len() <= self.preview;
        (self.upcoming.iter().copied(), if is_known { self.dealer.bag() } else { None })
    }
}

fn first_garbage(setup: &Setup) -> Garbage {
    let dice = Dice::new(setup.seed, setup.game, Stream::Garbage);
    let inbox = || Inbox::new(&setup.rules, setup.seed, setup.game);
    match (&setup.position, setup.cheese_rows()) {
        (_, Some(rows)) => {
            let on_board = setup.dealt_cheese().len() as u32;
            Garbage::cheese(dice, on_board, rows.saturating_sub(on_board))
        }
        (Some(start), _) if start.incoming.rows > 0 => {
            let Incoming { rows, ready, cancels_double, .. } = start.incoming;
            let mut inbox = inbox();
            inbox.opener_pieces = cancels_double.into();
            inbox.set_queue(&setup.rules, rows, ready, 0);
            Garbage::Attacks(inbox)
        }
        (Some(start), _) if start.cheese > 0 => {
            Garbage::cheese(dice, start.cheese, start.cheese_to_come)
        }
        _ if setup.mode.has_opponent() => Garbage::Attacks(inbox()),
        _ if setup.garbage > 0.0 => {
            Garbage::steady(dice, setup.garbage, setup.rules.set.garbage.batch)
        }
        _ => Garbage::None,
    }
}
