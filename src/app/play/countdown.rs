//! The three beats before a race.

use bevy::prelude::*;

use super::game::PutInPlay;
use super::pause::Pause;
use crate::app::shared::BeforeTicks;

const BEAT_SECONDS: f32 = 0.5;

#[derive(Resource, Default)]
pub(crate) struct Countdown {
    seconds_left: f32,
}

impl Countdown {
    pub fn start(&mut self) {
        self.seconds_left = 3.0 * BEAT_SECONDS;
    }

    pub(super) fn start_at_the_last_beat(&mut self) {
        self.seconds_left = BEAT_SECONDS;
    }

    pub fn skip(&mut self) {
        self.seconds_left = 0.0;
    }

    pub fn is_running(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub(super) fn beat(&self) -> f32 {
        (self.seconds_left / BEAT_SECONDS).ceil()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Countdown>()
        .add_systems(RunFixedMainLoop, count.in_set(BeforeTicks::Settle))
        .add_observer(|_: On<PutInPlay>, mut countdown: ResMut<Countdown>| countdown.skip());
}

fn count(time: Res<Time<Virtual>>, pause: Res<Pause>, mut countdown: ResMut<Countdown>) {
    if !pause.is_paused {
        countdown.seconds_left -= time.delta_secs().min(countdown.seconds_left);
    }
}
