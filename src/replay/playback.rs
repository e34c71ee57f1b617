//! Playing a replay back with no window.

use std::borrow::Borrow;
use std::collections::VecDeque;

use super::Replay;
use crate::game::{Event, Game};
use crate::rules::Move;

/// One piece of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayedMove {
    /// The game as the piece came in: at the start, or at the end of the last tick with a lock.
    pub before: Game,
    pub played: Move,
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
        }
        goes_on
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
        let (before, mut events) = (self.game.clone(), Vec::new());
        while self.tick(&mut events) {
            for event in events.drain(..) {
                if let Event::Locked(lock) = event {
                    return Some(PlayedMove { before, played: lock.played });
                }
            }
        }
        None
    }
}
