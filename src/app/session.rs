//! Who is playing, and what is on screen.

use bevy::prelude::*;

pub(crate) const PACES: std::ops::RangeInclusive<f64> = 0.1..=1000.0;
pub(crate) const DEFAULT_PACE: f64 = 2.5;
pub(super) const COUNTDOWN_BEAT_SECONDS: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Screen {
    Title,
    Game,
    Settings,
    Replays,
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Driver {
    Person,
    Ai,
    Replay,
}

/// How far a paused game may advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Input,
    Piece,
}

#[derive(Resource, Debug)]
pub(super) struct Session {
    pub screen: Screen,
    /// Where Back leads from the settings.
    pub previous_screen: Screen,
    pub driver: Driver,
    pub paused: bool,
    pub pause_menu: bool,
    pub step: Option<Step>,
    /// Pieces a second while the AI plays.
    pub pace: f64,
    /// A replay runs in real time until a pace is asked for.
    pub paces_replay: bool,
    pub panel: bool,
    /// Whether the AI, the panel, a hint or undo has helped in this game.
    pub assisted: bool,
    /// Whether the AI's move for this piece is on show.
    pub hint: bool,
    /// Seconds until the game starts.
    pub countdown: f32,
    /// Real seconds since the game, or a retry, ended.
    pub over_for: f32,
    /// Presses of the keys that steer, by a person or the AI.
    pub presses: u64,
    /// The same, up to the last lock.
    pub presses_before_piece: u64,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            screen: Screen::Title,
            previous_screen: Screen::Title,
            driver: Driver::Person,
            paused: false,
            pause_menu: false,
            step: None,
            pace: DEFAULT_PACE,
            paces_replay: false,
            panel: true,
            assisted: false,
            hint: false,
            countdown: 0.0,
            over_for: 0.0,
            presses: 0,
            presses_before_piece: 0,
        }
    }
}

impl Session {
    /// Whether the next input comes from the AI: it is on, or is playing one step for a person.
    pub fn is_piloted(&self) -> bool {
        self.driver == Driver::Ai || (self.driver == Driver::Person && self.step.is_some())
    }

    /// Who plays a new game that is started from this one.
    pub fn next_driver(&self) -> Driver {
        if self.driver == Driver::Ai { Driver::Ai } else { Driver::Person }
    }

    pub fn takes_buttons(&self) -> bool {
        self.screen == Screen::Game && self.driver == Driver::Person && !self.paused
    }

    /// Paused with the panel open, when keys and mouse try out moves and play none.
    pub fn is_inspecting(&self) -> bool {
        self.screen == Screen::Game && self.paused && self.panel && !self.pause_menu
    }

    pub fn pause(&mut self) {
        self.paused = true;
        self.step = None;
    }

    pub fn resume(&mut self) {
        self.paused = false;
        self.pause_menu = false;
        self.step = None;
    }
}
