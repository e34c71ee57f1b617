//! Everything drawn with egui. It reads the world and asks for changes through actions, so a pass
//! that runs twice changes nothing twice.

mod board_overlay;
mod hud;
mod menus;
mod mini_board;
mod names;
mod panel;
mod play_area;
pub(super) mod sharing;
pub(super) mod theme;
mod timeline;
mod widgets;

use bevy::prelude::{App, Local, Mut, Resource, Window, World};
use bevy_egui::{EguiContext, EguiPrimaryContextPass};
use egui::{Align2, Area, Context, Frame, Id, LayerId, Order, RichText, Stroke, Ui, UiBuilder};

use super::actions::{Action, Actions};
use super::coach::Coach;
use super::inspector::Inspector;
use super::keys::KeyFocus;
use super::notices::Notices;
use super::playfield::Stage;
use super::session::{Screen, Session};
use crate::game::{Scoreboard, Setup};
use crate::lang::t;
use crate::storage::Settings;

/// What the interface remembers between frames.
#[derive(Resource, Default)]
pub(super) struct Interface {
    panel: panel::Panel,
    menus: menus::Menus,
    overlay: board_overlay::Overlay,
    pointer: sharing::Pointer,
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
    app.add_plugins(sharing::plugin).add_systems(EguiPrimaryContextPass, run_pass);
}

fn run_pass(world: &mut World, mut is_themed: Local<bool>) {
    let Ok(mut context) = world.query::<&mut EguiContext>().single_mut(world) else { return };
    let context = context.get_mut().clone();
    if !std::mem::replace(&mut *is_themed, true) {
        return theme::install(&context);
    }
    let (title, scale) = (window_title(world), world.resource::<Settings>().interface_scale as f32);
    if let Ok(mut window) = world.query::<&mut Window>().single_mut(world) {
        if window.title != title {
            window.title = title;
        }
        context.set_zoom_factor(theme::zoom(egui::vec2(window.width(), window.height()), scale));
    }
    let root = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    show(&mut Ui::new(context, Id::new("root"), root), world);
}

fn window_title(world: &World) -> String {
    let retry = world.resource::<Coach>().retry.as_ref();
    let place = match (world.resource::<Session>().screen, retry) {
        (Screen::Title, _) => return "stacklens".into(),
        (Screen::Settings, _) => t("Settings"),
        (Screen::Replays, _) => t("Records and replays"),
        (Screen::Review, _) if world.resource::<Coach>().review().is_none() => t("Thinking…"),
        (Screen::Review, _) => t("Review"),
        (Screen::Game, Some(retry)) if retry.grade.is_some() => t("Verdict"),
        (Screen::Game, Some(_)) => t("Retry"),
        (Screen::Game, None) if world.resource::<Scoreboard>().ending.is_some() => t("Results"),
        (Screen::Game, None) => names::mode(world.resource::<Setup>().mode),
    };
    format!("stacklens - {place}")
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
    let is_pointing = interface.pointer.is_in_use(ui.ctx(), session);
    if session.screen != Screen::Game {
        cx.menu_has_keys = true;
        return interface.menus.show_page(ui, cx);
    }
    if session.panel {
        interface.panel.show(ui, cx);
    }
    if !is_pointing {
        (cx.inspector.hovered, cx.inspector.marked) = (None, None);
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
