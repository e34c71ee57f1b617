use std::sync::mpsc;

use super::*;
use crate::app::exit::quit;
use crate::app::inspector::save_weights;
use crate::app::play::{Assistance, TogglePause, go_to, play_move, restart_game, undo};
use crate::app::replays::Archive;
use crate::app::shared::{Job, Screen, Show, follow_language, t};
use crate::host::storage::{Settings, StoredGame};

#[test]
fn a_game_left_while_looking_back_is_kept_whole() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let mut rig = Rig::with(launch(modern(2)), 60, Some(storage.clone()), |_| {});
    (0..5).for_each(|_| rig.tap(&[KeyCode::Space]));
    let rows = rig.rows();
    rig.act(go_to(1));
    rig.act(restart_game);
    rig.finish_jobs();
    let kept = crate::replay::Replay::load(&storage.replays().value[0].path).unwrap();
    assert_eq!(kept.report().board, rows);
}

#[test]
fn only_a_game_with_no_help_sets_a_record() {
    let rules = Rules { width: 4, pieces: "I".parse().unwrap(), ..Rules::modern() };
    type Help = fn(&mut Rig);
    let helps: [(&str, Help); 5] = [
        ("none", |_| {}),
        ("hint", |rig| rig.tap(&[KeyCode::KeyH])),
        ("panel", |rig| rig.tap(&[KeyCode::KeyI, KeyCode::KeyI])),
        ("undo", |rig| {
            rig.act(undo);
            rig.act(TogglePause { wants_menu: false });
        }),
        ("ai", |rig| {
            rig.tap(&[KeyCode::Tab]);
            rig.frames(8);
            rig.tap(&[KeyCode::Tab]);
        }),
    ];
    for (name, help) in helps {
        let folder = tempfile::tempdir().unwrap();
        let storage = Storage::in_folders(folder.path(), folder.path());
        let setup = Setup { mode: Mode::Sprint, ..Setup::new(rules, 1) };
        let mut rig = Rig::with(launch(setup), 60, Some(storage.clone()), |_| {});
        help(&mut rig);
        (0..41).for_each(|_| rig.tap(&[KeyCode::Space]));
        assert_eq!(rig.totals().lines, 40);
        rig.finish_jobs();
        let is_record = rig.get::<Archive>().last_saved.as_ref().unwrap().is_record;
        assert_eq!(
            (is_record, rig.get::<Assistance>().has_helped),
            (name == "none", name != "none"),
            "{name}"
        );
        assert_eq!(
            (storage.replays().value.len(), storage.records().value.len()),
            (1, is_record.into())
        );
    }
}

#[test]
fn a_game_that_stops_and_goes_on_is_one_game_and_is_judged_at_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    let storage = ui.get::<Archive>().storage.clone().unwrap();
    ui.click_in_modes("Marathon");
    ui.rig().wait_out_countdown();
    for is_helped in [false, false, false, true] {
        ui.rig().tap(if is_helped { &[KeyCode::KeyH, KeyCode::Space] } else { &[KeyCode::Space] });
        // As a hidden tab does, this saves the game as if it had been left.
        ui.rig().app.world_mut().trigger(crate::app::play::LeavingGame);
        ui.settle();
        let counts = [storage.all_games(), storage.records()].map(|games| games.value.len());
        assert_eq!(counts, [1, usize::from(!is_helped)]);
    }
}

/// Holds up the job queue, as a stalled disk would, until the sender is dropped.
fn stall(rig: &mut Rig) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    let receiver = std::sync::Mutex::new(receiver);
    rig.app.world_mut().resource_mut::<JobQueue>().add(move || _ = receiver.lock().unwrap().recv());
    sender
}

#[test]
fn play_goes_on_while_the_disk_stalls_and_all_is_saved_in_order_by_the_exit() {
    let folder = tempfile::tempdir().unwrap();
    let mut storage = Storage::in_folders(folder.path(), folder.path());
    let mut rig = Rig::with(launch(modern(2)), 60, Some(storage.clone()), |_| {});
    let stalled = stall(&mut rig);
    for pieces in 1..=3 {
        rig.act(restart_game);
        (0..pieces).for_each(|_| rig.tap(&[KeyCode::Space]));
    }
    rig.app.world_mut().resource_mut::<Settings>().volume = 7;
    rig.act(quit);
    assert!(rig.app.should_exit().is_some());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);

    drop(stalled);
    drop(rig);
    let pieces = |game: &StoredGame| game.summary.totals.pieces;
    assert_eq!(storage.replays().value.iter().map(pieces).collect::<Vec<_>>(), [3, 2, 1]);
    assert_eq!(storage.load_settings().value.volume, 7);
}

#[test]
fn a_game_is_listed_and_its_replay_opened_between_frames() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let mut rig = Rig::with(launch(modern(2)), 60, Some(storage.clone()), |_| {});
    (0..4).for_each(|_| rig.tap(&[KeyCode::Space]));
    let end = rig.game();
    rig.act(restart_game);
    rig.act(Show(Screen::Replays));
    let mut ui = UiRig::new(rig, theme::SMALLEST);
    let stalled = stall(ui.rig());
    ui.0.get_by_label_contains("Endless · With help").click();
    (0..4).for_each(|_| ui.0.step());
    ui.rig().frames(10);
    assert_eq!(*ui.get::<State<Screen>>(), Screen::Replays);
    drop(stalled);
    ui.wait_for("End of the replay");
    assert_eq!(ui.rig().game(), end);
}

#[test]
fn a_game_is_the_ais_alone_until_a_person_plays_or_chooses_a_move() {
    let choose = |rig: &mut Rig| {
        rig.until(|rig| rig.get::<Planner>().current().is_some());
        rig.act(play_move(rig.get::<Planner>().current().unwrap().analysis.moves()[3]));
        rig.until(|rig| rig.totals().pieces == 3);
    };
    let drop_one = |rig: &mut Rig| {
        rig.tap(&[KeyCode::Tab]);
        rig.tap(&[KeyCode::Space]);
    };
    let joinings: [(Act, bool); 3] = [(|_| {}, true), (choose, false), (drop_one, false)];
    for (join, is_of_ai) in joinings {
        let folder = tempfile::tempdir().unwrap();
        let storage = Storage::in_folders(folder.path(), folder.path());
        let launch = Launch { ai: true, ..launch(modern(2)) };
        let mut rig = Rig::with(launch, 60, Some(storage.clone()), |_| {});
        rig.until(|rig| rig.totals().pieces == 2);
        join(&mut rig);
        drop(rig);
        let games = storage.all_games().value;
        assert_eq!(Vec::from_iter(games.iter().map(|game| game.is_of_ai)), [is_of_ai]);
    }
}

#[test]
fn a_game_is_deleted_by_two_different_buttons_and_leaving_does_not_bring_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let mut rig = Rig::with(launch(modern(2)), 60, Some(storage.clone()), |_| {});
    (0..4).for_each(|_| rig.tap(&[KeyCode::Space]));
    (0..20).for_each(|_| rig.slow_frame(Duration::from_millis(200)));
    rig.act(Show(Screen::Replays));
    let mut ui = UiRig::new(rig, theme::SMALLEST);
    ui.click("×");
    ui.click("×");
    assert!(ui.shows("Your games (1)") && !ui.shows("Delete"));
    ui.click("×");
    ui.click("Delete");
    assert!(ui.shows("Your games (0)"));
    drop(ui);
    assert_eq!(storage.all_games().value, []);
}

#[test]
fn a_weights_file_that_is_saved_over_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("mine.toml"), "old").unwrap();
    let mut rig = Rig::new(launch(modern(2)), 60);
    rig.act(save_weights(folder.path().join("mine.toml")));
    rig.finish_jobs();
    assert!(text("mine.toml").contains("[weights]") && rig.has_notice("mine.toml.old"));
    assert_eq!(text("mine.toml.old"), "old");
}

#[test]
fn a_job_speaks_the_users_language() {
    follow_language(&Settings { language: Some("zh-CN".into()), ..default() });
    let mut job = Job::in_one_go(|| t("Settings"));
    assert_eq!(std::iter::repeat_with(|| job.poll()).flatten().next(), Some("设置"));
}
