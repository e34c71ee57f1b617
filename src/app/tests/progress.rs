//! Goals, the results of a game, and the page of top tens.

use egui::{Key, Shape};

use super::*;
use crate::app::coach::Reviewing;
use crate::app::play::{ClearCounts, Countdown, Drill, History, go_to, restart_game};
use crate::app::shared::{Screen, Show};
use crate::game::Ending;
use crate::replay::test_games::Table;

fn at_the_title(storage: Option<Storage>) -> UiRig {
    let launch = Launch { skips_menu: false, ..launch(modern(1)) };
    UiRig::new(Rig::with(launch, 60, storage, |_| {}), theme::SMALLEST)
}

#[test]
fn a_goal_from_the_menu_is_that_modes_alone_and_outlasts_a_restart() {
    let mut ui = at_the_title(None);
    ui.click_in_modes("Sprint 20");
    ui.click("Sprint");
    ui.rig().act(restart_game);
    assert_eq!(ui.get::<Setup>().line_goal(), Some(20));
    ui.click("Menu");
    ui.click_in_modes("Dig");
    assert_eq!(ui.get::<Setup>().cheese_rows(), Some(100));
    ui.click("Menu");
    ui.click_in_modes("Finesse drill");
    assert!(ui.get::<Drill>().is_on && ui.get::<Setup>().line_goal() == Some(20));
}

#[test]
fn the_arrows_reach_a_goal_from_its_mode() {
    let mut ui = at_the_title(None);
    let (down, enter) = ((KeyCode::ArrowDown, Key::ArrowDown), (KeyCode::Enter, Key::Enter));
    let (left, right) =
        ((KeyCode::ArrowLeft, Key::ArrowLeft), (KeyCode::ArrowRight, Key::ArrowRight));
    for (code, key) in [down, down, down, enter, right, down, enter, left, enter] {
        ui.tap(code, key);
    }
    assert_eq!(ui.get::<Setup>().line_goal(), Some(100));
}

#[test]
fn the_new_game_tab_offers_the_goals_of_its_mode() {
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    ui.rig().tap(&[KeyCode::KeyP]);
    ui.settle();
    for label in ["More…", "New game", "Dig", "18", "Start the game"] {
        ui.click(label);
    }
    assert_eq!(ui.rig().game().queue.garbage.cheese_left(), Some(18));
}

#[test]
fn results_give_splits_clears_and_finesse() {
    let rules = Rules { width: 4, pieces: "I".parse().unwrap(), ..Rules::modern() };
    let setup = Setup { mode: Mode::Sprint, goal: Some(20), ..Setup::new(rules, 1) };
    let mut rig = Rig::new(launch(setup), 60);
    for piece in 1..=20 {
        rig.until(|rig| rig.totals().ticks == 12 * piece - 1);
        rig.tap(if piece == 7 { &[KeyCode::KeyA, KeyCode::Space] } else { &[KeyCode::Space] });
    }
    let mut ui = UiRig::new(rig, theme::SMALLEST);
    for text in
        ["Line 5 0:01.00", "Line 20 0:04.00", "Single 20", "Perfect clear 20", "FINESSE 95%"]
    {
        assert!(ui.shows(text), "{text}");
    }
    ui.click("Finesse drill");
    assert!(ui.get::<Drill>().is_on && ui.get::<Countdown>().is_running());
    assert_eq!(ui.get::<Setup>().line_goal(), Some(20));
}

#[test]
fn the_results_of_a_stored_game_fit_the_smallest_window_with_every_kind_of_row() {
    for (mode, split) in
        [(Mode::Dig, "18 dug "), (Mode::Ultra, "1:30 "), (Mode::Marathon, "Line 150 ")]
    {
        let mut table = Table::new(Setup { mode, goal: Some(18), ..modern(5) });
        while table.play_ranked(0) {
            (0..if mode == Mode::Ultra { 120 } else { 0 })
                .for_each(|_| drop(table.tick(&mut default())));
        }
        let mut rig = Rig::new(
            Launch { replay: Some(Recorded::Solo(table.replay())), ..launch(modern(1)) },
            60,
        );
        rig.act(go_to(usize::MAX));
        rig.app.world_mut().resource_mut::<History>().now_mut().tally.clears =
            ClearCounts { plain: [1; 4], t_spins: [1; 4], minis: 1, perfect: 1 };
        let ui = UiRig::new(rig, theme::SMALLEST);
        assert!(ui.shows(split) && ui.shows("FINESSE –"), "{split}");
        let area = ui.0.ctx.memory(|memory| memory.area_rect(egui::Id::new("results"))).unwrap();
        assert!(ui.0.ctx.viewport_rect().contains_rect(area), "{area}");
        assert!(area.right() < ui.0.get_by_label("AI").rect().left(), "{area}");
    }
}

#[test]
fn a_stored_game_is_in_its_top_ten_and_one_click_from_its_review() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let game = Table::new(Setup { mode: Mode::Sprint, goal: Some(1), ..modern(5) }).play_best(20);
    storage.save_game(&game.replay());
    let mut ui = at_the_title(Some(storage));
    ui.rig().act(Show(Screen::Replays));
    ui.settle();
    assert!(ui.shows("Games: 1") && ui.shows("1. 0:00."));
    assert_eq!(ui.0.get_all_by_label("Review").count(), 2);
    ui.0.get_all_by_label("Review").next().unwrap().click();
    ui.settle();
    assert_eq!(*ui.get::<State<Screen>>(), Screen::Review);
    ui.rig().until(|rig| rig.get::<Reviewing>().review.is_some());
    let graded = ui.get::<Reviewing>().review.as_ref().unwrap().moves.len();
    assert_eq!(graded as u64, game.game.scoreboard.pieces);
}

#[test]
fn the_plot_follows_the_mode_that_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    for (mode, score) in [(Mode::Ultra, 5000), (Mode::Zen, 70)] {
        let mut replay = Table::new(Setup { mode, ..modern(5) }).play_best(1).replay();
        (replay.totals.score, replay.totals.ending) = (score, Some(Ending::ToppedOut));
        storage.save_game(&replay);
    }
    let mut ui = at_the_title(Some(storage));
    ui.click("Records and replays");
    for (mode, on_the_axis) in [("Ultra", "5,000"), ("Zen", "70")] {
        ui.click(mode);
        let is_it =
            |shape: &Shape| matches!(shape, Shape::Text(it) if it.galley.text() == on_the_axis);
        assert!(ui.0.output().shapes.iter().any(|clipped| is_it(&clipped.shape)), "{mode}");
    }
}
