//! Which keys egui gets to see, and when the pointer counts as pointing.

use bevy::prelude::{App, IntoScheduleConfigs, MessageReader, PreUpdate, ResMut, Single};
use bevy::window::CursorLeft;
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use egui::{Context, Event, Pos2};

use crate::app::keys::KeyFocus;
use crate::app::session::{Screen, Session};

/// In points.
const JITTER: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        filter_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn filter_input(
    mut input: Single<&mut EguiInput>,
    mut focus: ResMut<KeyFocus>,
    mut exits: MessageReader<CursorLeft>,
) {
    // Without this, a pointer that left over a row would hold the AI still for good.
    if exits.read().count() > 0 {
        input.events.push(Event::PointerGone);
    }
    share_keys(&mut input.events, &mut focus);
}

/// Outside menus and text fields no widget sees a key, so Space never presses the last button clicked.
pub(in crate::app) fn share_keys(events: &mut Vec<Event>, focus: &mut KeyFocus) {
    if focus.in_text_field {
        return;
    }
    focus
        .for_menu
        .extend(events.extract_if(.., |event| matches!(event, Event::Key { .. } | Event::Text(_))));
    if !focus.in_menu || focus.rebinding.is_some() {
        focus.for_menu.retain(|event| matches!(event, Event::Key { pressed: false, .. }));
    }
    // egui moves the focus once a frame, so a menu takes one press a frame.
    while let Some(event) = focus.for_menu.pop_front() {
        let is_press = matches!(event, Event::Key { pressed: true, .. });
        events.push(event);
        if is_press {
            break;
        }
    }
}

/// A pointer that merely lies where the table appears must not hold the AI still.
#[derive(Default)]
pub(super) struct Pointer {
    left_at: Option<Pos2>,
    has_moved: bool,
}

impl Pointer {
    pub fn is_in_use(&mut self, context: &Context, session: &Session) -> bool {
        let now = context.pointer_latest_pos();
        if session.screen != Screen::Game || !session.panel || self.left_at.is_none() {
            (self.left_at, self.has_moved) = (now, false);
        }
        self.has_moved |=
            now.zip(self.left_at).is_some_and(|(now, then)| now.distance(then) > JITTER);
        self.has_moved || session.paused
    }
}
