//! Our game under an imported player's hands: it takes inputs and garbage at any moment of a
//! frame, and records them at ticks from which they play back alike.

use std::collections::VecDeque;

use crate::game::finesse::{Hands, KeyPress};
use crate::game::{Event, Game, Input, Lock, Mode, Setup};
use crate::replay::{Arrival, Delivery, MOST_ROWS, Recorder, Replay};
use crate::rules::inbox::Packet;

pub(super) struct Reenactment {
    pub game: Game,
    recorder: Recorder,
    /// The tick of the next input. A lock ends one, so it can run ahead of the frames.
    tick: u64,
    /// The last tick that has an input or a press.
    last_used: u64,
    arrivals: Vec<Arrival>,
    /// The attacks that were not ripe at the last lock: each one's place in `arrivals`, and the
    /// first tick in which it may rise by the frames.
    unripe: VecDeque<(usize, u64)>,
    /// Own packets that the opponent may not know of yet: each one's number, from 1, and its rows.
    unseen: VecDeque<(u64, u32)>,
    packets_sent: u64,
}

impl Reenactment {
    pub fn new(setup: &Setup, hands: Hands) -> Self {
        // A clock would end the game at the first of several inputs in its last tick.
        let mode = if setup.mode.tick_limit().is_some() { Mode::Endless } else { setup.mode };
        Self {
            game: Game::new(Setup { mode, ..setup.clone() }),
            recorder: Recorder::on_keys(setup.clone(), hands),
            tick: 1,
            last_used: 0,
            arrivals: Vec::new(),
            unripe: VecDeque::new(),
            unseen: VecDeque::new(),
            packets_sent: 0,
        }
    }

    pub fn begin_frame(&mut self, frame: u64) {
        self.tick = self.tick.max(frame + 1);
    }

    pub fn note_press(&mut self, key: KeyPress) {
        self.record(&[], &[key]);
    }

    fn record(&mut self, events: &[Event], presses: &[KeyPress]) {
        self.recorder.record(self.tick, events, presses);
        self.last_used = self.tick;
    }

    /// Whether it had any effect. Not for a hard drop.
    pub fn apply(&mut self, input: Input) -> bool {
        self.game.scoreboard.ticks = self.tick - 1;
        self.play(input).contains(&Event::Applied(input))
    }

    /// The rows that are ripe at `due` rise, or if they are `held_back`, wait for [`Self::raise_row`].
    /// `due` is never after the tick that this is recorded at.
    pub fn lock(&mut self, due: u64, held_back: bool) -> Option<Lock> {
        self.game.scoreboard.ticks = due - 1;
        if held_back {
            self.game.play().hold_back_rows();
            self.note_arrival(Delivery::Wait);
        }
        let lock = self.play(Input::HardDrop).iter().find_map(Event::lock);
        if let Some(inbox) = self.game.queue.garbage.inbox().filter(|_| lock.is_some()) {
            for rows in inbox.sent_in(due).into_iter().filter(|&rows| rows > 0) {
                self.packets_sent += 1;
                self.unseen.push_back((self.packets_sent, rows));
            }
        }
        self.unripe.retain(|&(_, by_frames)| by_frames > due);
        for &(place, _) in &self.unripe {
            if let Delivery::Packet(packet) = &mut self.arrivals[place].delivery {
                packet.ripe_at = packet.ripe_at.max(self.tick + 1);
            }
        }
        self.tick += 1;
        lock
    }

    fn play(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        self.game.play().tick(&mut [input].into(), &mut events);
        self.record(&events, &[]);
        events
    }

    /// It is played back before the inputs of the present tick.
    fn note_arrival(&mut self, delivery: Delivery) {
        // An arrival comes after a tick, and the first is tick 1.
        self.tick = self.tick.max(2);
        self.arrivals.push(Arrival { tick: self.tick - 1, delivery });
    }

    pub fn raise_row(&mut self, gap: u8) {
        self.game.play().raise_row(gap, &mut Vec::new());
        // The inputs so far were made on the lower board.
        self.tick = self.tick.max(self.last_used + 1);
        self.note_arrival(Delivery::Row { gap });
    }

    /// An attack first meets the packets that left before its sender could know of them. `seen` is
    /// the number of the last that it knew of.
    pub fn receive(&mut self, packet: Packet, seen: u64) {
        let mut rows = packet.rows.min(MOST_ROWS);
        while self.game.setup.rules.set.garbage.crossing_cancels
            && let Some((number, own)) = self.unseen.front_mut()
            && (*number <= seen || rows > 0)
        {
            let met = if *number <= seen { 0 } else { rows.min(*own) };
            (rows, *own) = (rows - met, *own - met);
            self.unseen.pop_front_if(|packet| packet.0 <= seen || packet.1 == 0);
        }
        if rows > 0 {
            let packet = Packet { rows, ..packet };
            self.game.play().receive_packet(packet, &mut Vec::new());
            self.unripe.push_back((self.arrivals.len(), packet.ripe_at));
            self.note_arrival(Delivery::Packet(packet));
        }
    }

    /// The replay, and the game that it plays back to. Unless that ends, it lasts `ticks` at least.
    pub fn finish(self, ticks: u64, has_won: bool, date: u64) -> (Replay, Game) {
        let ticks = ticks.max(self.last_used).max(self.tick - 1);
        self.recorder.into_import(self.arrivals, ticks, has_won, date)
    }
}
