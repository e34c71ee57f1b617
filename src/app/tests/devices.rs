//! Keys whose release never comes, and gamepads that go away.

use KeyCode::{ArrowLeft, KeyA, KeyD, KeyP, KeyQ, SuperLeft};
use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};
use bevy::winit::RawWinitWindowEvent;
use winit::keyboard::ModifiersState;

use super::*;

fn report_no_modifiers(rig: &mut Rig) {
    let event = winit::event::WindowEvent::ModifiersChanged(ModifiersState::empty().into());
    let window_id = winit::window::WindowId::dummy();
    rig.app.world_mut().write_message(RawWinitWindowEvent { window_id, event });
}

fn press_left(rig: &mut Rig) {
    let (button, state) = (GamepadButton::DPadLeft, ButtonState::Pressed);
    let press = GamepadButtonStateChangedEvent::new(Entity::PLACEHOLDER, button, state);
    rig.app.world_mut().write_message(press);
    rig.frames(2);
}

#[test]
fn a_modifier_whose_release_was_swallowed_is_up_once_the_system_says_so() {
    for (is_swallowed, quits) in [(true, false), (false, true)] {
        let mut rig = Rig::new(launch(zen(&[], "O")), 60);
        rig.press(SuperLeft);
        rig.frames(1);
        report_no_modifiers(&mut rig);
        rig.press(KeyQ);
        if !is_swallowed {
            rig.release(SuperLeft);
        }
        rig.frames(1);
        assert_eq!(rig.app.should_exit().is_some(), quits);
    }
}

#[test]
fn keys_that_came_up_unseen_under_cmd_are_released_with_it() {
    let mut rig = Rig::new(launch(zen(&[], "O")), 60);
    rig.press(KeyD);
    rig.tap(&[SuperLeft]);
    rig.press(SuperLeft);
    rig.press(KeyA);
    rig.release(SuperLeft);
    rig.tap(&[ArrowLeft]);
    rig.frames(60);
    assert_eq!(rig.column(), 4);
}

#[test]
fn a_gamepad_does_nothing_while_another_window_has_the_focus() {
    let mut rig = Rig::new(launch(zen(&[], "O")), 60);
    for (focused, column) in [(false, 4), (true, 3)] {
        rig.app.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
        rig.frames(1);
        press_left(&mut rig);
        assert_eq!(rig.column(), column);
    }
}

#[test]
fn a_gamepad_that_goes_away_lets_go_and_pauses() {
    let mut rig = Rig::new(launch(zen(&[], "O")), 60);
    press_left(&mut rig);
    let gone = GamepadConnectionEvent::new(Entity::PLACEHOLDER, GamepadConnection::Disconnected);
    rig.app.world_mut().write_message(gone);
    rig.frames(1);
    assert!(rig.get::<Pause>().is_paused);
    rig.tap(&[KeyP]);
    rig.frames(60);
    assert_eq!((rig.get::<Pause>().is_paused, rig.column()), (false, 3));
}
