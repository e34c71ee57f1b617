//! A person's presses, turned into inputs one tick at a time.

use std::collections::VecDeque;

use crate::game::finesse::KeyPress;
use crate::game::handling::{Button, ButtonEvent, Controller, HELD_BUTTONS, Handling};
use crate::game::{Event, GameRef, Input};

#[derive(Default)]
pub(crate) struct Person {
    pub handling: Handling,
    /// In the order they happened; they wait here until the next tick.
    events: Vec<ButtonEvent>,
    controller: Controller,
    /// The presses whose inputs no tick has taken yet.
    waiting_presses: Vec<KeyPress>,
    /// Whether the latest tick began with no piece in play, and so took no input.
    is_in_delay: bool,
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
        self.waiting_presses.clear();
    }

    /// Lets one tick pass for the buttons, with no piece to steer.
    pub fn charge(&mut self, game: GameRef<'_>) {
        self.tick(game);
        self.waiting_presses.clear();
    }

    /// Lets one tick pass for the buttons, and gives its inputs.
    fn tick(&mut self, game: GameRef<'_>) -> VecDeque<Input> {
        // Where a soft drop locks the piece, holding the key must not drop the next one too.
        let gravity = game.setup.rules.set.movement.free.then(|| game.gravity());
        self.waiting_presses.extend(self.events.iter().filter_map(|&event| match event {
            ButtonEvent::Press(Button::SoftDrop) if gravity.is_none() => Some(KeyPress::HardDrop),
            ButtonEvent::Press(button) if !self.controller.ignores(button) => Some(button.into()),
            _ => None,
        }));
        let mut inputs = VecDeque::new();
        self.controller.tick(&self.handling, gravity, self.events.drain(..), &mut inputs);
        inputs
    }

    /// The inputs of the next tick.
    pub(super) fn inputs(&mut self, game: GameRef<'_>) -> VecDeque<Input> {
        self.is_in_delay = game.active.0.is_none();
        // In a delay a press waits for the next piece. A held key only charges, or its repeats
        // would pile up and move that piece after the key is let go.
        let only_charges = self.is_in_delay && !self.has_presses();
        let inputs = self.tick(game);
        if only_charges { VecDeque::new() } else { inputs }
    }

    /// Told what a tick did. Gives the presses whose inputs it took.
    pub(super) fn observe(&mut self, events: &[Event]) -> Vec<KeyPress> {
        if std::mem::take(&mut self.is_in_delay) {
            return Vec::new();
        }
        let locked = events.iter().any(|it| matches!(it, Event::Landed(_) | Event::Locked(_)));
        let dropped = events.contains(&Event::Applied(Input::HardDrop));
        if locked && !dropped {
            self.controller.piece_locked_by_itself();
        }
        // A hard drop ends the tick, and leaves what was pressed after it for the next piece.
        let waiting = &mut self.waiting_presses;
        let drop = waiting.iter().position(|&press| dropped && press == KeyPress::HardDrop);
        waiting.drain(..drop.map_or(waiting.len(), |at| at + 1)).collect()
    }
}
