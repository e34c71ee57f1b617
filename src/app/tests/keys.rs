use KeyCode::*;
use bevy::window::PrimaryWindow;

use super::*;

use crate::app::menus::await_binding;
use crate::app::play::{
    Assistance, BoardLayout, Driver, Pause, PlayerSeat, Playfield, sprites_plugin,
};
use crate::app::shared::Device;
use crate::host::storage::{Control, Settings};

#[test]
fn no_tap_is_lost_doubled_or_reordered_at_any_frame_rate() {
    let taps = [
        KeyA, KeyA, ArrowLeft, Space, KeyW, KeyD, ArrowRight, KeyD, KeyD, Space, KeyC, KeyZ, Space,
        KeyA, Space,
    ];
    for frames_a_second in [15, 60, 240] {
        for taps_a_frame in [1, 2, 5, taps.len()] {
            let mut rig = Rig::new(launch(zen(&[], "IITLO")), frames_a_second);
            taps.chunks(taps_a_frame).for_each(|taps| rig.tap(taps));
            rig.frames(frames_a_second / 4);
            assert_eq!(
                rig.rows(),
                ["...OO.....", "...OO....I", "...LL....I", "....L....I", "IIIIL....I"],
                "{frames_a_second}"
            );
        }
    }
}

#[test]
fn a_held_key_repeats_by_the_settings() {
    let mut rig = Rig::new(launch(zen(&[], "O")), 60);
    rig.app.world_mut().resource_mut::<Settings>().handling.repeat_delay_ms = 100;
    rig.press(KeyA);
    let columns = [(); 9].map(|()| {
        rig.frames(1);
        rig.column()
    });
    assert_eq!(columns, [3, 3, 3, 3, 3, 3, 2, 2, 1]);
}

#[test]
fn a_press_is_among_the_sprites_in_the_frame_of_the_next_fixed_step() {
    let mut rig = Rig::with(launch(zen(&[], "O")), 60, None, |app| {
        app.init_resource::<Assets<Image>>().add_plugins(sprites_plugin);
        app.world_mut().spawn((Window::default(), PrimaryWindow));
        let area = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        app.world_mut().resource_mut::<Playfield>().layout =
            Some(BoardLayout::fit(area, &Rules::modern(), 1.0));
    });
    let front_sprite_x = |rig: &mut Rig| {
        let world = rig.app.world_mut();
        let places: Vec<Vec3> = world
            .query_filtered::<&Transform, With<Sprite>>()
            .iter(world)
            .map(|it| it.translation)
            .collect();
        places.into_iter().max_by(|a, b| a.z.total_cmp(&b.z)).unwrap().x
    };
    let before = front_sprite_x(&mut rig);
    rig.tap(&[KeyD]);
    assert_eq!(front_sprite_x(&mut rig) - before, rig.get::<Playfield>().layout.unwrap().cell);
}

#[test]
fn a_hard_drop_meant_for_a_piece_that_just_locked_spares_the_next() {
    let mut rig = Rig::new(launch(Setup { level: 20, ..modern(1) }), 60);
    rig.until(|rig| rig.totals().pieces == 1);
    rig.tap(&[Space]);
    rig.frames(10);
    assert_eq!(rig.totals().pieces, 1);
    rig.tap(&[Space]);
    assert_eq!(rig.totals().pieces, 2);
}

fn focus(rig: &mut Rig, focused: bool) {
    rig.app.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
    rig.frames(1);
}

#[test]
fn losing_focus_releases_the_keys_and_pauses_but_only_after_having_it() {
    let mut rig = Rig::new(launch(zen(&[], "O")), 60);
    focus(&mut rig, false);
    assert!(!rig.get::<Pause>().is_paused);
    focus(&mut rig, true);
    rig.press(KeyD);
    rig.frames(1);
    focus(&mut rig, false);
    assert!(rig.get::<Pause>().is_paused);
    rig.tap(&[KeyP]);
    rig.frames(60);
    assert_eq!((rig.get::<Pause>().is_paused, rig.column()), (false, 5));

    rig.tap(&[Tab]);
    focus(&mut rig, true);
    focus(&mut rig, false);
    assert!(!rig.get::<Pause>().is_paused);
}

#[test]
fn tab_with_a_modifier_leaves_the_ai_alone() {
    let mut rig = Rig::new(launch(modern(1)), 60);
    for modifier in [AltLeft, ControlRight, ShiftLeft, SuperLeft] {
        rig.press(modifier);
        rig.tap(&[Tab]);
        rig.release(modifier);
        assert_eq!(rig.get::<PlayerSeat>().driver(), Driver::Person);
    }
    rig.tap(&[Tab]);
    assert_eq!(rig.get::<PlayerSeat>().driver(), Driver::Ai);
}

#[test]
fn on_azerty_play_keys_go_by_position_and_undo_by_letter() {
    let mut rig = Rig::new(launch(zen(&[], "OO")), 60);
    let type_key = |rig: &mut Rig, position, letter: &str| {
        rig.send(position, Key::Character(letter.into()), ButtonState::Pressed);
        rig.send(position, Key::Character(letter.into()), ButtonState::Released);
        rig.frames(1);
    };
    type_key(&mut rig, KeyA, "q");
    rig.tap(&[Space]);
    assert_eq!(rig.rows()[0], "...OO.....");
    rig.press(ControlLeft);
    type_key(&mut rig, KeyZ, "w");
    assert_eq!(rig.totals().pieces, 1);
    type_key(&mut rig, KeyW, "z");
    assert_eq!((rig.totals().pieces, rig.get::<Pause>().is_paused), (0, false));
}

#[test]
fn a_gamepad_plays_and_a_rebound_key_takes_effect() {
    let mut rig = Rig::new(launch(zen(&[], "TT")), 60);
    for button in [GamepadButton::DPadLeft, GamepadButton::South, GamepadButton::DPadUp] {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            rig.app.world_mut().write_message(GamepadButtonStateChangedEvent::new(
                Entity::PLACEHOLDER,
                button,
                state,
            ));
        }
    }
    rig.frames(1);
    assert_eq!(rig.rows(), ["...T......", "...TT.....", "...T......"]);
    rig.act(await_binding(Control::Half, Device::Keyboard));
    rig.tap(&[KeyV]);
    rig.tap(&[KeyV]);
    assert_eq!(
        rig.get::<ActivePiece>().0.unwrap().placement.rotation,
        crate::rules::Rotation::South
    );
}

#[test]
fn a_race_restarts_at_once_and_counts_down_with_the_panel_hidden() {
    let mut rig = Rig::new(launch(Setup { mode: Mode::Sprint, ..modern(1) }), 60);
    rig.tap(&[Space]);
    rig.tap(&[KeyR]);
    rig.tap(&[Space]);
    rig.press(KeyA);
    rig.frames(60);
    assert_eq!((rig.totals(), rig.get::<Assistance>().shows_panel), (Scoreboard::default(), false));
    rig.until(|rig| rig.totals().ticks == 4);
    assert_eq!((rig.totals().pieces, rig.column()), (0, 2));
}
