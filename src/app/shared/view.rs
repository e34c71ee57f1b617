//! What egui code is handed: the world to read, and a way to ask for changes.

use std::borrow::Borrow;

use bevy::prelude::{Resource, World};

use super::key_focus::KeyFocus;
use super::requests::{Request, Requests};
use super::words::follow_language;
use crate::ai::Feature;
use crate::host::storage::Settings;
use crate::rules::Move;

/// What of the analysis the pointer is on.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Pointing {
    /// The move of a row, which holds the AI still.
    pub row: Option<Move>,
    /// The feature whose marks the board shows.
    pub feature: Option<Feature>,
    /// What those marks come to.
    pub marked_value: Option<f64>,
}

/// Where this pass has put the things that the first game points at.
#[derive(Clone, Copy, Default)]
pub(crate) struct Landmarks {
    pub ai_switch: Option<egui::Rect>,
    pub second_move: Option<egui::Rect>,
}

pub(crate) struct UiView<'w> {
    world: &'w World,
    requests: Requests,
    pub pointing: Pointing,
    pub landmarks: Landmarks,
    /// Whether a menu is open that the keys should steer.
    pub menu_has_keys: bool,
}

impl<'w> UiView<'w> {
    /// One pass of the interface. It finds anew where the pointer and the keys are, and all else
    /// waits as requests, so a pass that runs twice changes nothing twice.
    pub fn run_pass(world: &mut World, context: &egui::Context, show: impl FnOnce(&mut UiView)) {
        follow_language(world.resource());
        let requests = Requests::default();
        let mut view = UiView {
            world,
            requests,
            pointing: Pointing::default(),
            landmarks: Landmarks::default(),
            menu_has_keys: false,
        };
        show(&mut view);
        let UiView { requests, pointing, menu_has_keys, .. } = view;
        world.resource_mut::<Requests>().append(requests);
        *world.resource_mut::<Pointing>() = pointing;
        let mut focus = world.resource_mut::<KeyFocus>();
        focus.in_menu = menu_has_keys;
        focus.has_open_list = egui::Popup::is_any_open(context);
        focus.in_text_field = context.text_edit_focused();
    }

    pub fn world(&self) -> &'w World {
        self.world
    }

    pub fn get<R: Resource>(&self) -> &'w R {
        self.world.resource()
    }

    pub fn ask(&mut self, request: impl Request) {
        self.requests.ask(request);
    }

    pub fn on_click(&mut self, response: impl Borrow<egui::Response>, request: impl Request) {
        if response.borrow().clicked() {
            self.ask(request);
        }
    }

    pub fn colour_blind(&self) -> bool {
        self.get::<Settings>().colour_blind
    }
}
