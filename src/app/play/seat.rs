//! The seat at the keyboard, and who is in it.

use bevy::prelude::*;

use super::pause::Pause;
use super::tally::Tally;
use crate::app::shared::{BeforeTicks, Request, edit};
use crate::game::finesse::{Finesse, Hands, KeyPress, TurnKeys};
use crate::game::{Event, Game, GameRef, Lock, Scoreboard, TICKS_PER_SECOND};
use crate::host::storage::Settings;
use crate::player::{Person, Player, Seat};
use crate::replay::Replay;

pub(crate) const PACES: std::ops::RangeInclusive<f64> = 0.1..=1000.0;
/// At a slow pace a single step must still be over soon.
const SLOWEST_STEP: f64 = 0.4;
const DEFAULT_PACE: f64 = 2.5;
/// What the pace takes a piece to last, when two bots are watched faster or slower.
const TICKS_A_PIECE_IN_A_MATCH: f64 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Person,
    Ai,
    Replay,
}

/// How fast ticks pass. It decides only when one runs, so the moves are the same at any pace.
#[derive(Clone, Copy)]
struct Tempo {
    /// In pieces a second, once one has been chosen.
    pace: Option<f64>,
    /// A running mean over the AI's pieces, and the count for the one in play.
    ticks_a_piece: f64,
    ticks_so_far: f64,
    /// How many times faster than real time the latest step ran.
    speed: f64,
    /// What earlier steps have earned and not used.
    earned: f64,
}

impl Default for Tempo {
    fn default() -> Self {
        Self { pace: None, ticks_a_piece: 4.5, ticks_so_far: 0.0, speed: 0.0, earned: 0.0 }
    }
}

#[derive(Resource, Default)]
pub(crate) struct PlayerSeat {
    pub(super) seat: Seat,
    pub(super) person: Person,
    pub replay: Option<Replay>,
    is_ai_on: bool,
    tempo: Tempo,
    pub(super) tally: Tally,
    /// Whether the person's last press came from a gamepad, whose buttons then say what they can do.
    pub is_on_gamepad: bool,
    turn_keys: TurnKeys,
    /// Who played the latest tick.
    player: Option<Player>,
    piece_presses: Vec<KeyPress>,
}

impl PlayerSeat {
    pub fn driver(&self) -> Driver {
        match self.replay {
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
        self.replay = None;
        self.is_ai_on = is_on;
    }

    /// Gives the seat as it is, and leaves one for another game, at the same pace.
    pub(super) fn vacate(&mut self) -> Self {
        let Self { tempo, is_on_gamepad, .. } = *self;
        std::mem::replace(
            self,
            Self { is_ai_on: self.is_ai_on(), tempo, is_on_gamepad, ..default() },
        )
    }

    /// Returns to a seat that was vacated, with no key held down.
    pub(super) fn sit_down(&mut self, before: Self) {
        *self = Self { tempo: self.tempo, person: default(), ..before };
    }

    /// Forgets the piece in play, for one that comes in at `tick`.
    pub(super) fn start_piece(&mut self, tick: u64, tally: Tally) {
        self.seat = Seat::starting_at(tick);
        self.person.forget_presses();
        self.tally = tally;
        self.piece_presses.clear();
    }

    pub fn has_run_out(&self, scoreboard: &Scoreboard) -> bool {
        self.replay.as_ref().is_some_and(|replay| scoreboard.ticks >= replay.totals.ticks)
    }

    /// Whether the game's ticks are the time that it took.
    pub fn keeps_real_time(&self) -> bool {
        !self.is_ai_on() && !self.tally.is_paced
    }

    pub fn pace(&self) -> f64 {
        self.tempo.pace.unwrap_or(DEFAULT_PACE)
    }

    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    pub(super) fn speed(&self) -> f64 {
        self.tempo.speed
    }

    /// The handling and keys with which `tick` is played.
    pub(super) fn hands_at(&self, tick: u64) -> Hands {
        match &self.replay {
            Some(replay) => replay.hands_at(tick),
            None => Hands { handling: self.person.handling, turn_keys: self.turn_keys },
        }
    }

    pub(super) fn player(&self) -> &Player {
        self.player.as_ref().unwrap_or(&Player::PERSON)
    }

    /// Told who has played a tick, and whether the AI steered in it.
    pub(super) fn finish_tick(&mut self, player: Player, by_ai: bool, game: GameRef<'_>) {
        let tick = game.scoreboard.ticks;
        let recorded = self.replay.as_ref().and_then(|replay| replay.presses_during(tick, tick));
        self.piece_presses.extend(recorded.as_ref().unwrap_or(&self.seat.presses));
        self.player = Some(player);
        self.tally.is_paced |= self.seat.presses.contains(&KeyPress::ByAi);
        let Tempo { ticks_a_piece, ticks_so_far, .. } = &mut self.tempo;
        *ticks_so_far =
            if by_ai && !game.setup.mode.has_opponent() { *ticks_so_far + 1.0 } else { 0.0 };
        if *ticks_so_far > 0.0 && self.seat.events.iter().any(Event::ends_the_piece) {
            *ticks_a_piece += (std::mem::take(ticks_so_far) - *ticks_a_piece) / 16.0;
        }
    }

    /// Adds to the tally the piece that came in at `before` and locked at `tick`.
    pub(super) fn count_move(&mut self, before: &Game, lock: Lock, tick: u64) -> Option<Finesse> {
        let presses = std::mem::take(&mut self.piece_presses);
        let judge = |_| Finesse::of(before, lock.played, &presses, self.hands_at(tick));
        let finesse = self.tally.presses.and_then(judge);
        self.tally.count_move(lock, presses.len() as u64, finesse.as_ref());
        finesse
    }

    pub(super) fn has_keys_waiting(&self) -> bool {
        self.person.has_presses() || self.seat.has_inputs_left()
    }

    /// A person's last presses before the switch still count, and the AI goes on from there.
    pub(super) fn asks_ai(&self, pause: &Pause) -> bool {
        self.is_piloted(pause) && !self.has_keys_waiting()
    }

    /// How many ticks are due in the next 60th of a second. A person plays in real time, and so do
    /// a replay and a match until a pace is chosen.
    pub(super) fn earn_ticks(&mut self, pause: &Pause, is_in_match: bool) -> u32 {
        let ticks_a_second = match (&self.replay, self.tempo.pace) {
            (Some(Replay { totals, .. }), pace) => {
                pace.map(|pace| pace * totals.ticks as f64 / totals.pieces.max(1) as f64)
            }
            _ if !self.asks_ai(pause) => None,
            (_, pace) if is_in_match => pace.map(|pace| pace * TICKS_A_PIECE_IN_A_MATCH),
            _ => Some(self.pace() * self.tempo.ticks_a_piece),
        };
        let speed = ticks_a_second.map_or(1.0, |ticks| ticks / TICKS_PER_SECOND as f64);
        self.tempo.speed = if pause.is_stepping() { speed.max(SLOWEST_STEP) } else { speed };
        let earned = self.tempo.earned + self.tempo.speed;
        self.tempo.earned = earned.fract();
        earned as u32
    }

    /// So that a search does not slow the pace. A long one does, or the piece would jump to its place.
    pub(super) fn put_off_ticks(&mut self, ticks: u32) {
        if self.is_ai_on() {
            let Tempo { earned, ticks_a_piece, .. } = &mut self.tempo;
            *earned = (*earned + f64::from(ticks)).min(0.75 * *ticks_a_piece);
        }
    }
}

/// In pieces a second.
pub(crate) fn set_pace(pace: f64) -> impl Request {
    edit(move |seat: &mut PlayerSeat| seat.tempo.pace = Some(pace))
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayerSeat>()
        .add_systems(RunFixedMainLoop, begin_frame.in_set(BeforeTicks::Settle));
}

fn begin_frame(settings: Res<Settings>, mut seat: ResMut<PlayerSeat>) {
    seat.person.handling = settings.handling;
    let bindings = if seat.is_on_gamepad { &settings.gamepad } else { &settings.keys };
    seat.turn_keys = bindings.turn_keys();
    seat.person.begin_frame();
}
