//! What the screen says is so, and nothing on it covers anything else.

use egui::{Key as Egui, Shape};
use egui_kittest::kittest::NodeT;
use tempfile::tempdir;

use super::versus::{terms, versus};
use super::*;
use crate::app::coach::{start_retry, start_review};
use crate::app::inspector::{Selection, paste};
use crate::app::play::{PlayerSeat, Playfield, go_to, pause_game, restart_game};
use crate::app::shared::Show;
use crate::host::storage::{Control, Settings};
use crate::replay::test_games::{play_alone, topped_out_by_late_garbage};

/// Each text that is painted, with where it is.
fn painted(ui: &UiRig) -> Vec<(String, egui::Rect)> {
    let texts = ui.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
        _ => None,
    });
    texts.collect()
}

fn paints(ui: &UiRig, part: &str) -> bool {
    painted(ui).iter().any(|(text, _)| text.contains(part))
}

fn with_ui(launch: Launch) -> UiRig {
    UiRig::new(Rig::new(launch, 60), theme::SMALLEST)
}

#[test]
fn a_piece_that_is_placed_by_the_pointer_is_your_move() {
    let mut ui = with_ui(launch(zen(&[], "O")));
    ui.rig().act(pause_game);
    ui.settle();
    let at = ui.get::<Playfield>().layout.unwrap().cell_rect(0, 0).center();
    ui.0.hover_at(at);
    ui.settle();
    ui.0.drag_at(at);
    ui.0.drop_at(at);
    ui.settle();
    let analysis = &ui.get::<Planner>().current().unwrap().analysis;
    let placed = ui.get::<Selection>().selected.unwrap();
    assert_eq!(placed.placement.x, 0);
    assert!(ui.shows(&format!("Your move ranks {} ", analysis.index_of(placed).unwrap() + 1)));
}

#[test]
fn a_bots_move_in_a_replay_is_not_yours() {
    let replay = play_alone(modern(1), &presets::named("lee").unwrap().into());
    let mut ui = with_ui(Launch { replay: Some(Recorded::Solo(replay)), ..launch(modern(1)) });
    ui.rig().act(go_to(3));
    ui.wait_for("The move played ranks");
    assert!(!ui.shows("Your move") && !paints(&ui, "yours"));
}

#[test]
fn a_formulas_value_is_the_sum_of_its_marks_on_a_line_that_looks_ahead() {
    let mut ui =
        with_ui(Launch { weights: presets::named("attacker"), ..launch(zen(&[], "TSZOILJ")) });
    ui.click("Weights");
    ui.pick("New formula", "Odd columns");
    ui.rig().until(|rig| !rig.get::<Planner>().is_thinking());
    ui.settle();
    ui.0.hover_at(ui.0.get_by_label("Candidate 1").rect().left_center() + egui::vec2(40.0, 0.0));
    ui.wait_for("for the move on the board");
    let fill = theme::CHOSEN.gamma_multiply(0.3);
    let board = ui.get::<Playfield>().layout.unwrap().field();
    let marks = ui.0.output().shapes.iter().filter(|clipped| {
        matches!(&clipped.shape, Shape::Rect(it) if board.intersects(it.rect) && it.fill == fill)
    });
    let count = marks.count();
    assert!(count > 0 && ui.shows(&format!("{count} for the move on the board")), "{count}");
}

#[test]
fn the_list_of_games_has_even_rows_and_knows_a_match_that_was_left() {
    let folder = tempdir().unwrap();
    let storage = Some(Storage::in_folders(folder.path(), folder.path()));
    let mut rig = Rig::with(versus(Rules::modern(), terms(1, 2)), 60, storage, |_| {});
    for _ in 0..4 {
        rig.top_out();
        rig.act(restart_game);
    }
    rig.act(Show(Screen::Replays));
    let ui = UiRig::new(rig, theme::SMALLEST);
    let sizes =
        Vec::from_iter(ui.0.get_all_by_label_contains("You vs").map(|row| row.rect().size()));
    assert_eq!(sizes, [sizes[0]; 4]);
    assert!(paints(&ui, "0 – 1, not finished"));
}

#[test]
fn back_from_a_review_leads_to_the_list_that_it_was_opened_from() {
    let folder = tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    ui.click("Play");
    ui.rig().tap(&[KeyCode::Space]);
    ui.rig().act((restart_game, Show(Screen::Replays)));
    ui.settle();
    ui.click("Review");
    assert_eq!(ui.screen(), Screen::Review);
    ui.click("Back");
    assert_eq!(ui.screen(), Screen::Replays);
}

#[test]
fn nothing_in_the_top_bar_covers_anything_else() {
    let mut ui = with_ui(Launch { ai: true, ..versus(Rules::modern(), terms(1, 2)) });
    ui.rig().act(paste("queue: IO\nXXXX......".into()));
    ui.rig().app.world_mut().resource_mut::<PlayerSeat>().switch_ai(true);
    ui.rig().act(pause_game);
    ui.settle();
    let labels = ["Menu", "AI playing", "Back to the match", "Paused", "Hide panel"];
    let places = labels.map(|label| ui.0.get_by_label(label).rect());
    assert!(places.windows(2).all(|pair| pair[0].right() < pair[1].left()), "{places:?}");
}

#[test]
fn the_meter_of_a_retry_leaves_the_figures_whole() {
    let replay = Some(Recorded::Solo(topped_out_by_late_garbage()));
    let mut ui = with_ui(Launch { replay, ..launch(modern(1)) });
    ui.rig().act(start_review);
    ui.wait_for("Inspect");
    ui.rig().act(start_retry(0));
    ui.wait_for("Incoming rows: 4");
    let meter = ui.get::<Playfield>().layout.unwrap().meter();
    assert!(paints(&ui, "KEYS / PIECE"));
    assert!(painted(&ui).iter().all(|(_, place)| !place.intersects(meter)));
}

#[test]
fn a_row_with_three_labels_has_them_inside_its_frame() {
    let mut setup = zen(&["######...."], "OTS");
    setup.position.iter_mut().for_each(|position| position.hold = Some(Piece::I));
    let mut ui = with_ui(launch(setup));
    ui.rig().act(pause_game);
    ui.wait_for("Perfect clear in 1");
    ui.rig().tap(&[KeyCode::KeyC, KeyCode::KeyD, KeyCode::KeyD, KeyCode::KeyD]);
    ui.settle();
    let frame = ui.0.get_by_label("Candidate 1").rect().shrink(1.5);
    for label in ["Single", "Perfect in 1", "yours"] {
        let mut places = painted(&ui).into_iter().filter(|(text, _)| text.ends_with(label));
        assert!(
            places.any(|(_, place)| frame.expand(0.5).contains_rect(place)),
            "{label} in {frame}: {:?}",
            painted(&ui)
        );
    }
}

#[test]
fn the_legend_of_the_tuning_curve_is_above_its_plot() {
    let mut ui = with_ui(launch(zen(&[], "O")));
    for button in ["More…", "Lab", "Tune"] {
        ui.click(button);
    }
    ui.wait_for("Kept as “tuned”");
    let legend = ui.0.get_by_label_contains("mean of a generation").rect();
    let (_, axis) = painted(&ui).into_iter().rfind(|(text, _)| text == "lines").unwrap();
    assert!(legend.bottom() < axis.top());
}

#[test]
fn escape_closes_an_open_list_and_does_no_more() {
    let mut ui = with_ui(launch(zen(&[], "O")));
    ui.0.get_by_value("el-tetris").click();
    ui.settle();
    assert!(ui.shows("dellacherie"));
    ui.tap(KeyCode::Escape, Egui::Escape);
    assert!(!ui.shows("dellacherie") && !ui.get::<Pause>().is_paused);
}

#[test]
fn the_legend_and_the_settings_offer_just_what_works() {
    let folder = tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    ui.click("Settings");
    assert_eq!(ui.shows("Volume"), cfg!(any(feature = "sound", not(target_os = "linux"))));
    assert!(ui.0.get_by_label("+").accesskit_node().is_disabled());
    ui.click("−");
    assert!(!ui.0.get_by_label("+").accesskit_node().is_disabled());
    ui.click("Back");
    ui.click_in_modes("Finesse drill");
    assert!(!paints(&ui, "Sprint") && !paints(&ui, "180"));
    ui.rig().app.world_mut().resource_mut::<Settings>().keys.bind(Control::Half, "KeyV");
    ui.settle();
    assert!(paints(&ui, "180"));
}

#[test]
fn a_faulty_paste_is_answered_in_the_users_language() {
    let mut rig = Rig::new(launch(modern(1)), 60);
    rig.app.world_mut().resource_mut::<Settings>().language = Some("zh-CN".into());
    for text in ["queue: TQ", "v115@vh", "###..\n###.......", "http://a/#fumen=v115@vhAAgH&level=0"]
    {
        rig.act(paste(text.into()));
        rig.finish_jobs();
        let notice = rig.get::<Notices>().texts().last().unwrap();
        let mut words =
            notice.split(|it: char| !it.is_ascii_lowercase()).filter(|word| word.len() > 1);
        assert!(words.all(|word| ["fumen", "level"].contains(&word)), "{notice}");
    }
}
