//! Garbage that does not come in all at once.

use super::*;

/// Three rows are due when the first piece, an O, is dropped in frame 30.
pub(crate) fn under_attack(entry: &str, later: &[Value], frames: u64) -> MatchReplay {
    let events = [&attack(0, 1, 3, 0)[..], &tap("hardDrop", 30.0), later].concat();
    let options = json!({"garbageentry": entry, "handling": {"sdf": 41}});
    imported(&against_nobody(side("alpha", options, &events, frames)))
}

fn playback(entry: &str, later: &[Value], frames: u64) -> Playback<Replay> {
    Playback::new(under_attack(entry, later, frames).rounds[0][0].clone())
}

fn attacked(entry: &str, later: &[Value], frames: u64) -> Game {
    playback(entry, later, frames).finish()
}

fn garbage_rows(game: &Game) -> usize {
    game.board.to_rows().iter().filter(|row| row.contains('#')).count()
}

#[test]
fn continuous_garbage_rises_a_row_every_five_frames() {
    let rows = [34, 35, 39, 40, 45, 90].map(|end| garbage_rows(&attacked("continuous", &[], end)));
    assert_eq!(rows, [0, 1, 1, 2, 3, 3]);
    assert_eq!(attacked("continuous", &[], 36).queue.garbage.incoming(), 2);
    assert_eq!(attacked("continuous", &[], 50).board, attacked("instant", &[], 50).board);
}

#[test]
fn a_row_lifts_the_piece_that_rests_on_the_stack() {
    let keys = [&[key("keydown", "softDrop", 31.0)][..], &tap("hardDrop", 46.0)].concat();
    let [continuous, instant] = ["continuous", "instant"].map(|it| attacked(it, &keys, 50));
    assert_eq!((continuous.scoreboard.pieces, continuous.board), (2, instant.board));
}

#[test]
fn a_move_is_shown_on_the_rows_that_rose_while_its_piece_fell() {
    let second = playback("continuous", &tap("hardDrop", 41.0), 50).nth(1).unwrap();
    assert_eq!((garbage_rows(&second.before), second.before.queue.garbage.incoming()), (2, 1));
    assert!(Situation::of_game(&second.before).unwrap().moves().contains(&second.played));
}

#[test]
fn rows_that_still_wait_rise_with_the_next_piece_of_whoever_takes_over() {
    let mut playback = playback("continuous", &[], 50);
    while playback.ticks() < 36 && playback.tick() {}
    let mut game = playback.game().clone();
    game.play().tick(&mut [Input::HardDrop].into(), &mut Vec::new());
    assert_eq!((garbage_rows(&game), game.queue.garbage.incoming()), (3, 0));
}

#[test]
fn the_next_piece_waits_for_delayed_garbage_and_takes_the_turn_that_was_tapped() {
    let pieces = |time| attacked("delayed", &tap("hardDrop", time), 50).scoreboard.pieces;
    assert_eq!([pieces(44.9), pieces(45.0)], [1, 2]);
    let keys = [tap("rotateCW", 35.0), tap("moveLeft", 36.0), tap("hardDrop", 46.0)].concat();
    assert_eq!(attacked("delayed", &keys, 50).board.to_rows()[0], "....JJ....");
}
