//! A person's presses, turned into inputs one tick at a time.

use std::collections::VecDeque;

use super::answer::{Answer, Player, PlayerError, Tempo};
use crate::game::handling::{ButtonEvent, Controller, HELD_BUTTONS, Handling};
use crate::game::{Event, GameRef, Input};

#[derive(Default)]
pub(crate) struct Person {
    pub handling: Handling,
    /// In the order they happened; they wait here until the next tick.
    events: Vec<ButtonEvent>,
    controller: Controller,
}

fn is_press(event: &ButtonEvent) -> bool {
    matches!(event, ButtonEvent::Press(_))
}

impl Person {
    pub fn add(&mut self, event: ButtonEvent) {
        self.events.push(event);
    }

    pub fn begin_frame(&mut self) {
        self.controller.begin_frame();
    }

    pub fn has_presses(&self) -> bool {
        self.events.iter().any(is_press)
    }

    pub fn release_all(&mut self) {
        // Releases since the last press would only pile up while no tick takes them.
        self.events.truncate(self.events.iter().rposition(is_press).map_or(0, |last| last + 1));
        self.events.extend(HELD_BUTTONS.map(ButtonEvent::Release));
    }

    /// Drops the presses that were meant for a piece that is gone.
    pub fn forget_presses(&mut self) {
        self.events.retain(|event| !is_press(event));
    }

    /// Lets one tick pass for the buttons, and gives its inputs.
    pub fn tick(&mut self, game: GameRef<'_>) -> Vec<Input> {
        // Where a soft drop locks the piece, holding the key must not drop the next one too.
        let gravity = game.setup.rules.set.movement.free.then(|| game.gravity());
        let mut inputs = VecDeque::new();
        self.controller.tick(&self.handling, gravity, self.events.drain(..), &mut inputs);
        inputs.into()
    }
}

impl Player for Person {
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        Ok(Answer::Press(self.tick(game)))
    }

    fn observe(&mut self, events: &[Event]) {
        let locked = events.iter().any(|event| event.lock().is_some());
        if locked && !events.contains(&Event::Applied(Input::HardDrop)) {
            self.controller.piece_locked_by_itself();
        }
    }

    fn tempo(&self) -> Tempo {
        Tempo::Live
    }
}
