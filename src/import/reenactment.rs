//! Our game under an imported player's hands: it takes inputs and attacks at any moment of a
//! frame, and records them at ticks from which they play back alike.

use std::collections::VecDeque;

use super::options::TtrmOptions;
use crate::game::finesse::{Hands, KeyPress, TurnKeys};
use crate::game::{Event, Game, Input};
use crate::replay::{MOST_ROWS, Recorder, Replay};
use crate::rules::inbox::Packet;

pub(super) struct Reenactment {
    pub game: Game,
    recorder: Recorder,
    /// The tick of the next input. A lock ends one, so it can run ahead of the frames.
    tick: u64,
    /// For each attack, the first tick in which it may rise: by the frames, and in the replay.
    ripening: Vec<(u64, u64)>,
    /// How many of those are known to need no more care.
    settled: usize,
    /// Own packets that the opponent may not know of yet: each one's number, from 1, and its rows.
    unseen: VecDeque<(u64, u32)>,
    packets_sent: u64,
}

impl Reenactment {
    pub fn new(TtrmOptions { setup, feel, .. }: &TtrmOptions) -> Self {
        let turn_keys =
            TurnKeys { half: setup.rules.set.movement.half_turns, ..TurnKeys::default() };
        let hands = Hands { handling: feel.handling(), turn_keys };
        let recorder = Recorder::on_keys(setup.clone(), hands);
        Self {
            game: Game::new(setup.clone()),
            recorder,
            tick: 1,
            ripening: Vec::new(),
            settled: 0,
            unseen: VecDeque::new(),
            packets_sent: 0,
        }
    }

    pub fn begin_frame(&mut self, frame: u64) {
        self.tick = self.tick.max(frame + 1);
    }

    pub fn note_press(&mut self, key: KeyPress) {
        self.recorder.record(self.tick, &[], &[key]);
    }

    /// Whether it had any effect. Not for a hard drop.
    pub fn apply(&mut self, input: Input) -> bool {
        self.play(input, self.tick).contains(&Event::Applied(input))
    }

    /// Rows rise that are ripe at `due`, which is never after the tick that this is recorded at.
    pub fn lock(&mut self, due: u64) {
        let has_locked = self.play(Input::HardDrop, due).iter().any(|event| event.lock().is_some());
        if has_locked && let Some(inbox) = self.game.queue.garbage.inbox() {
            for rows in inbox.sent_in(due).into_iter().filter(|&rows| rows > 0) {
                self.packets_sent += 1;
                self.unseen.push_back((self.packets_sent, rows));
            }
        }
        for (by_frames, recorded) in &mut self.ripening[self.settled..] {
            if *by_frames > due {
                *recorded = (*recorded).max(self.tick + 1);
            }
        }
        self.settled += self.ripening[self.settled..].iter().take_while(|it| it.0 <= due).count();
        self.tick += 1;
    }

    fn play(&mut self, input: Input, tick: u64) -> Vec<Event> {
        let mut events = Vec::new();
        self.game.scoreboard.ticks = tick - 1;
        self.game.play().tick(&mut [input].into(), &mut events);
        self.recorder.record(self.tick, &events, &[]);
        events
    }

    /// An attack first meets the packets that left before its sender could know of them.
    pub fn receive(&mut self, rows: u64, seen: u64, ripe_at: u64) {
        let mut rows = rows.min(MOST_ROWS.into()) as u32;
        while self.game.setup.rules.set.garbage.crossing_cancels
            && let Some((number, own)) = self.unseen.front_mut()
            && (*number <= seen || rows > 0)
        {
            let met = if *number <= seen { 0 } else { rows.min(*own) };
            (rows, *own) = (rows - met, *own - met);
            self.unseen.pop_front_if(|packet| packet.0 <= seen || packet.1 == 0);
        }
        if rows > 0 {
            let mut events = Vec::new();
            self.game.play().receive_packet(Packet { rows, ripe_at }, &mut events);
            // An attack comes after a tick, and the first is tick 1.
            self.tick = self.tick.max(2);
            self.recorder.record(self.tick - 1, &events, &[]);
            self.ripening.push((ripe_at, ripe_at));
        }
    }

    /// The replay, and the game that it plays back to. A winner lasts until `won_at` at least.
    pub fn finish(self, won_at: Option<u64>, date: u64) -> (Replay, Game) {
        let ripening = Vec::from_iter(self.ripening.iter().map(|it| it.1));
        let ticks = self.tick.max(won_at.unwrap_or(0));
        self.recorder.into_import(&ripening, ticks, won_at.is_some(), date)
    }
}
