use egui::accesskit::Role;
use egui::{Key as Egui, vec2};

use super::*;
use crate::ai::Feature;
use crate::app::inspector::Inspector;
use crate::app::playfield::Stage;
use crate::app::rival::{Adviser, Rival};
use crate::app::session::Driver;
use crate::rules::Move;

const STACK: [&str; 3] = ["##........", "###...####", "####.#####"];

fn desk(launch: Launch) -> Desk {
    Desk::new(Rig::new(launch, 60), vec2(1280.0, 720.0))
}

fn ranking(desk: &Desk) -> Vec<Move> {
    desk.get::<Planner>().current().unwrap().analysis.moves()
}

#[test]
fn a_click_selects_a_row_the_keys_step_on_and_the_move_can_be_played() {
    let mut desk = desk(launch(from_position(&STACK, "TT")));
    desk.click("Candidate 3");
    assert_eq!(desk.get::<Inspector>().selected, Some(ranking(&desk)[2]));
    assert!(desk.shows("Why not move 3?") && desk.get::<Session>().paused);
    desk.tap(KeyCode::PageDown, Egui::PageDown);
    let mut expected = desk.get::<Board>().clone();
    expected.fill(ranking(&desk)[3].placement);
    expected.clear_full_rows();
    desk.click("Play this one");
    desk.rig().until(|rig| rig.totals().pieces == 1);
    assert_eq!(*desk.get::<Board>(), expected);
}

#[test]
fn a_heading_sorts_by_its_column_and_again_the_other_way() {
    let mut desk = desk(launch(zen(&STACK, "TT")));
    desk.click("Values");
    let holes = |desk: &Desk| -> Vec<f64> {
        let situation = &desk.get::<Planner>().current().unwrap().analysis.situation;
        let value =
            |&played: &Move| Feature::named("holes").unwrap().value(&situation.outcome(played));
        desk.get::<Inspector>().rows.iter().map(value).collect()
    };
    assert!(!holes(&desk).is_sorted());
    desk.click("Sort by holes");
    assert!(holes(&desk).is_sorted_by(|a, b| a >= b));
    desk.click("Sort by holes");
    assert!(holes(&desk).is_sorted());
    desk.click("Sort by #");
    assert_eq!(desk.get::<Inspector>().rows, ranking(&desk));
}

#[test]
fn dragging_a_weight_reranks_before_the_release_and_reset_undoes_it() {
    let mut desk = desk(launch(zen(&STACK, "TT")));
    let before = ranking(&desk);
    desk.click("Weights");
    let slider = desk.0.get_by_label("Weight of holes").rect();
    desk.0.hover_at(slider.center());
    desk.0.drag_at(slider.center());
    desk.0.hover_at(slider.right_center());
    desk.settle();
    assert!(desk.get::<Planner>().weights().get(Feature::named("holes").unwrap()).unwrap() > 20.0);
    assert_ne!(ranking(&desk), before);
    desk.0.drop_at(slider.right_center());
    desk.click("Remove wells");
    assert_eq!(desk.get::<Planner>().weights().terms().len(), 5);
    desk.click("Reset");
    assert_eq!(ranking(&desk), before);
}

#[test]
fn one_click_on_a_suggested_weight_makes_the_move_the_best() {
    let mut desk = desk(launch(zen(&STACK, "LL")));
    desk.click("Candidate 2");
    let wanted = ranking(&desk)[1];
    desk.0.get_all_by_label_contains("and search one piece deep").next().unwrap().click();
    desk.settle();
    assert_eq!(ranking(&desk)[0], wanted);
}

#[test]
fn a_pasted_fumen_is_loaded_and_paged_and_bad_text_loses_nothing() {
    let mut desk = desk(launch(zen(&STACK, "T")));
    desk.click("Position");
    let paste = |desk: &mut Desk, text: &str| {
        desk.0.get_by_label("Position to load").focus();
        desk.settle();
        desk.0.key_press_modifiers(egui::Modifiers::COMMAND, Egui::A);
        desk.0.event(egui::Event::Paste(text.into()));
        desk.settle();
        desk.click("Load position");
    };
    paste(&mut desk, "v110@7eEfYa");
    assert!(desk.shows("v110") && desk.rig().rows() == STACK);
    paste(&mut desk, "https://example.org/?d=v115@bhD8PexQJvhBTtBlpB&x=1");
    assert_eq!(desk.rig().rows(), ["####......"]);
    desk.click("Next page");
    assert_eq!(desk.rig().rows(), ["####IIII.."]);
    desk.click("Mirror");
    assert_eq!(desk.rig().rows(), ["..IIII####"]);
    (0..3).for_each(|_| desk.click("Undo"));
    assert_eq!(desk.rig().rows(), STACK);
}

#[test]
fn a_stroke_paints_cells_and_is_one_step_to_undo() {
    let mut desk = desk(launch(zen(&[], "T")));
    desk.click("Position");
    let layout = desk.get::<Stage>().layout.unwrap();
    let (from, to) = (layout.cell_rect(0, 0).center(), layout.cell_rect(9, 0).center());
    desk.0.hover_at(from);
    desk.0.drag_at(from);
    desk.settle();
    desk.0.hover_at(to);
    desk.settle();
    desk.0.drop_at(to);
    desk.settle();
    assert_eq!(desk.rig().rows(), ["#########."]);
    desk.click("Undo");
    assert!(desk.rig().rows().is_empty());
}

#[test]
fn a_dropped_file_is_a_board_or_weights_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(launch(modern(1)), 60);
    for (name, text) in
        [("board.txt", "queue: I\n###...\n"), ("flat.toml", "[weights]\nholes = -2\n")]
    {
        let path_buf = folder.path().join(name);
        std::fs::write(&path_buf, text).unwrap();
        rig.app
            .world_mut()
            .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        rig.frames(1);
    }
    assert_eq!(
        (rig.rows(), rig.get::<Planner>().weights().terms().len()),
        (vec!["###...".to_owned()], 1)
    );
    let saved = folder.path().join("saved.toml");
    rig.act(Action::SaveWeights(saved.clone()));
    assert_eq!(
        crate::ai::weights_file::load(saved.to_str().unwrap()).unwrap(),
        **rig.get::<Planner>().weights()
    );
}

#[test]
fn a_click_on_the_timeline_rewinds() {
    let mut desk = desk(Launch { ai: true, pace: Some(300.0), ..launch(modern(3)) });
    desk.rig().until(|rig| rig.totals().pieces >= 100);
    desk.rig().tap(&[KeyCode::KeyP]);
    let pieces = desk.rig().totals().pieces;
    desk.settle();
    desk.click("Timeline");
    assert!(desk.rig().totals().pieces.abs_diff(pieces / 2) <= 1);
}

#[test]
fn after_any_click_in_the_panel_the_keys_still_play() {
    let clicks = [
        "Values",
        "Sort by holes",
        "Weights",
        "Weight of holes",
        "Ahead",
        "Second opinion",
        "Lab",
        "New game",
        "Classic",
        "Why",
        "Candidate 2",
        "Next input",
        "Position",
        "Mirror",
    ];
    let mut desk = desk(launch(zen(&[], &"O".repeat(20))));
    for label in clicks {
        desk.click(label);
        desk.rig().frames(30);
        if desk.get::<Session>().paused {
            desk.tap(KeyCode::Escape, Egui::Escape);
        }
        let (pieces, column, weights) = (
            desk.rig().totals().pieces,
            desk.rig().column(),
            desk.get::<Planner>().weights().clone(),
        );
        desk.tap(KeyCode::ArrowRight, Egui::ArrowRight);
        assert_eq!(desk.rig().column(), column + 1, "{label}");
        desk.tap(KeyCode::Space, Egui::Space);
        assert_eq!(
            (desk.rig().totals().pieces, desk.get::<Planner>().weights()),
            (pieces + 1, &weights),
            "{label}"
        );
        desk.rig().act(Action::Restart);
        desk.settle();
    }
    desk.tap(KeyCode::Tab, Egui::Tab);
    assert_eq!(
        (desk.get::<Session>().driver, desk.0.ctx.memory(|it| it.focused())),
        (Driver::Ai, None)
    );
}

#[test]
fn typing_in_a_field_does_not_play() {
    let mut desk = desk(launch(zen(&[], "OO")));
    desk.click("Weights");
    desk.0.get_by_role(Role::TextInput).click();
    desk.settle();
    desk.tap(KeyCode::Space, Egui::Space);
    assert_eq!(desk.rig().totals().pieces, 0);
    desk.tap(KeyCode::Escape, Egui::Escape);
    desk.tap(KeyCode::Space, Egui::Space);
    assert_eq!(desk.rig().totals().pieces, 1);
}

#[test]
fn hovering_a_row_holds_the_ai_and_draws_the_move_but_a_pointer_left_there_does_not() {
    let mut desk = desk(Launch { ai: true, pace: Some(60.0), ..launch(modern(3)) });
    let row = desk.0.get_by_label("Candidate 4").rect();
    let ticks_while_at = |desk: &mut Desk, point| {
        desk.0.hover_at(point);
        desk.settle();
        let before = desk.rig().totals().ticks;
        desk.settle();
        desk.rig().totals().ticks - before
    };
    assert!(ticks_while_at(&mut desk, row.center()) > 0);
    assert_eq!(ticks_while_at(&mut desk, row.left_center() + vec2(50.0, 0.0)), 0);
    let mut expected = desk.get::<Board>().clone();
    expected.fill(ranking(&desk)[3].placement);
    assert_eq!(desk.get::<Stage>().preview.as_ref().unwrap().board, expected);
    assert!(ticks_while_at(&mut desk, egui::pos2(5.0, 300.0)) > 0);
}

#[test]
fn placing_the_piece_by_hand_finds_its_row() {
    let mut desk = desk(launch(from_position(&[], "OO")));
    desk.tap(KeyCode::KeyP, Egui::P);
    desk.rig().tap(&[KeyCode::KeyD; 4]);
    desk.settle();
    assert!(desk.shows("Your move ranks 2") && desk.shows("Why not move 2?"));
    assert_eq!(desk.rig().column(), 4);
    let cell = desk.get::<Stage>().layout.unwrap().cell_rect(2, 0).center();
    desk.0.hover_at(cell);
    desk.0.drag_at(cell);
    desk.0.drop_at(cell);
    desk.settle();
    assert_eq!(desk.get::<Inspector>().selected.unwrap().placement.x, 2);
}

#[test]
fn the_game_runs_until_two_presets_disagree() {
    let mut rig = Rig::new(Launch { pace: Some(500.0), ..launch(modern(3)) }, 60);
    rig.act(Action::Consult(Some(Adviser::preset(presets::named("dellacherie").unwrap()))));
    let mut stops = Vec::new();
    for _ in 0..3 {
        rig.act(Action::RunUntilDisagreement);
        rig.until(|rig| rig.get::<Session>().paused);
        let plan = rig.get::<Planner>().current().unwrap();
        assert_eq!(rig.get::<Rival>().answer_for(plan), rig.get::<Inspector>().selected);
        stops.push(rig.totals().pieces as usize);
    }
    let history = rig.get::<crate::app::history::History>();
    let disagrees = |&index: &usize| {
        let situation = crate::ai::Situation::of_game(&history.moment(index).game).unwrap();
        let best = |name| {
            crate::ai::Analysis::new(situation.clone(), presets::named(name).unwrap().into())
                .candidates[0]
                .played
        };
        best("el-tetris") != best("dellacherie")
    };
    assert_eq!((0..history.len()).filter(disagrees).collect::<Vec<_>>(), stops);
}

#[test]
fn a_bot_that_cannot_start_is_reported_and_dismissed() {
    let mut rig = Rig::new(launch(modern(3)), 60);
    rig.act(Action::Consult(Some(Adviser::bot("no-such-bot-anywhere"))));
    rig.act(Action::Pause);
    rig.until(|rig| rig.get::<Rival>().name().is_none());
    assert!(rig.get::<crate::app::notices::Notices>().0[0].text.contains("no-such-bot-anywhere"));
}

#[test]
fn the_lab_compares_in_the_background_and_tuning_can_be_cancelled_and_used() {
    let mut desk = desk(Launch { weights: presets::named("lee"), ..launch(zen(&[], "T")) });
    desk.click("Lab");
    desk.click("Tune");
    desk.wait_for("Generation");
    while desk.shows("Generation 0 ") {
        desk.frame();
    }
    desk.click("Use these weights");
    assert_eq!(desk.get::<Planner>().weights().name, "tuned");
    desk.click("Cancel");
    desk.rig().act(Action::LoadWeights(presets::named("lee").unwrap()));
    while !desk.shows("median") {
        desk.click("Compare");
    }
    desk.wait_for("el-tetris is better.");
}
