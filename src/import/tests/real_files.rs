//! `TTRM_FOLDER=DIR cargo test --lib real_files -- --ignored --nocapture`

use std::fs;

use super::*;
use crate::coach::{Choice, review};
use crate::lang::Language;

pub(super) fn texts() -> Vec<String> {
    let folder = std::env::var_os("TTRM_FOLDER").map(|it| fs::read_dir(it).unwrap());
    let paths = folder.into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.extension().is_some_and(|it| it == "ttrm"));
    files.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
#[ignore = "needs a folder of real files"]
fn real_files_end_as_they_say_and_every_move_in_them_is_a_candidate() {
    let (mut sides, mut moves, mut mistakes, mut doubts) = (0, 0, 0, Vec::new());
    for replay in texts().iter().map(|text| read(text).unwrap()) {
        doubts.extend(replay.discrepancies(Language::ENGLISH));
        for side in replay.rounds.iter().flatten() {
            let choices = Vec::from_iter(
                Playback::new(side).map(|it| Choice::new(&it.before, it.played).unwrap()),
            );
            for Choice { situation, played, .. } in &choices {
                assert!(situation.moves().contains(played), "{played:?} in {situation:?}");
            }
            (sides, moves) = (sides + 1, moves + choices.len());
            mistakes += review(choices, false, None, |_| {}).finish().mistakes().count();
        }
    }
    println!(
        "{sides} sides of rounds, {} of which differ; {mistakes} mistakes in {moves} moves",
        doubts.len()
    );
    assert!(sides > 0, "set TTRM_FOLDER to a folder of .ttrm files");
    assert!(100 * doubts.len() <= sides, "{doubts:#?}");
}
