//! Files that the tests write themselves, and real ones from a folder.

pub(crate) mod entry;
mod fuzzing;
mod jstris;
mod layout;
mod real_files;
mod solo;
mod timing;

use std::sync::Arc;

use serde_json::{Value, json};

use super::read;
use crate::ai::{Analysis, Situation, presets, route};
use crate::game::{Game, Input, Mode, Setup};
use crate::replay::{MatchReplay, Playback, Recorded, Replay};
use crate::rules::Rules;

fn key(kind: &str, name: &str, time: f64) -> Value {
    let subframe = (time.fract() * 10.0).round() / 10.0;
    json!({"frame": time as u64, "type": kind, "data": {"key": name, "subframe": subframe}})
}

pub(crate) fn tap(name: &str, time: f64) -> [Value; 2] {
    [key("keydown", name, time), key("keyup", name, time)]
}

/// An attack that is confirmed at once.
fn attack(frame: u64, id: u64, rows: u64, seen: u64) -> [Value; 2] {
    ["interaction", "interaction_confirm"].map(|kind| {
        let data = json!({"type": "garbage", "amt": rows, "iid": id, "ackiid": seen});
        json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": data}})
    })
}

/// Dealt from seed 1, which starts OJILSTZ. It says that nothing was placed.
fn side(name: &str, mut options: Value, events: &[Value], frames: u64) -> Value {
    options["seed"] = json!(1);
    let stats = json!({"piecesplaced": 0, "lines": 0, "garbage": {"attack": 0, "sent": 0}});
    let replay = json!({"frames": frames, "options": options, "events": events, "results": {"stats": stats}});
    json!({"id": name, "username": name, "alive": name == "alpha", "replay": replay})
}

fn file(rounds: &[[Value; 2]]) -> Value {
    json!({"version": 1, "ts": "2026-03-27T14:11:37.321Z", "replay": {"rounds": rounds}})
}

fn against_nobody(own: Value) -> Value {
    file(&[[own, side("beta", json!({}), &[], 1)]])
}

/// A file of `tests/cases/imports`.
fn case(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/imports");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

/// Also checks that it is stored whole.
fn reopened(text: &str) -> Recorded {
    let recorded = read(text).unwrap();
    let stored = Recorded::from_json(&recorded.to_json()).unwrap();
    assert_eq!((stored.check_ending(), &stored), (Ok(()), &recorded));
    stored
}

pub(crate) fn imported(file: &Value) -> MatchReplay {
    let Recorded::Match(replay) = reopened(&file.to_string()) else { panic!("a solo game") };
    replay
}

fn imported_solo(text: &str) -> Replay {
    let Recorded::Solo(replay) = reopened(text) else { panic!("a match") };
    replay
}

fn last_game(options: Value, events: &[Value], frames: u64) -> Game {
    let replay = imported(&against_nobody(side("alpha", options, events, frames)));
    Playback::new(&replay.rounds[0][0]).finish()
}

/// A side with no gravity that taps its way through a game of straight drops, with its true totals,
/// and the same game with its pieces put in place. From the piece `blunder` on, each goes to the worst place.
fn played_side(name: &str, pieces: u64, blunder: Option<u64>) -> (Value, Game) {
    let mut game = Game::new(Setup { mode: Mode::Versus, ..Setup::new(Rules::tetrio(), 1) });
    let (weights, mut events, mut time) =
        (Arc::new(presets::named("el-tetris").unwrap()), Vec::new(), 0.0);
    while game.scoreboard.pieces < pieces {
        let analysis = Analysis::new(Situation::of_game(&game).unwrap(), weights.clone());
        let (moves, is_blunder) =
            (analysis.moves(), blunder.is_some_and(|first| game.scoreboard.pieces >= first));
        let mut ways = moves.iter().zip(route::shortest(&analysis.situation, &moves));
        let is_straight = |way: &(_, Vec<Input>)| {
            !way.1.iter().any(|it| matches!(it, Input::Down | Input::SoftDrop))
        };
        let (&played, inputs) =
            if is_blunder { ways.rfind(is_straight) } else { ways.find(is_straight) }.unwrap();
        for input in inputs {
            let name = match input {
                Input::Left => "moveLeft",
                Input::Right => "moveRight",
                Input::Cw => "rotateCW",
                Input::Ccw => "rotateCCW",
                Input::Half => "rotate180",
                Input::Hold => "hold",
                _ => "hardDrop",
            };
            time += 4.5;
            events.extend(tap(name, time));
        }
        game.play().place(played);
    }
    let options = json!({
        "g": 0, "spinbonuses": "all-mini+", "b2bcharging": true, "b2bcharge_base": 3,
        "allclear_garbage": 5, "allclear_b2b": 1, "allclear_b2b_sends": true,
        "allclear_b2b_dupes": false, "allow180": true, "nolockout": true, "song": "none", "a_new_option": [1],
    });
    let (mut side, totals) = (side(name, options, &events, time as u64 + 5), game.scoreboard);
    let garbage = json!({"attack": totals.attack, "sent": totals.attack});
    side["replay"]["results"]["stats"] =
        json!({"piecesplaced": totals.pieces, "lines": totals.lines, "garbage": garbage});
    (side, game)
}

/// Two rounds that alpha wins, the second listed the other way round. Beta's last three moves are bad.
pub(crate) fn sample() -> Value {
    let (alpha, beta) = (played_side("alpha", 30, None).0, played_side("beta", 20, Some(17)).0);
    file(&[[alpha.clone(), beta.clone()], [beta, alpha]])
}
