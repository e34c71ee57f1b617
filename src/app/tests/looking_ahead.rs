//! The panel with weights that look ahead.

use super::*;
use crate::ai::{Analysis, DEFAULT_LINES, Question, Situation, think};
use crate::app::inspector::{Selection, select_move};
use crate::app::play::{Playfield, pause_game};

const SLOT: [&str; 3] = ["####......", "###...####", "####.#####"];

fn paused_with_attacker() -> UiRig {
    let mut weights = presets::named("attacker").unwrap();
    weights.nodes = Some(15_000);
    let launch = Launch { weights: Some(weights), ..launch(zen(&SLOT, "OLTJSZI")) };
    let mut ui = UiRig::new(Rig::new(launch, 60), egui::vec2(1280.0, 720.0));
    ui.rig().act(pause_game);
    think_through(&mut ui);
    ui
}

fn think_through(ui: &mut UiRig) {
    for _ in 0..3 {
        ui.rig().until(|rig| {
            rig.get::<Planner>().current().is_some() && !rig.get::<Planner>().is_thinking()
        });
        ui.settle();
    }
}

fn analysis(ui: &UiRig) -> &Analysis {
    &ui.get::<Planner>().current().unwrap().analysis
}

fn shown_board(ui: &UiRig) -> Board {
    ui.get::<Playfield>().stand_in.as_ref().unwrap().board.clone()
}

fn board_after(ui: &UiRig, moves: &[crate::rules::Move]) -> Board {
    let mut board = ui.get::<Board>().clone();
    for played in moves {
        board.clear_full_rows();
        board.fill(played.placement);
    }
    board
}

#[test]
fn the_first_view_has_six_families_that_open_into_their_features() {
    let mut ui = paused_with_attacker();
    assert_eq!(ui.0.query_all_by_label_contains("Open the features of").count(), 6);
    assert!(!ui.shows("look ahead") && !ui.shows("Sort by roofs") && !ui.shows("New game"));
    ui.click("Open the features of holes");
    assert!(ui.shows("Sort by roofs") && !ui.shows("Open the features of"));
    ui.click("Back to the families");
    assert!(ui.shows("Open the features of well"));
}

#[test]
fn every_move_has_a_gap_and_a_rough_one_is_searched_in_full_once_it_is_selected() {
    let mut ui = paused_with_attacker();
    let table = analysis(&ui).clone();
    assert!(table.candidates.iter().all(|it| it.depth == 7 && table.gap(it).is_some()));
    let rough = table.candidates.iter().find(|it| it.is_rough).unwrap();
    ui.rig().act(select_move(Some(rough.played)));
    think_through(&mut ui);
    let searched = analysis(&ui).candidate(rough.played).unwrap();
    assert!(!searched.is_rough && searched.total() >= rough.total());
}

#[test]
fn the_best_plan_in_another_order_is_folded_until_it_is_asked_for() {
    let mut setup = zen(&["##..#####.", "##..#####.", "#########.", "#########."], "OT");
    setup.position.iter_mut().for_each(|position| position.hold = Some(Piece::I));
    let weights = crate::ai::weights_file::parse("depth = 2\n[weights]\nfilled_cells = -1", "w");
    let mut ui = UiRig::new(
        Rig::new(Launch { weights: weights.ok(), ..launch(setup) }, 60),
        theme::SMALLEST,
    );
    ui.rig().act(pause_game);
    think_through(&mut ui);
    assert!(ui.0.query_by_label("Candidate 2").is_none() && !ui.shows("Why not #2?"));
    ui.0.get_by_label_contains("the same moves in another order").click();
    ui.settle();
    ui.click("Candidate 2");
    assert!(ui.shows("The same moves as the best plan, in another order."));
}

#[test]
fn an_offered_weight_makes_the_move_the_best_and_the_search_stays_on() {
    let mut ui = paused_with_attacker();
    ui.click("Candidate 2");
    let wanted = ui.get::<Selection>().selected.unwrap();
    ui.wait_for("Best with");
    ui.0.get_all_by_label_contains("Set the weight of").next().unwrap().click();
    ui.settle();
    think_through(&mut ui);
    assert_eq!((analysis(&ui).candidates[0].played, analysis(&ui).full_depth), (wanted, 7));
    assert!(ui.shows("#1 is the best move"));
}

#[test]
fn both_lines_step_together_and_each_unseen_piece_has_its_ending() {
    let mut ui = paused_with_attacker();
    ui.click("Candidate 2");
    ui.0.remove_cursor();
    ui.click("Ahead");
    assert!(ui.shows("Best plan · Clears") && ui.shows("Plan of #2 · Clears"));
    let forecast = analysis(&ui).candidates[1].forecast.clone().unwrap();
    ui.click("3");
    assert_eq!(shown_board(&ui), board_after(&ui, &forecast.moves[..3]));
    ui.click("Last board");
    let place = |node: &egui_kittest::Node| (-node.rect().left() as i32, node.rect().top() as i32);
    ui.0.get_all_by_label("If Z comes (14%)").min_by_key(place).unwrap().click();
    ui.settle();
    let ending = forecast.endings.iter().find(|it| it.dealt[0] == Piece::Z).unwrap();
    let mut expected = board_after(&ui, &[&forecast.moves[..], &ending.moves].concat());
    expected.clear_full_rows();
    assert_eq!(shown_board(&ui), expected);
}

#[test]
fn hovering_a_reason_shows_the_move_that_earns_it() {
    let mut ui = paused_with_attacker();
    ui.click("Candidate 1");
    let heading = ui.0.get_by_label("Open the features of attack").rect();
    let row = ui.0.get_by_label("Candidate 1").rect();
    ui.0.hover_at(egui::pos2(heading.center().x, row.center().y));
    ui.settle();
    assert!(shown_board(&ui).bits().full_rows().count_ones() >= 2);
    ui.click("First move");
    ui.0.hover_at(egui::pos2(heading.center().x, row.center().y));
    ui.settle();
    assert_eq!(shown_board(&ui), board_after(&ui, &[analysis(&ui).candidates[0].played]));
}

#[test]
fn the_ai_in_the_window_plays_the_first_row_of_analyze() {
    let mut weights = presets::named("attacker").unwrap();
    weights.nodes = Some(4000);
    let launch = Launch {
        weights: Some(weights.clone()),
        ai: true,
        pace: Some(100.0),
        max_pieces: Some(15),
        ..launch(modern(5))
    };
    let (mut rig, mut game) = (Rig::new(launch, 60), Game::new(modern(5)));
    rig.until(|rig| rig.totals().pieces == 15);
    for _ in 0..15 {
        let question = Question::new(
            Situation::of_game(&game).unwrap(),
            weights.clone().into(),
            Some(game.view().gravity()),
        );
        game.play().place(
            think(Question { lines: DEFAULT_LINES, ..question }).finish().candidates[0].played,
        );
    }
    assert_eq!(*rig.get::<Board>(), game.board);
}

#[test]
fn under_any_weights_a_perfect_clear_is_labelled_and_stepped_through() {
    let rows = ["###.....##", "###....###", "###...####", "###....###"];
    let mut ui = UiRig::new(Rig::new(launch(zen(&rows, "ITOJSZ")), 60), egui::vec2(1024.0, 600.0));
    ui.rig().act(pause_game);
    ui.wait_for("Perfect clear in 4");
    ui.click("Perfect clear in 4");
    ui.0.remove_cursor();
    assert!(ui.shows("Perfect clear in 4 · Clears 4, sends"));
    let first = ui.get::<Selection>().selected.unwrap();
    assert_eq!(shown_board(&ui), board_after(&ui, &[first]));
    ui.click("4");
    let last = *shown_board(&ui).bits();
    assert_eq!(last.full_rows().count_ones(), last.stack_height());
    ui.click("Last board");
    assert!(shown_board(&ui).bits().is_empty());
    ui.click("Expected moves");
    assert!(!ui.shows("Perfect clear in 4 · Clears") && !shown_board(&ui).bits().is_empty());
}
