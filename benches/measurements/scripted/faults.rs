//! The three faults that a grader must find, each put into a clean game in place of one move.

use super::games::ScriptedGame;
use super::grid::PlainGrid;
use super::player::ScriptedPlayer;
use super::reach::moves_in_reach;
use super::taste::Taste;
use crate::replay::PlayedMove;
use crate::rules::{Move, Piece, Placement, Spin};

/// The script plays on for this long, and the grader is given those moves too.
const MOVES_AFTER: usize = 3;
/// A fault is not put among the first moves, which have few rivals, or the last, which may not matter.
const MARGIN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StagedFault {
    /// The script's own move, one column off and dropped from above. It clears nothing, and covers
    /// two cells or more that were open.
    Misdrop,
    /// The four-line player has three rows or more ready beside an open well, and a clean move.
    /// Instead it puts a piece over the well, clearing nothing and covering no cell elsewhere.
    BlockedWell,
    /// The T-spin player is about to spin a double, with the T in play or from hold. Instead it
    /// puts that T elsewhere, with no spin and no line, and the board stays clean.
    MissedDouble,
}

pub(crate) struct FaultyGame {
    pub moves: Vec<PlayedMove>,
    /// The index of the fault in `moves`.
    pub at: usize,
}

/// Puts `fault` at the first move that allows it, from a seeded point on and then round from the
/// start. Of several ways to block a well or miss a double, it takes the one that the script likes
/// best, which is the hardest to fault. None if no move allows it.
pub(crate) fn with_fault(clean: &ScriptedGame, fault: StagedFault) -> Option<FaultyGame> {
    let span = clean.moves.len().checked_sub(2 * MARGIN)?;
    let dice =
        (clean.end.setup.seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33) as usize;
    let (at, played) = (0..span).map(|step| MARGIN + (dice + step) % span).find_map(|at| {
        let turn = &clean.moves[at];
        let played = match fault {
            StagedFault::Misdrop => misdrop(turn, if dice.is_multiple_of(2) { 1 } else { -1 }),
            StagedFault::BlockedWell => blocked_well(turn, clean.player),
            StagedFault::MissedDouble => missed_double(turn, clean.player),
        };
        Some((at, played?))
    })?;
    let mut game = clean.rewound(at);
    game.play(played);
    game.play_on(MOVES_AFTER);
    Some(FaultyGame { moves: game.moves, at })
}

fn misdrop(PlayedMove { before, played }: &PlayedMove, first_side: i8) -> Option<Move> {
    let board = before.board.bits();
    let grid = PlainGrid::of(board);
    [first_side, -first_side].into_iter().find_map(|side| {
        let above = Placement { y: board.height() as i8, ..played.placement.shifted(side, 0) };
        let placement = board.fits(above).then(|| board.dropped(above))?;
        let slip = Move { hold: played.hold, placement, spin: Spin::None };
        let (after, lines) = grid.after(placement);
        let covers_two = lines == 0 && after.covered() >= grid.covered() + 2;
        (covers_two && moves_in_reach(before).contains(&slip)).then_some(slip)
    })
}

fn blocked_well(PlayedMove { before, .. }: &PlayedMove, player: ScriptedPlayer) -> Option<Move> {
    let Taste::Well(well) = player.taste else { return None };
    let grid = PlainGrid::of(before.board.bits());
    if grid.rows_ready(well) < 3 {
        return None;
    }
    let blocks = |it: &Move| {
        let (after, lines) = grid.after(it.placement);
        lines == 0
            && after.cells_in(well) > grid.cells_in(well)
            && after.covered() == after.covered_in(well)
    };
    player.choose_among(before, moves_in_reach(before).into_iter().filter(blocks))
}

fn missed_double(
    PlayedMove { before, played }: &PlayedMove,
    player: ScriptedPlayer,
) -> Option<Move> {
    let grid = PlainGrid::of(before.board.bits());
    if player.taste != Taste::Slots
        || played.spin != Spin::Full
        || grid.after(played.placement).1 != 2
    {
        return None;
    }
    let wastes_the_t = |it: &Move| {
        let (after, lines) = grid.after(it.placement);
        it.placement.piece == Piece::T && it.spin == Spin::None && lines == 0 && after.is_clean()
    };
    player.choose_among(before, moves_in_reach(before).into_iter().filter(wastes_the_t))
}
