//! Recording a game as it is played.

use super::arrivals::Arrival;
use super::log::Log;
use super::recording::HandlingChange;
use super::turns::Turn;
use super::{Playback, Replay};
use crate::game::finesse::{Hands, KeyPress};
use crate::game::{Ending, Event, Game, GameRef, Input, Scoreboard, Setup};
use crate::player::{Player, Seat};
use crate::rules::Board;

/// Later changes take the place of the last one.
const MAX_HANDLING_CHANGES: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    setup: Setup,
    assisted: bool,
    is_imported: bool,
    tick: u64,
    take: Take,
    /// The take as it was before a rewind, kept for redo until the next piece locks.
    undone: Option<Take>,
}

#[derive(Clone, Debug)]
struct Take {
    log: Log<Input>,
    presses: Option<Log<KeyPress>>,
    handling: Vec<HandlingChange>,
    turns: Vec<Turn>,
    arrivals: Vec<Arrival>,
    /// The last tick that fitted, once one has not.
    full_at: Option<u64>,
}

impl Take {
    fn until(&self, tick: u64) -> Self {
        Self {
            log: self.log.until(tick),
            presses: self.presses.as_ref().map(|presses| presses.until(tick)),
            handling: self.handling.iter().copied().filter(|it| it.tick <= tick).collect(),
            turns: self.turns.iter().filter(|it| it.tick < tick).cloned().collect(),
            arrivals: self.arrivals.iter().copied().filter(|it| it.tick <= tick).collect(),
            full_at: self.full_at.filter(|&last| last < tick),
        }
    }
}

impl Recorder {
    /// Of a game that is not played on keys, and so holds no presses.
    pub fn new(setup: Setup, hands: impl Into<Hands>) -> Self {
        let handling = vec![HandlingChange { tick: 0, hands: hands.into() }];
        let (turns, arrivals) = (Vec::new(), Vec::new());
        let take =
            Take { log: Log::new(), presses: None, handling, turns, arrivals, full_at: None };
        Self { setup, assisted: false, is_imported: false, tick: 0, take, undone: None }
    }

    /// Before the first tick.
    pub fn with_presses(mut self) -> Self {
        self.take.presses = Some(Log::new());
        self
    }

    /// Stands at the end of `replay`; [`Self::rewind`] takes over from an earlier piece.
    pub fn resume(replay: &Replay) -> Self {
        let Replay { setup, log, presses, handling, turns, arrivals, totals, .. } = replay.clone();
        let take = Take { log, presses, handling, turns, arrivals, full_at: None };
        Self {
            setup,
            assisted: true,
            is_imported: replay.import.is_some(),
            tick: totals.ticks,
            take,
            undone: None,
        }
    }

    /// Call after each tick that `player` has played from `seat`.
    pub fn record_tick(&mut self, game: GameRef<'_>, seat: &Seat, player: &Player) {
        self.set_player(player, game.setup.weightless);
        self.record(game.scoreboard.ticks, &seat.events, &seat.presses);
    }

    /// Notes who plays the next tick.
    pub fn set_player(&mut self, player: &Player, weightless: bool) {
        if !self.is_full() {
            Turn::add(&mut self.take.turns, self.tick, player, weightless);
        }
    }

    /// Call after each tick, with `Scoreboard::ticks` and that tick's events and presses alone.
    pub fn record(&mut self, tick: u64, events: &[Event], presses: &[KeyPress]) {
        let inputs = events.iter().filter_map(|event| match event {
            Event::Applied(input) => Some(*input),
            _ => None,
        });
        let take = &mut self.take;
        let fits = take.log.has_room(tick, inputs.clone().count())
            && take.presses.as_ref().is_none_or(|log| log.has_room(tick, presses.len()));
        if fits && take.full_at.is_none() {
            take.log.push(tick, inputs);
            let received = events.iter().filter_map(Event::received);
            take.arrivals.extend(received.map(|rows| Arrival { tick, rows, ripe_at: None }));
            if let Some(log) = &mut take.presses {
                log.push(tick, presses.iter().copied());
            }
        } else {
            take.full_at.get_or_insert(tick - 1);
        }
        if events.iter().any(Event::ends_the_piece) {
            self.undone = None;
        }
        self.tick = tick;
    }

    /// Notes the handling and keys of the next tick, if they have changed.
    pub fn set_hands(&mut self, hands: Hands) {
        let changes = &mut self.take.handling;
        if changes.last().is_some_and(|last| last.hands == hands) {
            return;
        }
        let earlier = changes.partition_point(|change| change.tick < self.tick);
        changes.truncate(earlier.min(MAX_HANDLING_CHANGES - 1));
        changes.push(HandlingChange { tick: self.tick, hands });
    }

    pub fn mark_assisted(&mut self) {
        self.assisted = true;
    }

    /// Goes to the end of `tick`, and marks the game assisted. Until the next piece locks, that
    /// may also be a later tick that an earlier rewind undid.
    pub fn rewind(&mut self, tick: u64) {
        self.take = self.undone.get_or_insert_with(|| self.take.clone()).until(tick);
        (self.tick, self.assisted) = (tick, true);
    }

    /// Gives up the chance of a redo.
    pub fn forget_undone(&mut self) {
        self.undone = None;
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

    /// An imported game of `ticks`, with the figures that it plays back to. `ripening` has the tick
    /// from which each attack may rise.
    pub fn into_import(
        mut self,
        ripening: &[u64],
        ticks: u64,
        has_won: bool,
        date: u64,
    ) -> (Replay, Game) {
        self.is_imported = true;
        for (arrival, &tick) in self.take.arrivals.iter_mut().zip(ripening) {
            arrival.ripe_at = Some(tick);
        }
        let ending = has_won.then_some(Ending::Finished);
        let stated = Scoreboard { ticks, ending, ..Scoreboard::default() };
        let mut replay = self.to_replay(
            &stated,
            &Board::new(self.setup.rules.width, self.setup.rules.height),
            date,
        );
        let game = Playback::new(&replay).finish();
        (replay.totals, replay.board) = ((&game.scoreboard).into(), game.board.to_rows());
        replay.arrivals.retain(|arrival| arrival.tick <= replay.totals.ticks);
        replay.log = replay.log.until(replay.totals.ticks);
        replay.presses = replay.presses.map(|presses| presses.until(replay.totals.ticks));
        (replay, game)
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
            handling: self.take.handling.clone(),
            turns: self.take.turns.clone(),
            log: self.take.log.clone(),
            presses: self.take.presses.clone(),
            arrivals: self.take.arrivals.clone(),
            import: self.is_imported.then(Vec::new),
        };
        if let Some(last_tick) = self.take.full_at {
            replay.totals.ticks = last_tick;
            let game = Playback::new(&replay).finish();
            (replay.totals, replay.board) = ((&game.scoreboard).into(), game.board.to_rows());
        }
        replay
    }
}
