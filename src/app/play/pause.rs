//! Whether the game is paused, and how far it may advance all the same.

use bevy::prelude::*;

use super::game::PutInPlay;
use super::tick::{GameTick, Tick, TickEvents};
use crate::game::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Input,
    Piece,
}

#[derive(Resource, Default)]
pub(crate) struct Pause {
    pub is_paused: bool,
    pub shows_menu: bool,
    pub(super) step: Option<Step>,
}

impl Pause {
    pub fn is_stepping(&self) -> bool {
        self.step.is_some()
    }

    pub fn lets_ticks_pass(&self) -> bool {
        !self.is_paused || self.is_stepping()
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
        self.step = None;
    }

    pub fn resume(&mut self) {
        *self = Self::default();
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pause>()
        .add_systems(GameTick, finish_step.in_set(Tick::Record))
        .add_observer(|_: On<PutInPlay>, mut pause: ResMut<Pause>| {
            *pause = Pause { is_paused: pause.is_paused, ..default() };
        });
}

fn finish_step(events: Res<TickEvents>, mut pause: ResMut<Pause>) {
    let has_input = events.0.iter().any(|event| matches!(event, Event::Applied(_)));
    pause.step.take_if(|step| events.end_the_piece() || (*step == Step::Input && has_input));
}
