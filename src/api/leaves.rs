//! What a scoring function is given.

use std::sync::Arc;

use super::{Features, Move, Position};
use crate::ai::Measurer;
use crate::ai::leaves::Layer;

/// Lines of play of one length from one position, each known by its row. Cheap to clone.
///
/// Features that a move earns, such as `landing_height`, are summed along a line, and the others
/// are those of its last board. A method that takes a row panics if there is none such.
#[derive(Clone)]
pub struct Leaves {
    pub(super) position: Arc<Position>,
    pub(super) layer: Arc<Layer>,
}

impl Leaves {
    /// The position's [`moves`](Position::moves), in their order.
    pub fn of(position: Arc<Position>, features: &Features) -> Self {
        let mut measurer = Measurer::new(position.situation.rules, &features.columns);
        Self { layer: Layer::first(&position.situation, &mut measurer).into(), position }
    }

    /// Where the lines start.
    pub fn position(&self) -> &Arc<Position> {
        &self.position
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.layer.leaves.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.layer.leaves.is_empty()
    }

    /// The features' values, row after row.
    pub fn features(&self) -> &[f64] {
        &self.layer.values
    }

    /// Each line's last move.
    pub fn last_moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.layer.leaves.iter().map(|leaf| Move(leaf.played))
    }

    /// Whether each ends the game. Past the first move, only a line on which a piece has no safe
    /// place is listed so: it stops before that piece, and has 0 for the features of a board.
    pub fn fatal(&self) -> impl Iterator<Item = bool> + '_ {
        self.layer.leaves.iter().map(|leaf| leaf.is_fatal)
    }

    /// The lines that each clears in all.
    pub fn lines(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.len()).map(|row| self.layer.totals(row).0)
    }

    /// The rows of garbage that each sends in all.
    pub fn attack(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.len()).map(|row| self.layer.totals(row).1)
    }

    /// Each line's last board: its visible rows, top first, with 1 for a filled cell.
    pub fn boards(&self) -> Vec<u8> {
        let board = self.position.board();
        let size = usize::from(board.width()) * usize::from(board.height());
        let mut cells = vec![0; self.len() * size];
        for (row, cells) in cells.chunks_mut(size).enumerate() {
            self.layer.board(row).write_cells(cells);
        }
        cells
    }

    /// The position after a line. `None` if it is fatal, or the next piece is not shown.
    pub fn next_position(&self, row: usize) -> Option<Position> {
        let start = (!self.layer.leaves[row].is_fatal).then(|| Position::clone(&self.position));
        let after =
            |position: Position, played| position.outcome(Move(played)).ok()?.next_position();
        self.layer.moves(row).into_iter().try_fold(start?, after)
    }
}
