use std::sync::{Arc, mpsc};

use tempfile::TempDir;

use super::*;
use crate::app::coach::{Reviewing, start_retry, start_review};
use crate::app::play::{Assistance, TogglePause, go_to, undo};
use crate::app::replays::SAVE_EVERY;
use crate::app::shared::go_back;
use crate::host::storage::Settings;

/// What is left of an app that records and keeps its games.
struct Kept {
    folder: TempDir,
    storage: Storage,
    reported_pieces: mpsc::Receiver<u64>,
}

impl Kept {
    fn recorded(&self) -> u64 {
        Replay::load(&self.folder.path().join("game.json")).unwrap().totals.pieces
    }

    /// The pieces of each replay, and of each record.
    fn stored(&self) -> [Vec<u64>; 2] {
        [self.storage.replays(), self.storage.records()].map(|games| {
            games.value.iter().map(|it| Replay::load(&it.path).unwrap().totals.pieces).collect()
        })
    }
}

/// A game that can set a record, on a board too tall to fill.
fn after(pieces: u64) -> (Rig, Kept) {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let (sender, reported_pieces) = mpsc::channel();
    let rules = Rules { height: 40, ..Rules::modern() };
    let launch = Launch {
        record: Some(folder.path().join("game.json")),
        on_report: Arc::new(move |exit| sender.send(exit.report.pieces).unwrap()),
        ..launch(Setup { mode: Mode::Ultra, ..Setup::new(rules, 2) })
    };
    let mut rig = Rig::with(launch, 60, Some(storage.clone()), |_| {});
    (0..pieces).for_each(|_| rig.tap(&[KeyCode::Space]));
    (rig, Kept { folder, storage, reported_pieces })
}

#[test]
fn an_exit_with_no_last_frame_saves_everything_once() {
    let (mut rig, mut kept) = after(4);
    rig.app.world_mut().resource_mut::<Settings>().volume = 7;
    rig.frames(1);
    // All that the window does at Cmd+Q.
    rig.app.world_mut().clear_all();
    assert_eq!((kept.recorded(), kept.stored()), (4, [vec![4], vec![4]]));
    assert_eq!(kept.storage.load_settings().value.volume, 7);
    drop(rig);
    assert_eq!(kept.reported_pieces.try_iter().collect::<Vec<_>>(), [4]);
}

#[test]
fn a_game_is_saved_as_it_goes_on_and_in_one_place() {
    let (mut rig, kept) = after(0);
    for pieces in 1..=3 {
        rig.tap(&[KeyCode::Space]);
        rig.slow_frame(SAVE_EVERY);
        rig.finish_jobs();
        assert_eq!((kept.recorded(), kept.stored()), (pieces, [vec![pieces], vec![pieces]]));
    }
    rig.tap(&[KeyCode::KeyR]);
    drop(rig);
    assert_eq!(kept.stored(), [vec![3], vec![3]]);
}

#[test]
fn looking_back_does_not_cut_the_recording_short() {
    let (mut rig, kept) = after(12);
    rig.act(go_to(3));
    drop(rig);
    assert_eq!((kept.recorded(), kept.stored()), (12, [vec![12], vec![]]));
}

#[test]
fn the_recording_loads_after_a_retry() {
    for undos in [0, 3] {
        let (mut rig, kept) = after(10);
        rig.tap(&[KeyCode::KeyA]);
        (0..undos).for_each(|_| rig.act(undo));
        rig.act(start_review);
        rig.until(|rig| rig.get::<Reviewing>().review.is_some());
        rig.act(start_retry(0));
        drop(rig);
        assert_eq!(kept.recorded(), 10);
    }
}

#[test]
fn play_after_a_review_is_assisted() {
    let (mut rig, kept) = after(2);
    rig.tap(&[KeyCode::Escape]);
    rig.act(start_review);
    rig.act((go_back, TogglePause { wants_menu: false }));
    rig.tap(&[KeyCode::Space]);
    assert!(rig.get::<Assistance>().has_helped);
    drop(rig);
    assert_eq!(kept.stored(), [vec![3], vec![]]);
}
