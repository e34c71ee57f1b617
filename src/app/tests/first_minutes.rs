//! What a newcomer meets: the title, the lesson, the default AI and its sentence.

use egui_kittest::kittest::NodeT;

use super::*;
use crate::app::inspector::select_move;
use crate::app::play::{PlayerSeat, Playfield, pause_game};
use crate::host::storage::Settings;

fn paused_with_stacker(rows: &[&str], queue: &str, size: egui::Vec2) -> UiRig {
    let launch = Launch { weights: None, ..launch(zen(rows, queue)) };
    let mut ui = UiRig::new(Rig::new(launch, 60), size);
    ui.rig().act(pause_game);
    ui.settle();
    ui
}

const DIP: [&str; 3] = ["#..######.", "#########.", "#########."];

#[test]
fn the_title_has_seven_controls() {
    let ui = UiRig::start_in(&tempfile::tempdir().unwrap());
    let buttons = ui.0.query_all_by_role(egui::accesskit::Role::Button);
    assert_eq!(
        Vec::from_iter(buttons.filter_map(|it| it.accesskit_node().label())),
        [
            "Play",
            "Watch the AI",
            "Versus",
            "More ways to play",
            "Records and replays",
            "Settings",
            "Quit"
        ]
    );
}

#[test]
fn the_first_game_teaches_three_steps_and_no_later_game_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    ui.click("Play");
    assert!(ui.shows("1 of 3") && ui.shows("Move with A and D"));
    while ui.rig().totals().pieces < 3 {
        ui.rig().tap(&[KeyCode::Space]);
    }
    ui.wait_for("2 of 3");
    ui.click("AI");
    assert!(ui.get::<PlayerSeat>().is_ai_on() && ui.shows("3 of 3"));
    ui.click("Candidate 2");
    assert!(ui.shows("That is all there is to it") && ui.shows("Why not #2?"));
    ui.click("Resume");
    assert!(!ui.shows("That is all"));
    drop(ui);
    let mut ui = UiRig::start_in(&folder);
    ui.click("Play");
    assert!(!ui.shows("of 3"));
}

#[test]
fn the_lesson_can_be_skipped_and_a_watcher_starts_at_its_last_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    ui.click("Watch the AI");
    assert!(ui.shows("3 of 3"));
    ui.click("Skip");
    assert!(!ui.shows("of 3"));
    drop(ui);
    let mut ui = UiRig::start_in(&folder);
    ui.click("Watch the AI");
    assert!(!ui.shows("of 3"));
}

#[test]
fn the_panel_leads_with_the_move_and_the_legend_names_what_is_drawn() {
    let mut ui = paused_with_stacker(&DIP, "OO", theme::SMALLEST);
    assert!(ui.shows("Fills the dip on the left with the O and keeps the well open."));
    assert!(ui.shows("AI's move, #2, the well") && ui.get::<Playfield>().hides_ghost);

    let analysis = ui.get::<Planner>().current().unwrap().analysis.clone();
    let index = analysis.moves().iter().position(|it| it.placement.x == 8).unwrap();
    ui.rig().act(select_move(Some(analysis.candidates[index].played)));
    ui.settle();
    assert!(ui.shows("Blocks the well, so it seals 3 holes."));
    assert!(
        ui.shows(&format!("AI's move, #{0}, its route, the well, hole made by #{0}", index + 1))
    );
}

#[test]
fn looking_ahead_is_one_click_away_and_one_back() {
    let mut ui = paused_with_stacker(&DIP, "OTL", theme::SMALLEST);
    for expected in ["attacker", "stacker"] {
        ui.click("Look ahead");
        assert_eq!(ui.get::<Planner>().weights().name, expected);
    }
}

#[test]
fn the_list_of_ais_has_every_preset_in_a_group() {
    let mut ui = paused_with_stacker(&DIP, "O", theme::SMALLEST);
    ui.0.get_by_value("stacker").click();
    ui.settle();
    assert!(ui.shows("Start here") && ui.shows("Looking ahead") && !ui.shows("Others"));
    assert!(presets::all().iter().all(|preset| ui.0.query_by_label(&preset.name).is_some()));
}

#[test]
fn on_an_upright_phone_the_panel_is_under_the_board_at_nearly_full_size() {
    let phone = egui::vec2(390.0, 720.0);
    let zoom = theme::zoom(phone, Settings::default().interface_scale as f32);
    assert_eq!(zoom, 0.95);
    let ui = paused_with_stacker(&DIP, "OO", phone / zoom);
    let board = ui.get::<Playfield>().layout.unwrap().board;
    let [lead, second, why] = ["Fills the dip", "Candidate 2", "Why not #2?"]
        .map(|it| ui.0.get_all_by_label_contains(it).next().unwrap().rect());
    assert!(board.top() > 30.0 && board.bottom() < lead.top() && board.height() > 200.0, "{board}");
    assert!(second.width() > 370.0 && second.bottom() < why.top() && why.bottom() < 700.0);
}
