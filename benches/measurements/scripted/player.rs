//! Choosing a move: a few tidy ideas, each followed through two previews.

use super::grid::{PlainGrid, WIDTH};
use super::reach::moves_in_reach;
use super::taste::Taste;
use crate::game::Game;
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Move, Piece};

const PREVIEWS_READ: usize = 2;
const IDEAS_KEPT: usize = 10;
/// For each move by which the goal comes sooner.
const FINISHING: i32 = -1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Script {
    /// Stacks nine wide beside a well, and burns a line when it must.
    FourLines,
    /// Builds roofed slots for T-spin doubles.
    TSpins,
    /// Keeps no well, and clears lines as they come.
    LowAndSafe,
}

impl Script {
    pub const ALL: [Self; 3] = [Self::FourLines, Self::TSpins, Self::LowAndSafe];
}

/// Plays on a board ten wide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScriptedPlayer {
    pub(super) taste: Taste,
}

/// A first move, and where it has led so far.
#[derive(Clone, Copy)]
struct Idea {
    first: Move,
    board: Bitboard,
    held: Option<Piece>,
    /// How many pieces have left the queue.
    dealt: usize,
    lines_left: i64,
    moves_cost: i32,
    cost: i32,
}

impl ScriptedPlayer {
    /// One seed in four keeps its well on the left.
    pub fn new(script: Script, seed: u64) -> Self {
        let taste = match script {
            Script::FourLines => Taste::Well(if seed % 4 == 3 { 0 } else { WIDTH - 1 }),
            Script::TSpins => Taste::Slots,
            Script::LowAndSafe => Taste::Low,
        };
        Self { taste }
    }

    /// None once the game is over.
    pub fn choose(&self, game: &Game) -> Option<Move> {
        self.choose_among(game, moves_in_reach(game))
    }

    pub(super) fn choose_among(
        &self,
        game: &Game,
        moves: impl IntoIterator<Item = Move>,
    ) -> Option<Move> {
        let in_play = game.active.0?.placement.piece;
        let queue: Vec<Piece> = [in_play].into_iter().chain(game.queue.previews()).collect();
        let goal = game.setup.line_goal().map_or(i64::MAX, |lines| lines as i64);
        let start = |first| Idea {
            first,
            board: *game.board.bits(),
            held: game.queue.held,
            dealt: 0,
            lines_left: goal - game.scoreboard.lines as i64,
            moves_cost: 0,
            cost: 0,
        };
        let mut ideas: Vec<Idea> =
            moves.into_iter().map(|first| self.extend(&start(first), first, in_play)).collect();
        for _ in 0..PREVIEWS_READ {
            keep_the_best(&mut ideas);
            let mut longer = Vec::new();
            ideas.iter().for_each(|idea| self.follow(idea, game, &queue, &mut longer));
            if !longer.is_empty() {
                ideas = longer;
            }
        }
        ideas.iter().min_by_key(|idea| idea.cost).map(|idea| idea.first)
    }

    fn follow(&self, idea: &Idea, game: &Game, queue: &[Piece], longer: &mut Vec<Idea>) {
        if idea.lines_left <= 0 {
            return longer.push(Idea { cost: idea.cost + FINISHING, ..*idea });
        }
        let Some(&in_play) = queue.get(idea.dealt) else { return };
        let other = idea.held.filter(|&held| held != in_play);
        for (hold, piece) in [(false, Some(in_play)), (true, other)] {
            let Some(piece) = piece else { continue };
            for_each_placement(game.setup.rules.set, &idea.board, piece, |placement, spin| {
                longer.push(self.extend(idea, Move { hold, placement, spin }, in_play));
            });
        }
    }

    fn extend(&self, idea: &Idea, next: Move, in_play: Piece) -> Idea {
        let mut board = idea.board;
        board.fill(next.placement);
        let lines = board.clear_full_rows().count_ones();
        let grid = PlainGrid::of(&board);
        let lines_left = idea.lines_left - i64::from(lines);
        // With under four lines to go, any line will do.
        let earned = match idea.lines_left {
            ..4 => -100 * lines as i32,
            _ => self.taste.of_move(next.placement.piece, next.spin, lines),
        };
        // A person does not count on mending a hole with the next piece.
        let untidy = if grid.is_clean() { 0 } else { 3000 };
        let moves_cost = idea.moves_cost + earned + untidy;
        let finishing = if lines_left <= 0 { FINISHING } else { 0 };
        Idea {
            first: idea.first,
            board,
            held: if next.hold { Some(in_play) } else { idea.held },
            dealt: idea.dealt + 1 + usize::from(next.hold && idea.held.is_none()),
            lines_left,
            moves_cost,
            cost: moves_cost + finishing + self.taste.of_board(&grid),
        }
    }
}

fn keep_the_best(ideas: &mut Vec<Idea>) {
    let mut order: Vec<usize> = (0..ideas.len()).collect();
    order.sort_by_key(|&index| ideas[index].cost);
    let mut kept: Vec<Idea> = Vec::new();
    for idea in order.into_iter().map(|index| &ideas[index]) {
        if kept.len() == IDEAS_KEPT {
            break;
        }
        if !kept.iter().any(|it| it.held == idea.held && it.board == idea.board) {
            kept.push(*idea);
        }
    }
    *ideas = kept;
}
