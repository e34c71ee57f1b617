//! A person's presses, turned into inputs one tick at a time.

use bevy::prelude::*;

use super::parts::GameView;
use super::schedule::{InputQueue, Tick, TickEvents};
use super::session::Session;
use crate::game::handling::{ButtonEvent, Controller, HELD_BUTTONS};
use crate::game::{Event, Input};
use crate::storage::Settings;

#[derive(Resource, Default)]
pub(super) struct Hands {
    /// In the order they happened; they wait here through frames that run no tick.
    pub events: Vec<ButtonEvent>,
    controller: Controller,
}

impl Hands {
    pub fn release_all(&mut self) {
        let releases = HELD_BUTTONS.map(ButtonEvent::Release);
        if !self.events.ends_with(&releases) {
            self.events.extend(releases);
        }
    }

    /// Drops the presses that were meant for a piece that is gone.
    pub fn forget_taps(&mut self) {
        self.events.retain(|event| matches!(event, ButtonEvent::Release(_)));
    }

    pub fn feed(&mut self, game: &GameView, settings: &Settings, inputs: &mut InputQueue) {
        // A classic soft drop locks the piece, so holding the key must not drop the next one too.
        let gravity = (!game.setup.rules.is_classic()).then(|| game.gravity());
        self.controller.tick(&settings.handling, gravity, self.events.drain(..), &mut inputs.0);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hands>().add_systems(
        FixedUpdate,
        (
            charge_in_countdown.in_set(Tick::Plan),
            send_inputs.in_set(Tick::Input),
            arm_guard.in_set(Tick::Record),
        ),
    );
}

pub(super) fn send_inputs(
    game: GameView,
    settings: Res<Settings>,
    mut hands: ResMut<Hands>,
    mut inputs: ResMut<InputQueue>,
) {
    hands.feed(&game, &settings, &mut inputs);
}

/// A direction held through the countdown is already repeating when the game starts.
fn charge_in_countdown(
    game: GameView,
    session: Res<Session>,
    settings: Res<Settings>,
    mut hands: ResMut<Hands>,
) {
    if session.countdown > 0.0 {
        hands.feed(&game, &settings, &mut InputQueue::default());
    }
}

fn arm_guard(events: Res<TickEvents>, mut hands: ResMut<Hands>) {
    let locked = events.0.iter().any(|event| event.lock().is_some());
    if locked && !events.0.contains(&Event::Applied(Input::HardDrop)) {
        hands.controller.piece_locked_by_itself();
    }
}
