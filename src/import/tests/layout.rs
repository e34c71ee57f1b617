//! Whole files: what is read, what differs, and what is refused.

use super::*;
use crate::game::Ending;
use crate::lang::Language;
use crate::rules::{Chain, Piece, Spin};

#[test]
fn a_match_keeps_its_players_apart_and_is_stored_like_one_of_ours() {
    let replay = imported(&sample());
    let names = replay.sides.each_ref().map(|side| side.name.as_deref().unwrap());
    assert_eq!((names, replay.wins(), replay.first_to), (["alpha", "beta"], [2, 0], 2));
    assert_eq!(crate::host::time::utc_date(replay.summary().date), "2026-03-27 14:11 UTC");
    assert_eq!(replay.discrepancies(Language::ENGLISH), [""; 0]);
    let placed = played_side("alpha", 30, None).1;
    assert_eq!(Playback::new(&replay.rounds[1][0]).finish().board, placed.board);
}

#[test]
fn a_match_of_a_room_with_plain_srs_opens_again() {
    let with_srs = |name| side(name, json!({"kickset": "SRS"}), &tap("hardDrop", 1.0), 5);
    let replay = imported(&file(&[["alpha", "beta"].map(with_srs)]));
    assert!(replay.to_json().contains("\"I\": {"));
}

#[test]
fn figures_are_our_own_and_a_difference_from_the_file_is_told() {
    let mut side = side("al\u{1b}[2Jpha", json!({}), &tap("hardDrop", 1.0), 5);
    let row = json!([null, null, null, null, "o", "o", null, null, null, "gb"]);
    let end = json!({"frame": 5, "type": "end", "data": {"game": {"board": [[null], row]}}});
    side["replay"]["events"].as_array_mut().unwrap().push(end);
    let replay = imported(&against_nobody(side));
    assert_eq!(
        replay.discrepancies(Language::ENGLISH),
        [
            "Round 1 of al [2Jpha plays back differently from the file: 1 piece, not 0; another last board."
        ]
    );
    assert_eq!(
        replay.figures()[0].each_ref().map(|it| (it.pieces, it.verified)),
        [(1, false), (0, true)]
    );
}

#[test]
fn options_become_rules_so_that_season_one_has_its_own() {
    let first = last_game(json!({"b2bchaining": true}), &[], 1).setup.rules.set;
    let sent =
        |chain, spin, empties| first.award(Chain::new(0, chain), 0b1111, spin, empties).attack;
    let quads = [0, 1, 2, 3, 8, 24].map(|chain| sent(chain, Spin::None, false));
    assert_eq!(quads, [4, 5, 5, 6, 7, 8]);
    assert_eq!(sent(0, Spin::None, true), 14);
    assert_eq!(first.movement.stuck_spin(Piece::S), Spin::None);
}

#[test]
fn a_winner_whose_playback_tops_out_still_wins() {
    let drops = Vec::from_iter((1..30).flat_map(|it| tap("hardDrop", it.into())));
    let replay = imported(&against_nobody(side("alpha", json!({}), &drops, 40)));
    assert_eq!(replay.rounds[0][0].totals.ending, Some(Ending::ToppedOut));
    let [winner, _] = &replay.figures()[0];
    assert_eq!((replay.wins(), winner.won, winner.verified), ([1, 0], true, false));
}

#[test]
fn the_old_layout_states_its_gaps_and_names_its_winner() {
    let mut file: Value = case("old-layout.ttrm").parse().unwrap();
    file["data"][0]["board"].as_array_mut().unwrap().reverse();
    let replay = imported(&file);
    let [ada, bo] = &replay.figures()[0];
    assert_eq!((replay.sides[0].name.as_deref(), replay.wins()), (Some("ada"), [1, 0]));
    assert_eq!(ada.board, [".T........", "TTT...IIII"]);
    assert_eq!(bo.board, [".T........", "TTT...IIII", "#######.##", "#######.##"]);
    assert!(ada.verified && bo.verified);
}

#[test]
fn a_piece_that_locks_above_the_board_ends_the_game_unless_the_room_says_otherwise() {
    let loser = |nolockout: Option<bool>| {
        let mut file: Value = case("league-last-piece.ttrm").parse().unwrap();
        let options = &mut file["replay"]["rounds"][0][1]["replay"]["options"];
        nolockout.inspect(|&it| options["nolockout"] = it.into());
        let [_, loser] = &imported(&file).figures()[0];
        (loser.pieces, loser.verified)
    };
    assert_eq!([Some(true), Some(false), None].map(loser), [(13, true), (12, false), (13, true)]);
}

#[test]
fn a_half_turn_needs_its_option() {
    let keys = [tap("hardDrop", 1.0), tap("rotate180", 2.0), tap("hardDrop", 3.0)].concat();
    let top = |options| last_game(options, &keys, 5).board.to_rows().remove(0);
    assert_eq!([json!({}), json!({"allow180": true})].map(top), ["...J......", "...JJJ...."]);
}

#[test]
fn a_chance_need_not_be_a_whole_percent() {
    let rules = last_game(json!({"messiness_change": 0.555}), &[], 1).setup.rules;
    assert!((rules.set.garbage.moving_percent - 55.5).abs() < 1e-9);
}

#[test]
fn options_say_how_a_perfect_clear_counts_for_back_to_back() {
    let after = |sends, dupes, cleared| {
        let options = json!({
            "allclear_garbage": 0, "allclear_b2b": 1,
            "allclear_b2b_sends": sends, "allclear_b2b_dupes": dupes,
        });
        let set = last_game(options, &[], 1).setup.rules.set;
        let award = set.award(Chain::new(0, 1), cleared, Spin::None, true);
        (award.chain.back_to_back, award.attack)
    };
    assert_eq!([after(true, false, 0b11), after(false, false, 0b11)], [(2, 2), (2, 1)]);
    assert_eq!([after(true, false, 0b1111), after(false, true, 0b1111)], [(2, 5), (3, 5)]);
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let with = |options| against_nobody(side("alpha", options, &[], 1)).to_string();
    let nobody = || side("beta", json!({}), &[], 1);
    let whole = sample().to_string();
    for (text, reason) in [
        (with(json!({"boardwidth": 4})), "option boardwidth is \"4\""),
        (with(json!({"bagtype": "14-bag"})), "option bagtype is \"14-bag\""),
        (with(json!({"spinbonuses": "stupid"})), "option spinbonuses"),
        (with(json!({"kickset": "ARS"})), "option kickset"),
        (with(json!({"g": "fast"})), "option g"),
        (with(json!({"handling": {"das": -1}})), "option das"),
        (against_nobody(side("alpha", json!({}), &[], u64::MAX)).to_string(), "too long"),
        (file(&vec![[nobody(), nobody()]; 101]).to_string(), "101 rounds"),
        (json!({"replay": {"rounds": [[nobody(), nobody(), nobody()]]}}).to_string(), "3 players"),
        (with(json!({"usebombs": true})), "played with bombs"),
        (with(json!({"hasgarbage": false})), "garbage turned off"),
        (with(json!({"version": 14})), "early version of TETR.IO"),
        (json!({"gamemode": "zenith", "replay": {"events": []}}).to_string(), "Quick Play"),
        (json!({"replay": {"events": []}}).to_string(), "missing field"),
        (json!({"version": 2}).to_string(), "version \"2\""),
        (whole[..whole.len() / 2].into(), "cut off"),
    ] {
        let fault = read(&text).unwrap_err().to_string();
        assert!(fault.contains(reason), "{fault}");
    }
}
