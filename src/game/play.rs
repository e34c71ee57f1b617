//! One game, and what a tick's inputs do to it.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::queue::Delay;
use super::{
    Ending, Event, Falling, Gravity, Incoming, Input, Lock, Physics, Position, Queue, Scoreboard,
    Setup,
};
use crate::rules::dealer::Dice;
use crate::rules::inbox::Packet;
use crate::rules::movegen::for_each_placement;
use crate::rules::{Board, Chain, LockOut, Move, Piece, movement};

/// The piece in play; none during a delay, and once the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct ActivePiece(pub Option<Falling>);

/// The parts of a game, to look at.
#[derive(Clone, Copy)]
pub(crate) struct GameRef<'a> {
    pub setup: &'a Setup,
    pub board: &'a Board,
    pub active: &'a ActivePiece,
    pub queue: &'a Queue,
    pub scoreboard: &'a Scoreboard,
}

impl<'a> GameRef<'a> {
    pub fn gravity(self) -> Gravity {
        self.setup.gravity_at(self.scoreboard.lines, self.scoreboard.ticks)
    }

    pub fn physics(self) -> Physics<'a> {
        Physics { set: self.setup.rules.set, board: self.board.bits(), gravity: self.gravity() }
    }

    /// With the piece in play at its spawn. While there is none, the queue starts with the next.
    pub fn position(self) -> Position {
        let Self { setup, queue, scoreboard, .. } = self;
        let (to_come, bag) = queue.to_come();
        let current = self.active.0.map(|falling| falling.placement.piece);
        let cheese = queue.garbage.cheese_on_board();
        let has_levels = setup.rules.set.timing.gravity;
        let mut position = Position {
            hold: queue.held,
            hold_spent: queue.hold_spent,
            bag,
            chain: scoreboard.chain,
            incoming: self.incoming(scoreboard.ticks + 1),
            cheese,
            cheese_to_come: queue.garbage.cheese_left().map_or(0, |left| left - cheese),
            level: has_levels.then(|| setup.level_after(scoreboard.lines)),
            ..Position::new(self.board.clone(), current.into_iter().chain(to_come).collect())
        };
        if position.gravity_under(&setup.rules) != self.gravity() {
            position.gravity = Some(self.gravity());
        }
        position
    }

    /// For a piece that locks in `tick`.
    pub fn incoming(self, tick: u64) -> Incoming {
        let pieces = self.scoreboard.pieces;
        let Some(inbox) = self.queue.garbage.inbox().filter(|inbox| inbox.queued() > 0) else {
            return Incoming::default();
        };
        let start = self.setup.position.as_ref();
        Incoming {
            rows: inbox.queued(),
            ready: inbox.ready(tick),
            cancels_double: inbox.cancels_double(pieces),
            is_ignored: pieces == 0 && start.is_some_and(|start| start.incoming.is_ignored),
        }
    }

    pub fn to_game(self) -> Game {
        Game {
            setup: self.setup.clone(),
            board: self.board.clone(),
            active: *self.active,
            queue: self.queue.clone(),
            scoreboard: *self.scoreboard,
        }
    }
}

/// The parts of a game, lent by whoever owns them.
pub(crate) struct Play<'a> {
    pub setup: &'a mut Setup,
    pub board: &'a mut Board,
    pub active: &'a mut ActivePiece,
    pub queue: &'a mut Queue,
    pub scoreboard: &'a mut Scoreboard,
}

impl Play<'_> {
    pub fn view(&self) -> GameRef<'_> {
        let Self { setup, board, active, queue, scoreboard } = self;
        GameRef { setup, board, active, queue, scoreboard }
    }

    /// Applies `inputs` in order, then gravity. A lock ends the tick, and leaves the inputs after
    /// it for the next piece, through any delay. A piece does not fall in the tick that brings it in.
    pub fn tick(&mut self, inputs: &mut VecDeque<Input>, events: &mut Vec<Event>) {
        if self.scoreboard.ending.is_some() {
            inputs.clear();
            return;
        }
        self.scoreboard.ticks += 1;
        if self.queue.delay.is_none()
            && let Some(lock) = self.move_piece(inputs, events)
        {
            let (set, now) = (self.setup.rules.set, self.scoreboard.ticks);
            let timing = &set.timing;
            let clearing = timing.clear_delay(lock.cleared.count_ones(), lock.award.perfect);
            // A lock that ends the game has nothing to wait for.
            let waits = u64::from(!lock.overflowed && !self.goal_is_met());
            let rise_at = now + waits * u64::from(clearing);
            let spawn_at = rise_at + waits * u64::from(timing.spawn_ticks);
            self.queue.delay = Some(Delay { lock, rise_at, spawn_at });
            events.extend((spawn_at > now).then_some(Event::Landed(lock)));
        }
        events.extend(self.pass_delay().map(Event::Locked));
        if self.setup.mode.tick_limit() == Some(self.scoreboard.ticks) {
            self.end(Ending::Finished);
        }
        events.extend(self.scoreboard.ending.map(Event::Ended));
    }

    /// Plays a legal move at once, with no ticks and so no points for dropping.
    pub fn place(&mut self, played: Move) -> Lock {
        if played.hold {
            self.hold();
        }
        let mut lock = self.lock(played);
        self.raise_garbage(&mut lock);
        self.go_on(&lock);
        lock
    }

    /// Queues an opponent's attack, after a tick.
    pub fn receive(&mut self, rows: u32, events: &mut Vec<Event>) {
        let ripe_at = self.scoreboard.ticks + u64::from(self.setup.rules.set.garbage.travel_ticks);
        self.receive_packet(Packet::new(rows, ripe_at), events);
    }

    /// The same for one that takes its own time, as over a network.
    pub fn receive_packet(&mut self, packet: Packet, events: &mut Vec<Event>) {
        if let Some(inbox) = self.queue.garbage.inbox_mut().filter(|_| packet.rows > 0) {
            inbox.receive(packet);
            events.push(Event::Received(packet.rows));
        }
    }

    /// If a piece locks in the next tick, the rows that are due after it wait for [`Self::raise_row`].
    /// Whichever are still waiting at a lock that is not held back rise then.
    pub fn hold_back_rows(&mut self) {
        self.queue.held_back_in = Some(self.scoreboard.ticks + 1);
    }

    /// Raises one row after a tick, and with it the piece in play if that is in the way.
    pub fn raise_row(&mut self, gap: u8, events: &mut Vec<Event>) {
        if self.scoreboard.ending.is_some() {
            return;
        }
        self.queue.garbage.release_row();
        self.count_risen(1);
        let mut fits = self.board.raise(gap);
        if let Some(Falling { placement, .. }) = &mut self.active.0
            && !self.board.bits().fits(*placement)
        {
            *placement = placement.shifted(0, 1);
            fits &= self.board.bits().fits(*placement);
        }
        if !fits {
            self.end(Ending::ToppedOut);
            events.push(Event::Ended(Ending::ToppedOut));
        }
    }

    /// Ends the game well, after a tick in which the opponent has lost.
    pub fn win(&mut self, events: &mut Vec<Event>) {
        if self.scoreboard.ending.is_none() {
            events.extend(self.queue.delay.take().map(|delay| Event::Locked(delay.lock)));
            self.end(Ending::Finished);
            events.push(Event::Ended(Ending::Finished));
        }
    }

    /// Gives the lock once its delay is over.
    fn pass_delay(&mut self) -> Option<Lock> {
        let (mut delay, now) = (self.queue.delay.take()?, self.scoreboard.ticks);
        if now == delay.rise_at {
            self.raise_garbage(&mut delay.lock);
        }
        let is_time_up = self.setup.mode.tick_limit() == Some(now);
        if now < delay.spawn_at && !is_time_up {
            self.queue.delay = Some(delay);
            return None;
        }
        self.go_on(&delay.lock);
        Some(delay.lock)
    }

    fn move_piece(
        &mut self,
        inputs: &mut VecDeque<Input>,
        events: &mut Vec<Event>,
    ) -> Option<Lock> {
        let mut just_held = false;
        while let Some(mut input) = inputs.pop_front() {
            if !self.setup.rules.set.movement.free && matches!(input, Input::Down | Input::SoftDrop)
            {
                input = Input::HardDrop;
            }
            let applied = if input == Input::Hold { self.hold() } else { self.steer(input)? };
            if applied || input == Input::HardDrop {
                events.push(Event::Applied(input));
            }
            if input == Input::HardDrop {
                return self.lock_active();
            }
            just_held |= applied && input == Input::Hold;
        }
        let mut falling = self.active.0.filter(|_| !just_held)?;
        let locks = self.view().physics().pass_tick(&mut falling);
        self.active.0 = Some(falling);
        if locks { self.lock_active() } else { None }
    }

    fn steer(&mut self, input: Input) -> Option<bool> {
        let before = self.active.0?;
        let mut falling = before;
        let moved = self.view().physics().steer(&mut falling, input);
        self.active.0 = Some(falling);
        let points_per_row = match input {
            Input::Down | Input::SoftDrop => self.setup.rules.set.points.soft_drop,
            Input::HardDrop => self.setup.rules.set.points.hard_drop,
            _ => 0,
        };
        self.scoreboard.score +=
            points_per_row * u64::from(before.placement.y.abs_diff(falling.placement.y));
        Some(moved)
    }

    fn hold(&mut self) -> bool {
        let allowed = self.setup.rules.hold && !self.queue.hold_spent;
        let Some(falling) = self.active.0.filter(|_| allowed) else {
            return false;
        };
        self.queue.hold_spent = true;
        let held = self.queue.held.replace(falling.placement.piece);
        let piece = held.unwrap_or_else(|| self.queue.take_next());
        self.spawn(piece);
        true
    }

    fn lock_active(&mut self) -> Option<Lock> {
        let falling = self.active.0?;
        let start = self.setup.position.as_ref().filter(|_| self.scoreboard.pieces == 0);
        Some(self.lock(Move {
            hold: self.queue.hold_spent && !start.is_some_and(|start| start.hold_spent),
            placement: falling.placement.canonical(),
            spin: falling.spin,
        }))
    }

    fn lock(&mut self, played: Move) -> Lock {
        let (rules, faced) = (&self.setup.rules, self.view().incoming(self.scoreboard.ticks));
        let overflowed = rules.locks_out(played.placement);
        self.board.fill(played.placement);
        let is_too_late = overflowed && rules.set.losing.lock_out == LockOut::Partly;
        let cleared = if is_too_late { 0 } else { self.board.clear_full_rows() };
        let overflowed = overflowed && !(rules.set.losing.clear_saves && cleared != 0);
        let Scoreboard { pieces, ticks, .. } = *self.scoreboard;
        if self.setup.mode.has_opponent() {
            self.scoreboard.chain.late_ticks = rules.set.attack.late_ticks(ticks.saturating_sub(1));
        }
        let award =
            self.scoreboard.count(self.setup, cleared, played.spin, self.board.bits().is_empty());
        let inbox = self.queue.garbage.inbox_mut();
        let (cancelled, sent) = inbox.map_or((0, 0), |it| it.counter(rules, &award, pieces, ticks));
        self.active.0 = None;
        self.queue.hold_spent = false;
        Lock { played, cleared, award, faced, cancelled, sent, risen: 0, overflowed }
    }

    fn raise_garbage(&mut self, lock: &mut Lock) {
        let now = self.scoreboard.ticks;
        if self.queue.held_back_in == Some(now) {
            return self.queue.garbage.hold_back(&self.setup.rules, lock.cleared, now);
        }
        for gap in self.queue.garbage.after_piece(&self.setup.rules, lock.cleared, now) {
            lock.overflowed |= !self.board.raise(gap);
            lock.risen += 1;
        }
        self.count_risen(lock.risen as u32);
    }

    fn count_risen(&mut self, rows: u32) {
        if self.setup.rules.set.attack.digging_bonus > 0 {
            self.scoreboard.chain.garbage_rows += rows;
        }
    }

    fn go_on(&mut self, after: &Lock) {
        if self.goal_is_met() {
            self.end(Ending::Finished);
        } else if after.overflowed {
            self.end(Ending::ToppedOut);
        } else {
            self.spawn_next();
        }
    }

    fn goal_is_met(&self) -> bool {
        self.setup.line_goal().is_some_and(|goal| self.scoreboard.lines >= goal)
            || self.queue.garbage.cheese_left() == Some(0)
    }

    fn spawn_next(&mut self) {
        let piece = self.queue.take_next();
        self.spawn(piece);
    }

    fn spawn(&mut self, piece: Piece) {
        self.active.0 = self.view().physics().spawn(piece).filter(|_| !self.is_shut_out(piece));
        if self.active.0.is_none() {
            self.end(Ending::ToppedOut);
        }
    }

    /// Whether a stack over the top leaves no way in. A piece may come in above it only just after
    /// a clear; and under rules that never block a spawn, it may still have no move.
    fn is_shut_out(&self, piece: Piece) -> bool {
        let (set, board) = (self.setup.rules.set, self.board.bits());
        if board.stack_height() <= board.height().into() {
            return false;
        }
        if set.losing.blocked_spawn {
            return !movement::can_spawn(set, board, piece, self.scoreboard.chain.combo > 0);
        }
        let mut has_a_move = false;
        for_each_placement(set, board, piece, |_, _| has_a_move = true);
        !has_a_move
    }

    fn end(&mut self, ending: Ending) {
        self.active.0 = None;
        self.scoreboard.ending.get_or_insert(ending);
    }
}

/// A whole game in one value, for play outside the window and for snapshots.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    pub setup: Setup,
    pub board: Board,
    pub active: ActivePiece,
    pub queue: Queue,
    pub scoreboard: Scoreboard,
}

impl Game {
    /// `setup` must pass [`Setup::check`].
    pub fn new(setup: Setup) -> Self {
        let rules = setup.rules;
        let (mut board, mut chain) = match &setup.position {
            Some(start) => (start.board.clone(), start.chain),
            None => (Board::new(rules.width, rules.height), Chain::default()),
        };
        let mut queue = Queue::new(&setup);
        for &gap in setup.dealt_cheese().iter().chain(&queue.garbage.at_start(rules.width)) {
            board.raise(gap);
        }
        if rules.set.attack.digging_bonus > 0 && setup.position.is_none() {
            chain.garbage_rows += queue.garbage.cheese_on_board();
        }
        let scoreboard = Scoreboard { chain, ..Scoreboard::default() };
        let mut game = Self { setup, board, active: ActivePiece(None), queue, scoreboard };
        game.play().spawn_next();
        let in_the_air = game.setup.position.as_ref().and_then(Position::piece_in_the_air);
        game.active.0 = game.active.0.map(|spawned| in_the_air.unwrap_or(spawned));
        game
    }

    /// With the garbage that was on its way when the piece locked. A bot decides as a piece comes
    /// in, but a person sees what arrives while it falls.
    pub fn facing(mut self, incoming: Incoming) -> Self {
        if let Some(inbox) = self.queue.garbage.inbox_mut() {
            inbox.set_queue(
                &self.setup.rules,
                incoming.rows,
                incoming.ready,
                self.scoreboard.ticks,
            );
        }
        self
    }

    /// With the rows that rose, with these gaps, while the piece fell.
    pub fn raised(&self, gaps: &[u8]) -> Cow<'_, Self> {
        let mut game = Cow::Borrowed(self);
        gaps.iter().for_each(|&gap| game.to_mut().play().raise_row(gap, &mut Vec::new()));
        game
    }

    /// Draws afresh all that a player cannot see: the pieces past the previews, and the gaps.
    pub fn reroll(&mut self, dice: &mut Dice) {
        let bag = self.view().position().bag_after_previews(&self.setup.rules);
        self.queue.reroll(&self.setup.rules, bag, dice);
    }

    pub fn view(&self) -> GameRef<'_> {
        let Self { setup, board, active, queue, scoreboard } = self;
        GameRef { setup, board, active, queue, scoreboard }
    }

    pub fn play(&mut self) -> Play<'_> {
        let Self { setup, board, active, queue, scoreboard } = self;
        Play { setup, board, active, queue, scoreboard }
    }
}
