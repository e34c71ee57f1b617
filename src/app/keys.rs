//! Keys, gamepad buttons and window events, turned into requests in the order that they happened.
//!
//! `just_pressed` would lose a tap that is shorter than a frame, so this reads the messages.

use std::collections::BTreeSet;

use bevy::input::gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowFocused};
use bevy::winit::RawWinitWindowEvent;
use bevy_egui::EguiClipboard;
use winit::event::WindowEvent;

use super::bringing::{open_files, paste};
use super::coach::{in_retry_or, leave_for_its_page, try_again};
use super::exit::quit;
use super::inspector::{play_selected, step_through_rows, try_out};
use super::menus::{bind, press_on_page, steer_trial};
use super::play::{
    PlayerSeat, Step, TogglePause, advance, lose_focus, redo, steer, toggle_ai, toggle_hint,
    toggle_panel, undo,
};
use super::shared::{BeforeTicks, Device, KeyFocus, Request, Requests, Screen, edit};
use crate::game::handling::ButtonEvent;
use crate::host::IS_BROWSER;
use crate::host::storage::{Control, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<RawWinitWindowEvent>().add_message::<GamepadConnectionEvent>().add_systems(
        RunFixedMainLoop,
        (read_keys, read_gamepad, read_lost_gamepads, read_window)
            .chain()
            .in_set(BeforeTicks::Listen),
    );
}

/// But not in a retry or a puzzle.
pub(super) fn in_game(request: impl Request) -> impl Request {
    in_retry_or((), request)
}

fn pause(wants_menu: bool) -> impl Request {
    in_retry_or(wants_menu.then_some(leave_for_its_page), TogglePause { wants_menu })
}

fn release(requests: &mut Requests, control: Option<Control>) {
    let event = control.and_then(Control::button).map(ButtonEvent::Release);
    requests.ask(event.map(|event| (steer(event), steer_trial(event))));
}

fn press(
    requests: &mut Requests,
    control: Control,
    on: Device,
    wants_menu: bool,
    focus: &KeyFocus,
) {
    let steer_with = edit(move |seat: &mut PlayerSeat| seat.is_on_gamepad = on == Device::Gamepad);
    requests.ask(control.button().and(Some(steer_with)));
    match control {
        Control::Pause => requests.ask(pause(wants_menu)),
        Control::Restart => requests.ask(try_again),
        _ if focus.in_menu => {}
        Control::Ai => requests.ask(in_game(toggle_ai)),
        Control::Hint => requests.ask(in_game(toggle_hint)),
        // The key steers the piece of a running game, and tries a move out in a paused one.
        _ => requests.ask(control.button().map(|it| (steer(ButtonEvent::Press(it)), try_out(it)))),
    }
}

/// The letter on the key; on a layout with no Latin letters, the one that a US keyboard has there.
fn letter(key: &KeyboardInput) -> Option<char> {
    match &key.logical_key {
        Key::Character(text) if text.is_ascii() => text.chars().next(),
        _ => format!("{:?}", key.key_code).strip_prefix("Key")?.chars().next(),
    }
    .map(|letter| letter.to_ascii_lowercase())
}

/// Keys that cannot be rebound. They go by letter, where the keys that steer go by position.
fn shortcut(
    requests: &mut Requests,
    key: &KeyboardInput,
    command: bool,
    shift: bool,
    focus: &KeyFocus,
) {
    match (key.key_code, letter(key), command) {
        (_, Some('z'), true) if shift => requests.ask(in_game(redo)),
        (_, Some('z'), true) => requests.ask(in_retry_or(try_again, undo)),
        (_, Some('y'), true) => requests.ask(in_game(redo)),
        (_, Some('i'), false) => requests.ask(in_game(toggle_panel)),
        (KeyCode::Escape, _, false) if !key.repeat => requests.ask(pause(true)),
        _ if focus.in_menu || command => {}
        (_, Some('n'), _) => requests.ask(in_game(advance(Step::Piece))),
        (_, Some('.'), _) => requests.ask(in_game(advance(Step::Input))),
        (KeyCode::PageUp, ..) => requests.ask(in_game(step_through_rows(-1))),
        (KeyCode::PageDown, ..) => requests.ask(in_game(step_through_rows(1))),
        (KeyCode::Enter | KeyCode::NumpadEnter, ..) => requests.ask(in_game(play_selected)),
        _ => {}
    }
}

/// The modifier keys that the system has just said are up.
fn modifiers_up(events: &mut MessageReader<RawWinitWindowEvent>) -> Vec<KeyCode> {
    let states = events.read().filter_map(|raw| match raw.event {
        WindowEvent::ModifiersChanged(modifiers) => Some(modifiers.state()),
        _ => None,
    });
    let Some(state) = states.last() else { return Vec::new() };
    let modifiers = [
        (state.shift_key(), [KeyCode::ShiftLeft, KeyCode::ShiftRight]),
        (state.control_key(), [KeyCode::ControlLeft, KeyCode::ControlRight]),
        (state.alt_key(), [KeyCode::AltLeft, KeyCode::AltRight]),
        (state.super_key(), [KeyCode::SuperLeft, KeyCode::SuperRight]),
    ];
    modifiers.into_iter().filter(|(is_down, _)| !is_down).flat_map(|(_, keys)| keys).collect()
}

fn let_go(
    code: KeyCode,
    down: &mut HashSet<KeyCode>,
    settings: &Settings,
    requests: &mut Requests,
) {
    let control_of = |code: KeyCode| settings.keys.action_of(&format!("{code:?}"));
    // On macOS no key is seen to come up while Cmd is down.
    let is_command = matches!(code, KeyCode::SuperLeft | KeyCode::SuperRight);
    let others = Vec::from_iter(down.extract_if(|&other| other == code || is_command));
    for control in others.into_iter().chain([code]).map(control_of).collect::<BTreeSet<_>>() {
        // Another key for the same control may still be down.
        if !down.iter().any(|&other| control_of(other) == control) {
            release(requests, control);
        }
    }
}

fn read_keys(
    (mut keys, mut window_events): (
        MessageReader<KeyboardInput>,
        MessageReader<RawWinitWindowEvent>,
    ),
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut focus: ResMut<KeyFocus>,
    mut clipboard: Option<ResMut<EguiClipboard>>,
    mut requests: ResMut<Requests>,
    mut down: Local<HashSet<KeyCode>>,
) {
    use KeyCode::{
        AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight,
    };
    let control_of = |code: KeyCode| settings.keys.action_of(&format!("{code:?}"));
    let keys = Vec::from_iter(keys.read());
    // A shortcut of the system's own, such as Cmd+Shift+4, swallows the release of its keys.
    for code in modifiers_up(&mut window_events) {
        if down.contains(&code) && keys.iter().all(|key| key.key_code != code) {
            let_go(code, &mut down, &settings, &mut requests);
        }
    }
    for key in keys {
        let control = control_of(key.key_code);
        if !key.state.is_pressed() {
            let_go(key.key_code, &mut down, &settings, &mut requests);
            continue;
        }
        let any_down = |codes: &[KeyCode]| codes.iter().any(|code| down.contains(code));
        let shift = any_down(&[ShiftLeft, ShiftRight]);
        let alt = any_down(&[AltLeft, AltRight]);
        // A Ctrl key that steers the piece is no modifier.
        let is_modifier = |code: &KeyCode| down.contains(code) && control_of(*code).is_none();
        let command = [ControlLeft, ControlRight, SuperLeft, SuperRight].iter().any(is_modifier);
        down.insert(key.key_code);
        if let Some((control, device)) = focus.rebinding.take_if(|_| !key.repeat) {
            if device == Device::Keyboard
                && (key.key_code != KeyCode::Escape || control == Control::Pause)
            {
                requests.ask(bind(control, device, format!("{:?}", key.key_code)));
            }
            continue;
        }
        match (control.filter(|_| !command), letter(key)) {
            _ if focus.in_text_field || focus.has_open_list && key.key_code == KeyCode::Escape => {}
            // A page is closed by its browser, and is told of a paste.
            (_, Some('q' | 'v')) if command && IS_BROWSER => {}
            (_, Some('q')) if command => requests.ask(quit),
            (_, Some('v')) if command => requests
                .ask(paste(clipboard.as_mut().and_then(|it| it.get_text()).unwrap_or_default())),
            _ if *screen != Screen::Game => requests.ask(
                (!key.repeat).then(|| press_on_page(control, key.key_code == KeyCode::Escape)),
            ),
            (Some(_), _) if key.repeat || (key.key_code == KeyCode::Tab && (shift || alt)) => {}
            (Some(control), _) => press(
                &mut requests,
                control,
                Device::Keyboard,
                key.key_code == KeyCode::Escape,
                &focus,
            ),
            (None, _) => shortcut(&mut requests, key, command, shift, &focus),
        }
    }
}

fn read_gamepad(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut focus: ResMut<KeyFocus>,
    mut requests: ResMut<Requests>,
) {
    // Unlike keys, buttons are heard while another window has the focus.
    let is_away = focus.is_away;
    for event in buttons.read().filter(|event| !is_away || !event.state.is_pressed()) {
        let name = format!("{:?}", event.button);
        let control = settings.gamepad.action_of(&name);
        let menu_key = match event.button {
            GamepadButton::DPadUp => Some(egui::Key::ArrowUp),
            GamepadButton::DPadDown => Some(egui::Key::ArrowDown),
            GamepadButton::DPadLeft => Some(egui::Key::ArrowLeft),
            GamepadButton::DPadRight => Some(egui::Key::ArrowRight),
            GamepadButton::South => Some(egui::Key::Enter),
            _ => None,
        };
        if !event.state.is_pressed() {
            release(&mut requests, control);
        } else if let Some((control, device)) = focus.rebinding.take() {
            if device == Device::Gamepad {
                requests.ask(bind(control, device, name));
            }
        } else if let Some(key) = menu_key.filter(|_| focus.in_menu) {
            let event = |pressed: bool| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: default(),
            };
            focus.for_menu.extend([event(true), event(false)]);
        } else if *screen != Screen::Game {
            requests.ask(press_on_page(control, event.button == GamepadButton::East));
        } else if let Some(control) = control {
            press(&mut requests, control, Device::Gamepad, true, &focus);
        }
    }
}

fn read_lost_gamepads(
    mut connections: MessageReader<GamepadConnectionEvent>,
    seat: Res<PlayerSeat>,
    mut requests: ResMut<Requests>,
) {
    if connections.read().filter(|event| event.disconnected()).count() > 0 && seat.is_on_gamepad {
        Control::all().for_each(|control| release(&mut requests, Some(control)));
        requests.ask(in_game(lose_focus));
    }
}

fn read_window(
    mut focus_changes: MessageReader<WindowFocused>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut had_focus: Local<bool>,
    mut focus: ResMut<KeyFocus>,
    mut requests: ResMut<Requests>,
) {
    for change in focus_changes.read() {
        focus.is_away = !change.focused;
        // X11 reports a loss of focus when the window first appears.
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused {
            requests.ask(in_game(lose_focus));
        }
    }
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    open_files(&mut requests, dropped.collect());
    closes.read().for_each(|_| requests.ask(quit));
}
