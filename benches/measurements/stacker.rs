//! How the default preset clears its lines, and how often it tops out.

use std::sync::Arc;

use crate::ai::{Analysis, Situation, presets};
use crate::game::{Game, Setup};
use crate::rules::Rules;

/// The share of the lines that are cleared four at a time, and the top-outs.
pub(crate) fn play(seed: u64, pieces: u64) -> (f64, u64) {
    let weights = Arc::new(presets::plain());
    let start = |game| Game::new(Setup { game, ..Setup::new(Rules::modern(), seed) });
    let (mut game, mut top_outs, mut lines) = (start(0), 0, [0_u32; 5]);
    for _ in 0..pieces {
        let situation = Situation::of_game(&game).expect("a game that has ended is replaced");
        let best = Analysis::new(situation, Arc::clone(&weights)).candidates.swap_remove(0);
        lines[best.lines as usize] += best.lines;
        game.play().place(best.played);
        if game.scoreboard.ending.is_some() {
            top_outs += 1;
            game = start(top_outs);
        }
    }
    (f64::from(lines[4]) / f64::from(lines.iter().sum::<u32>()), top_outs)
}

pub(super) fn measure() {
    const PIECES: u64 = 3_000_000;
    let (fours, top_outs) = play(2301, PIECES);
    println!("{:.1}% of lines as fours; {top_outs} top-outs in {PIECES} pieces", 100.0 * fours);
}
