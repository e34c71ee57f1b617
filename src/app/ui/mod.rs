//! Everything drawn with egui. It reads the world and asks for changes through actions, so a pass
//! that runs twice changes nothing twice.

mod board_overlay;
mod hud;
mod menus;
mod mini_board;
mod names;
mod panel;
mod play_area;
pub(super) mod theme;
mod timeline;
mod widgets;

use bevy::prelude::{
    App, IntoScheduleConfigs, Local, Mut, PreUpdate, Res, Resource, Single, World,
};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass};
use egui::{
    Align2, Area, Context, Event, Frame, Id, LayerId, Order, RichText, Stroke, Ui, UiBuilder,
};

use super::actions::{Action, Actions};
use super::inspector::Inspector;
use super::keys::KeyFocus;
use super::notices::Notices;
use super::playfield::Stage;
use super::session::{Screen, Session};
use crate::storage::Settings;

/// What the interface remembers between frames.
#[derive(Resource, Default)]
pub(super) struct Interface {
    panel: panel::Panel,
    menus: menus::Menus,
    overlay: board_overlay::Overlay,
}

/// What every part of the interface is handed.
struct Cx<'a> {
    world: &'a World,
    inspector: &'a mut Inspector,
    actions: Vec<Action>,
    stage: Stage,
    /// Whether a menu is open that the keys should steer.
    menu_has_keys: bool,
}

impl<'a> Cx<'a> {
    fn get<R: Resource>(&self) -> &'a R {
        self.world.resource()
    }

    fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn colour_blind(&self) -> bool {
        self.get::<Settings>().colour_blind
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, run_pass).add_systems(
        PreUpdate,
        share_keys.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn share_keys(
    mut input: Single<&mut EguiInput>,
    mut focus: bevy::prelude::ResMut<KeyFocus>,
    session: Res<Session>,
) {
    input.events.append(&mut focus.from_gamepad);
    keep_keys_for_game(&mut input.events, &focus, &session);
}

/// Outside menus and text fields no widget sees a key, so Space never presses the last button clicked.
pub(super) fn keep_keys_for_game(events: &mut Vec<Event>, focus: &KeyFocus, session: &Session) {
    if focus.rebinding.is_some()
        || !(focus.in_text_field || focus.in_menu || session.screen != Screen::Game)
    {
        events.retain(|event| !matches!(event, Event::Key { pressed: true, .. } | Event::Text(_)));
    }
}

fn run_pass(world: &mut World, mut is_themed: Local<bool>) {
    let Ok(mut context) = world.query::<&mut EguiContext>().single_mut(world) else { return };
    let context = context.get_mut().clone();
    if !std::mem::replace(&mut *is_themed, true) {
        return theme::install(&context);
    }
    let mut windows = world.query::<&bevy::window::Window>();
    if let Ok(window) = windows.single(world) {
        let scale = world.resource::<Settings>().interface_scale as f32;
        context.set_zoom_factor(theme::zoom(egui::vec2(window.width(), window.height()), scale));
    }
    let root = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    show(&mut Ui::new(context, Id::new("root"), root), world);
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    super::archive::speak(world.resource());
    let (actions, stage, menu_has_keys) =
        world.resource_scope(|world, mut interface: Mut<Interface>| {
            world.resource_scope(|world, mut inspector: Mut<Inspector>| {
                (inspector.hovered, inspector.pointed_at, inspector.marked) = (None, None, None);
                let mut cx = Cx {
                    world,
                    inspector: &mut inspector,
                    actions: Vec::new(),
                    stage: Stage::default(),
                    menu_has_keys: false,
                };
                show_screen(ui, &mut cx, &mut interface);
                show_notices(ui.ctx(), cx.get());
                (cx.actions, cx.stage, cx.menu_has_keys)
            })
        });
    world.resource_mut::<Actions>().0.extend(actions);
    *world.resource_mut::<Stage>() = stage;
    let mut focus = world.resource_mut::<KeyFocus>();
    (focus.in_menu, focus.in_text_field) = (menu_has_keys, ui.ctx().text_edit_focused());
}

fn show_screen(ui: &mut Ui, cx: &mut Cx, interface: &mut Interface) {
    let session = cx.get::<Session>();
    if session.screen != Screen::Game {
        cx.menu_has_keys = true;
        return interface.menus.show_page(ui, cx);
    }
    if session.panel {
        interface.panel.show(ui, cx);
    }
    let (area, layout) = play_area::show(ui, cx);
    hud::show(ui, cx, &layout);
    match interface.panel.painting(cx) {
        Some(editor) => editor.paint_on_board(ui, cx, &layout),
        None => interface.overlay.show(ui, cx, &layout),
    }
    cx.stage.layout = Some(layout);
    menus::cards::show(ui, cx, area);
}

fn show_notices(context: &Context, notices: &Notices) {
    if notices.0.is_empty() {
        return;
    }
    let area =
        Area::new(Id::new("notices")).order(Order::Tooltip).anchor(Align2::LEFT_TOP, [12.0, 42.0]);
    area.interactable(false).show(context, |ui| {
        ui.set_max_width(440.0);
        for notice in &notices.0 {
            let edge = if notice.is_warning { theme::WORSE } else { theme::BETTER };
            let frame = Frame::new().fill(theme::RAISED).stroke(Stroke::new(1.0, edge));
            frame
                .corner_radius(6)
                .inner_margin(8)
                .show(ui, |ui| ui.label(RichText::new(&notice.text)));
        }
    });
}
