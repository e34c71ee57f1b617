//! Keys, gamepad buttons and window events, turned into actions in the order that they happened.
//!
//! `just_pressed` would lose a tap that is shorter than a frame, so this reads the messages.

use std::collections::VecDeque;

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowFocused};
use bevy_egui::EguiClipboard;

use super::actions::{Action, Actions};
use super::schedule::BeforeTicks;
use super::session::{Screen, Session, Step};
use crate::game::Input;
use crate::game::handling::{Button, ButtonEvent};
use crate::storage::{Action as Control, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Device {
    Keyboard,
    Gamepad,
}

/// Who gets the keys, if not the game.
#[derive(Resource, Default)]
pub(super) struct KeyFocus {
    pub in_menu: bool,
    pub in_text_field: bool,
    /// The control that the next press is bound to.
    pub rebinding: Option<(Control, Device)>,
    /// Presses that wait their turn in a menu, from the keyboard or dressed up from a gamepad.
    pub for_menu: VecDeque<egui::Event>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyFocus>().add_systems(
        RunFixedMainLoop,
        (read_keys, read_gamepad, read_window).chain().in_set(BeforeTicks::Listen),
    );
}

fn button(control: Control) -> Option<Button> {
    Some(match control {
        Control::Left => Button::Left,
        Control::Right => Button::Right,
        Control::SoftDrop => Button::SoftDrop,
        Control::HardDrop => Button::Once(Input::HardDrop),
        Control::Cw => Button::Once(Input::Cw),
        Control::Ccw => Button::Once(Input::Ccw),
        Control::Half => Button::Once(Input::Half),
        Control::Hold => Button::Once(Input::Hold),
        Control::Ai | Control::Pause | Control::Restart | Control::Hint => return None,
    })
}

fn release(control: Option<Control>) -> Option<Action> {
    Some(Action::Button(ButtonEvent::Release(button(control?)?)))
}

fn press(control: Control, device: Device, focus: &KeyFocus) -> Option<Action> {
    match control {
        Control::Pause => Some(Action::TogglePause { menu: device == Device::Gamepad }),
        Control::Restart => Some(Action::Restart),
        _ if focus.in_menu => None,
        Control::Ai => Some(Action::ToggleAi),
        Control::Hint => Some(Action::Hint),
        _ => Some(Action::Button(ButtonEvent::Press(button(control)?))),
    }
}

fn rebind(settings: &Settings, control: Control, device: Device, name: &str) -> [Action; 2] {
    let mut settings = Box::new(settings.clone());
    let bindings =
        if device == Device::Keyboard { &mut settings.keys } else { &mut settings.gamepad };
    bindings.bind(control, name);
    [Action::ChangeSettings(settings), Action::SaveSettings]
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
fn shortcut(key: &KeyboardInput, command: bool, shift: bool, focus: &KeyFocus) -> Option<Action> {
    Some(match (key.key_code, letter(key), command) {
        (_, Some('z'), true) if shift => Action::Redo,
        (_, Some('z'), true) => Action::Undo,
        (_, Some('y'), true) => Action::Redo,
        (_, Some('i'), false) => Action::TogglePanel,
        _ if focus.in_menu || command => return None,
        (_, Some('n'), _) => Action::Step(Step::Piece),
        (_, Some('.'), _) => Action::Step(Step::Input),
        (KeyCode::PageUp, ..) => Action::StepThroughRows(-1),
        (KeyCode::PageDown, ..) => Action::StepThroughRows(1),
        (KeyCode::Enter | KeyCode::NumpadEnter, ..) => Action::PlaySelected,
        _ => return None,
    })
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    (session, settings): (Res<Session>, Res<Settings>),
    mut focus: ResMut<KeyFocus>,
    mut clipboard: Option<ResMut<EguiClipboard>>,
    mut actions: ResMut<Actions>,
    mut down: Local<HashSet<KeyCode>>,
) {
    use KeyCode::{
        AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight,
    };
    let control_of = |code: KeyCode| settings.keys.action_of(&format!("{code:?}"));
    for key in keys.read() {
        let control = control_of(key.key_code);
        if !key.state.is_pressed() {
            down.remove(&key.key_code);
            // Another key for the same control may still be down.
            if !down.iter().any(|&other| control_of(other) == control) {
                actions.0.extend(release(control));
            }
            continue;
        }
        let any_down = |codes: &[KeyCode]| codes.iter().any(|code| down.contains(code));
        let (shift, alt) = (any_down(&[ShiftLeft, ShiftRight]), any_down(&[AltLeft, AltRight]));
        // A Ctrl key that steers the piece is no modifier.
        let is_modifier = |code: &KeyCode| down.contains(code) && control_of(*code).is_none();
        let command = [ControlLeft, ControlRight, SuperLeft, SuperRight].iter().any(is_modifier);
        down.insert(key.key_code);
        if let Some((control, device)) = focus.rebinding.take_if(|_| !key.repeat) {
            if device == Device::Keyboard
                && (key.key_code != KeyCode::Escape || control == Control::Pause)
            {
                actions.0.extend(rebind(
                    &settings,
                    control,
                    device,
                    &format!("{:?}", key.key_code),
                ));
            }
            continue;
        }
        let action = match (control.filter(|_| !command), letter(key)) {
            _ if focus.in_text_field => None,
            (_, Some('q')) if command => Some(Action::Quit),
            (_, Some('v')) if command => Some(Action::Paste(
                clipboard.as_mut().and_then(|it| it.get_text()).unwrap_or_default(),
            )),
            _ if session.screen != Screen::Game => {
                (key.key_code == KeyCode::Escape).then_some(Action::Back)
            }
            (Some(_), _) if key.repeat || (key.key_code == KeyCode::Tab && (shift || alt)) => None,
            (Some(control), _) => press(control, Device::Keyboard, &focus),
            (None, _) => shortcut(key, command, shift, &focus),
        };
        actions.0.extend(action);
    }
}

fn read_gamepad(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    (session, settings): (Res<Session>, Res<Settings>),
    mut focus: ResMut<KeyFocus>,
    mut actions: ResMut<Actions>,
) {
    for event in buttons.read() {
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
            actions.0.extend(release(control));
        } else if let Some((control, device)) = focus.rebinding.take() {
            if device == Device::Gamepad {
                actions.0.extend(rebind(&settings, control, device, &name));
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
        } else if session.screen != Screen::Game {
            actions.0.extend((event.button == GamepadButton::East).then_some(Action::Back));
        } else {
            actions.0.extend(control.and_then(|control| press(control, Device::Gamepad, &focus)));
        }
    }
}

fn read_window(
    mut focus_changes: MessageReader<WindowFocused>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut had_focus: Local<bool>,
    mut actions: ResMut<Actions>,
) {
    for change in focus_changes.read() {
        // X11 reports a loss of focus when the window first appears.
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused {
            actions.0.push(Action::LoseFocus);
        }
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            actions.0.push(Action::OpenFile(path_buf.clone()));
        }
    }
    actions.0.extend(closes.read().map(|_| Action::Quit));
}
