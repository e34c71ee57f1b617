//! The seat at the keyboard, and who is in it.

use bevy::prelude::*;

use super::game::PutInPlay;
use super::pause::Pause;
use super::tally::Tally;
use super::tick::{GameTick, Tick, TickEvents};
use crate::app::shared::{BeforeTicks, Request};
use crate::game::{GameRef, Scoreboard};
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
    presses_before_piece: Option<u64>,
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

    pub(super) fn count_press(&mut self) {
        self.tally.count_press();
    }

    pub(super) fn tally(&self) -> Tally {
        self.tally
    }

    pub(super) fn presses_before_piece(&self) -> Option<u64> {
        self.presses_before_piece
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
            self.tally.count_press();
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

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayerSeat>()
        .add_systems(RunFixedMainLoop, begin_frame.in_set(BeforeTicks::Settle))
        .add_systems(GameTick, observe_tick.in_set(Tick::Record))
        .add_observer(forget_piece);
}

fn begin_frame(settings: Res<Settings>, mut seat: ResMut<PlayerSeat>) {
    seat.person.handling = settings.handling;
    seat.person.begin_frame();
}

fn observe_tick(events: Res<TickEvents>, mut seat: ResMut<PlayerSeat>) {
    seat.person.observe(&events.0);
    if events.end_the_piece() {
        seat.presses_before_piece = seat.tally.presses;
    }
}

fn forget_piece(put: On<PutInPlay>, mut seat: ResMut<PlayerSeat>) {
    seat.seat.clear();
    seat.person.forget_presses();
    seat.tally = put.tally;
    seat.presses_before_piece = put.tally.presses;
}
