//! Goals, top tens and the history.

use super::*;

fn sprint(goal: Option<u32>, date: u64, ticks: u64) -> Replay {
    let mut replay = game(Mode::Sprint, 1);
    (replay.setup.goal, replay.date) = (goal, date);
    (replay.totals.ticks, replay.totals.ending) = (ticks, Some(Ending::Finished));
    replay
}

fn ticks(games: &[StoredGame]) -> Vec<u64> {
    games.iter().map(|game| game.summary.totals.ticks).collect()
}

fn only_standings(storage: &Storage) -> Standings {
    let Loaded { value, problems } = storage.all_games();
    let mut kinds = Standings::of(&value);
    assert_eq!((kinds.len(), problems), (1, vec![]));
    kinds.remove(0)
}

#[test]
fn each_goal_has_its_own_record_and_one_of_format_1_is_that_of_40_lines() {
    let root = tempdir().unwrap();
    let (storage, folder) = (storage(root.path()), root.path().join("records"));
    fs::create_dir(&folder).unwrap();
    let old = include_str!("../../../../tests/formats/replay-1.json");
    fs::write(folder.join("000001-0.json"), old).unwrap();
    let is_record = |goal, ticks| {
        let mut replay = sprint(goal, ticks, ticks);
        replay.setup.level = 5;
        storage.save_game(&replay).is_record
    };
    assert!(is_record(Some(20), 500) && is_record(Some(100), 5000));
    assert!(!is_record(None, 800) && !is_record(Some(40), 790));
    let kinds = Standings::of(&storage.all_games().value);
    let top_tens: Vec<_> = kinds.iter().map(|it| ticks(&it.top_ten)).collect();
    assert_eq!(top_tens, [vec![779, 790, 800], vec![5000], vec![500]]);
}

#[test]
fn pruning_takes_no_result_from_the_top_ten_or_the_history_even_with_two_copies() {
    let root = tempdir().unwrap();
    // The best games come early, and most of them are no record.
    let time = |date: u64| 1000 + 10 * (date / 20) + date * 7 % 10;
    thread::scope(|scope| {
        for copy in 0..2 {
            let storage = storage(root.path());
            scope.spawn(move || {
                for date in (copy..130).step_by(2) {
                    assert!(storage.save_game(&sprint(None, date, time(date))).problems.is_empty());
                }
            });
        }
    });
    let storage = storage(root.path());
    assert!(storage.replays().value.len() <= LATEST_GAMES + 1);
    let Standings { games, top_ten } = only_standings(&storage);
    assert_eq!(ticks(&games), (0..130).map(time).collect::<Vec<_>>());
    assert_eq!(ticks(&top_ten), [1000, 1000, 1001, 1001, 1002, 1002, 1003, 1003, 1004, 1004]);
    assert!(top_ten.iter().all(|game| Recorded::load_unplayed(&game.path).is_ok()));
    assert_eq!(storage.all_games().value.len(), 130);
}

#[test]
fn the_history_has_beaten_records_but_no_game_that_could_not_be_one() {
    let root = tempdir().unwrap();
    let (storage, beaten) = (storage(root.path()), root.path().join("records/beaten"));
    fs::create_dir_all(&beaten).unwrap();
    sprint(None, 1, 900).save(&beaten.join("000001-0.json")).unwrap();
    let changes: [fn(&mut Replay); 4] = [
        |_| {},
        |it| it.assisted = true,
        |it| it.totals.ending = Some(Ending::ToppedOut),
        |it| it.setup.position = Some(Position::new(Board::new(10, 20), vec![])),
    ];
    for (date, change) in (2..).zip(changes) {
        let mut replay = sprint(None, date, 800);
        change(&mut replay);
        storage.save_game(&replay);
    }
    assert_eq!(ticks(&only_standings(&storage).games), [900, 800]);
}

#[test]
fn no_save_reads_the_history_and_a_damaged_file_there_costs_no_other() {
    let root = tempdir().unwrap();
    let (storage, history) = (storage(root.path()), root.path().join("history"));
    fs::create_dir(&history).unwrap();
    fs::write(history.join("000001-0.json"), "{").unwrap();
    assert!(storage.save_game(&sprint(None, 1, 900)).problems.is_empty());
    let Loaded { value, problems } = storage.all_games();
    assert_eq!(ticks(&Standings::of(&value)[0].games), [900]);
    assert!(problems[0].to_string().contains("cut off"));
}

#[test]
fn a_solved_puzzle_of_either_format_stays_solved() {
    let root = tempdir().unwrap();
    let folder = root.path().join("solved");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("000000000000000a"), "").unwrap();
    let dated = include_str!("../../../../tests/formats/solved-2.json");
    fs::write(folder.join("000000000000000b"), dated).unwrap();
    let solved = storage(root.path()).solved_puzzles().value;
    let [old, new] = ["a", "b"].map(|id| solved[&id.parse().unwrap()]);
    assert!(!old.is_due(crate::host::time::date()) && old.is_due(old.date + 86_400));
    assert_eq!((new.times, new.date), (2, 1_790_000_000));
    assert!(!fs::read(folder.join("000000000000000a")).unwrap().is_empty());
}
