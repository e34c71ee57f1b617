//! Playing a replay back with no window.

use std::borrow::Borrow;
use std::collections::VecDeque;

use super::Replay;
use crate::game::finesse::Finesse;
use crate::game::{Event, Game, Lock};
use crate::rules::Move;

/// One piece of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayedMove {
    /// The game as the piece came in: at the start, or at the end of the last tick with a lock.
    pub before: Game,
    pub played: Move,
}

/// One piece of a game, with how it was keyed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyedMove {
    pub before: Game,
    pub lock: Lock,
    /// Of every key that steers; `None` if the replay holds no presses.
    pub presses: Option<u64>,
    pub finesse: Option<Finesse>,
}

/// As an iterator, gives each move of the game.
pub(crate) struct Playback<R> {
    replay: R,
    game: Game,
}

impl<R: Borrow<Replay>> Playback<R> {
    pub fn new(replay: R) -> Self {
        Self { game: Game::new(replay.borrow().setup.clone()), replay }
    }

    /// Plays the next tick and adds its events. False if none is left.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> bool {
        let (replay, scoreboard) = (self.replay.borrow(), self.game.scoreboard);
        let goes_on = scoreboard.ticks < replay.totals.ticks && scoreboard.ending.is_none();
        if goes_on {
            let mut inputs: VecDeque<_> = replay.inputs_at(scoreboard.ticks + 1).collect();
            self.game.play().tick(&mut inputs, events);
            replay.stand_in_for_opponent(self.game.play(), events);
        }
        goes_on
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn ticks(&self) -> u64 {
        self.game.scoreboard.ticks
    }

    /// The moves that are left, as the iterator gives them, with their presses and finesse.
    pub fn keyed_moves(&mut self) -> impl Iterator<Item = KeyedMove> {
        std::iter::from_fn(|| {
            let (before, lock) = self.next_lock()?;
            let (replay, tick) = (self.replay.borrow(), self.game.scoreboard.ticks);
            let presses = replay.presses_during(before.scoreboard.ticks + 1, tick);
            let judge = |presses| Finesse::of(&before, lock.played, presses, replay.hands_at(tick));
            let finesse = presses.as_deref().and_then(judge);
            Some(KeyedMove { before, lock, presses: presses.map(|it| it.len() as u64), finesse })
        })
    }

    fn next_lock(&mut self) -> Option<(Game, Lock)> {
        let (before, mut events) = (self.game.clone(), Vec::new());
        while self.tick(&mut events) {
            if let Some(lock) = events.drain(..).find_map(|event| event.lock()) {
                return Some((before, lock));
            }
        }
        None
    }

    /// The game at the replay's end.
    pub fn finish(mut self) -> Game {
        let mut events = Vec::new();
        while self.tick(&mut events) {
            events.clear();
        }
        self.game
    }
}

impl<R: Borrow<Replay>> Iterator for Playback<R> {
    type Item = PlayedMove;

    fn next(&mut self) -> Option<PlayedMove> {
        self.next_lock().map(|(before, lock)| PlayedMove { before, played: lock.played })
    }
}
