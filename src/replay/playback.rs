//! Playing a replay back with no window.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::{Arrival, Delivery, Replay};
use crate::ai::risk::post_mortem::{LastStretch, STRETCH};
use crate::game::finesse::Finesse;
use crate::game::{Ending, Event, Game, Lock};
use crate::player::{self, Driver, Player, Seat, Side};
use crate::rules::Move;

/// One piece of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayedMove {
    /// The game as the piece came in; for a person, with the garbage that came while it fell.
    pub before: Game,
    pub played: Move,
}

/// One piece of a game, with how it was keyed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyedMove {
    /// The game as the piece came in.
    pub before: Game,
    /// The gaps of the rows that rose while it fell.
    pub risen: Vec<u8>,
    pub lock: Lock,
    pub is_by_a_bot: bool,
    /// Of every key that steers; `None` if the replay holds no presses.
    pub presses: Option<u64>,
    pub finesse: Option<Finesse>,
}

/// As an iterator, gives each move of the game.
pub(crate) struct Playback<R> {
    replay: R,
    game: Game,
    seat: Seat,
}

impl<R: Borrow<Replay>> Playback<R> {
    pub fn new(replay: R) -> Self {
        Self { game: Game::new(replay.borrow().setup.clone()), replay, seat: Seat::default() }
    }

    /// Plays the next tick. False if none is left.
    pub fn tick(&mut self) -> bool {
        let (replay, scoreboard) = (self.replay.borrow(), self.game.scoreboard);
        let goes_on = scoreboard.ticks < replay.totals.ticks && scoreboard.ending.is_none();
        let side =
            Side { game: self.game.play(), seat: &mut self.seat, driver: Driver::Replay(replay) };
        goes_on && matches!(player::tick(&mut [side]), Ok(true))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who played the latest tick, and so made the move just given, if the replay says.
    pub fn player(&self) -> Option<&Player> {
        self.replay.borrow().player_at(self.ticks())
    }

    fn is_by_a_bot(&self) -> bool {
        self.player().is_some_and(|player| *player != Player::PERSON)
    }

    pub fn ticks(&self) -> u64 {
        self.game.scoreboard.ticks
    }

    /// The moves that are left, as the iterator gives them, with their presses and finesse.
    pub fn keyed_moves(&mut self) -> impl Iterator<Item = KeyedMove> {
        std::iter::from_fn(|| {
            let (before, risen, lock) = self.next_lock()?;
            let (replay, tick) = (self.replay.borrow(), self.game.scoreboard.ticks);
            let presses = replay.presses_during(before.scoreboard.ticks + 1, tick);
            let (raised, hands) = (before.raised(&risen), replay.hands_at(tick));
            let judge = |presses| Finesse::of(&raised, lock.played, presses, hands);
            let finesse = presses.as_deref().and_then(judge);
            let (presses, is_by_a_bot) = (presses.map(|it| it.len() as u64), self.is_by_a_bot());
            Some(KeyedMove { before, risen, lock, is_by_a_bot, presses, finesse })
        })
    }

    fn next_lock(&mut self) -> Option<(Game, Vec<u8>, Lock)> {
        let (before, mut risen) = (self.game.clone(), Vec::new());
        while self.tick() {
            if let Some(lock) = self.seat.events.iter().find_map(Event::lock) {
                return Some((before, risen, lock));
            }
            for arrival in Arrival::at(&self.replay.borrow().arrivals, self.ticks()) {
                if let Delivery::Row { gap } = arrival.delivery {
                    risen.push(gap);
                }
            }
        }
        None
    }

    /// The game at `tick`, or at the replay's end if that comes sooner. It cannot go back.
    pub fn at(&mut self, tick: u64) -> &Game {
        while self.ticks() < tick && self.tick() {}
        &self.game
    }

    /// What `look` sees in this side's game and the `other`'s, as each piece of this side comes in.
    pub fn beside<T>(mut self, mut other: Self, look: impl Fn([&Game; 2]) -> T) -> Vec<T> {
        let games = std::iter::from_fn(|| Some(self.next_lock()?.0));
        games.map(|game| look([&game, other.at(game.scoreboard.ticks)])).collect()
    }

    /// `None` unless the game tops out.
    pub fn last_stretch(mut self) -> Option<LastStretch> {
        let (mut moves, mut weights) = (VecDeque::new(), None);
        while let Some(PlayedMove { before, played }) = self.next() {
            moves.drain(..moves.len().saturating_sub(STRETCH - 1));
            moves.push_back((Arc::new(before), played));
            weights = self.player().and_then(Player::weights);
        }
        let is_lost = self.game.scoreboard.ending == Some(Ending::ToppedOut);
        is_lost.then(|| LastStretch { moves: moves.into(), end: Arc::new(self.game), weights })
    }

    /// The game at the replay's end.
    pub fn finish(mut self) -> Game {
        while self.tick() {}
        self.game
    }
}

impl<R: Borrow<Replay>> Iterator for Playback<R> {
    type Item = PlayedMove;

    fn next(&mut self) -> Option<PlayedMove> {
        let (before, risen, lock) = self.next_lock()?;
        let before = before.raised(&risen).into_owned();
        let before = if self.is_by_a_bot() { before } else { before.facing(lock.faced) };
        Some(PlayedMove { before, played: lock.played })
    }
}
