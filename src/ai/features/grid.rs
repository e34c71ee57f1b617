//! A move and the board that it leaves, by rows: bit `x` of a word is column `x`.

use crate::rules::lanes::Word;

/// Room for the tallest stack.
const GRID_ROWS: usize = 64;

/// Where a piece came to rest, before lines cleared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing<W> {
    /// Its lowest row, and the row above its highest.
    pub bottom: W,
    pub above: W,
    pub lines: W,
    /// Its cells in the lines cleared.
    pub cleared_cells: W,
}

/// A board with no full row.
#[derive(Clone, Debug)]
pub(crate) struct Grid<W> {
    pub width: u16,
    pub height: u16,
    pub full_row: W,
    pub(super) last_column: W,
    /// The rows from here up are empty in every lane; at least 1. For a formula, only a lone board
    /// may reach past `height`.
    pub top: usize,
    pub cells: [W; GRID_ROWS],
    solid: [W; GRID_ROWS],
}

impl<W: Word> Grid<W> {
    /// Fill in `top` and `cells`, then [`Self::find_solid`].
    #[cfg_attr(optimised, inline(always))]
    pub fn blank(none: W, width: u8, height: u8) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
            full_row: none.constant((1 << width) - 1),
            last_column: none.constant(1 << (width - 1)),
            top: 1,
            cells: [none; _],
            solid: [none; _],
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn find_solid(&mut self) {
        let mut solid = self.none();
        for (row, out) in self.cells[..self.top].iter().zip(&mut self.solid[..self.top]).rev() {
            solid = solid | *row;
            *out = solid;
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn none(&self) -> W {
        self.full_row.constant(0)
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn rows(&self) -> &[W] {
        &self.cells[..self.top]
    }

    /// The cells that lie below the top of their column, holes included.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn solid(&self) -> &[W] {
        &self.solid[..self.top]
    }
}

/// In each word of steps, bit `x` is the step from column `x` to the one on its right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skyline<W> {
    /// `rises[k]`: up by more than `k`.
    pub(super) rises: [W; 3],
    /// `falls[k]`: down by more than `k`.
    pub(super) falls: [W; 3],
    pub(super) level: W,
    /// The columns with that many visible rows free.
    pub(super) room_for_two: W,
    pub(super) room_for_three: W,
    pub(super) last_column: W,
}

impl<W: Word> Skyline<W> {
    #[cfg_attr(optimised, inline(always))]
    pub fn of(grid: &Grid<W>) -> Self {
        let (none, pairs) = (grid.none(), grid.full_row >> 1);
        let (mut rises, mut falls) = ([none; 3], [none; 3]);
        // A step is as high as the number of rows in which just one of its columns is solid.
        for &solid in grid.solid() {
            let right = solid >> 1;
            let (rise, fall) = (right & !solid, solid & !right & pairs);
            rises = [rises[0] | rise, rises[1] | rises[0] & rise, rises[2] | rises[1] & rise];
            falls = [falls[0] | fall, falls[1] | falls[0] & fall, falls[2] | falls[1] & fall];
        }
        let solid = |free| *grid.solid().get(usize::from(grid.height) - free).unwrap_or(&none);
        Self {
            rises,
            falls,
            level: pairs & !(rises[0] | falls[0]),
            room_for_two: !solid(2),
            room_for_three: !solid(3),
            last_column: grid.last_column,
        }
    }

    /// Steps up by exactly `rows`, 1 or 2.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn up(&self, rows: usize) -> W {
        self.rises[rows - 1] & !self.rises[rows]
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn down(&self, rows: usize) -> W {
        self.falls[rows - 1] & !self.falls[rows]
    }
}

/// All that the features by rows look at. Whoever counts keeps the parts that they need up to date.
pub(crate) struct RowViews<W> {
    pub landing: Landing<W>,
    pub grid: Grid<W>,
    pub skyline: Skyline<W>,
}

impl<W: Word> RowViews<W> {
    #[cfg_attr(optimised, inline(always))]
    pub fn blank(none: W, width: u8, height: u8) -> Self {
        let landing = Landing { bottom: none, above: none, lines: none, cleared_cells: none };
        let skyline = Skyline {
            rises: [none; 3],
            falls: [none; 3],
            level: none,
            room_for_two: none,
            room_for_three: none,
            last_column: none,
        };
        Self { landing, skyline, grid: Grid::blank(none, width, height) }
    }
}
