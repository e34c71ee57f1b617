//! A game that is set aside comes back as it was left.

use super::versus::{terms, versus};
use super::*;
use crate::app::coach::{Puzzles, Retrying, try_again};
use crate::app::inspector::{paste, paste_position};
use crate::app::play::{Countdown, TogglePause, come_back, redo, restart_game, undo};
use crate::app::shared::{Screen, Show};

const RESUME: TogglePause = TogglePause { wants_menu: false };
const POSITION: &str = "queue: IO\nXXXX......";

fn stored(launch: Launch) -> (UiRig, Storage, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(home.path(), home.path());
    (
        UiRig::new(Rig::with(launch, 60, Some(storage.clone()), |_| {}), theme::SMALLEST),
        storage,
        home,
    )
}

/// Whether each is a match, and its pieces; newest first.
fn saved(ui: &mut UiRig, storage: &Storage) -> Vec<(bool, u64)> {
    ui.rig().act(restart_game);
    ui.rig().finish_jobs();
    let games = storage.all_games().value;
    games.iter().for_each(|game| _ = Recorded::load(&game.path).unwrap());
    games.iter().map(|game| (game.heading.is_some(), game.summary.totals.pieces)).collect()
}

fn drop_pieces(ui: &mut UiRig, count: usize) {
    ui.rig().until(|rig| !rig.get::<Countdown>().is_running());
    (0..count).for_each(|_| ui.rig().tap(&[KeyCode::Space]));
}

#[test]
fn a_position_played_during_a_match_leaves_one_replay_of_each_and_the_opponent_where_it_was() {
    let (mut ui, storage, _home) = stored(versus(Rules::modern(), terms(8, 1)));
    drop_pieces(&mut ui, 2);
    ui.rig().until(|rig| rig.theirs().pieces == 3);
    ui.rig().act(RESUME);
    let both = |rig: &mut Rig| (rig.game(), rig.versus().opponents_game().to_game());
    let left = both(ui.rig());
    ui.rig().act((paste_position(POSITION.into()), RESUME));
    drop_pieces(&mut ui, 1);
    ui.settle();
    ui.click("Back to the match");
    assert_eq!(both(ui.rig()), left);
    ui.rig().act(RESUME);
    ui.settle();
    drop_pieces(&mut ui, 2);
    let mut games = saved(&mut ui, &storage);
    games.sort();
    assert_eq!(games, [(false, 1), (true, 4)]);
}

#[test]
fn after_a_retry_the_game_resumes_as_it_was_left_and_goes_on_being_saved() {
    let (mut ui, storage, _home) = stored(launch(Setup { mode: Mode::Sprint, ..modern(1) }));
    drop_pieces(&mut ui, 4);
    ui.rig().tap(&[KeyCode::KeyC, KeyCode::KeyA]);
    ui.rig().frames(70);
    ui.tap(KeyCode::Escape, egui::Key::Escape);
    let left = ui.rig().game();
    ui.click("Review");
    ui.wait_for("Graded as");
    ui.click("Retry");
    drop_pieces(&mut ui, 1);
    ui.tap(KeyCode::Escape, egui::Key::Escape);
    ui.wait_for("Graded as");
    ui.click("Back");
    assert_eq!(ui.rig().game(), left);
    ui.click("Resume");
    drop_pieces(&mut ui, 2);
    assert_eq!(saved(&mut ui, &storage), [(false, 6)]);
}

#[test]
fn a_puzzle_leaves_the_game_and_its_weights_waiting() {
    let (mut ui, _storage, _home) = stored(Launch { weights: None, ..launch(modern(1)) });
    ui.rig().act(restart_game);
    drop_pieces(&mut ui, 6);
    ui.rig().act(restart_game);
    drop_pieces(&mut ui, 1);
    ui.rig().act((
        crate::app::play::LoadWeights(presets::named("lee").unwrap()),
        Show(Screen::Puzzles),
    ));
    let left = ui.rig().game();
    ui.rig().finish_jobs();
    ui.rig().until(|rig| !rig.get::<Puzzles>().is_searching);
    ui.settle();
    ui.0.get_all_by_label_contains("· Piece").next().unwrap().click();
    ui.settle();
    assert!(ui.get::<Retrying>().get().is_some());
    drop_pieces(&mut ui, 1);
    ui.rig().act((try_again, Show(Screen::Title)));
    assert_eq!((ui.rig().game(), &*ui.get::<Planner>().weights().name), (left, "lee"));
}

#[test]
fn undo_redo_a_restart_and_a_link_all_keep_the_game_behind_a_position() {
    let mut rig = Rig::new(launch(modern(1)), 60);
    rig.tap(&[KeyCode::Space]);
    rig.frames(90);
    rig.act(RESUME);
    let left = rig.game();
    rig.act(paste_position(POSITION.into()));
    rig.act(undo);
    assert_eq!(rig.game(), left);
    rig.act((redo, restart_game));
    assert_eq!(rig.rows(), ["####......"]);
    rig.act(come_back);
    rig.act(paste("https://example.org/#weights=lee&board=queue:T%0A%23%23........".into()));
    rig.finish_jobs();
    rig.frames(2);
    assert_eq!(
        (rig.rows(), &*rig.get::<Planner>().weights().name),
        (vec!["##........".into()], "lee")
    );
    rig.act(come_back);
    assert_eq!((rig.game(), &*rig.get::<Planner>().weights().name), (left, "el-tetris"));
}
