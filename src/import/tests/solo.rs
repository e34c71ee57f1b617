//! TETR.IO's games of one player.

use super::*;
use crate::game::Ending;
use crate::position::letters;

/// A hundred pieces, under these options as well.
pub(super) fn played(options: Value) -> Value {
    let mut replay = played_side("alpha", 100, None).0["replay"].take();
    replay["options"].as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    json!({"version": 1, "users": [{"username": "ada"}], "replay": replay})
}

fn idle(options: Value, frames: u64) -> Replay {
    imported_solo(&json!({"replay": side("ada", options, &[], frames)["replay"]}).to_string())
}

#[test]
fn a_sprint_starts_with_no_s_z_or_o_and_then_deals_as_usual() {
    let replay = imported_solo(&case("solo.ttr"));
    assert_eq!((replay.setup.mode, replay.name.as_deref()), (Mode::Sprint, Some("ada")));
    assert_eq!(replay.report().board, ["....T.....", "...TTT..L.", "IIII..LLL."]);
    assert_eq!(replay.is_verified(), Some(true));

    let dealt = |setup: Setup| {
        let mut game = Game::new(setup);
        let bag = game.view().position().bag.unwrap();
        game.queue.deal_up_to(20);
        (letters(&game.view().position().queue), letters(&Vec::from_iter(bag.iter())))
    };
    let (pieces, bag) = dealt(replay.setup.clone());
    let usual = dealt(Setup { deal: None, ..replay.setup }).0;
    assert_eq!((&pieces[..7], &usual[..7], &*bag), ("ITLJOSZ", "OSZITLJ", "Z"));
    assert_eq!(pieces[7..], usual[7..]);
}

#[test]
fn the_goal_gives_the_mode() {
    let mode = |options| idle(options, 1).summary();
    let sprint = mode(json!({"objective_type": "lines", "objective_count": 20}));
    assert_eq!((sprint.mode, sprint.goal), (Mode::Sprint, Some(20)));
    let timed = |ms| mode(json!({"objective_type": "timed", "objective_time": ms})).mode;
    assert_eq!([timed(120_000), timed(60_000)], [Mode::Ultra, Mode::Endless]);
}

#[test]
fn a_piece_that_is_dropped_in_the_last_frame_of_a_blitz_counts() {
    let options = json!({"objective_type": "timed", "objective_time": 120_000, "g": 0});
    let keys = [tap("moveLeft", 7199.1), tap("hardDrop", 7199.5)].concat();
    let file = json!({"replay": side("ada", options, &keys, 7200)["replay"]});
    let totals = imported_solo(&file.to_string()).totals;
    assert_eq!((totals.pieces, totals.ticks, totals.ending), (1, 7200, Some(Ending::Finished)));
}

#[test]
fn gravity_follows_the_level() {
    // At level 3 a row takes 0.636 squared seconds, so 20.04 rows take 487 frames, and the lock 31.
    let options = json!({"levels": true, "levelgbase": 0.65, "startinglevel": 3});
    let pieces = |frames| idle(options.clone(), frames).totals.pieces;
    assert_eq!([pieces(510), pieces(525)], [0, 1]);

    // Taps that are in time at level 1 come too late once the levels have gone by.
    let is_verified = |speed: f64| {
        let file = played(json!({"levels": true, "levelgbase": 0.5, "levelspeed": speed}));
        imported_solo(&file.to_string()).is_verified()
    };
    assert_eq!([is_verified(100.0), is_verified(0.01)], [Some(true), Some(false)]);
}

#[test]
fn a_solo_game_of_the_old_layout_is_read() {
    let old: Value = case("old-layout.ttrm").parse().unwrap();
    let mut game = old["data"][0]["replays"][0].clone();
    game["events"][1]["data"]["options"]["objective"] = json!({"type": "lines", "count": 40});
    let replay = imported_solo(&json!({"user": {"username": "cy"}, "data": game}).to_string());
    assert_eq!((replay.setup.mode, replay.name.as_deref()), (Mode::Sprint, Some("cy")));
    assert_eq!((replay.totals.pieces, replay.is_verified()), (2, Some(true)));
}
