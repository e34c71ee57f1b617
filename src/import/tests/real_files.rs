//! `TTRM_FOLDER=DIR cargo test --lib real_files -- --ignored --nocapture`

use std::fs;

use super::*;
use crate::coach::Choice;

pub(super) fn texts() -> Vec<String> {
    let folder = std::env::var_os("TTRM_FOLDER").map(|it| fs::read_dir(it).unwrap());
    let texts = folder.into_iter().flatten().map(|it| fs::read_to_string(it.unwrap().path()));
    texts.flatten().filter(|text| crate::import::is_foreign(text)).collect()
}

#[test]
#[ignore = "needs a folder of real files"]
fn real_files_end_as_they_say_and_every_move_in_them_is_a_candidate() {
    let (mut sides, mut doubts, mut moves, mut strays) = (0, 0, 0, 0);
    for text in texts() {
        if let Err(reason) = read(&text) {
            println!("refused: {reason}");
            continue;
        }
        let games = match reopened(&text) {
            Recorded::Solo(game) => vec![game],
            Recorded::Match(whole) => whole.rounds.concat(),
        };
        for game in &games {
            sides += 1;
            doubts += usize::from(game.is_verified() != Some(true));
            for turn in Playback::new(game) {
                let Choice { situation, played, .. } =
                    Choice::new(&turn.before, turn.played).unwrap();
                moves += 1;
                // Rows that rose while the piece fell may have shut the way that it took.
                let is_open = situation.board.stack_height() <= 20;
                strays += usize::from(is_open && !situation.moves().contains(&played));
            }
        }
    }
    println!(
        "{sides} sides, {doubts} of which differ; {moves} moves, {strays} of them no candidate"
    );
    assert!(sides > 0, "set TTRM_FOLDER to a folder of replays");
    assert!(100 * doubts <= sides && strays == 0);
}
