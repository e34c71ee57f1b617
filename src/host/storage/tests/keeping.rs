//! Which games are kept, and deleting one.

use super::*;
use crate::game::finesse::Hands;
use crate::game::finesse::KeyPress::{self, ByAi, HardDrop};
use crate::replay::Recorder;

/// An assisted game, in which these keys were pressed.
fn pressed(presses: &[KeyPress], score: u64) -> Recorded {
    let setup = Setup::new(Rules::modern(), 1);
    let mut table = Table::new(setup.clone());
    table.recorder = Recorder::on_keys(setup, Hands::default());
    table.recorder.record(1, &[], presses);
    let mut replay = table.play_best(1).replay();
    (replay.assisted, replay.totals.score) = (true, score);
    Recorded::Solo(replay)
}

fn finished(score: u64) -> Replay {
    let mut replay = game(Mode::Ultra, score);
    (replay.date, replay.totals.ending) = (1000 + score, Some(Ending::Finished));
    replay
}

fn save(storage: &Storage, game: &Recorded) {
    assert_eq!(storage.save_recorded_over(game, &mut GameFiles::default()).problems, []);
}

fn sample(name: &str) -> Recorded {
    Recorded::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)).unwrap()
}

fn listed(storage: &Storage, of_ai: bool) -> Vec<StoredGame> {
    let Loaded { value, problems } = storage.all_games();
    assert_eq!(problems, []);
    value.into_iter().filter(|game| game.is_of_ai == of_ai).collect()
}

#[test]
fn no_game_of_a_person_is_lost_to_later_games() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    let samples =
        ["replay-1.json", "replay-1-position.json", "replay-3.json", "replay-3-import.json"];
    let mut games = Vec::from(samples.map(sample));
    games.extend([pressed(&[HardDrop], 1), pressed(&[ByAi, HardDrop], 2), pressed(&[], 3)]);
    let false_starts = (1..=120).rev().map(|score| Recorded::Solo(game(Mode::Ultra, score)));
    games.extend(false_starts);
    games.iter().for_each(|game| save(&storage, game));
    (1..=120).for_each(|score| save(&storage, &pressed(&[ByAi], score)));

    let own = listed(&storage, false);
    assert_eq!(own.len(), games.len());
    for game in &games {
        let stored = own.iter().find(|stored| stored.summary == game.summary()).unwrap();
        assert_eq!(Recorded::load_unplayed(&stored.path).as_ref(), Ok(game));
    }
    let of_ai = Loaded { value: listed(&storage, true), problems: vec![] };
    assert_eq!(scores(of_ai), Vec::from_iter((21..=120).rev()));
    assert_eq!(fs::read_dir(root.path().join("replays")).unwrap().count(), 2 * LATEST_GAMES);
}

#[test]
fn an_old_game_from_a_position_stays_out_of_the_top_ten() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    let mut from_a_position = finished(9000);
    from_a_position.setup.position = Some(Position::new(Board::new(10, 20), vec![]));
    storage.save_game(&from_a_position);
    (1..=101).rev().for_each(|score| _ = storage.save_game(&finished(score)));
    let games = listed(&storage, false);
    assert_eq!(games.len(), 102);
    assert_eq!(Standings::of(&games)[0].top_ten[0].summary.totals.score, 101);
}

#[test]
fn a_game_that_a_person_joins_becomes_theirs() {
    let root = tempdir().unwrap();
    let (storage, mut files) = (storage(root.path()), GameFiles::default());
    let counts = [&[ByAi][..], &[ByAi, HardDrop], &[ByAi]].map(|presses| {
        storage.save_recorded_over(&pressed(presses, 1), &mut files);
        [false, true].map(|of_ai| listed(&storage, of_ai).len())
    });
    assert_eq!(counts, [[0, 1], [1, 0], [1, 0]]);
}

/// Its moves may have been chosen with the mouse, which left no trace in a replay of 0.1.
#[test]
fn a_file_that_is_not_named_as_the_ais_is_never_pruned() {
    let root = tempdir().unwrap();
    let (storage, folder) = (storage(root.path()), root.path().join("replays"));
    fs::create_dir(&folder).unwrap();
    pressed(&[ByAi], 7000).save(&folder.join("000001-bonsai.json")).unwrap();
    (1..=101).for_each(|score| save(&storage, &pressed(&[HardDrop], score)));
    assert!(scores(storage.all_games()).contains(&7000));
}

#[test]
fn deleting_a_record_passes_it_to_the_best_game_left() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    // 40 was never a record, and 10 and 20 are beaten ones by now.
    for score in [10, 20, 30, 50, 40, 5] {
        storage.save_game(&finished(score));
    }
    for (deleted, record) in [(50, 40), (20, 40), (40, 30), (30, 10), (10, 5)] {
        let is_it = |game: &StoredGame| game.summary.totals.score == deleted;
        storage.delete_game(&listed(&storage, false).into_iter().find(is_it).unwrap()).unwrap();
        assert!(!scores(storage.all_games()).contains(&deleted));
        assert_eq!(scores(storage.records()), [record]);
    }
    assert_eq!(scores(storage.all_games()), [5]);
    storage.delete_game(&listed(&storage, false)[0]).unwrap();
    assert_eq!((scores(storage.all_games()), scores(storage.records())), (vec![], vec![]));
    assert!(storage.save_game(&finished(1)).is_record);
}
