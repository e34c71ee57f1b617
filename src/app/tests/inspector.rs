use egui::accesskit::Role;
use egui::{Key as Egui, vec2};

use super::*;
use crate::ai::Feature;
use crate::app::inspector::{
    Adviser, SecondOpinion, Selection, consult, run_until_disagreement, save_weights,
};
use crate::app::play::{
    Driver, History, LoadWeights, PlayerSeat, Playfield, pause_game, restart_game,
};
use crate::host::weights_files;
use crate::rules::Move;

const STACK: [&str; 3] = ["##........", "###...####", "####.#####"];

fn with_ui(launch: Launch) -> UiRig {
    UiRig::new(Rig::new(launch, 60), vec2(1280.0, 720.0))
}

fn ranking(ui: &UiRig) -> Vec<Move> {
    ui.get::<Planner>().current().unwrap().analysis.moves()
}

#[test]
fn a_click_selects_a_row_the_keys_step_on_and_the_move_can_be_played() {
    let mut ui = with_ui(launch(from_position(&STACK, "TT")));
    ui.click("Candidate 3");
    assert_eq!(ui.get::<Selection>().selected, Some(ranking(&ui)[2]));
    assert!(ui.shows("Why not #3?") && ui.get::<Pause>().is_paused);
    ui.tap(KeyCode::PageDown, Egui::PageDown);
    let mut expected = ui.get::<Board>().clone();
    expected.fill(ranking(&ui)[3].placement);
    expected.clear_full_rows();
    ui.click("Play this one");
    ui.rig().until(|rig| rig.totals().pieces == 1);
    assert_eq!(*ui.get::<Board>(), expected);
}

#[test]
fn a_heading_sorts_by_its_column_and_again_the_other_way() {
    let mut ui = with_ui(launch(zen(&STACK, "TT")));
    ui.click("Counts");
    let holes = |ui: &UiRig| -> Vec<f64> {
        let situation = &ui.get::<Planner>().current().unwrap().analysis.situation;
        let value =
            |&played: &Move| Feature::named("holes").unwrap().value(&situation.outcome(played));
        ui.get::<Selection>().rows.iter().map(value).collect()
    };
    assert!(!holes(&ui).is_sorted());
    ui.click("Sort by holes");
    assert!(holes(&ui).is_sorted_by(|a, b| a >= b));
    ui.click("Sort by holes");
    assert!(holes(&ui).is_sorted());
    ui.click("Sort by #");
    assert_eq!(ui.get::<Selection>().rows, ranking(&ui));
}

#[test]
fn dragging_a_weight_reranks_before_the_release_and_reset_undoes_it() {
    let mut ui = with_ui(launch(zen(&STACK, "TT")));
    let before = ranking(&ui);
    ui.click("Weights");
    let slider = ui.0.get_by_label("Weight of holes").rect();
    ui.0.hover_at(slider.center());
    ui.0.drag_at(slider.center());
    ui.0.hover_at(slider.right_center());
    ui.settle();
    assert!(ui.get::<Planner>().weights().get(Feature::named("holes").unwrap()).unwrap() > 20.0);
    assert_ne!(ranking(&ui), before);
    ui.0.drop_at(slider.right_center());
    ui.click("Remove wells");
    assert_eq!(ui.get::<Planner>().weights().terms().len(), 5);
    ui.click("Reset");
    assert_eq!(ranking(&ui), before);
}

#[test]
fn one_click_on_a_suggested_weight_makes_the_move_the_best() {
    let mut ui = with_ui(launch(zen(&STACK, "LL")));
    ui.click("Candidate 2");
    let wanted = ranking(&ui)[1];
    ui.0.get_all_by_label_contains("Set the weight of").next().unwrap().click();
    ui.settle();
    assert_eq!(ranking(&ui)[0], wanted);
}

#[test]
fn a_pasted_fumen_is_loaded_and_paged_and_bad_text_loses_nothing() {
    let mut ui = with_ui(launch(zen(&STACK, "T")));
    ui.click("More…");
    ui.click("Position");
    let paste = |ui: &mut UiRig, text: &str| {
        ui.0.get_by_label("Position to load").focus();
        ui.settle();
        ui.0.key_press_modifiers(egui::Modifiers::COMMAND, Egui::A);
        ui.0.event(egui::Event::Paste(text.into()));
        ui.settle();
        ui.click("Load position");
    };
    paste(&mut ui, "v110@7eEfYa");
    assert!(ui.shows("v110") && ui.rig().rows() == STACK);
    paste(&mut ui, "https://example.org/?d=v115@bhD8PexQJvhBTtBlpB&x=1");
    assert_eq!(ui.rig().rows(), ["####......"]);
    ui.click("Next page");
    assert_eq!(ui.rig().rows(), ["####IIII.."]);
    ui.click("Mirror");
    assert_eq!(ui.rig().rows(), ["..IIII####"]);
    (0..3).for_each(|_| ui.click("Undo"));
    assert_eq!(ui.rig().rows(), STACK);
}

#[test]
fn a_long_paste_is_read_while_frames_go_on() {
    let mut rig = Rig::new(launch(zen(&STACK, "T")), 60);
    rig.act(crate::app::inspector::paste_position("\n".repeat(5000) + "queue: I\n####......"));
    assert_eq!(rig.rows(), STACK);
    rig.finish_jobs();
    assert_eq!(rig.rows(), ["####......"]);
}

#[test]
fn a_stroke_paints_cells_and_is_one_step_to_undo() {
    let mut ui = with_ui(launch(zen(&[], "T")));
    ui.click("More…");
    ui.click("Position");
    let layout = ui.get::<Playfield>().layout.unwrap();
    let (from, to) = (layout.cell_rect(0, 0).center(), layout.cell_rect(9, 0).center());
    ui.0.hover_at(from);
    ui.0.drag_at(from);
    ui.settle();
    ui.0.hover_at(to);
    ui.settle();
    ui.0.drop_at(to);
    ui.settle();
    assert_eq!(ui.rig().rows(), ["#########."]);
    ui.click("Undo");
    assert!(ui.rig().rows().is_empty());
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
    rig.finish_jobs();
    assert_eq!(
        (rig.rows(), rig.get::<Planner>().weights().terms().len()),
        (vec!["###...".to_owned()], 1)
    );
    let saved = folder.path().join("saved.toml");
    rig.act(save_weights(saved.clone()));
    rig.finish_jobs();
    assert_eq!(
        weights_files::load(saved.to_str().unwrap()).unwrap(),
        **rig.get::<Planner>().weights()
    );
}

#[test]
fn a_click_on_the_timeline_rewinds() {
    let mut ui = with_ui(Launch { ai: true, pace: Some(300.0), ..launch(modern(3)) });
    ui.rig().until(|rig| rig.totals().pieces >= 100);
    ui.rig().tap(&[KeyCode::KeyP]);
    let pieces = ui.rig().totals().pieces;
    ui.settle();
    ui.click("Timeline");
    assert!(ui.rig().totals().pieces.abs_diff(pieces / 2) <= 1);
}

#[test]
fn after_any_click_in_the_panel_the_keys_still_play() {
    let clicks = [
        "Counts",
        "Sort by holes",
        "Weights",
        "Weight of holes",
        "Ahead",
        "More…",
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
    let mut ui = with_ui(launch(zen(&[], &"O".repeat(20))));
    for label in clicks {
        ui.click(label);
        ui.rig().frames(30);
        if ui.get::<Pause>().is_paused {
            ui.tap(KeyCode::KeyP, Egui::P);
        }
        let (pieces, column, weights) =
            (ui.rig().totals().pieces, ui.rig().column(), ui.get::<Planner>().weights().clone());
        ui.tap(KeyCode::ArrowRight, Egui::ArrowRight);
        assert_eq!(ui.rig().column(), column + 1, "{label}");
        ui.tap(KeyCode::Space, Egui::Space);
        assert_eq!(
            (ui.rig().totals().pieces, ui.get::<Planner>().weights()),
            (pieces + 1, &weights),
            "{label}"
        );
        ui.rig().act(restart_game);
        ui.settle();
    }
    ui.tap(KeyCode::Tab, Egui::Tab);
    assert_eq!(
        (ui.get::<PlayerSeat>().driver(), ui.0.ctx.memory(|it| it.focused())),
        (Driver::Ai, None)
    );
}

#[test]
fn typing_in_a_field_does_not_play() {
    let mut ui = with_ui(launch(zen(&[], "OO")));
    ui.click("Weights");
    ui.0.get_by_role(Role::TextInput).click();
    ui.settle();
    ui.tap(KeyCode::Space, Egui::Space);
    assert_eq!(ui.rig().totals().pieces, 0);
    ui.tap(KeyCode::Escape, Egui::Escape);
    ui.tap(KeyCode::Space, Egui::Space);
    assert_eq!(ui.rig().totals().pieces, 1);
}

#[test]
fn hovering_a_row_holds_the_ai_and_draws_the_move_but_a_pointer_left_there_does_not() {
    let mut ui = with_ui(Launch { ai: true, pace: Some(60.0), ..launch(modern(3)) });
    let row = ui.0.get_by_label("Candidate 4").rect();
    let ticks_while_at = |ui: &mut UiRig, point| {
        ui.0.hover_at(point);
        ui.settle();
        let before = ui.rig().totals().ticks;
        ui.settle();
        ui.rig().totals().ticks - before
    };
    assert!(ticks_while_at(&mut ui, row.center()) > 0);
    assert_eq!(ticks_while_at(&mut ui, row.left_center() + vec2(50.0, 0.0)), 0);
    assert_eq!(ui.get::<Playfield>().stand_in.as_ref().unwrap().board, *ui.get::<Board>());
    assert!(ui.shows("AI's move, #4, its route"));
    assert!(ticks_while_at(&mut ui, egui::pos2(5.0, 300.0)) > 0);
}

#[test]
fn placing_the_piece_by_hand_finds_its_row() {
    let mut ui = with_ui(launch(from_position(&[], "OO")));
    ui.tap(KeyCode::KeyP, Egui::P);
    ui.rig().tap(&[KeyCode::KeyD; 4]);
    ui.settle();
    assert!(ui.shows("Your move ranks 2") && ui.shows("Why not #2?"));
    assert_eq!(ui.rig().column(), 4);
    let cell = ui.get::<Playfield>().layout.unwrap().cell_rect(2, 0).center();
    ui.0.hover_at(cell);
    ui.0.drag_at(cell);
    ui.0.drop_at(cell);
    ui.settle();
    assert_eq!(ui.get::<Selection>().selected.unwrap().placement.x, 2);
}

#[test]
fn the_game_runs_until_two_presets_disagree() {
    let mut rig = Rig::new(Launch { pace: Some(500.0), ..launch(modern(3)) }, 60);
    rig.act(consult(Some(Adviser::weights(presets::named("dellacherie").unwrap()))));
    let mut stops = Vec::new();
    for _ in 0..3 {
        rig.act(run_until_disagreement);
        rig.until(|rig| rig.get::<Pause>().is_paused);
        let plan = rig.get::<Planner>().current().unwrap();
        assert_eq!(rig.get::<SecondOpinion>().answer_for(plan), rig.get::<Selection>().selected);
        stops.push(rig.totals().pieces as usize);
    }
    let history = rig.get::<History>();
    let disagrees = |&index: &usize| {
        let situation = crate::ai::Situation::of_game(&history.moments()[index].game).unwrap();
        let best = |name| {
            crate::ai::Analysis::new(situation.clone(), presets::named(name).unwrap().into())
                .candidates[0]
                .played
        };
        best("el-tetris") != best("dellacherie")
    };
    assert_eq!((0..history.moments().len()).filter(disagrees).collect::<Vec<_>>(), stops);
}

#[test]
fn a_bot_that_cannot_start_is_reported_and_dismissed() {
    let mut rig = Rig::new(launch(modern(3)), 60);
    rig.act(consult(Some(Adviser::bot("no-such-bot-anywhere"))));
    rig.act(pause_game);
    rig.until(|rig| rig.get::<SecondOpinion>().name().is_none());
    assert!(UiRig::new(rig, theme::SMALLEST).shows("no-such-bot-anywhere"));
}

#[test]
fn the_lab_compares_in_the_background_and_tuning_can_be_cancelled_and_used() {
    let mut ui = with_ui(Launch { weights: presets::named("lee"), ..launch(zen(&[], "T")) });
    ui.click("More…");
    ui.click("Lab");
    assert!(ui.shows("Candidate 3"));
    ui.click("Tune");
    ui.wait_for("Generation");
    while ui.shows("Generation 0 ") {
        ui.frame();
    }
    ui.click("Use these weights");
    assert_eq!(ui.get::<Planner>().weights().name, "tuned");
    ui.click("Cancel");
    ui.rig().act(LoadWeights(presets::named("lee").unwrap()));
    while !ui.shows("median") {
        ui.click("Compare");
    }
    ui.wait_for("el-tetris is better.");
}
