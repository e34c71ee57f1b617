//! Key presses, from the keyboard to the replay and back, and the drill.

use KeyCode::{KeyA, KeyC, KeyD, KeyP, KeyW, KeyZ, Space, Tab};

use super::*;
use crate::app::play::{
    Countdown, Drill, History, go_to, rates, redo, restart_game, start_drill, undo,
};
use crate::host::storage::{Control, Settings};
use crate::replay::Playback;

/// For each move, the presses made and needed.
type Counts = Vec<Option<(u32, u32)>>;

fn on_the_timeline(rig: &Rig) -> Counts {
    let moves = rig.get::<History>().moments().iter().filter(|moment| moment.played.is_some());
    moves.map(|it| it.finesse.as_ref().map(|it| (it.made, it.needed()))).collect()
}

fn through_a_file(rig: &Rig) -> Replay {
    let replay = Replay::from_json(&rig.replay().unwrap().to_json()).unwrap();
    replay.check_ending().unwrap();
    replay
}

/// On the timeline, in the stored game, and on the timeline of that.
fn assert_counts(rig: &Rig, expected: &[Option<(u32, u32)>]) {
    assert_eq!(on_the_timeline(rig), expected);
    let replay = through_a_file(rig);
    let mut playback = Playback::new(&replay);
    let stored = playback.keyed_moves().map(|it| it.finesse.map(|it| (it.made, it.needed())));
    assert_eq!(stored.collect::<Counts>(), expected);
    let opened = Rig::new(Launch { replay: Some(Recorded::Solo(replay)), ..launch(modern(1)) }, 60);
    assert_eq!(on_the_timeline(&opened), expected);
}

fn tees() -> Rig {
    Rig::new(launch(zen(&[], "TTTTTTTT")), 60)
}

#[test]
fn a_held_key_is_one_press_and_each_press_of_a_frame_goes_to_its_own_piece() {
    let mut rig = tees();
    rig.press(KeyD);
    rig.frames(30);
    rig.release(KeyD);
    // The fourth press to the left is against the wall.
    rig.tap(&[Space, KeyA, KeyA, KeyA, KeyA, Space, KeyW, KeyC, KeyW, KeyW, KeyW, Space]);
    rig.frames(3);
    assert_counts(&rig, &[Some((1, 1)), Some((4, 1)), Some((3, 1))]);
    assert_eq!(rates(rig.app.world())[1], "4.33");
}

#[test]
fn a_half_turn_is_asked_for_only_while_it_has_a_key_even_after_undo_and_redo() {
    let mut rig = tees();
    let turn_twice = |rig: &mut Rig| rig.tap(&[KeyW, KeyW, Space]);
    turn_twice(&mut rig);
    turn_twice(&mut rig);
    rig.app.world_mut().resource_mut::<Settings>().keys.bind(Control::Half, "KeyV");
    turn_twice(&mut rig);
    rig.act(go_to(0));
    rig.frames(2);
    (0..3).for_each(|_| rig.act(redo));
    assert_counts(&rig, &[Some((2, 2)), Some((2, 2)), Some((2, 1))]);
}

#[test]
fn undo_takes_back_presses_and_the_ai_is_not_judged() {
    let mut rig = tees();
    rig.tap(&[KeyA, Space]);
    rig.tap(&[KeyA, KeyD, Space]);
    rig.tap(&[KeyW, KeyZ]);
    rig.act(undo);
    rig.tap(&[KeyD, Space]);
    assert_eq!(rates(rig.app.world())[1], "2.00");
    rig.tap(&[Tab]);
    rig.until(|rig| rig.totals().pieces == 3);
    assert_counts(&rig, &[Some((1, 1)), Some((1, 1)), None]);
}

#[test]
fn a_piece_that_is_taken_over_in_the_air_keeps_the_presses_made_so_far() {
    let mut rig = tees();
    rig.tap(&[KeyD, Space]);
    rig.tap(&[KeyA, KeyA]);
    rig.frames(30);
    rig.tap(&[KeyA, Space]);
    let mut rig =
        Rig::new(Launch { replay: rig.replay().map(Recorded::Solo), ..launch(modern(1)) }, 60);
    rig.frames(15);
    rig.tap(&[Tab, KeyD, Space]);
    assert_counts(&rig, &[Some((1, 1)), Some((3, 1))]);
}

#[test]
fn a_replay_of_format_1_shows_no_presses_even_once_it_is_taken_over() {
    let replay = Replay::from_json(include_str!("../../../tests/formats/replay-1.json")).ok();
    let mut rig = Rig::new(Launch { replay: replay.map(Recorded::Solo), ..launch(modern(1)) }, 60);
    rig.act(go_to(2));
    rig.tap(&[Tab, KeyP, Space]);
    assert_counts(&rig, &[None; 3]);
    assert_eq!(rates(rig.app.world())[1], "–");
}

fn wait_for_the_start(rig: &mut Rig) {
    rig.until(|rig| !rig.get::<Countdown>().is_running());
}

#[test]
fn the_drill_brings_back_a_piece_until_it_has_no_fault_even_the_last() {
    let rules = Rules { width: 4, pieces: "I".parse().unwrap(), ..Rules::modern() };
    let setup = Setup { mode: Mode::Sprint, goal: Some(2), ..Setup::new(rules, 1) };
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    ui.rig().act(start_drill(setup, None));
    ui.rig().act(restart_game);
    for pieces in 0..2 {
        wait_for_the_start(ui.rig());
        let before = ui.rig().game();
        // The second drop was meant for the next piece.
        ui.rig().tap(&[KeyW, KeyZ, Space, Space]);
        ui.settle();
        assert!(ui.shows("2 made, 0 needed") && ui.shows("just drop it"));
        let now = ui.rig().game();
        assert_eq!(
            (now.board, now.queue, now.scoreboard.pieces),
            (before.board, before.queue, pieces)
        );
        wait_for_the_start(ui.rig());
        ui.rig().tap(&[Space]);
        ui.settle();
        assert!(!ui.shows("needed"));
    }
    assert!(ui.shows("Retries: 2") && ui.shows("FINESSE 50%"));
    assert!(through_a_file(ui.rig()).assisted);
    assert_counts(ui.rig(), &[Some((0, 0)); 2]);
    ui.click("Play with no drill");
    assert!(!ui.get::<Drill>().is_on);
}
