use KeyCode::*;
use bevy::window::{WindowEvent, WindowOccluded};
use bevy::winit::{UpdateMode, WinitSettings};

use super::*;
use crate::app::menus::TrialBoard;
use crate::app::play::{Countdown, Pause, pause_game};
use crate::app::shared::{Screen, Show};
use crate::game::handling::Handling;
use crate::host::storage::Settings;

const STALL: Duration = Duration::from_millis(300);

fn with_handling(setup: Setup, handling: Handling) -> Rig {
    let mut rig = Rig::new(launch(setup), 60);
    rig.app.world_mut().resource_mut::<Settings>().handling = handling;
    rig
}

fn instant() -> Handling {
    Handling { repeat_rate_ms: 0, soft_drop_factor: 0, ..default() }
}

#[test]
fn a_tap_at_the_end_of_a_stall_moves_one_cell() {
    let height = |rig: &Rig| rig.get::<ActivePiece>().0.unwrap().placement.y;
    let mut rig = Rig::new(launch(zen(&[], "O")), 60);
    let start = height(&rig);
    rig.press(KeyA);
    rig.press(KeyS);
    rig.slow_frame(STALL);
    assert_eq!((rig.column(), start - height(&rig)), (3, 1));
    rig.frames(5);
    rig.release(KeyA);
    rig.slow_frame(STALL);
    assert_eq!(rig.column(), 3);
}

#[test]
fn a_key_held_all_through_a_stall_repeats() {
    let mut rig = Rig::new(launch(zen(&[], "O")), 60);
    rig.press(KeyA);
    rig.frames(1);
    rig.slow_frame(STALL);
    assert_eq!(rig.column(), 0);
}

#[test]
fn the_window_rests_while_paused_or_hidden_and_wakes_for_play() {
    let mut rig = Rig::with(launch(zen(&[], "TT")), 60, None, |app| {
        app.add_message::<WindowEvent>().init_resource::<WinitSettings>();
        app.add_plugins(crate::app::rest::window_plugin);
    });
    let rests = |rig: &Rig| rig.get::<WinitSettings>().focused_mode != UpdateMode::Continuous;
    rig.frames(200);
    assert!(!rests(&rig));
    rig.act(pause_game);
    assert!(!rests(&rig), "flashes have yet to fade");
    rig.frames(200);
    assert!(rests(&rig));
    rig.tap(&[KeyP]);
    assert!(!rests(&rig));
    let hidden = WindowOccluded { window: Entity::PLACEHOLDER, occluded: true };
    rig.app.world_mut().write_message(WindowEvent::WindowOccluded(hidden));
    rig.frames(1);
    assert!(rests(&rig));
}

#[test]
fn the_frame_that_ends_a_rest_costs_the_game_no_time() {
    let mut rig = Rig::new(launch(Setup { mode: Mode::Sprint, ..modern(1) }), 60);
    rig.act(pause_game);
    rig.press(KeyP);
    rig.slow_frame(Duration::from_secs(2));
    assert!(!rig.get::<Pause>().is_paused && rig.totals().ticks <= 2);
    rig.act(pause_game);
    rig.press(KeyR);
    rig.slow_frame(Duration::from_secs(2));
    assert!(rig.get::<Countdown>().is_running());
}

#[test]
fn with_instant_handling_a_piece_falls_into_a_gap_on_its_way() {
    let mut rig = with_handling(zen(&["#..######."; 2], "OO"), instant());
    rig.press(KeyS);
    rig.press(KeyA);
    rig.frames(15);
    rig.tap(&[Space]);
    assert_eq!(rig.rows(), ["#OO######."; 2]);
}

#[test]
fn a_pause_in_repeating_spares_the_next_piece_and_a_turned_one() {
    for (repeat_pause_ms, column) in [(0, 0), (100, 4)] {
        let mut rig = with_handling(zen(&[], "OOO"), Handling { repeat_pause_ms, ..instant() });
        rig.press(KeyA);
        rig.frames(15);
        rig.tap(&[Space]);
        rig.frames(3);
        assert_eq!(rig.column(), column);
        rig.tap(&[KeyW]);
        rig.frames(4);
        let cells = rig.get::<ActivePiece>().0.unwrap().placement.cells();
        assert_eq!(cells.iter().map(|cell| cell.0).min(), Some(column));
        rig.frames(4);
        rig.tap(&[Space]);
        assert_eq!(rig.rows(), ["OO........"; 4]);
    }
}

#[test]
fn an_undo_in_the_frame_of_a_hard_drop_takes_back_that_piece_only() {
    let mut rig = Rig::new(launch(zen(&[], "OOOO")), 60);
    (0..2).for_each(|_| rig.tap(&[Space]));
    rig.press(Space);
    rig.press(ControlLeft);
    rig.tap(&[KeyZ]);
    assert_eq!(rig.totals().pieces, 2);
    rig.tap(&[KeyY]);
    assert_eq!(rig.totals().pieces, 3);
}

fn on_the_test_board() -> UiRig {
    let mut rig = Rig::new(launch(modern(1)), 60);
    rig.act(Show(Screen::Settings));
    let mut ui = UiRig::new(rig, theme::SMALLEST);
    ui.click("Try it");
    ui
}

fn tried_piece(rig: &Rig) -> crate::rules::Placement {
    rig.get::<TrialBoard>().game.active.0.unwrap().placement
}

#[test]
fn the_test_board_plays_as_a_game_does_and_leaves_that_game_alone() {
    let mut boards = Vec::new();
    let play = |rig: &mut Rig| {
        for (key, frames) in [(KeyA, 6), (KeyD, 13), (KeyS, 20)] {
            rig.press(key);
            rig.frames(frames);
            rig.release(key);
            rig.tap(&[KeyW, Space, KeyC]);
        }
    };
    for handling in [Handling::default(), Handling { repeat_delay_ms: 50, ..instant() }] {
        let mut ui = on_the_test_board();
        let rig = ui.rig();
        let paused = rig.game();
        rig.app.world_mut().resource_mut::<Settings>().handling = handling;
        let mut real = with_handling(rig.get::<TrialBoard>().game.setup.clone(), handling);
        play(rig);
        play(&mut real);
        assert_eq!(rig.get::<TrialBoard>().game.board.to_rows(), real.rows());
        assert_eq!(rig.get::<TrialBoard>().game.scoreboard.pieces, 3);
        assert_eq!(rig.game(), paused);
        boards.push(real.rows());
    }
    assert_ne!(boards[0], boards[1]);
}

#[test]
fn the_test_board_has_the_keys_only_until_escape() {
    let mut ui = on_the_test_board();
    let pieces = |ui: &UiRig| ui.get::<TrialBoard>().game.scoreboard.pieces;
    // Back has the focus, and would take this key.
    ui.tap(Space, egui::Key::Space);
    assert_eq!((pieces(&ui), *ui.get::<State<Screen>>().get()), (1, Screen::Settings));
    ui.tap(Escape, egui::Key::Escape);
    assert!(ui.shows("Try it"));
    ui.tap(Space, egui::Key::Space);
    assert_eq!((pieces(&ui), *ui.get::<State<Screen>>().get()), (1, Screen::Game));
}

#[test]
fn a_key_can_be_bound_and_tried_without_leaving_the_test_board() {
    let mut ui = on_the_test_board();
    assert!(["DAS", "ARR", "DCD", "SDF", "Half turn 180"].iter().all(|word| ui.shows(word)));
    ui.click("+ Half turn Keyboard");
    ui.tap(KeyA, egui::Key::A);
    let before = tried_piece(ui.rig());
    assert_eq!(before.x, 4);
    ui.tap(KeyA, egui::Key::A);
    assert_eq!(tried_piece(ui.rig()).rotation, before.rotation.turned(2));
}

#[test]
fn the_test_board_starts_afresh_when_full_and_lets_go_when_the_window_does() {
    let mut ui = on_the_test_board();
    let rig = ui.rig();
    (0..20).for_each(|_| rig.tap(&[Space]));
    assert_eq!(rig.get::<TrialBoard>().game.setup.game, 1);
    rig.tap(&[KeyR]);
    assert!(rig.get::<TrialBoard>().game.board.bits().is_empty());
    let lost = WindowFocused { window: Entity::PLACEHOLDER, focused: false };
    rig.app.world_mut().write_message(lost);
    rig.frames(1);
    assert!(!rig.get::<TrialBoard>().has_keys());
}

#[test]
fn on_the_test_board_a_gamepad_turns_with_b_and_leaves_with_start() {
    let mut ui = on_the_test_board();
    for button in [GamepadButton::East, GamepadButton::DPadLeft, GamepadButton::Start] {
        assert!(ui.get::<TrialBoard>().has_keys());
        let press =
            GamepadButtonStateChangedEvent::new(Entity::PLACEHOLDER, button, ButtonState::Pressed);
        ui.rig().app.world_mut().write_message(press);
        ui.settle();
    }
    let piece = tried_piece(ui.rig());
    assert!(piece.rotation == crate::rules::Rotation::West && piece.x <= 4);
    assert!(ui.shows("Try it"));
}
