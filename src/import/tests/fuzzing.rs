//! Mangled files are refused, or give a replay that is sound.

use std::time::{Duration, Instant};

use super::*;
use crate::replay::Recorded;
use crate::rules::dealer::{Dice, Stream};

const OPTIONS: [&str; 22] = [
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

/// Whether the file was read.
fn try_one(originals: &[Value], number: u64) -> bool {
    let dice = &mut Dice::new(number, 0, Stream::Pieces);
    let mut file = any_of(originals, dice).clone();
    for _ in 0..=dice.roll(2) {
        let place = ["/options", "/events", "/events", ""][dice.roll(4) as usize];
        let path = format!("/replay/rounds/0/{}/replay{place}", dice.roll(2));
        match file.pointer_mut(&path).filter(|_| dice.roll(8) > 0) {
            Some(Value::Object(options)) if place == "/options" => {
                let name = *any_of(&OPTIONS, dice);
                options.insert(name.into(), odd_value(dice));
            }
            Some(part) => mangle(part, dice),
            None => mangle(&mut file, dice),
        }
    }
    let mut text = file.to_string();
    if dice.roll(20) == 0 {
        text.truncate(text.floor_char_boundary(dice.roll(text.len() as u32) as usize));
    }
    let Ok(replay) = read(&text) else { return false };
    let reopened = Recorded::from_json(&replay.to_json()).and_then(|it| it.check_ending());
    assert_eq!(reopened, Ok(()), "file {number}");
    true
}

fn originals() -> Vec<Value> {
    let mut attacked = played_side("alpha", 30, None).0;
    attacked["replay"]["events"].as_array_mut().unwrap().splice(..0, attack(0, 1, 6, 0));
    let real = real_files::texts().into_iter().map(|text| text.parse().unwrap());
    real.chain([against_nobody(attacked)]).collect()
}

#[test]
fn mangled_files_never_panic() {
    let originals = originals();
    let read = (0..400).filter(|&number| try_one(&originals, number)).count();
    assert!((20..380).contains(&read), "{read}");
}

#[test]
#[ignore = "takes ten minutes"]
fn fuzz_the_importer() {
    let (originals, started) = (originals(), Instant::now());
    let numbers = (0..).take_while(|_| started.elapsed() < Duration::from_secs(600));
    let outcomes = Vec::from_iter(numbers.map(|number| try_one(&originals, number)));
    println!("{} files, {} read", outcomes.len(), outcomes.iter().filter(|&&it| it).count());
}
