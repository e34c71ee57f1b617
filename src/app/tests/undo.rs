use proptest::prelude::*;

use super::*;
use crate::app::play::{
    Driver, History, LoadWeights, MOST_MOMENTS, PlayerSeat, go_to, redo, undo, use_present_weights,
};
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
        let rules = Rules { width: 5, height: 4, pieces: "SZO".parse().unwrap(), ..Rules::modern() };
        let setup = Setup { level, garbage: 0.2, ..Setup::new(rules, seed) };
        let mut rig = Rig::new(Launch { ai: true, pace: Some(300.0), ..launch(setup.clone()) }, 60);
        let first = finish(&mut rig);
        for index in [back_to, 0] {
            rig.act(go_to(index));
            if index == 0 {
                prop_assert_eq!(rig.game(), Game::new(setup.clone()));
            }
            rig.tap(&[KeyCode::KeyP]);
            prop_assert_eq!(&finish(&mut rig), &first);
            let replay = rig.replay().unwrap();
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
    for (is_undo, expected) in [(true, &after_hold), (true, &start), (false, &after_hold)] {
        if is_undo {
            rig.act(undo)
        } else {
            rig.act(redo)
        }
        assert_eq!(without_clock(rig.game()), without_clock(expected.clone()));
    }
    rig.tap(&[KeyCode::KeyA, KeyCode::Space]);
    rig.act(redo);
    assert_eq!((rig.get::<History>().moments().len(), rig.totals().pieces), (3, 2));
    assert_eq!(Playback::new(&rig.replay().unwrap()).finish(), rig.game());
}

#[test]
fn an_earlier_piece_shows_its_candidates_as_they_were() {
    let mut rig = Rig::new(launch(zen(&[], "TSZ")), 60);
    let then = rig.get::<Planner>().shown.as_ref().unwrap().analysis.clone();
    rig.tap(&[KeyCode::Space]);
    rig.act(LoadWeights(presets::named("lee").unwrap()));
    rig.act(undo);
    assert_eq!(rig.get::<Planner>().current().unwrap().analysis, then);
    rig.act(use_present_weights);
    assert_eq!(rig.get::<Planner>().current().unwrap().analysis.weights.name, "lee");
}

#[test]
fn the_history_is_bounded() {
    let mut rig = Rig::new(
        Launch { ai: true, pace: Some(1000.0), ..launch(Setup::new(Rules::classic(), 1)) },
        15,
    );
    rig.until(|rig| rig.totals().pieces > MOST_MOMENTS as u64 + 100);
    let pieces = rig.totals().pieces;
    rig.act(go_to(0));
    assert_eq!(rig.get::<History>().moments().len(), MOST_MOMENTS);
    assert_eq!(pieces - rig.totals().pieces, MOST_MOMENTS as u64 - 1);
}

#[test]
fn a_replay_plays_back_scrubs_and_can_be_taken_over() {
    let mut rig = Rig::new(
        Launch { ai: true, pace: Some(300.0), max_pieces: Some(30), ..launch(modern(6)) },
        60,
    );
    rig.until(|rig| rig.totals().pieces == 30);
    let (end, replay) = (rig.game(), rig.replay());

    let mut rig = Rig::new(Launch { replay: replay.map(Recorded::Solo), ..launch(modern(0)) }, 60);
    rig.frames(600);
    assert_eq!(rig.game(), end);
    rig.act(go_to(10));
    assert_eq!((rig.totals().pieces, rig.get::<PlayerSeat>().driver()), (10, Driver::Replay));
    assert_eq!(
        rig.get::<Planner>().chosen().map(|chosen| chosen.played),
        rig.get::<History>().now().played
    );
    rig.tap(&[KeyCode::Tab, KeyCode::KeyP, KeyCode::Space]);
    rig.frames(5);
    assert_eq!((rig.totals().pieces, rig.get::<History>().moments().len()), (11, 12));
    assert_eq!(Playback::new(&rig.replay().unwrap()).finish(), rig.game());
}
