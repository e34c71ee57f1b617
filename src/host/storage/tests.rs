mod backups;
mod history;
mod keeping;
#[cfg(unix)]
mod mishaps;
mod random_games;

use std::fs;
use std::path::Path;
use std::thread;

use tempfile::{TempDir, tempdir};

use super::games::LATEST_GAMES;
use super::*;
use crate::game::{Ending, Mode, Setup};
use crate::position::Position;
use crate::replay::test_games::Table;
use crate::replay::{Recorded, Replay};
use crate::rules::{Board, Rules};

fn storage(root: &Path) -> Storage {
    Storage::in_folders(root, root)
}

fn with_settings(bytes: impl AsRef<[u8]>) -> (TempDir, Storage, Loaded<Settings>) {
    let root = tempdir().unwrap();
    fs::write(root.path().join("settings.toml"), bytes).unwrap();
    let mut storage = storage(root.path());
    let loaded = storage.load_settings();
    (root, storage, loaded)
}

fn game(mode: Mode, score: u64) -> Replay {
    let mut replay =
        Table::new(Setup { mode, ..Setup::new(Rules::modern(), 1) }).play_best(1).replay();
    replay.totals.score = score;
    replay
}

fn scores(games: Loaded<Vec<StoredGame>>) -> Vec<u64> {
    assert_eq!(games.problems, []);
    games.value.iter().map(|game| game.summary.totals.score).collect()
}

fn all_changed() -> Settings {
    let mut settings = Settings {
        ghost: false,
        previews: 3,
        volume: 25,
        interface_scale: 1.25,
        reduced_motion: true,
        colour_blind: true,
        coach: true,
        language: Some("zh-CN".into()),
        handling: crate::game::handling::Handling {
            repeat_delay_ms: 100,
            repeat_rate_ms: 0,
            soft_drop_factor: 0,
            keep_charge: true,
            repeat_pause_ms: 0,
        },
        ..Settings::default()
    };
    settings.keys.bind(Control::Half, "KeyA");
    settings.gamepad.unbind("West");
    settings
}

#[test]
fn every_setting_comes_back_and_format_1_still_reads() {
    let root = tempdir().unwrap();
    assert_eq!(storage(root.path()).load_settings(), Loaded::default());
    let mut saver = storage(root.path());
    for settings in [all_changed(), Settings::default()] {
        saver.save_settings(&settings).unwrap();
        let loaded = storage(root.path()).load_settings();
        assert_eq!(loaded, Loaded { value: settings, problems: vec![] });
    }
    let (_, _, old) = with_settings(include_str!("../../../tests/formats/settings-1.toml"));
    assert_eq!(old, Loaded { value: all_changed(), problems: vec![] });
}

#[test]
fn a_key_has_one_action_even_where_the_file_takes_it_from_a_default() {
    let (_, _, loaded) = with_settings("[keys]\nhalf = \"keya\"");
    assert_eq!(loaded.value.keys.action_of("KeyA"), Some(Control::Half));
    assert_eq!(loaded.value.keys.names(Control::Left), ["ArrowLeft"]);
}

#[test]
fn a_faulty_entry_is_reported_costs_no_other_and_stays_in_the_file() {
    let (root, mut storage, loaded) = with_settings("volume = 900\ngost = false\npreviews = 2\n");
    assert_eq!(loaded.value, Settings { previews: 2, ..Settings::default() });
    assert!(
        loaded.problems[0]
            .to_string()
            .contains("line 1: `volume` must be a whole number from 0 to 100")
    );
    assert!(
        loaded.problems[1].to_string().contains("line 2")
            && loaded.problems[1].to_string().contains("`ghost`")
    );
    storage.save_settings(&Settings { coach: true, ..loaded.value }).unwrap();
    let text = fs::read_to_string(root.path().join("settings.toml")).unwrap();
    assert_eq!(text, "format = 1\nvolume = 900\ngost = false\npreviews = 2\ncoach = true\n");
}

#[test]
fn saving_the_settings_keeps_comments_and_layout() {
    let file = |volume, delay, more| {
        format!(
            "# Mine.\nformat = 1\n\n# For the night.\nvolume   = {volume} # quiet\n\
             keys = {{ half = ['KeyQ'] }}\n\n[handling] # fast\nrepeat_delay_ms = {delay}\n\
             {more}# The end.\n"
        )
    };
    let (root, mut storage, Loaded { value: mut settings, .. }) = with_settings(file(5, 90, ""));
    (settings.volume, settings.handling.repeat_delay_ms) = (7, 80);
    settings.handling.keep_charge = true;
    storage.save_settings(&settings).unwrap();
    let text = || fs::read_to_string(root.path().join("settings.toml")).unwrap();
    assert_eq!(text(), file(7, 80, "keep_charge = true\n"));

    settings.keys.bind(Control::Half, "KeyA");
    settings.gamepad.unbind("West");
    storage.save_settings(&settings).unwrap();
    assert_eq!(storage.load_settings(), Loaded { value: settings, problems: vec![] });
    assert_eq!(text().matches('#').count(), 5);
}

#[test]
fn damaged_or_newer_settings_are_reported_and_never_overwritten() {
    for (bytes, reason) in [
        (&b"volume = 5\n[keys"[..], "line 2"),
        (b"\0\0\0\0", "not text"),
        (b"format = 2\nvolume = 5", "newer"),
    ] {
        let (root, mut storage, loaded) = with_settings(bytes);
        assert_eq!(loaded.value, Settings::default());
        assert!(loaded.problems[0].to_string().contains(reason), "{:?}", loaded.problems);
        assert!(storage.save_settings(&all_changed()).unwrap_err().to_string().contains("kept"));
        assert_eq!(fs::read(root.path().join("settings.toml")).unwrap(), bytes);
    }
}

#[test]
fn two_copies_at_once_lose_no_setting_game_or_record() {
    let root = tempdir().unwrap();
    let copy = |action: Control, first_score: u64| {
        let mut storage = storage(root.path());
        let mut settings = storage.load_settings().value;
        for round in 0..15 {
            settings.keys.bind(action, &format!("{action:?}{round}"));
            storage.save_settings(&settings).unwrap();
            let stored = self::storage(root.path()).load_settings().value;
            assert_eq!(stored.keys.names(action), settings.keys.names(action));
            assert!(storage.save_game(&game(Mode::Ultra, first_score + round)).problems.is_empty());
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| copy(Control::Half, 100));
        scope.spawn(|| copy(Control::Hint, 200));
    });
    let mut storage = storage(root.path());
    let keys = storage.load_settings().value.keys;
    assert_eq!((keys.names(Control::Half).len(), keys.names(Control::Hint).len()), (15, 16));
    assert_eq!(scores(storage.replays()).len(), 30);
    assert_eq!(scores(storage.records()), [214]);
}

#[test]
fn a_record_must_beat_its_own_kind_unassisted() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    let is_record = |mode, change: fn(&mut Replay)| {
        let mut replay = game(mode, 100);
        replay.totals.ending = Some(Ending::Finished);
        (replay.totals.ticks, replay.totals.pieces) = (1000, 100);
        change(&mut replay);
        storage.save_game(&replay).is_record
    };
    assert!(!is_record(Mode::Ultra, |it| it.assisted = true));
    assert!(!is_record(Mode::Ultra, |it| {
        it.setup.position = Some(Position::new(Board::new(10, 20), vec![]));
    }));
    assert!(!is_record(Mode::Sprint, |it| it.totals.ending = Some(Ending::ToppedOut)));
    for mode in Mode::ALL {
        assert_eq!(
            [(); 2].map(|()| is_record(mode, |_| {})),
            [!mode.has_opponent(), false],
            "{mode:?}"
        );
    }
    assert!(is_record(Mode::Ultra, |it| it.totals.score = 101));
    assert!(!is_record(Mode::Sprint, |it| it.totals.score = 101));
    assert!(is_record(Mode::Sprint, |it| it.totals.ticks = 999));
    assert!(is_record(Mode::Dig, |it| (it.totals.pieces, it.totals.ticks) = (99, 5000)));
    assert!(is_record(Mode::Ultra, |it| it.setup.level = 2));
    assert!(is_record(Mode::Ultra, |it| it.setup.rules.width = 8));
    assert_eq!(storage.records().value.len(), 8);
}

#[test]
fn the_last_hundred_replays_stay_with_every_record_and_every_unreadable_file() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    storage.save_game(&game(Mode::Ultra, 5000));
    let cut_off = storage.replays().value.remove(0).path;
    let json = fs::read_to_string(&cut_off).unwrap();
    fs::write(&cut_off, &json[..json.len() - 20]).unwrap();
    let newer = root.path().join("replays/000000-0.json");
    fs::write(&newer, json.replace("\"format\": 5", "\"format\": 99")).unwrap();
    for score in 1..=105 {
        storage.save_game(&game(Mode::Ultra, score));
    }
    let mut replays = storage.replays();
    assert!(replays.problems.remove(0).to_string().contains("newer"));
    assert_eq!(scores(replays)[..LATEST_GAMES], (6..=105).rev().collect::<Vec<_>>());
    assert_eq!(fs::read_dir(root.path().join("replays")).unwrap().count(), LATEST_GAMES + 2);
    assert!(cut_off.exists() && newer.exists());
    assert_eq!(scores(storage.records()), [5000]);
}

#[test]
fn beaten_records_are_kept_where_no_save_reads_them() {
    let root = tempdir().unwrap();
    let (storage, folder) = (storage(root.path()), root.path().join("records"));
    fs::create_dir(&folder).unwrap();
    for score in 1..=30 {
        game(Mode::Ultra, score).save(&folder.join(format!("{score:06}-0.json"))).unwrap();
    }
    game(Mode::Endless, 7).save(&folder.join("000031-0.json")).unwrap();
    let before = storage.records();
    assert_eq!(storage.save_game(&game(Mode::Ultra, 5)).old_record.unwrap().totals.score, 30);
    assert_eq!(storage.records(), before);
    let files = |folder: &Path| {
        fs::read_dir(folder).unwrap().filter(|it| it.as_ref().unwrap().path().is_file()).count()
    };
    assert_eq!([files(&folder), files(&folder.join("beaten"))], [3, 28]);
}

#[test]
fn a_game_saved_as_it_goes_on_has_one_file_and_loses_its_record_to_help() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    storage.save_game(&game(Mode::Ultra, 10));
    let mut files = GameFiles::default();
    for score in [20, 30, 40] {
        let saved =
            storage.save_recorded_over(&Recorded::Solo(game(Mode::Ultra, score)), &mut files);
        assert!(saved.is_record && saved.old_record.unwrap().totals.score == 10);
    }
    assert_eq!((scores(storage.replays()), scores(storage.records())), (vec![40, 10], vec![40]));
    let mut helped = game(Mode::Ultra, 50);
    helped.assisted = true;
    storage.save_recorded_over(&Recorded::Solo(helped), &mut files);
    assert_eq!((scores(storage.replays()), scores(storage.records())), (vec![50, 10], vec![10]));
}

#[test]
fn the_pause_in_repeating_is_read() {
    let (_, _, loaded) = with_settings("[handling]\nrepeat_pause_ms = 50");
    assert_eq!((loaded.value.handling.repeat_pause_ms, loaded.problems), (50, vec![]));
}

#[test]
fn a_damaged_record_is_reported_and_kept_and_the_one_before_it_stands() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    storage.save_game(&game(Mode::Ultra, 10));
    assert_eq!(storage.save_game(&game(Mode::Ultra, 30)).old_record.unwrap().totals.score, 10);
    let best = storage.records().value.remove(0).path;
    fs::write(&best, "{").unwrap();
    let saved = storage.save_game(&game(Mode::Ultra, 20));
    assert!(saved.is_record && saved.problems[0].to_string().contains("cut off"));
    assert_eq!(fs::read(&best).unwrap(), b"{");
}

#[test]
fn a_folder_that_cannot_be_made_is_reported_and_the_defaults_serve() {
    let root = tempdir().unwrap();
    fs::write(root.path().join("file"), "").unwrap();
    let mut storage = storage(&root.path().join("file/stacklens"));
    assert_eq!(storage.load_settings().value, Settings::default());
    assert!(storage.save_settings(&all_changed()).unwrap_err().to_string().contains("cannot make"));
    assert!(!storage.save_game(&game(Mode::Ultra, 1)).problems.is_empty());
}
