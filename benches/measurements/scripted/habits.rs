//! How the scripts play.

use super::games::{SCRIPTED_MODES, ScriptedGame, scripted_game};
use super::grid::PlainGrid;
use super::measure::{Judged, measure};
use super::player::Script;
use crate::replay::PlayedMove;
use crate::rules::Spin;

/// How some games were played, by the game's own count.
#[derive(Debug)]
pub(super) struct Habits {
    pub share_in_fours: f64,
    pub doubles_in_100: f64,
    pub mean_height: f64,
}

pub(super) fn habits(games: &[ScriptedGame]) -> Habits {
    let (mut pieces, mut lines, mut in_fours, mut doubles, mut heights) = (0, 0, 0, 0, 0);
    for PlayedMove { before, played } in games.iter().flat_map(|game| &game.moves) {
        let cleared = before.clone().play().place(*played).cleared.count_ones();
        pieces += 1;
        lines += cleared;
        in_fours += if cleared == 4 { 4 } else { 0 };
        doubles += u32::from(cleared == 2 && played.spin == Spin::Full);
        heights += before.board.bits().stack_height();
    }
    Habits {
        share_in_fours: f64::from(in_fours) / f64::from(lines),
        doubles_in_100: 100.0 * f64::from(doubles) / f64::from(pieces),
        mean_height: f64::from(heights) / f64::from(pieces),
    }
}

/// Faults a move by the cells that it covers, even those under a spin's roof.
pub(super) fn count_covered(moves: &[PlayedMove]) -> Vec<Judged> {
    let judge = |it: &PlayedMove| {
        let grid = PlainGrid::of(it.before.board.bits());
        let loss = grid.after(it.played.placement).0.covered() - grid.covered();
        Judged { loss: loss.into(), is_mistake: loss > 0 }
    };
    moves.iter().map(judge).collect()
}

pub(crate) fn measure_habits() {
    for script in Script::ALL {
        for mode in SCRIPTED_MODES {
            let games: Vec<_> = (0..20).map(|seed| scripted_game(script, mode, seed)).collect();
            let clean = games.iter().filter(|game| game.is_clean()).count();
            let Habits { share_in_fours, doubles_in_100, mean_height } = habits(&games);
            println!(
                "{script:?}, {}: {clean} of 20 clean, {share_in_fours:.2} of lines in fours, \
                 {doubles_in_100:.2} doubles in 100 pieces, mean height {mean_height:.2}",
                mode.name()
            );
        }
    }
    println!("Graded by covered cells alone:\n{}", measure(0..4, count_covered));
}
