//! Mangled files are refused, or give a replay that is sound.

use std::time::{Duration, Instant};

use super::*;
use crate::position;
use crate::rules::dealer::{Dice, Stream};

const OPTIONS: [&str; 34] = [
    "g",
    "gincrease",
    "gmargin",
    "locktime",
    "lockresets",
    "garbagecap",
    "garbagespeed",
    "nextcount",
    "openerphase",
    "garbagemultiplier",
    "garbageincrease",
    "messiness_inner",
    "messiness_nosame",
    "b2bchaining",
    "b2bcharge_at",
    "allclear_b2b",
    "clutch",
    "display_hold",
    "infinite_movement",
    "room_handling",
    "allow_harddrop",
    "seed",
    "no_szo",
    "nolockout",
    "garbageentry",
    "garbageare",
    "garbagearebump",
    "levels",
    "levelspeed",
    "levelgbase",
    "levelgspeed",
    "startinglevel",
    "objective_count",
    "version",
];

fn any_of<'a, T>(items: &'a [T], dice: &mut Dice) -> &'a T {
    &items[dice.roll(items.len() as u32) as usize]
}

fn odd_value(dice: &mut Dice) -> Value {
    let odd = json!([
        null,
        true,
        false,
        0,
        1,
        2,
        41,
        100,
        250,
        0.5,
        1e-9,
        -1,
        1e300,
        u64::MAX,
        5000,
        "",
        "hold",
        "continuous",
        "delayed",
        "hardDrop",
        "softDrop",
        "rotate180",
        "keydown",
        "end",
        "9999-99-99T99:99:99",
        [],
        {},
    ]);
    any_of(odd.as_array().unwrap(), dice).clone()
}

/// Goes down at random, and changes what it comes to.
fn mangle(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let [one, other] = [(); 2].map(|()| dice.roll(items.len() as u32) as usize);
            match dice.roll(12) {
                0 => items.swap(one, other),
                1 => items.insert(one, items[other].clone()),
                2 => drop(items.remove(one)),
                _ => mangle(&mut items[one], dice),
            }
        }
        Value::Object(fields) if !fields.is_empty() && dice.roll(30) > 0 => {
            let place = dice.roll(fields.len() as u32) as usize;
            mangle(fields.values_mut().nth(place).unwrap(), dice);
        }
        _ => *value = odd_value(dice),
    }
}

/// Changes, drops or repeats a few characters, or cuts the text off.
fn mangle_text(text: &str, dice: &mut Dice) -> String {
    const SYMBOLS: &str =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=[{\" \né";
    let (mut text, symbols) = (Vec::from_iter(text.chars()), Vec::from_iter(SYMBOLS.chars()));
    for _ in 0..=dice.roll(3) {
        let [one, other] = [(); 2].map(|()| dice.roll(text.len() as u32) as usize);
        match dice.roll(12) {
            _ if text.is_empty() => {}
            0 => text.truncate(one),
            1 => _ = text.remove(one),
            2 => _ = text.splice(one..one, text[other..(other + 8).min(text.len())].to_vec()),
            _ => text[one] = *any_of(&symbols, dice),
        }
    }
    text.into_iter().collect()
}

/// Where a game's parts are, in each layout.
const GAMES: [&str; 6] = [
    "/replay/rounds/0/0/replay",
    "/replay/rounds/0/1/replay",
    "/replay",
    "/data/0/replays/0",
    "/data/0/replays/1",
    "/data",
];
const PARTS: [&str; 5] =
    ["/options", "/events/0/data/options", "/events/1/data/options", "/events", ""];

fn mangle_tetrio(original: &str, dice: &mut Dice) -> String {
    let mut file: Value = original.parse().unwrap();
    let paths = GAMES.iter().flat_map(|game| PARTS.map(|part| format!("{game}{part}")));
    let paths = Vec::from_iter(paths.filter(|path| file.pointer(path).is_some()));
    for _ in 0..=dice.roll(2) {
        let path = any_of(&paths, dice);
        match file.pointer_mut(path).filter(|_| dice.roll(8) > 0) {
            Some(Value::Object(options)) if path.ends_with("/options") => {
                let name = *any_of(&OPTIONS, dice);
                options.insert(name.into(), odd_value(dice));
            }
            Some(part) => mangle(part, dice),
            None => mangle(&mut file, dice),
        }
    }
    if dice.roll(20) == 0 { mangle_text(&file.to_string(), dice) } else { file.to_string() }
}

fn mangle_any(original: &str, dice: &mut Dice) -> String {
    match original.parse::<Value>() {
        Ok(mut json) if dice.roll(2) == 0 => {
            mangle(&mut json, dice);
            json.to_string()
        }
        _ => mangle_text(original, dice),
    }
}

fn is_a_sound_replay(text: &str) -> bool {
    let Ok(replay) = read(text) else { return false };
    let reopened = Recorded::from_json(&replay.to_json()).and_then(|it| it.check_ending());
    assert_eq!(reopened, Ok(()), "{text}");
    if let Recorded::Solo(game) = replay {
        assert!(game.to_fumen().is_some(), "{text}");
    }
    true
}

fn is_a_sound_position(text: &str) -> bool {
    let Ok(pages) = position::parse(text, "it") else { return false };
    assert!(pages.iter().all(|page| page.position.board.bits().full_rows() == 0), "{text}");
    true
}

struct Target {
    name: &'static str,
    originals: Vec<String>,
    mangle: fn(&str, &mut Dice) -> String,
    /// Whether the text is read. What it gives must be sound.
    is_read: fn(&str) -> bool,
}

impl Target {
    fn all() -> [Self; 4] {
        let with_entry = |entry: &str| {
            let mut attacked = played_side("alpha", 30, None).0;
            attacked["replay"]["events"].as_array_mut().unwrap().splice(..0, attack(0, 1, 6, 0));
            attacked["replay"]["options"]["garbageentry"] = entry.into();
            against_nobody(attacked).to_string()
        };
        let mut new = Vec::from(["instant", "continuous", "delayed"].map(with_entry));
        new.extend([case("solo.ttr"), solo::played(json!({"levels": true})).to_string()]);
        let mut old = vec![case("old-layout.ttrm")];
        let mut jstris = vec![case("jstris-replay.json"), case("jstris-code.txt"), jstris::dig()];
        for text in real_files::texts() {
            match ["\"endcontext\"", "\"events\""].map(|key| text.contains(key)) {
                [true, _] => old.push(text),
                [_, true] => new.push(text),
                _ => jstris.push(text),
            }
        }
        let boards = ["jstris-map.json", "four-tris.txt", "digits.txt"].map(case).into();
        let target = |name, originals, mangle, is_read| Self { name, originals, mangle, is_read };
        [
            target("TETR.IO", new, mangle_tetrio, is_a_sound_replay),
            target("TETR.IO's old layout", old, mangle_tetrio, is_a_sound_replay),
            target("Jstris", jstris, mangle_any, is_a_sound_replay),
            target("packed boards", boards, mangle_any, is_a_sound_position),
        ]
    }

    fn try_one(&self, number: u64) -> bool {
        let dice = &mut Dice::new(number, 0, Stream::Pieces);
        (self.is_read)(&(self.mangle)(any_of(&self.originals, dice).as_str(), dice))
    }
}

#[test]
fn mangled_files_never_panic() {
    for target in Target::all() {
        let read = (0..300).filter(|&number| target.try_one(number)).count();
        assert!((15..285).contains(&read), "{}: {read}", target.name);
    }
}

#[test]
#[ignore = "takes ten minutes for each of four readers"]
fn fuzz_the_readers() {
    for target in Target::all() {
        let (started, mut counts) = (Instant::now(), [0_u64; 2]);
        for number in (0..).take_while(|_| started.elapsed() < Duration::from_secs(600)) {
            counts[usize::from(target.try_one(number))] += 1;
        }
        println!("{}: {} refused, {} read", target.name, counts[0], counts[1]);
    }
}
