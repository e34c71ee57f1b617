//! The whole app but its window, driven by the messages that a window would send.

mod aside;
mod coaching;
mod devices;
mod figures;
mod finesse;
mod first_minutes;
mod formulas;
mod handling;
mod hud;
mod imports;
mod inspector;
mod keys;
mod lab;
mod leaving;
mod links;
mod looking_ahead;
mod menus;
mod my_weights;
#[cfg(unix)]
mod outside_bots;
mod pilot;
mod players;
mod progress;
mod risk;
mod screens;
mod storing;
mod truthful;
mod undo;
mod versus;

use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowCloseRequested, WindowFocused};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::interface;
use super::launch::{Launch, add_game};
use super::play::{GameParts, MatchInPlay, Pause, Planner, TickIsHeld, draft_of_game};
use super::shared::{JobQueue, Notices, Request, Requests, Screen, share_keys};
use crate::ai::presets;
use crate::app::shared::theme;
use crate::game::{ActivePiece, Game, Mode, Scoreboard, Setup};
use crate::host::storage::Storage;
use crate::position::Position;
use crate::replay::{Recorded, Replay};
use crate::rules::{Board, Piece, Rules};

type Act = fn(&mut Rig);

/// Only so that a hang fails; nothing here measures speed.
const GIVE_UP_AFTER: Duration = Duration::from_secs(180);

fn launch(setup: Setup) -> Launch {
    let weights = presets::named("el-tetris");
    Launch { weights, follows_settings: false, skips_menu: true, ..Launch::new(setup) }
}

fn modern(seed: u64) -> Setup {
    Setup::new(Rules::modern(), seed)
}

fn from_position(rows: &[&str], queue: &str) -> Setup {
    let board = Board::from_rows(10, 20, rows).unwrap();
    Setup { position: Some(Position::new(board, Piece::parse_all(queue).unwrap())), ..modern(1) }
}

fn zen(rows: &[&str], queue: &str) -> Setup {
    Setup { mode: Mode::Zen, ..from_position(rows, queue) }
}

struct Rig {
    app: App,
}

impl Rig {
    fn new(launch: Launch, frames_a_second: u32) -> Self {
        Self::with(launch, frames_a_second, None, |_| {})
    }

    fn with(
        launch: Launch,
        frames_a_second: u32,
        storage: Option<Storage>,
        extend: impl FnOnce(&mut App),
    ) -> Self {
        let mut app = App::new();
        let frame = Duration::from_secs_f64(1.0 / f64::from(frames_a_second));
        app.add_plugins((MinimalPlugins, StatesPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame))
            .add_message::<KeyboardInput>()
            .add_message::<GamepadButtonStateChangedEvent>()
            .add_message::<WindowFocused>()
            .add_message::<WindowCloseRequested>()
            .add_message::<FileDragAndDrop>();
        add_game(&mut app, launch, storage, None);
        extend(&mut app);
        app.update();
        Self { app }
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn totals(&self) -> Scoreboard {
        *self.get::<Scoreboard>()
    }

    fn rows(&self) -> Vec<String> {
        self.get::<Board>().to_rows()
    }

    fn column(&self) -> i8 {
        self.get::<ActivePiece>().0.unwrap().placement.x
    }

    fn game(&mut self) -> Game {
        self.app.world_mut().run_system_cached(|game: GameParts| game.view().to_game()).unwrap()
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while started.elapsed() < GIVE_UP_AFTER {
            if is_done(self) {
                return;
            }
            self.app.update();
            let is_held = self.get::<TickIsHeld>().0 && self.get::<MatchInPlay>().get().is_some();
            if is_held || self.get::<Planner>().is_thinking() || self.get::<Pause>().is_paused {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        panic!("it never happened; paused: {}, {:?}", self.get::<Pause>().is_paused, self.totals());
    }

    fn act(&mut self, request: impl Request) {
        self.app.world_mut().resource_mut::<Requests>().ask(request);
        self.app.update();
    }

    /// Until all that was to be read or written has been.
    fn finish_jobs(&mut self) {
        self.until(|rig| rig.get::<JobQueue>().is_idle());
    }

    fn replay(&self) -> Option<Replay> {
        match draft_of_game(self.app.world())?.finish() {
            Recorded::Solo(replay) => Some(replay),
            Recorded::Match(_) => None,
        }
    }

    fn has_notice(&self, part: &str) -> bool {
        self.get::<Notices>().texts().any(|text| text.contains(part))
    }

    /// One frame that comes this long after the last.
    fn slow_frame(&mut self, length: Duration) {
        let world = self.app.world_mut();
        let usual = world.remove_resource::<TimeUpdateStrategy>().unwrap();
        world.insert_resource(TimeUpdateStrategy::ManualDuration(length));
        self.app.update();
        self.app.insert_resource(usual);
    }

    fn send(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let window = Entity::PLACEHOLDER;
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    fn press(&mut self, key: KeyCode) {
        self.send(key, Key::Unidentified(NativeKey::Unidentified), ButtonState::Pressed);
    }

    fn release(&mut self, key: KeyCode) {
        self.send(key, Key::Unidentified(NativeKey::Unidentified), ButtonState::Released);
    }

    /// All within one frame.
    fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.press(key);
            self.release(key);
        }
        self.app.update();
    }
}

/// The app with its interface, which is found and clicked by label.
struct UiRig(Harness<'static, Rig>);

impl UiRig {
    fn new(rig: Rig, size: egui::Vec2) -> Self {
        let mut is_themed = false;
        let show = move |ui: &mut egui::Ui, rig: &mut Rig| {
            if !std::mem::replace(&mut is_themed, true) {
                return theme::install(ui.ctx());
            }
            let whole = egui::UiBuilder::new().max_rect(ui.ctx().viewport_rect());
            let mut ui = ui.new_child(whole);
            ui.set_clip_rect(ui.ctx().viewport_rect());
            interface::show(&mut ui, rig.app.world_mut());
        };
        let mut ui = Self(
            Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).build_ui_state(show, rig),
        );
        ui.settle();
        ui
    }

    /// At the title, with its files in `folder`.
    fn start_in(folder: &tempfile::TempDir) -> Self {
        let launch = Launch { skips_menu: false, weights: None, ..launch(modern(1)) };
        let storage = Storage::in_folders(folder.path(), folder.path());
        Self::new(Rig::with(launch, 60, Some(storage), |_| {}), theme::SMALLEST)
    }

    fn screen(&self) -> Screen {
        *self.get::<State<Screen>>().get()
    }

    fn rig(&mut self) -> &mut Rig {
        self.0.state_mut()
    }

    fn get<R: Resource>(&self) -> &R {
        self.0.state().get()
    }

    fn frame(&mut self) {
        let mut events = std::mem::take(&mut self.0.input_mut().events);
        share_keys(&mut events, &mut self.rig().app.world_mut().resource_mut());
        self.0.input_mut().events = events;
        self.rig().app.update();
        self.rig().finish_jobs();
        self.0.step();
    }

    fn settle(&mut self) {
        (0..4).for_each(|_| self.frame());
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
    }

    /// From the title.
    fn click_in_modes(&mut self, label: &str) {
        self.click("More ways to play");
        self.click(label);
    }

    /// Opens the list that has `shown` chosen, and picks from it.
    fn pick(&mut self, shown: &str, entry: &str) {
        self.0.get_by_value(shown).click();
        self.settle();
        self.click(entry);
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn wait_for(&mut self, text: &str) {
        let started = Instant::now();
        while started.elapsed() < GIVE_UP_AFTER {
            if self.shows(text) {
                return self.settle();
            }
            self.frame();
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("{text} never showed");
    }

    fn send_to_egui(&mut self, key: egui::Key) {
        for pressed in [true, false] {
            let event = egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: default(),
            };
            self.0.input_mut().events.push(event);
        }
    }

    /// As the window does, tells both the game and egui.
    fn tap(&mut self, code: KeyCode, key: egui::Key) {
        self.send_to_egui(key);
        self.rig().press(code);
        self.rig().release(code);
        self.settle();
    }
}
