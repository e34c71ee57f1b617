//! Recording a game as it is played.

use super::arrivals::{Arrival, Delivery};
use super::log::Log;
use super::recording::HandlingChange;
use super::turns::Turn;
use super::{Playback, Replay, Totals};
use crate::game::finesse::{Hands, KeyPress};
use crate::game::{Ending, Event, Game, GameRef, Scoreboard, Setup};
use crate::player::{Player, Seat};
use crate::rules::Board;

/// Later changes take the place of the last one.
const MAX_HANDLING_CHANGES: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    /// Its date, totals and last board are only filled in by [`Self::to_replay`]. But once it is
    /// capped, `totals.ticks` is the last tick that fitted.
    replay: Replay,
    tick: u64,
    /// The replay as it was before a rewind, kept for redo until the next piece locks.
    undone: Option<Replay>,
}

impl Replay {
    /// Forgets what was recorded after `tick`.
    fn cut_after(&mut self, tick: u64) {
        self.log = self.log.until(tick);
        self.presses = self.presses.as_ref().map(|presses| presses.until(tick));
        self.handling.retain(|change| change.tick <= tick);
        self.turns.retain(|turn| turn.tick < tick);
        self.arrivals.retain(|arrival| arrival.tick <= tick);
    }

    /// Takes the totals and the last board from a playback of `ticks` at most, and gives that game.
    fn end_as_played_back(&mut self, ticks: u64) -> Game {
        self.totals.ticks = ticks;
        let game = Playback::new(&*self).finish();
        (self.totals, self.board) = ((&game.scoreboard).into(), game.board.to_rows());
        game
    }
}

impl Recorder {
    /// Of a game that is not played on keys, and so holds no presses.
    pub fn new(setup: Setup) -> Self {
        let replay = Replay {
            setup,
            date: 0,
            assisted: false,
            capped: false,
            totals: Totals::default(),
            board: Vec::new(),
            turns: Vec::new(),
            handling: vec![HandlingChange { tick: 0, hands: Hands::default() }],
            log: Log::new(),
            presses: None,
            arrivals: Vec::new(),
            import: None,
            name: None,
            won_in_file: false,
        };
        Self { replay, tick: 0, undone: None }
    }

    /// Of a game that is played on keys, with its presses.
    pub fn on_keys(setup: Setup, hands: Hands) -> Self {
        let mut recorder = Self::new(setup);
        recorder.replay.presses = Some(Log::new());
        recorder.set_hands(hands);
        recorder
    }

    /// Stands at the end of `replay`; [`Self::rewind`] takes over from an earlier piece.
    pub fn resume(replay: &Replay) -> Self {
        let import = replay.import.as_ref().map(|_| Vec::new());
        let replay =
            Replay { assisted: true, capped: false, import, won_in_file: false, ..replay.clone() };
        Self { tick: replay.totals.ticks, replay, undone: None }
    }

    /// Call after each tick that `player` has played from `seat`.
    pub fn record_tick(&mut self, game: GameRef<'_>, seat: &Seat, player: &Player) {
        self.set_player(player, game.setup.weightless);
        self.record(game.scoreboard.ticks, &seat.events, &seat.presses);
    }

    /// Notes who plays the next tick.
    pub fn set_player(&mut self, player: &Player, weightless: bool) {
        if !self.is_full() {
            Turn::add(&mut self.replay.turns, self.tick, player, weightless);
        }
    }

    /// Call after each tick, with `Scoreboard::ticks` and that tick's events and presses alone.
    pub fn record(&mut self, tick: u64, events: &[Event], presses: &[KeyPress]) {
        let inputs = events.iter().filter_map(|event| match event {
            Event::Applied(input) => Some(*input),
            _ => None,
        });
        let replay = &mut self.replay;
        let fits = replay.log.has_room(tick, inputs.clone().count())
            && replay.presses.as_ref().is_none_or(|log| log.has_room(tick, presses.len()));
        if fits && !replay.capped {
            replay.log.push(tick, inputs);
            let received = events.iter().filter_map(Event::received);
            let arrival = |rows| Arrival { tick, delivery: Delivery::Attack { rows } };
            replay.arrivals.extend(received.map(arrival));
            if let Some(log) = &mut replay.presses {
                log.push(tick, presses.iter().copied());
            }
        } else if !replay.capped {
            (replay.capped, replay.totals.ticks) = (true, tick - 1);
        }
        if events.iter().any(Event::ends_the_piece) {
            self.undone = None;
        }
        self.tick = tick;
    }

    /// Notes the handling and keys of the next tick, if they have changed.
    pub fn set_hands(&mut self, hands: Hands) {
        let changes = &mut self.replay.handling;
        if changes.last().is_some_and(|last| last.hands == hands) {
            return;
        }
        let earlier = changes.partition_point(|change| change.tick < self.tick);
        changes.truncate(earlier.min(MAX_HANDLING_CHANGES - 1));
        changes.push(HandlingChange { tick: self.tick, hands });
    }

    pub fn mark_assisted(&mut self) {
        self.replay.assisted = true;
    }

    /// Goes to the end of `tick`, and marks the game assisted. Until the next piece locks, that
    /// may also be a later tick that an earlier rewind undid.
    pub fn rewind(&mut self, tick: u64) {
        self.replay = self.undone.get_or_insert_with(|| self.replay.clone()).clone();
        self.replay.cut_after(tick);
        self.replay.capped &= self.replay.totals.ticks < tick;
        (self.tick, self.replay.assisted) = (tick, true);
    }

    /// Gives up the chance of a redo.
    pub fn forget_undone(&mut self) {
        self.undone = None;
    }

    pub fn is_full(&self) -> bool {
        self.replay.capped
    }

    /// Stands at `tick`, by a rewind if it stands elsewhere.
    pub fn at(mut self, tick: u64) -> Self {
        if tick != self.tick {
            self.rewind(tick);
        }
        self
    }

    /// An imported game of `ticks`, with the figures that it plays back to.
    pub fn into_import(
        self,
        arrivals: Vec<Arrival>,
        ticks: u64,
        has_won: bool,
        date: u64,
    ) -> (Replay, Game) {
        let import = Some(Vec::new());
        let mut replay = Replay { date, arrivals, import, won_in_file: has_won, ..self.replay };
        replay.totals.ending = has_won.then_some(Ending::Finished);
        let ticks = if replay.capped { replay.totals.ticks } else { ticks };
        let game = replay.end_as_played_back(ticks);
        replay.cut_after(game.scoreboard.ticks);
        (replay, game)
    }

    /// The game so far, given how it stands at `date`. Recording may go on afterwards.
    pub fn to_replay(&self, scoreboard: &Scoreboard, board: &Board, date: u64) -> Replay {
        let mut replay = Replay {
            date,
            totals: scoreboard.into(),
            board: board.to_rows(),
            ..self.replay.clone()
        };
        if replay.capped {
            replay.end_as_played_back(self.replay.totals.ticks);
        }
        replay
    }
}
