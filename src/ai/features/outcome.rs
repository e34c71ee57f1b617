//! What one move does: all that a feature may look at.

use std::cell::OnceCell;

use super::{Grid, Landing, MoveCost, Place, Skyline, Standpoint, Survey};
use crate::ai::stack::{Shaft, middle_columns};
use crate::rules::bitboard::{column_height, ones};
use crate::rules::scoring::Award;
use crate::rules::{Bitboard, Chain, Move, Piece, RuleSet, Spin};

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    /// With the piece locked and full rows removed.
    pub after: Bitboard,
    pub played: Move,
    /// The rows that went, as they lay before clearing.
    pub cleared: u64,
    /// The chain before the move; `award` has the one after it.
    pub chain: Chain,
    pub award: Award,
    set: RuleSet,
    before: Bitboard,
    cost: OnceCell<Box<MoveCost<u64>>>,
    grid: OnceCell<Box<Grid<u16>>>,
    survey: OnceCell<Box<Survey<u64>>>,
}

/// What a move earns. It has no column, so a search may remember what follows from it.
pub(super) struct Earning<W> {
    pub piece: Piece,
    pub spin: Spin,
    /// The rows that went, and how many.
    pub cleared: W,
    pub lines: u32,
    /// Before the move.
    pub chain: Chain,
    pub award: Award,
}

impl Outcome {
    #[inline]
    pub fn new(set: RuleSet, before: &Bitboard, chain: Chain, played: Move) -> Self {
        let mut after = *before;
        after.fill(played.placement);
        let cleared = after.clear_full_rows();
        let empties_board = cleared != 0 && after.is_empty() && !chain.threat.may_have_risen;
        let award = set.award(chain, cleared, played.spin, empties_board);
        Self {
            after,
            played,
            cleared,
            chain,
            award,
            set,
            before: *before,
            cost: OnceCell::new(),
            grid: OnceCell::new(),
            survey: OnceCell::new(),
        }
    }

    #[inline]
    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }

    /// The incoming rows that it cancels.
    pub fn cancelled(&self) -> u32 {
        self.chain.threat.lift() - self.award.chain.threat.lift()
    }

    /// The rows of garbage that have risen in its line, up to and after this move.
    pub fn risen(&self) -> u32 {
        self.award.chain.threat.risen.into()
    }

    /// The board that is left, on top of those rows. `None` if they push it through the ceiling.
    pub fn lifted(&self) -> Option<Bitboard> {
        let mut board = self.after;
        // Nobody knows the gap yet, and so far below the spawn it makes no difference.
        (0..self.risen()).all(|_| board.raise(0)).then_some(board)
    }

    #[inline]
    pub(super) fn landing(&self) -> Landing<u16> {
        let placement = self.played.placement;
        let is_cleared = |cell: &&(i8, i8)| self.cleared >> cell.1 & 1 == 1;
        Landing {
            bottom: placement.bottom() as u16,
            above: placement.top() as u16 + 1,
            lines: self.lines() as u16,
            cleared_cells: placement.cells().iter().filter(is_cleared).count() as u16,
        }
    }

    #[inline]
    pub(super) fn earning(&self) -> Earning<u64> {
        let Self { played, cleared, chain, award, .. } = *self;
        let piece = played.placement.piece;
        Earning { piece, spin: played.spin, cleared, lines: self.lines(), chain, award }
    }

    #[inline]
    pub(super) fn cost(&self) -> MoveCost<u64> {
        let Self { set, ref before, chain, played, cleared, ref award, .. } = *self;
        let lock = (played.placement, played.spin);
        **self
            .cost
            .get_or_init(|| Standpoint::new(set, before, chain).cost(lock, cleared, award).into())
    }

    /// Worked out once for all the features that ask, as is the survey.
    pub(super) fn grid(&self) -> &Grid<u16> {
        self.grid.get_or_init(|| {
            let mut grid = Box::new(Grid::blank(0, self.after.width(), self.after.height()));
            grid.top = self.after.stack_height().max(1) as usize;
            grid.cells[..grid.top]
                .iter_mut()
                .zip(self.after.rows())
                .for_each(|(out, row)| *out = row);
            grid.find_solid();
            grid
        })
    }

    pub(super) fn skyline(&self) -> Skyline<u16> {
        Skyline::of(self.grid())
    }

    pub(super) fn survey(&self) -> &Survey<u64> {
        self.survey.get_or_init(|| Box::new(Survey::of_board(&self.after)))
    }

    /// Whether a T could clear two or three lines with a spin on the board that is left.
    pub fn has_a_ready_spin(&self) -> bool {
        self.survey().spun_rows() != 0
    }

    pub(super) fn piece_cells(&self) -> [Place; 4] {
        self.played.placement.cells().map(|(x, y)| Place::Cell { x: x as usize, y: y as u32 })
    }

    /// The open cells of the shaft once the piece is locked; with no shaft, the piece.
    pub(super) fn shaft_cells(&self) -> Vec<Place> {
        let mut board = self.before;
        board.fill(self.played.placement);
        let row = |y| middle_columns(board.width().into()).map(move |x| Place::Cell { x, y });
        let cells = Vec::from_iter(ones(Shaft::of(board.columns()).rows).flat_map(row));
        if cells.is_empty() { self.piece_cells().into() } else { cells }
    }

    /// The height of a column of the board that is left. A wall is higher than any.
    pub(super) fn height_at(&self, x: u32) -> u32 {
        column_height(self.after.column_or_wall(x as i8))
    }

    pub(super) fn whole_column(&self, x: u32) -> Place {
        Place::Column { x: x as usize, from: 0, to: self.height_at(x) }
    }

    /// The lower of column `x` and the next; of equal ones, `x`.
    pub(super) fn foot_of_step(&self, x: u32) -> u32 {
        x + u32::from(self.height_at(x + 1) < self.height_at(x))
    }

    /// The cells that make up the step from column `x` to the next.
    pub(super) fn step(&self, x: u32) -> Place {
        let (foot, to) = (self.foot_of_step(x), self.height_at(x).max(self.height_at(x + 1)));
        Place::Column { x: foot as usize, from: self.height_at(foot), to }
    }
}
