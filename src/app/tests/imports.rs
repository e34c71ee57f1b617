//! A TETR.IO match in the window.

use egui_kittest::kittest::Queryable;

use super::*;
use crate::app::coach::{Puzzles, Reviewing};
use crate::app::play::{Driver, MatchInPlay, PlayerSeat, TogglePause, go_to, is_over, toggle_ai};
use crate::app::replays::{open_replay, sum_up_this_match};
use crate::app::shared::{go_back, theme};
use crate::import::tests::sample;

/// On the summary of the sample, whose buttons come side by side and then round by round.
fn at_the_summary(folder: &tempfile::TempDir) -> UiRig {
    let path = folder.path().join("match.ttrm");
    std::fs::write(&path, sample().to_string()).unwrap();
    let storage = Some(Storage::in_folders(folder.path(), folder.path()));
    let rig = Rig::with(Launch { pace: Some(1000.0), ..launch(modern(1)) }, 60, storage, |_| {});
    let mut ui = UiRig::new(rig, theme::SMALLEST);
    ui.rig().act(open_replay(path));
    ui.wait_for("Every round plays back to the totals in the file.");
    ui
}

fn click_nth(ui: &mut UiRig, label: &str, number: usize) {
    ui.0.get_all_by_label(label).nth(number).unwrap().click();
    ui.settle();
    ui.rig().finish_jobs();
    ui.settle();
}

#[test]
fn any_round_and_player_of_an_import_is_watched_reviewed_and_taken_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = at_the_summary(&folder);
    click_nth(&mut ui, "Watch", 0);
    ui.rig().until(|rig| is_over(rig.app.world()));
    ui.wait_for("alpha wins the round");
    assert_eq!(ui.rig().totals().pieces, 30);

    ui.rig().act(sum_up_this_match);
    ui.wait_for("In all");
    click_nth(&mut ui, "Review", 3);
    ui.rig().until(|rig| rig.get::<Reviewing>().review.is_some());
    let review = ui.get::<Reviewing>().review.as_ref().unwrap();
    assert!(review.moves.len() == 20 && review.moves[5].verdict.is_mistake());

    let rig = ui.rig();
    rig.act(go_back);
    assert_eq!(*rig.get::<State<Screen>>(), Screen::Summary);
    rig.act(go_back);
    assert_eq!(*rig.get::<State<Screen>>(), Screen::Game);
    rig.act(go_to(5));
    rig.act((toggle_ai, TogglePause { wants_menu: false }));
    assert_eq!(rig.get::<PlayerSeat>().driver(), Driver::Person);
    let theirs =
        |rig: &Rig| rig.get::<MatchInPlay>().get().unwrap().opponents_game().scoreboard.pieces;
    let before = theirs(rig);
    rig.until(|rig| theirs(rig) > before + 1);
    rig.tap(&[KeyCode::Space]);
    let saved = Recorded::from_json(&draft_of_game(rig.app.world()).unwrap().finish().to_json());
    assert_eq!(saved.unwrap().check_ending(), Ok(()));
}

#[test]
fn the_mistakes_of_the_player_that_is_claimed_become_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let mut ui = at_the_summary(&folder);
        click_nth(&mut ui, "This is me", 1);
        ui.rig().finish_jobs();
        ui.rig().until(|rig| !rig.get::<Puzzles>().is_searching());
        assert!(ui.get::<Puzzles>().waiting().any(|(_, it)| it.game.scoreboard.pieces == 5));
    }
    assert_eq!(std::fs::read_dir(folder.path().join("replays")).unwrap().count(), 1);
}
