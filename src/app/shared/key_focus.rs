//! Who has the keys, and which of them egui gets to see.

use std::collections::VecDeque;

use bevy::prelude::{
    App, IntoScheduleConfigs, Local, MessageReader, PreUpdate, ResMut, Resource, Single,
};
use bevy::window::CursorLeft;
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use egui::{Event, Key, Modifiers};

use crate::host::storage::Control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Gamepad,
}

/// Who gets the keys, if not the game.
#[derive(Resource, Default)]
pub(crate) struct KeyFocus {
    pub in_menu: bool,
    pub in_text_field: bool,
    /// Then Esc closes it, and does no more.
    pub has_open_list: bool,
    /// Whether another window has the focus.
    pub is_away: bool,
    /// The control that the next press is bound to.
    pub rebinding: Option<(Control, Device)>,
    /// Presses that wait their turn in a menu, from the keyboard or dressed up from a gamepad.
    pub for_menu: VecDeque<Event>,
    /// Until the page that a press may have opened can take the next one.
    frames_to_wait: u8,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyFocus>().add_systems(
        PreUpdate,
        filter_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn filter_input(
    mut input: Single<&mut EguiInput>,
    mut focus: ResMut<KeyFocus>,
    mut exits: MessageReader<CursorLeft>,
    mut modifiers: Local<Modifiers>,
) {
    // bevy_egui sends this in every frame, and egui answers any event by asking for another.
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *modifiers, now) != now,
        _ => true,
    });
    // Without this, a pointer that left over a row would hold the AI still for good.
    if exits.read().count() > 0 {
        input.events.push(Event::PointerGone);
    }
    share_keys(&mut input.events, &mut focus);
}

/// Outside menus and text fields no widget sees a key, so Space never presses the last button clicked.
pub(crate) fn share_keys(events: &mut Vec<Event>, focus: &mut KeyFocus) {
    if focus.in_text_field {
        return;
    }
    focus
        .for_menu
        .extend(events.extract_if(.., |event| matches!(event, Event::Key { .. } | Event::Text(_))));
    if !focus.in_menu || focus.rebinding.is_some() {
        let closes = |key: Key| key == Key::Escape && focus.has_open_list;
        focus.for_menu.retain(
            |event| matches!(*event, Event::Key { pressed, key, .. } if !pressed || closes(key)),
        );
    }
    // egui moves the focus once a frame, so a menu takes one press a frame. A new page needs one
    // frame to drop the old focus, and another to set its own.
    focus.frames_to_wait = focus.frames_to_wait.saturating_sub(1);
    while focus.frames_to_wait == 0
        && let Some(event) = focus.for_menu.pop_front()
    {
        focus.frames_to_wait = match event {
            Event::Key { pressed: true, key: Key::Enter | Key::Space | Key::Escape, .. } => 3,
            Event::Key { pressed: true, .. } => 1,
            _ => 0,
        };
        events.push(event);
    }
}
