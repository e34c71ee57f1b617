//! Turning presses and releases into inputs: auto-repeat and soft drop.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::falling::ROW;
use super::{Gravity, Input, TICKS_PER_SECOND};
use crate::rules::bitboard::MAX_WIDTH;

pub(crate) const REPEAT_DELAYS_MS: RangeInclusive<u32> = 17..=1000;
pub(crate) const REPEAT_RATES_MS: RangeInclusive<u32> = 0..=500;
pub(crate) const REPEAT_PAUSES_MS: RangeInclusive<u32> = 0..=500;
pub(crate) const SOFT_DROP_FACTORS: RangeInclusive<u32> = 0..=60;
/// For this long after a piece locks by itself, a hard drop was meant for that piece.
const HARD_DROP_GUARD_TICKS: u8 = 8;
const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Handling {
    /// From a press to its first repeat, rounded to whole ticks.
    pub repeat_delay_ms: u32,
    /// Between repeats; 0 is instant.
    pub repeat_rate_ms: u32,
    /// Soft drop as a multiple of gravity; 0 is instant.
    pub soft_drop_factor: u32,
    /// Whether a held direction stays charged while the other is tapped.
    pub keep_charge: bool,
    /// How long a held direction waits after a new piece or a turn; players call it DAS cut.
    pub repeat_pause_ms: u32,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            repeat_delay_ms: 167,
            repeat_rate_ms: 33,
            soft_drop_factor: 20,
            keep_charge: false,
            repeat_pause_ms: 0,
        }
    }
}

/// A key or gamepad button that steers the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
    SoftDrop,
    /// A button that acts once a press.
    Once(Input),
}

pub(crate) const HELD_BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::SoftDrop];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ButtonEvent {
    Press(Button),
    Release(Button),
}

#[derive(Clone, Copy, Debug)]
struct HeldDirection {
    input: Input,
    ticks: u32,
    /// Whether it began to steer in this frame.
    is_fresh: bool,
}

/// A person's hands: which buttons are down, and for how long.
#[derive(Clone, Debug, Default)]
pub(crate) struct Controller {
    /// In the order pressed; the last one steers.
    directions: Vec<HeldDirection>,
    /// While soft drop is held, the part of a [`ROW`] that it has earned.
    soft_drop: Option<u32>,
    is_soft_drop_fresh: bool,
    guard_ticks: u8,
    /// Since the last new piece or turn.
    ticks_since_change: Option<u32>,
}

impl Handling {
    pub fn is_in_range(&self) -> bool {
        REPEAT_DELAYS_MS.contains(&self.repeat_delay_ms)
            && REPEAT_RATES_MS.contains(&self.repeat_rate_ms)
            && REPEAT_PAUSES_MS.contains(&self.repeat_pause_ms)
            && SOFT_DROP_FACTORS.contains(&self.soft_drop_factor)
    }

    pub(super) fn pause_ticks(&self) -> u32 {
        (f64::from(self.repeat_pause_ms) / TICK_MS).round() as u32
    }

    /// How many repeats a direction makes in the tick that comes `ticks` after its press.
    pub(super) fn repeats_at(&self, ticks: u32) -> u32 {
        self.repeats_by(ticks) - self.repeats_by(ticks - 1)
    }

    /// How many repeats a direction has made once it has been held for `ticks`.
    fn repeats_by(&self, ticks: u32) -> u32 {
        let delay = (f64::from(self.repeat_delay_ms) / TICK_MS).round().max(1.0) as u32;
        let Some(charged) = ticks.checked_sub(delay) else {
            return 0;
        };
        // 33 ms means two ticks, not a rhythm that stumbles once in a hundred.
        let exact = f64::from(self.repeat_rate_ms) / TICK_MS;
        let whole = exact.round();
        let interval = if (exact - whole).abs() * TICK_MS < 0.5 { whole } else { exact };
        if interval == 0.0 {
            return (charged + 1).saturating_mul(MAX_WIDTH as u32);
        }
        1 + (f64::from(charged) / interval) as u32
    }
}

/// A new piece, or a turn.
fn brings_a_change(input: Input) -> bool {
    matches!(input, Input::HardDrop | Input::Hold | Input::Cw | Input::Ccw | Input::Half)
}

impl Controller {
    /// Nothing tells when, since the last frame, a key went down. So the ticks that a slow frame
    /// catches up on do not count as time held, for the keys that it brings.
    pub fn begin_frame(&mut self) {
        self.directions.iter_mut().for_each(|held| held.is_fresh = false);
        self.is_soft_drop_fresh = false;
    }

    /// Adds one tick's inputs to `inputs`: those of `events` in order, then any repeats.
    /// `gravity` is `None` where a soft drop must not repeat.
    pub fn tick(
        &mut self,
        handling: &Handling,
        gravity: Option<Gravity>,
        events: impl IntoIterator<Item = ButtonEvent>,
        inputs: &mut VecDeque<Input>,
    ) {
        let mut is_catching_up = self.is_soft_drop_fresh;
        for event in events {
            match event {
                ButtonEvent::Press(button) => {
                    let input = self.press(handling, button);
                    let locks = gravity.is_none() && button == Button::SoftDrop;
                    if locks || input.is_some_and(brings_a_change) {
                        self.ticks_since_change = Some(0);
                    }
                    is_catching_up &= button != Button::SoftDrop;
                    inputs.extend(input);
                }
                ButtonEvent::Release(button) => self.release(handling, button),
            }
        }
        self.guard_ticks = self.guard_ticks.saturating_sub(1);
        let gravity = gravity.filter(|_| self.soft_drop.is_some());
        // On the floor before each step sideways, so that the piece falls into the first gap.
        let to_floor = gravity.filter(|_| handling.soft_drop_factor == 0).map(|_| Input::SoftDrop);
        for input in self.repeat(handling) {
            inputs.extend(to_floor.into_iter().chain([input]));
        }
        inputs.extend(to_floor);
        if let (Some(earned), Some(gravity), false) = (&mut self.soft_drop, gravity, is_catching_up)
        {
            let rate = match gravity {
                Gravity::PerTick(rate) => rate.min(ROW),
                Gravity::None | Gravity::Instant => ROW / TICKS_PER_SECOND as u32,
            };
            *earned += rate * handling.soft_drop_factor;
            inputs.extend((0..*earned / ROW).map(|_| Input::Down));
            *earned %= ROW;
        }
    }

    /// Lets a tick pass for the held directions, and gives the repeats that it brings.
    fn repeat(&mut self, handling: &Handling) -> Vec<Input> {
        let pause = handling.pause_ticks();
        let is_paused = self.ticks_since_change.is_some_and(|ticks| ticks < pause);
        self.ticks_since_change = self.ticks_since_change.map(|ticks| ticks.saturating_add(1));
        let repeats = match self.directions.last() {
            Some(&HeldDirection { input, ticks: ticks @ 1.., is_fresh: false }) if !is_paused => {
                vec![input; handling.repeats_at(ticks) as usize]
            }
            _ => Vec::new(),
        };
        for held in &mut self.directions {
            held.ticks = if held.is_fresh { 1 } else { held.ticks.saturating_add(1) };
        }
        repeats
    }

    pub fn piece_locked_by_itself(&mut self) {
        self.guard_ticks = HARD_DROP_GUARD_TICKS;
        self.ticks_since_change = Some(0);
    }

    pub fn ignores(&self, button: Button) -> bool {
        button == Button::Once(Input::HardDrop) && self.guard_ticks > 0
    }

    fn press(&mut self, handling: &Handling, button: Button) -> Option<Input> {
        let input = match button {
            _ if self.ignores(button) => return None,
            Button::Once(input) => return Some(input),
            Button::SoftDrop => {
                self.soft_drop = Some(0);
                self.is_soft_drop_fresh = true;
                return Some(if handling.soft_drop_factor == 0 {
                    Input::SoftDrop
                } else {
                    Input::Down
                });
            }
            Button::Left => Input::Left,
            Button::Right => Input::Right,
        };
        self.directions.retain(|held| held.input != input);
        self.directions.push(HeldDirection { input, ticks: 0, is_fresh: true });
        Some(input)
    }

    fn release(&mut self, handling: &Handling, button: Button) {
        let input = match button {
            Button::Once(_) => return,
            Button::SoftDrop => return self.soft_drop = None,
            Button::Left => Input::Left,
            Button::Right => Input::Right,
        };
        let was_steering = self.directions.last().is_some_and(|held| held.input == input);
        self.directions.retain(|held| held.input != input);
        if let Some(other) =
            self.directions.last_mut().filter(|_| was_steering && !handling.keep_charge)
        {
            other.is_fresh = true;
        }
    }
}
