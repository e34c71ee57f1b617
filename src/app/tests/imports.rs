//! A TETR.IO match in the window.

use egui_kittest::kittest::Queryable;

use super::*;
use crate::app::bringing::open_files;
use crate::app::coach::{GradedGames, Puzzles, Reviewing, open_puzzles, start_review};
use crate::app::play::{
    Driver, History, MatchInPlay, PlayerSeat, TogglePause, go_to, is_over, toggle_ai,
};
use crate::app::replays::{OwnNames, open_replay, sum_up_this_match};
use crate::app::shared::{go_back, theme};
use crate::coach::FaultKind;
use crate::import::tests::entry::under_attack;
use crate::import::tests::{sample, tap};
use crate::replay::Recorded;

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
    assert!(review.moves.len() == 20 && review.mistakes().any(|index| index >= 17));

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

fn puzzle_pieces(ui: &mut UiRig) -> Vec<u64> {
    ui.rig().act(open_puzzles(None));
    ui.settle();
    ui.rig().until(|rig| !rig.get::<Puzzles>().is_searching);
    ui.get::<Puzzles>().waiting.iter().map(|(_, it)| it.game.scoreboard.pieces).collect()
}

#[test]
fn this_is_me_says_what_it_did_lasts_and_can_be_changed() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = at_the_summary(&folder);
    click_nth(&mut ui, "This is me", 1);
    assert!(ui.rig().has_notice("the moves of beta now make your puzzles"));
    let of_beta = puzzle_pieces(&mut ui);
    assert!(of_beta.iter().any(|&pieces| pieces >= 17));
    drop(ui);

    let mut ui = at_the_summary(&folder);
    assert_eq!(puzzle_pieces(&mut ui), of_beta);
    ui.click("Back");
    click_nth(&mut ui, "This is me", 0);
    assert_eq!(Vec::from_iter(&ui.get::<OwnNames>().0), ["alpha"]);
    assert_ne!(puzzle_pieces(&mut ui), of_beta);
    ui.click("Back");
    click_nth(&mut ui, "This is me", 0);
    assert!(ui.rig().has_notice("no longer count") && puzzle_pieces(&mut ui).is_empty());
    assert_eq!(std::fs::read_dir(folder.path().join("replays")).unwrap().count(), 1);
}

#[test]
fn a_review_names_its_round_and_leads_to_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = at_the_summary(&folder);
    click_nth(&mut ui, "Review", 0);
    ui.wait_for("Review of alpha, round 1");
    ui.click(if ui.shows("2 won") { "2 won" } else { "2 lost" });
    ui.wait_for("Review of alpha, round 2");
    ui.click("Switch to beta");
    ui.wait_for("Review of beta, round 2");
    ui.wait_for("Graded as");
    assert_eq!(ui.get::<Reviewing>().review.as_ref().unwrap().moves.len(), 20);
    ui.click("Back");
    assert_eq!(ui.screen(), Screen::Summary);
}

#[test]
fn dropped_files_are_all_kept_and_their_habits_lead_to_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    let against = |name: &str| sample().to_string().replace("alpha", name);
    let texts = [against("gamma"), against("delta"), against("gamma"), "{".into()];
    for (number, text) in texts.iter().enumerate() {
        let path_buf = folder.path().join(format!("{number}.ttrm"));
        std::fs::write(&path_buf, text).unwrap();
        let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf };
        ui.rig().app.world_mut().write_message(drop);
    }
    ui.wait_for("In imports you are beta.");
    assert!(ui.rig().has_notice("3 of 4 files") && ui.rig().has_notice("3.ttrm"));
    ui.rig().until(|rig| rig.get::<GradedGames>().is_complete());
    assert_eq!(ui.get::<GradedGames>().habits.games, 4);
    ui.settle();
    ui.click("Covering cells");
    ui.wait_for("Puzzles · Covering cells");
    let kinds = ui.get::<Puzzles>().waiting.iter().map(|it| it.1.mistake.verdict.kind());
    assert!(kinds.len() > 0 && kinds.into_iter().all(|kind| kind == Some(FaultKind::Holes)));
    ui.click("Back");
    assert_eq!(ui.screen(), Screen::Habits);
}

#[test]
fn another_programs_game_or_board_opens_by_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    let drop = |ui: &mut UiRig, case: &str, name: &str| {
        let path = folder.path().join(name);
        std::fs::copy(format!("{}/tests/cases/imports/{case}", env!("CARGO_MANIFEST_DIR")), &path)
            .unwrap();
        open_files(&mut ui.rig().app.world_mut().resource_mut(), vec![path]);
        (0..2).for_each(|_| ui.settle());
    };
    drop(&mut ui, "jstris-map.json", "map.json");
    assert_eq!(ui.rig().rows(), ["##........", "###...####", "####.#####"]);
    drop(&mut ui, "jstris-replay.json", "code.txt");
    assert_eq!(ui.get::<PlayerSeat>().driver(), Driver::Replay);
    drop(&mut ui, "solo.ttr", "solo.ttr");
    ui.rig().act(start_review);
    ui.settle();
    ui.click("This is me");
    assert!(ui.rig().has_notice("now among your games"));
    ui.click("Habits");
    ui.wait_for("Games and rounds: 1,");
}

#[test]
fn a_whole_game_is_copied_as_a_fumen() {
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    (0..3).for_each(|_| ui.rig().tap(&[KeyCode::Space]));
    ui.click("More…");
    ui.click("Position");
    ui.0.get_by_label("Whole game").click();
    let mut copied = Vec::new();
    for _ in 0..6 {
        ui.frame();
        copied.extend(ui.0.output().platform_output.commands.clone());
    }
    let [egui::OutputCommand::CopyText(fumen)] = &copied[..] else { panic!("{copied:?}") };
    assert_eq!(crate::position::parse(fumen, "it").unwrap().len(), 3);
}

#[test]
fn rows_that_rise_under_a_piece_rise_once_after_going_back_to_it() {
    let replay = under_attack("continuous", &tap("hardDrop", 46.0), 90);
    let end = crate::replay::Playback::new(&replay.rounds[0][0]).finish();
    let mut rig = Rig::new(launch(modern(1)), 60);
    rig.act(crate::app::replays::open(Recorded::Match(replay), Some((0, 0))));
    rig.act(go_to(1));
    let (graded_on, _) = rig.get::<History>().now().as_played().unwrap();
    let heights = [rig.get::<Board>(), &graded_on.board].map(|it| it.bits().stack_height());
    assert_eq!(heights, [2, 5]);
    rig.act(TogglePause { wants_menu: false });
    rig.until(|rig| rig.totals().pieces == 2);
    assert_eq!(*rig.get::<Board>(), end.board);
}
