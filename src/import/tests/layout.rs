//! Whole files: what is read, what differs, and what is refused.

use super::*;
use crate::lang::Language;
use crate::replay::Recorded;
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
    let reopened = Recorded::from_json(&replay.to_json()).unwrap();
    assert_eq!((reopened.check_ending(), reopened), (Ok(()), Recorded::Match(replay)));
}

#[test]
fn a_match_of_a_room_with_plain_srs_opens_again() {
    let with_srs = |name| side(name, json!({"kickset": "SRS"}), &tap("hardDrop", 1.0), 5);
    let replay = imported(&file(&[["alpha", "beta"].map(with_srs)]));
    assert!(replay.to_json().contains("\"I\": {"));
    assert_eq!(Recorded::from_json(&replay.to_json()), Ok(Recorded::Match(replay)));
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
        (json!({"data": [], "endcontext": []}).to_string(), "older layout"),
        (json!({"replay": {"events": []}}).to_string(), "one player"),
        (json!({"version": 2}).to_string(), "version \"2\""),
        (whole[..whole.len() / 2].into(), "cut off"),
    ] {
        let fault = read(&text).unwrap_err().to_string();
        assert!(fault.contains(reason), "{fault}");
    }
}
