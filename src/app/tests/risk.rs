//! Playing moves out, and the post-mortem of a lost game.

use super::*;
use crate::app::inspector::Selection;
use crate::app::play::{
    Assistance, History, LostGame, go_to, restart_game, set_pace, toggle_ai, toggle_panel, undo,
};

/// The upright I clears four rows. A person's hard drop lays it flat, across the top row.
fn on_the_brink() -> Setup {
    let rules = Rules { height: 6, ..Rules::classic() };
    let board = Board::from_rows(10, 6, &["#########."; 5]).unwrap();
    let queue = Piece::parse_all(&format!("IO{}", "IIO".repeat(30))).unwrap();
    Setup { position: Some(Position::new(board, queue)), ..Setup::new(rules, 1) }
}

pub(super) fn after_a_misdrop(size: egui::Vec2) -> UiRig {
    let mut ui = UiRig::new(Rig::new(launch(on_the_brink()), 60), size);
    while ui.rig().totals().ending.is_none() {
        ui.rig().tap(&[KeyCode::Space]);
        ui.rig().frames(20);
    }
    ui.rig().until(|rig| rig.get::<LostGame>().post_mortem.is_some());
    ui.settle();
    ui
}

#[test]
fn one_click_from_the_result_shows_the_move_that_would_have_lived() {
    let mut ui = after_a_misdrop(theme::SMALLEST);
    assert!(ui.shows("ACCURACY"));
    ui.0.get_by_label_contains("The game turned at piece 1:").click();
    ui.settle();
    assert!(ui.get::<Assistance>().shows_panel && ui.get::<History>().cursor() == 0);
    let safer = ui.get::<Selection>().selected.unwrap();
    assert_eq!(ui.get::<Planner>().current().unwrap().analysis.candidate(safer).unwrap().lines, 4);

    let end = ui.get::<History>().last_index();
    ui.rig().act(go_to(end));
    ui.wait_for("The game turned at piece 1:");
    ui.rig().act(undo);
    assert!(ui.get::<LostGame>().post_mortem.is_some());
    ui.rig().act(restart_game);
    ui.settle();
    assert!(!ui.get::<LostGame>().is_lost());
}

#[test]
fn a_dead_ai_gets_a_post_mortem_and_no_accuracy() {
    let setup = Setup::new(Rules { height: 5, ..Rules::classic() }, 1);
    let mut ui = UiRig::new(Rig::new(launch(setup), 60), theme::SMALLEST);
    ui.rig().act((toggle_ai, set_pace(200.0)));
    ui.rig().until(|rig| rig.get::<LostGame>().post_mortem.is_some());
    ui.settle();
    assert!(ui.shows("TURNED AT") && !ui.shows("ACCURACY"));
    assert_eq!(ui.get::<LostGame>().post_mortem.as_ref().unwrap().weights, "el-tetris");
    ui.click("Review");
    ui.wait_for("Graded as");
    assert!(!ui.shows("Accuracy"));
}

#[test]
fn playing_it_out_adds_a_column_until_the_piece_is_placed() {
    let mut ui = UiRig::new(Rig::new(launch(on_the_brink()), 60), theme::SMALLEST);
    if !ui.get::<Assistance>().shows_panel {
        ui.rig().act(toggle_panel);
        ui.settle();
    }
    assert!(!ui.shows("Play it out"));
    ui.click("Ahead");
    ui.click("Play it out");
    ui.wait_for("in 1000 games");
    assert!(ui.get::<Pause>().is_paused && ui.shows("Sort by risk"));
    ui.click("Next piece");
    ui.rig().until(|rig| rig.totals().pieces == 1);
    ui.settle();
    assert!(!ui.shows("Sort by risk"));
}
