use proptest::prelude::*;

use super::*;
use crate::app::archive::{self, Archive};
use crate::app::history::{History, MOST_MOMENTS};
use crate::app::session::Driver;
use crate::replay::Playback;
use crate::rules::strategies::seeded;

fn finish(rig: &mut Rig) -> Game {
    rig.until(|rig| rig.totals().ending.is_some());
    rig.game()
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn going_back_and_playing_on_gives_the_same_game(seed in any::<u64>(), back_to in 0..30usize, level in 1..=20u8) {
        // A board so small that the AI soon tops out.
        let rules = Rules { width: 5, height: 4, pieces: "SZO".parse().unwrap(), ..Rules::MODERN };
        let setup = Setup { level, garbage: 0.2, ..Setup::new(rules, seed) };
        let mut rig = Rig::new(Launch { ai: true, pace: Some(300.0), ..launch(setup.clone()) }, 60);
        let first = finish(&mut rig);
        for index in [back_to, 0] {
            rig.act(Action::GoTo(index));
            if index == 0 {
                prop_assert_eq!(rig.game(), Game::new(setup.clone()));
            }
            rig.tap(&[KeyCode::KeyP]);
            prop_assert_eq!(&finish(&mut rig), &first);
            let replay = archive::replay_of_game(rig.app.world()).unwrap();
            prop_assert_eq!(&Playback::new(&replay).finish(), &first);
        }
    }
}

#[test]
fn undo_and_redo_restore_the_first_hold_and_a_new_move_ends_the_redo() {
    let mut rig = Rig::new(launch(Setup { mode: Mode::Zen, ..modern(4) }), 60);
    let start = rig.game();
    rig.tap(&[KeyCode::KeyC, KeyCode::Space]);
    let after_hold = rig.game();
    rig.tap(&[KeyCode::Space]);
    let without_clock = |game: Game| (game.board, game.queue, game.active, game.scoreboard.score);
    for (action, expected) in
        [(Action::Undo, &after_hold), (Action::Undo, &start), (Action::Redo, &after_hold)]
    {
        rig.act(action);
        assert_eq!(without_clock(rig.game()), without_clock(expected.clone()));
    }
    rig.tap(&[KeyCode::KeyA, KeyCode::Space]);
    rig.act(Action::Redo);
    assert_eq!((rig.get::<History>().len(), rig.totals().pieces), (3, 2));
    assert_eq!(
        Playback::new(&archive::replay_of_game(rig.app.world()).unwrap()).finish(),
        rig.game()
    );
}

#[test]
fn an_earlier_piece_shows_its_candidates_as_they_were() {
    let mut rig = Rig::new(launch(zen(&[], "TSZ")), 60);
    let then = rig.get::<Planner>().shown().unwrap().analysis.clone();
    rig.tap(&[KeyCode::Space]);
    rig.act(Action::LoadWeights(presets::named("lee").unwrap()));
    rig.act(Action::Undo);
    assert_eq!(rig.get::<Planner>().current().unwrap().analysis, then);
    rig.act(Action::LeaveThePast);
    assert_eq!(rig.get::<Planner>().current().unwrap().analysis.weights.name, "lee");
}

#[test]
fn the_history_is_bounded() {
    let mut rig = Rig::new(
        Launch { ai: true, pace: Some(1000.0), ..launch(Setup::new(Rules::CLASSIC, 1)) },
        15,
    );
    rig.until(|rig| rig.totals().pieces > MOST_MOMENTS as u64 + 100);
    let pieces = rig.totals().pieces;
    rig.act(Action::GoTo(0));
    assert_eq!(rig.get::<History>().len(), MOST_MOMENTS);
    assert_eq!(pieces - rig.totals().pieces, MOST_MOMENTS as u64 - 1);
}

#[test]
fn a_replay_plays_back_scrubs_and_can_be_taken_over() {
    let mut rig = Rig::new(
        Launch { ai: true, pace: Some(300.0), max_pieces: Some(30), ..launch(modern(6)) },
        60,
    );
    rig.until(|rig| rig.totals().pieces == 30);
    let (end, replay) = (rig.game(), archive::replay_of_game(rig.app.world()));

    let mut rig = Rig::new(Launch { replay, ..launch(modern(0)) }, 60);
    rig.frames(600);
    assert_eq!(rig.game(), end);
    rig.act(Action::GoTo(10));
    assert_eq!((rig.totals().pieces, rig.get::<Session>().driver), (10, Driver::Replay));
    assert_eq!(
        rig.get::<Planner>().chosen().map(|chosen| chosen.played),
        rig.get::<History>().now().played
    );
    rig.tap(&[KeyCode::Tab, KeyCode::KeyP, KeyCode::Space]);
    rig.frames(5);
    assert_eq!((rig.totals().pieces, rig.get::<History>().len()), (11, 12));
    assert_eq!(
        Playback::new(&archive::replay_of_game(rig.app.world()).unwrap()).finish(),
        rig.game()
    );
}

#[test]
fn a_game_left_while_looking_back_is_kept_whole() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let mut rig = Rig::with(launch(modern(2)), 60, Some(storage.clone()), |_| {});
    (0..5).for_each(|_| rig.tap(&[KeyCode::Space]));
    let rows = rig.rows();
    rig.act(Action::GoTo(1));
    rig.act(Action::Restart);
    let kept = crate::replay::Replay::load(&storage.replays().value[0].path).unwrap();
    assert_eq!(kept.report().board, rows);
}

#[test]
fn only_a_game_with_no_help_sets_a_record() {
    let rules = Rules { width: 4, pieces: "I".parse().unwrap(), ..Rules::MODERN };
    type Help = fn(&mut Rig);
    let helps: [(&str, Help); 5] = [
        ("none", |_| {}),
        ("hint", |rig| rig.tap(&[KeyCode::KeyH])),
        ("panel", |rig| rig.tap(&[KeyCode::KeyI, KeyCode::KeyI])),
        ("undo", |rig| {
            [Action::Undo, Action::TogglePause { menu: false }]
                .into_iter()
                .for_each(|it| rig.act(it))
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
        let is_record = rig.get::<Archive>().last_saved.as_ref().unwrap().is_record;
        assert_eq!(
            (is_record, rig.get::<Session>().assisted),
            (name == "none", name != "none"),
            "{name}"
        );
        assert_eq!(
            (storage.replays().value.len(), storage.records().value.len()),
            (1, is_record.into())
        );
    }
}
