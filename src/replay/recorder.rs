//! Recording a game as it is played.

use super::log::Log;
use super::recording::HandlingChange;
use super::{Playback, Replay};
use crate::game::handling::Handling;
use crate::game::{Event, Scoreboard, Setup};
use crate::rules::Board;

/// Later changes take the place of the last one.
const MAX_HANDLING_CHANGES: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    setup: Setup,
    assisted: bool,
    handling: Vec<HandlingChange>,
    tick: u64,
    take: Take,
    /// The take as it was before a rewind, kept for redo until the next piece locks.
    undone: Option<Take>,
}

#[derive(Clone, Debug, Default)]
struct Take {
    log: Log,
    /// The last tick that fitted, once one has not.
    full_at: Option<u64>,
}

impl Recorder {
    pub fn new(setup: Setup, handling: Handling) -> Self {
        let handling = vec![HandlingChange { tick: 0, handling }];
        Self { setup, assisted: false, handling, tick: 0, take: Take::default(), undone: None }
    }

    /// Stands at the end of `replay`; [`Self::rewind`] takes over from an earlier piece.
    pub fn resume(replay: &Replay) -> Self {
        let tick = replay.totals.ticks;
        Self {
            setup: replay.setup.clone(),
            assisted: true,
            handling: replay.handling.clone(),
            tick,
            take: Take { log: replay.log.clone(), full_at: None },
            undone: None,
        }
    }

    /// Call after each tick, with `Scoreboard::ticks` and that tick's events alone.
    pub fn record(&mut self, tick: u64, events: &[Event]) {
        let inputs = events.iter().filter_map(|event| match event {
            Event::Applied(input) => Some(*input),
            _ => None,
        });
        if self.take.full_at.is_none() && !self.take.log.push(tick, inputs) {
            self.take.full_at = Some(tick - 1);
        }
        if events.iter().any(|event| !matches!(event, Event::Applied(_))) {
            self.undone = None;
        }
        self.tick = tick;
    }

    /// Notes the handling in force, if it has changed.
    pub fn set_handling(&mut self, handling: Handling) {
        if self.handling.last().is_some_and(|last| last.handling == handling) {
            return;
        }
        let earlier = self.handling.partition_point(|change| change.tick < self.tick);
        self.handling.truncate(earlier.min(MAX_HANDLING_CHANGES - 1));
        self.handling.push(HandlingChange { tick: self.tick, handling });
    }

    pub fn mark_assisted(&mut self) {
        self.assisted = true;
    }

    /// Goes to the end of `tick`, and marks the game assisted. Until the next piece locks, that
    /// may also be a later tick that an earlier rewind undid.
    pub fn rewind(&mut self, tick: u64) {
        let whole = self.undone.get_or_insert_with(|| std::mem::take(&mut self.take));
        self.take =
            Take { log: whole.log.until(tick), full_at: whole.full_at.filter(|&last| last < tick) };
        (self.tick, self.assisted) = (tick, true);
        if let Some(&HandlingChange { handling, .. }) = self.handling.last() {
            self.handling.retain(|change| change.tick <= tick);
            self.set_handling(handling);
        }
    }

    pub fn is_full(&self) -> bool {
        self.take.full_at.is_some()
    }

    /// Stands at `tick`, by a rewind if it stands elsewhere.
    pub fn at(mut self, tick: u64) -> Self {
        if tick != self.tick {
            self.rewind(tick);
        }
        self
    }

    /// The game so far, given how it stands at `date`. Recording may go on afterwards.
    pub fn to_replay(&self, scoreboard: &Scoreboard, board: &Board, date: u64) -> Replay {
        let mut replay = Replay {
            setup: self.setup.clone(),
            date,
            assisted: self.assisted,
            capped: self.is_full(),
            totals: scoreboard.into(),
            board: board.to_rows(),
            handling: self.handling.clone(),
            log: self.take.log.clone(),
        };
        if let Some(last_tick) = self.take.full_at {
            replay.totals.ticks = last_tick;
            let game = Playback::new(&replay).finish();
            (replay.totals, replay.board) = ((&game.scoreboard).into(), game.board.to_rows());
        }
        replay
    }
}
