use egui::Key as Egui;
use egui::accesskit::Role;

use super::*;
use crate::app::coach::{Reviewing, start_review};
use crate::app::menus::await_binding;
use crate::app::play::{Playfield, is_inspecting, toggle_panel};
use crate::app::shared::{Device, Screen, Show};
use crate::host::storage::{Control, Settings};

#[test]
fn escape_always_reaches_the_menu_and_p_pauses_to_inspect() {
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    let state = |ui: &mut UiRig| {
        (ui.get::<Pause>().is_paused, is_inspecting(ui.rig().app.world()), ui.shows("Main menu"))
    };
    let (running, inspecting, menu) =
        ((false, false, false), (true, true, false), (true, false, true));
    let (escape, p) = ((KeyCode::Escape, Egui::Escape), (KeyCode::KeyP, Egui::P));
    for (key, expected) in [
        (escape, menu),
        (escape, running),
        (p, inspecting),
        (escape, menu),
        (escape, running),
        (p, inspecting),
        (p, running),
    ] {
        ui.tap(key.0, key.1);
        assert_eq!(state(&mut ui), expected);
    }
}

#[test]
fn the_pause_and_result_boxes_leave_the_figures_in_view() {
    let assert_clear = |ui: &mut UiRig, dialog: &str| {
        ui.settle();
        let area = ui.0.ctx.memory(|memory| memory.area_rect(egui::Id::new(dialog))).unwrap();
        let figures = ui.get::<Playfield>().layout.unwrap().figures;
        assert!(area.left() > figures.right() && area.right() < theme::SMALLEST.x, "{dialog}");
    };
    for hides_panel in [false, true] {
        let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
        ui.rig().act(hides_panel.then_some(toggle_panel));
        ui.rig().tap(&[KeyCode::Escape]);
        assert_clear(&mut ui, "pause");
        ui.tap(KeyCode::Escape, Egui::Escape);
        while ui.rig().totals().ending.is_none() {
            ui.rig().tap(&[KeyCode::Space]);
        }
        assert_clear(&mut ui, "results");
    }
}

#[test]
fn no_screen_panics_at_any_size() {
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    ui.rig().tap(&[KeyCode::Space, KeyCode::Space, KeyCode::KeyP]);
    ui.rig().act(start_review);
    ui.rig().until(|rig| rig.get::<Reviewing>().review.is_some());
    let lengths = [1.0, 7.0, 60.0, 200.0, 600.0, 667.0, 4000.0];
    for size in lengths.into_iter().flat_map(|width| lengths.map(|it| egui::vec2(width, it))) {
        ui.0.set_size(size);
        for screen in [
            Screen::Title,
            Screen::Modes,
            Screen::Settings,
            Screen::Replays,
            Screen::Review,
            Screen::Game,
        ] {
            ui.rig().act(Show(screen));
            (0..2).for_each(|_| ui.frame());
        }
        assert!(ui.get::<Playfield>().layout.unwrap().board.is_positive(), "{size}");
        (0..2).for_each(|_| ui.tap(KeyCode::Escape, Egui::Escape));
    }
}

#[test]
fn a_soft_drop_speed_of_0_is_instant_as_in_the_file() {
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    ui.rig().act(Show(Screen::Settings));
    ui.settle();
    ui.0.get_all_by_role(Role::SpinButton).nth(3).unwrap().focus();
    ui.settle();
    ui.0.key_press_modifiers(egui::Modifiers::COMMAND, Egui::A);
    ui.0.event(egui::Event::Text("0".into()));
    ui.0.key_press(Egui::Enter);
    ui.settle();
    assert_eq!(ui.get::<Settings>().handling.soft_drop_factor, 0);
}

#[test]
fn binding_a_key_that_is_in_use_says_what_lost_it() {
    let mut rig = Rig::new(launch(modern(1)), 60);
    for (key, is_told) in [(KeyCode::KeyV, false), (KeyCode::KeyC, true)] {
        rig.act(await_binding(Control::Half, Device::Keyboard));
        rig.tap(&[key]);
        assert_eq!(rig.has_notice("was taken from"), is_told);
    }
    assert!(rig.has_notice("C was taken from: Hold"));
}
