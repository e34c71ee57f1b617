//! Playing a replay back with no window.

use std::collections::VecDeque;

use super::Replay;
use crate::game::{Event, Game};
use crate::rules::Move;

/// One piece of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    /// The game as the piece came in: at the start, or at the end of the last tick with a lock.
    pub before: Game,
    pub played: Move,
}

/// As an iterator, gives each turn of the game.
pub(crate) struct Playback<'a> {
    replay: &'a Replay,
    game: Game,
}

impl<'a> Playback<'a> {
    pub fn new(replay: &'a Replay) -> Self {
        Self { replay, game: Game::new(replay.setup.clone()) }
    }

    /// Plays the next tick and adds its events. False if none is left.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> bool {
        let scoreboard = self.game.scoreboard;
        let goes_on = scoreboard.ticks < self.replay.totals.ticks && scoreboard.ending.is_none();
        if goes_on {
            let mut inputs: VecDeque<_> = self.replay.inputs_at(scoreboard.ticks + 1).collect();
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

impl Iterator for Playback<'_> {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        let (before, mut events) = (self.game.clone(), Vec::new());
        while self.tick(&mut events) {
            for event in events.drain(..) {
                if let Event::Locked(lock) = event {
                    return Some(Turn { before, played: lock.played });
                }
            }
        }
        None
    }
}
