//! The seat at the keyboard, and who is in it.

use bevy::prelude::*;

use super::game::PutInPlay;
use super::pause::Pause;
use super::tally::Tally;
use crate::app::shared::{BeforeTicks, Device, Request};
use crate::game::finesse::{Finesse, Hands, KeyPress, TurnKeys};
use crate::game::{Event, Game, GameRef, Lock, Scoreboard};
use crate::host::storage::Settings;
use crate::player::{Person, Player, PlayerError, Readiness, Replayer, Seat};
use crate::replay::Replay;

pub(crate) const PACES: std::ops::RangeInclusive<f64> = 0.1..=1000.0;
/// At a slow pace a single step must still be over soon.
const SLOWEST_STEP: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Person,
    Ai,
    Replay,
}

#[derive(Resource, Default)]
pub(crate) struct PlayerSeat {
    pub(super) seat: Seat,
    pub(super) person: Person,
    replayer: Option<Replayer>,
    is_ai_on: bool,
    /// How many times faster than real time the latest step ran.
    speed: f64,
    tally: Tally,
    /// Whether the person's last press came from a gamepad, whose buttons then say what they can do.
    is_on_gamepad: bool,
    turn_keys: TurnKeys,
    /// Whether the next tick has an input of the AI's.
    is_ai_pressing: bool,
    /// Whether the person has just chosen a move for the AI to make.
    pub(super) has_chosen_move: bool,
    tick_presses: Vec<KeyPress>,
    piece_presses: Vec<KeyPress>,
}

impl PlayerSeat {
    pub fn driver(&self) -> Driver {
        match self.replayer {
            Some(_) => Driver::Replay,
            None if self.is_ai_on => Driver::Ai,
            None => Driver::Person,
        }
    }

    pub fn is_ai_on(&self) -> bool {
        self.driver() == Driver::Ai
    }

    pub fn is_replay(&self) -> bool {
        self.driver() == Driver::Replay
    }

    /// Whether the AI steers: it is on, or is playing one step for a person.
    pub fn is_piloted(&self, pause: &Pause) -> bool {
        !self.is_replay() && (self.is_ai_on || pause.is_stepping())
    }

    /// Gives the seat to the AI or to the person, and ends any replay.
    pub fn switch_ai(&mut self, is_on: bool) {
        self.replayer = None;
        self.is_ai_on = is_on;
    }

    pub fn watch(&mut self, replay: Replay) {
        self.replayer = Some(Replayer(replay));
    }

    pub(super) fn replay(&self) -> Option<&Replay> {
        self.replayer.as_ref().map(|replayer| &replayer.0)
    }

    pub fn has_run_out(&self, scoreboard: &Scoreboard) -> bool {
        self.replayer.as_ref().is_some_and(|replayer| replayer.has_run_out(scoreboard))
    }

    /// Whether the game's ticks are the time that it took.
    pub fn keeps_real_time(&self) -> bool {
        !self.is_ai_on() && !self.tally.is_paced
    }

    pub fn pace(&self) -> f64 {
        self.seat.pace()
    }

    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    pub(super) fn speed(&self) -> f64 {
        self.speed
    }

    pub(super) fn tally(&self) -> Tally {
        self.tally
    }

    pub(super) fn presses_before_piece(&self) -> Option<u64> {
        self.tally.presses
    }

    /// The handling and keys with which `tick` is played.
    pub(super) fn hands_at(&self, tick: u64) -> Hands {
        match &self.replayer {
            Some(Replayer(replay)) => replay.hands_at(tick),
            None => Hands { handling: self.person.handling, turn_keys: self.turn_keys },
        }
    }

    /// Those of the latest tick.
    pub(super) fn tick_presses(&self) -> &[KeyPress] {
        &self.tick_presses
    }

    /// Told what each tick did.
    pub(super) fn observe(&mut self, events: &[Event], game: GameRef<'_>) {
        self.person.observe(events);
        let tick = game.scoreboard.ticks;
        self.tick_presses = match &self.replayer {
            _ if std::mem::take(&mut self.is_ai_pressing) => vec![KeyPress::ByAi],
            Some(Replayer(replay)) => replay.presses_during(tick, tick).unwrap_or_default(),
            None => self.person.taken_presses().to_vec(),
        };
        // The choice counts as a press, so the replay shows that a person had a hand in the game.
        if std::mem::take(&mut self.has_chosen_move) {
            self.tick_presses.push(KeyPress::HardDrop);
        }
        self.piece_presses.extend(&self.tick_presses);
    }

    /// Adds to the tally the piece that came in at `before` and locked at `tick`.
    pub(super) fn count_move(&mut self, before: &Game, lock: Lock, tick: u64) -> Option<Finesse> {
        let presses = std::mem::take(&mut self.piece_presses);
        let judge = |_| Finesse::of(before, lock.played, &presses, self.hands_at(tick));
        let finesse = self.tally.presses.and_then(judge);
        self.tally.count_move(lock, presses.len() as u64, finesse.as_ref());
        finesse
    }

    /// A person's last presses before the switch still count, and the AI goes on from there.
    fn asks_ai(&self, pause: &Pause) -> bool {
        self.is_piloted(pause) && !self.person.has_presses() && !self.seat.has_inputs()
    }

    /// The seat, with the player of the next tick.
    fn with_player<'a>(
        &'a mut self,
        ai: &'a mut dyn Player,
        pause: &Pause,
    ) -> (&'a mut Seat, &'a mut dyn Player) {
        let asks_ai = self.asks_ai(pause);
        let player: &mut dyn Player = match &mut self.replayer {
            Some(replayer) => replayer,
            None if asks_ai => ai,
            None => &mut self.person,
        };
        (&mut self.seat, player)
    }

    pub(super) fn earn_ticks(&mut self, ai: &mut dyn Player, pause: &Pause) -> u32 {
        let (seat, player) = self.with_player(ai, pause);
        self.speed = seat.speed(player).max(if pause.is_stepping() { SLOWEST_STEP } else { 0.0 });
        self.seat.earn_ticks(self.speed)
    }

    pub(super) fn ask(
        &mut self,
        ai: &mut dyn Player,
        pause: &Pause,
        game: GameRef<'_>,
    ) -> Result<Readiness, PlayerError> {
        let asks_ai = self.asks_ai(pause);
        let (seat, player) = self.with_player(ai, pause);
        if !asks_ai {
            seat.drop_route();
        }
        let readiness = seat.ask(player, game);
        if asks_ai && self.seat.has_inputs() {
            self.is_ai_pressing = true;
            self.tally.is_paced = true;
        }
        readiness
    }
}

/// In pieces a second.
pub(crate) struct SetPace(pub f64);

impl Request for SetPace {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<PlayerSeat>().seat.set_pace(self.0);
    }
}

/// Where the person's latest press came from.
pub(crate) struct SteerWith(pub Device);

impl Request for SteerWith {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<PlayerSeat>().is_on_gamepad = self.0 == Device::Gamepad;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayerSeat>()
        .add_systems(RunFixedMainLoop, begin_frame.in_set(BeforeTicks::Settle))
        .add_observer(forget_piece);
}

fn begin_frame(settings: Res<Settings>, mut seat: ResMut<PlayerSeat>) {
    seat.person.handling = settings.handling;
    let bindings = if seat.is_on_gamepad { &settings.gamepad } else { &settings.keys };
    seat.turn_keys = bindings.turn_keys();
    seat.person.begin_frame();
}

fn forget_piece(put: On<PutInPlay>, mut seat: ResMut<PlayerSeat>) {
    seat.seat.clear();
    seat.person.forget_presses();
    seat.tally = put.tally;
    seat.piece_presses.clear();
}
