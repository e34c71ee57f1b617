//! TETR.IO's time: keys between frames, a height that is a real number, and its way of locking.

use std::collections::BTreeMap;

use super::file::{Happening, TtrmGame};
use super::levels::Levels;
use super::options::{Early, Entry, INSTANT_SOFT_DROP, TtrmOptions};
use super::shifting::Shifting;
use crate::game::Input;
use crate::game::finesse::KeyPress;
use crate::import::reenactment::Reenactment;
use crate::rules::Placement;
use crate::rules::inbox::Packet;

/// How far above its row a piece comes in.
const HEADROOM: f64 = 0.04;
/// The steps of time for which a hard drop is ignored after a piece has locked by itself.
const GUARD_STEPS: u8 = 7;
/// Past the lock's resets, so many turns more make a piece fall faster.
const SPARE_TURNS: u32 = 15;
/// Counts of resets and of turns stop here.
const MOST_RESETS: u32 = 31;
const MOST_TURNS: u32 = 63;
/// Later than any game ends.
const NEVER: u64 = u32::MAX as u64;

/// What TETR.IO knows of the piece in play, beyond where it is.
#[derive(Default)]
struct Descent {
    height: f64,
    lowest: f64,
    grounded_for: f64,
    /// These two start again at each new lowest row.
    resets: u32,
    recent_turns: u32,
    turns: u32,
    is_against_wall: bool,
}

struct Frames<'a> {
    options: &'a TtrmOptions,
    stage: Reenactment,
    shifting: Shifting,
    held: Vec<KeyPress>,
    piece: Descent,
    guard: u8,
    levels: Option<Levels>,
    /// The frame at whose start the next piece comes in, while it waits for garbage.
    delay_ends: Option<u64>,
    /// The keys that have been pressed in that wait.
    tapped: Vec<KeyPress>,
    /// The first frame at whose start a waiting row may rise.
    next_row_at: u64,
    frame: u64,
    subframe: f64,
}

/// Plays `game` to its end, or to where ours ends.
pub(super) fn reenact(game: &TtrmGame, options: &TtrmOptions) -> Reenactment {
    let happenings =
        || game.events.iter().filter_map(|event| Some((event.frame, event.happening()?)));
    let (mut confirmed, mut last) = (BTreeMap::new(), game.frames);
    for (frame, happening) in happenings() {
        match happening {
            Happening::Confirmation { id } => _ = confirmed.insert(id, frame.min(NEVER)),
            // A piece may lock within the frame of the end, which a league file does not count.
            Happening::End => last = game.frames.min(frame) + 1,
            _ => {}
        }
    }
    let travel = u64::from(options.setup.rules.set.garbage.travel_ticks);
    let mut frames = Frames {
        options,
        stage: Reenactment::new(&options.setup, options.hands()),
        shifting: Shifting::default(),
        held: Vec::new(),
        piece: Descent::default(),
        guard: 0,
        levels: options.levels,
        delay_ends: None,
        tapped: Vec::new(),
        next_row_at: 0,
        frame: 0,
        subframe: 0.0,
    };
    frames.come_in(false);
    for (frame, happening) in happenings().take_while(|it| it.0 <= last) {
        if !frames.pass_to(frame) {
            break;
        }
        match happening {
            Happening::Key { key, is_down, subframe, is_hoisted } => {
                frames.key(key, is_down, subframe, is_hoisted)
            }
            Happening::Attack { id, rows, gap, seen } => {
                let ripe_at = confirmed.get(&id).map_or(NEVER, |frame| frame + travel + 1);
                frames.stage.receive(Packet { rows, ripe_at, gap }, seen);
            }
            Happening::Confirmation { .. } | Happening::End => {}
        }
    }
    frames.pass_to(last);
    frames.stage
}

impl Frames<'_> {
    fn placement(&self) -> Option<Placement> {
        Some(self.stage.game.active.0?.placement)
    }

    /// False once the game is over.
    fn pass_to(&mut self, frame: u64) -> bool {
        while self.frame < frame && self.placement().is_some() {
            self.advance(1.0 - self.subframe, self.frame + 1);
            (self.frame, self.subframe) = (self.frame + 1, 0.0);
            self.stage.begin_frame(self.frame);
            if self.delay_ends.take_if(|end| *end <= self.frame).is_some() {
                self.come_in(true);
            }
            self.raise_a_waiting_row();
        }
        self.placement().is_some()
    }

    fn waiting_gap(&self) -> Option<u8> {
        self.stage.game.queue.garbage.inbox()?.next_waiting()
    }

    fn raise_a_waiting_row(&mut self) {
        if let Entry::Continuous { interval, .. } = self.options.entry
            && self.frame >= self.next_row_at
            && let Some(gap) = self.waiting_gap()
            && let Some(before) = self.placement()
        {
            self.stage.raise_row(gap);
            self.piece.height += f64::from(self.placement().unwrap_or(before).y - before.y);
            self.next_row_at = self.frame + interval;
        }
    }

    fn key(&mut self, key: KeyPress, is_down: bool, subframe: f64, is_hoisted: bool) {
        if subframe > self.subframe {
            // A piece that locks by itself before the frame's end is a frame early for garbage.
            self.advance(subframe - self.subframe, self.frame);
            self.subframe = subframe;
        }
        self.held.retain(|&held| held != key);
        let (feel, side) = (&self.options.feel, usize::from(key == KeyPress::Right));
        if !is_down {
            if matches!(key, KeyPress::Left | KeyPress::Right) {
                self.shifting.release(side, feel);
            }
            return;
        }
        self.held.push(key);
        self.stage.note_press(key);
        match key {
            KeyPress::Left | KeyPress::Right => {
                self.shifting.press(side, is_hoisted, feel);
                if self.delay_ends.is_none() {
                    self.shift();
                }
            }
            _ if self.delay_ends.is_some() => self.tapped.push(key),
            KeyPress::Cw => self.turn(Input::Cw),
            KeyPress::Ccw => self.turn(Input::Ccw),
            KeyPress::Half => self.turn(Input::Half),
            KeyPress::Hold => _ = self.hold(),
            KeyPress::HardDrop if self.guard == 0 && self.options.allows_hard_drop => {
                self.lock(self.frame + 1, self.frame)
            }
            _ => {}
        }
    }

    /// If the piece locks meanwhile, the garbage rises that is ripe at the tick `due`.
    fn advance(&mut self, time: f64, due: u64) {
        self.guard = self.guard.saturating_sub(1);
        if self.delay_ends.is_some() {
            self.shifting.charge(time, &self.options.feel);
            return;
        }
        for _ in 0..self.shifting.repeats(time, &self.options.feel) {
            self.shift();
        }
        self.fall(time, due);
    }

    fn gravity(&self) -> f64 {
        let by_time = || self.options.setup.rules.set.timing.match_gravity_at(self.frame);
        self.levels.as_ref().map_or_else(by_time, Levels::gravity)
    }

    fn is_out_of_resets(&self) -> bool {
        self.options.lock_resets.is_some_and(|most| self.piece.resets >= most)
    }

    fn turns_past_the_spare(&self, turns: u32) -> u32 {
        self.options.lock_resets.map_or(0, |most| turns.saturating_sub(most + SPARE_TURNS))
    }

    fn use_a_reset(&mut self) {
        self.piece.resets = (self.piece.resets + 1).min(MOST_RESETS);
    }

    fn restart_lock_delay(&mut self) {
        if !self.is_out_of_resets() {
            self.piece.grounded_for = 0.0;
        }
    }

    fn shift(&mut self) {
        self.piece.is_against_wall = !self.stage.apply(self.shifting.input());
        if !self.piece.is_against_wall {
            self.use_a_reset();
            self.drop_if_instant();
            self.restart_lock_delay();
        }
    }

    fn turn(&mut self, input: Input) {
        let is_allowed = input != Input::Half || self.options.setup.rules.set.movement.half_turns;
        let Some(before) = self.placement() else { return };
        if !is_allowed || !self.stage.apply(input) {
            return;
        }
        let (from, to) = (before.pivot(), self.placement().unwrap_or(before).pivot());
        if from != to && self.turns_past_the_spare(self.piece.turns) == 0 {
            self.piece.height = self.piece.height.ceil() - 0.1;
        }
        self.piece.height += f64::from(to.1 - from.1);
        self.use_a_reset();
        self.piece.recent_turns = (self.piece.recent_turns + 1).min(MOST_TURNS);
        self.piece.turns += 1;
        self.cut_charge();
        self.restart_lock_delay();
    }

    fn cut_charge(&mut self) {
        if self.piece.is_against_wall {
            self.shifting.cut(&self.options.feel);
        }
    }

    fn hold(&mut self) -> bool {
        let has_held = self.stage.apply(Input::Hold);
        if has_held {
            self.come_in(false);
        }
        has_held
    }

    /// `now` is the frame, which is already the next one while a frame closes.
    fn lock(&mut self, due: u64, now: u64) {
        let (entry, garbage) = (self.options.entry, &self.stage.game.queue.garbage);
        let holds_back = matches!(entry, Entry::Continuous { .. }) && garbage.incoming() > 0;
        let Some(lock) = self.stage.lock(due.max(1), holds_back) else { return };
        if let Some(levels) = &mut self.levels {
            levels.count(lock.cleared.count_ones());
        }
        let blocks = lock.cleared != 0 && self.options.setup.rules.set.garbage.clears_block;
        match entry {
            Entry::Continuous { pause, .. } if blocks => {
                self.next_row_at = self.next_row_at.max(now + pause);
            }
            Entry::Continuous { interval, .. } if self.waiting_gap().is_some() => {
                self.next_row_at = self.next_row_at.max(now + interval);
            }
            Entry::Delayed { interval } if lock.risen > 0 => {
                self.delay_ends = Some(now + interval * lock.risen as u64);
                return;
            }
            _ => {}
        }
        self.come_in(true);
    }

    /// How often `key` acts on a piece that is coming in.
    fn early_presses(&self, key: KeyPress, early: Early) -> usize {
        let keys = match early {
            Early::Never => return 0,
            Early::Tapped => &self.tapped,
            Early::Held => &self.held,
        };
        keys.iter().filter(|&&it| it == key).count()
    }

    fn come_in(&mut self, may_hold: bool) {
        self.cut_charge();
        let Some(placement) = self.placement() else { return };
        let row = f64::from(placement.pivot().1 + 1);
        self.piece = Descent { height: row + HEADROOM, lowest: row, ..Descent::default() };
        let feel = self.options.feel;
        if may_hold && self.early_presses(KeyPress::Hold, feel.early_hold) > 0 && self.hold() {
            return;
        }
        let turns = |key| self.early_presses(key, feel.early_turn);
        let quarters = turns(KeyPress::Cw) + 2 * turns(KeyPress::Half) + 3 * turns(KeyPress::Ccw);
        self.tapped.clear();
        if let Some(input) =
            [None, Some(Input::Cw), Some(Input::Half), Some(Input::Ccw)][quarters % 4]
        {
            self.turn(input);
        }
        self.drop_if_instant();
    }

    fn drop_if_instant(&mut self) {
        let (feel, rows) = (self.options.feel, f64::from(self.options.setup.rules.height));
        let by_gravity = self.gravity() > rows && self.options.may_be_instant;
        let is_instant = if self.held.contains(&KeyPress::SoftDrop) {
            let is_fast =
                feel.soft_drop == INSTANT_SOFT_DROP || self.gravity() * feel.soft_drop > rows;
            is_fast && (feel.drops_first || by_gravity)
        } else {
            by_gravity
        };
        while is_instant && self.step_down(1.0) {}
    }

    fn room_below(&self) -> f64 {
        self.placement().map_or(0, |it| self.stage.game.board.bits().drop_distance(it)).into()
    }

    /// By one row at most. A piece that rests does not sink within its row.
    fn step_down(&mut self, rows: f64) -> bool {
        let mut lower = ((self.piece.height - rows) * 1e6).round() / 1e6;
        if lower.fract() == 0.0 {
            lower -= 1e-6;
        }
        let whole_rows = self.piece.height.floor() - lower.floor();
        if self.room_below() < whole_rows.max(1.0) {
            return false;
        }
        (0..whole_rows as u8).for_each(|_| _ = self.stage.apply(Input::Down));
        self.piece.height = lower;
        if lower < self.piece.lowest {
            (self.piece.lowest, self.piece.resets, self.piece.recent_turns) = (lower.floor(), 0, 0);
        }
        true
    }

    fn fall(&mut self, time: f64, due: u64) {
        let factor = self.options.feel.soft_drop;
        let mut rows = self.gravity() * time;
        if self.held.contains(&KeyPress::SoftDrop) {
            rows = if factor == INSTANT_SOFT_DROP {
                400.0 * time
            } else {
                (rows * factor).max(0.05 * factor)
            };
        }
        if self.is_out_of_resets() && self.room_below() == 0.0 {
            rows = 1.0;
        }
        rows += 0.5 * time * f64::from(self.turns_past_the_spare(self.piece.recent_turns));
        while rows > 0.0 && self.step_down(rows.min(1.0)) {
            rows -= rows.min(1.0);
        }
        if rows > 0.0 && self.placement().is_some() {
            self.piece.grounded_for += time;
            if self.piece.grounded_for > self.options.lock_frames || self.is_out_of_resets() {
                self.guard = if self.options.feel.guards_hard_drop { GUARD_STEPS } else { 0 };
                self.lock(due, due);
            }
        }
    }
}
