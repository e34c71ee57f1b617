//! From rows as they are drawn to cells: what blanks, pairs of characters and shades mean.

use super::drawing::{BLANK, Row};
use super::glyphs::{self, BLACK, HALF, UNKNOWN_EMOJI, UNKNOWN_NUMBER, WHITE};
use super::outline::Outline;
use crate::lang::message;
use crate::position::error::{BoardError, BoardFault};
use crate::rules::{Cell, Rules, WIDTHS};

/// A symbol for each cell, top row first.
type Grid = Vec<Vec<char>>;

impl Outline<'_> {
    /// Rows of one allowed width, in the symbols that a board prints. There must be a row to read.
    /// `empty` is the value of an `empty:` line.
    pub fn cells(&self, empty: Option<&str>) -> Result<Vec<String>, BoardError> {
        self.check_symbols()?;
        let grid = without_frame(self.grid()?, self.expected_width());
        if let Some(stated) = self.width.filter(|&stated| stated != grid[0].len()) {
            return Err(self.fault(0, BoardFault::OtherWidth(grid[0].len(), stated)));
        }
        let empty_shade = self.empty_shade(&grid, empty)?;
        let cell = |&symbol: &char| match glyphs::cell(symbol) {
            _ if symbol == BLANK || Some(symbol) == empty_shade => Cell::Empty,
            known => known.unwrap_or(Cell::Garbage),
        };
        if grid.iter().flatten().all(|symbol| cell(symbol) != Cell::Empty)
            && !is_plainly_full(&grid)
        {
            return Err(self.fault(0, BoardFault::NoEmptyCell));
        }
        Ok(grid.iter().map(|row| row.iter().map(|it| cell(it).symbol()).collect()).collect())
    }

    fn fault(&self, row: usize, fault: BoardFault) -> BoardError {
        self.rows[row].line.error(fault)
    }

    /// The width that is preferred where the rows can be read in several ways.
    fn expected_width(&self) -> usize {
        self.width.unwrap_or(Rules::modern().width.into())
    }

    fn symbols(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|row| row.drawing.symbols.iter().copied())
    }

    fn check_symbols(&self) -> Result<(), BoardError> {
        for Row { line, drawing } in &self.rows {
            let symbol = match drawing.unknown_symbol() {
                None => continue,
                Some(UNKNOWN_EMOJI) => message("emoji", &[]),
                Some(UNKNOWN_NUMBER) => message("number", &[]),
                Some(other) => message("character {0}", &[&format!("{other:?}")]),
            };
            let fault = BoardFault::UnknownSymbol { symbol, line: line.quoted() };
            return Err(line.error(fault));
        }
        Ok(())
    }

    fn grid(&self) -> Result<Grid, BoardError> {
        let parted: Grid = self.rows.iter().map(|row| row.drawing.symbols.clone()).collect();
        let slots: Grid = self.rows.iter().map(|row| row.drawing.slots.clone()).collect();
        let is_framed = slots.iter().all(|row| !row.is_empty());
        let has_blanks = slots.iter().flatten().any(|&slot| slot == BLANK);
        let blanks = |row: &Vec<char>| row.iter().map(|&slot| slot == BLANK).collect::<Vec<_>>();
        let is_irregular = slots.iter().any(|row| blanks(row) != blanks(&slots[0]));
        let first = self.symbols().next();
        let has_empties = self.symbols().any(glyphs::is_empty)
            || self.symbols().any(glyphs::is_shade) && self.symbols().any(|it| Some(it) != first);
        let blanks_are_cells = if has_empties {
            // Beside blocks, a blank is the first half of ` .`.
            !self.symbols().any(glyphs::is_block)
                && is_irregular
                && width_of(&slots).is_some()
                && width_of(&parted) != Some(self.expected_width())
        } else {
            has_blanks
        };
        if is_framed && blanks_are_cells {
            let is_delimited = self.rows.iter().any(|row| row.drawing.is_delimited);
            let thinner = if is_delimited { without_margins(&slots) } else { unspaced(&slots) };
            let thinner = if width_of(&slots).is_some() { thinner } else { Vec::new() };
            return self.choose(slots, thinner);
        }
        if !has_empties
            && let Some(index) = self.rows.iter().position(|row| row.drawing.has_loose_blanks)
        {
            return Err(self.fault(index, BoardFault::NoWalls));
        }
        self.choose(parted, Vec::new())
    }

    /// The reading that has the expected width, or else the only one.
    fn choose(&self, literal: Grid, mut others: Vec<Grid>) -> Result<Grid, BoardError> {
        let (has_halves, has_blocks) =
            (self.symbols().any(|it| it == HALF), self.symbols().any(glyphs::is_block));
        let is_allowed = |grid: &Grid| width_of(grid).is_some_and(is_allowed_width);
        if has_blocks || self.width.is_some() || !is_allowed(&literal) {
            others.extend(halved(&literal, |_| true));
        }
        if has_blocks {
            others.extend(halved(&literal, |symbol| {
                symbol != BLANK && (glyphs::is_block(symbol) || !glyphs::is_empty(symbol))
            }));
        }
        let error = self.width_error(&literal);
        let is_literal = !has_halves && is_allowed(&literal);
        let is_expected = |grid: &Grid| grid[0].len() == self.expected_width();
        if is_literal && is_expected(&literal) {
            return Ok(literal);
        }
        let mut grids = Vec::from_iter(is_literal.then_some(literal));
        grids.extend(others.into_iter().filter(is_allowed));
        // Only a stated width overrules the rows as they are written.
        if grids.iter().any(is_expected) && (self.width.is_some() || !is_literal) {
            grids.retain(is_expected);
        }
        let first = grids.first().ok_or(error)?;
        let fault = match grids.iter().find(|&other| other != first) {
            None => return Ok(first.clone()),
            Some(other) if other[0].len() == first[0].len() => BoardFault::UnclearBlanks,
            Some(other) => BoardFault::UnclearWidth(first[0].len(), other[0].len()),
        };
        Err(self.fault(0, fault))
    }

    fn width_error(&self, grid: &Grid) -> BoardError {
        // The width of most rows, and on a tie that of the lowest.
        let lowest = &grid[grid.len().saturating_sub(100)..];
        let count = |&width: &usize| lowest.iter().filter(|row| row.len() == width).count();
        let width = lowest.iter().map(Vec::len).max_by_key(count).unwrap_or(0);
        match grid.iter().position(|row| row.len() != width) {
            Some(index) => self.fault(index, BoardFault::RaggedRow(grid[index].len(), width)),
            None if is_allowed_width(width) => self.fault(0, BoardFault::HalfCell),
            None => self.fault(0, BoardFault::WidthOutOfRange(width)),
        }
    }

    /// Chats use black on white and white on black alike, so the board has to show which.
    fn empty_shade(&self, grid: &Grid, stated: Option<&str>) -> Result<Option<char>, BoardError> {
        let stated = stated.map(|value| glyphs::unified(value).to_lowercase());
        match stated.as_deref() {
            Some("⬛" | "black") => return Ok(Some(BLACK)),
            Some("⬜" | "white") => return Ok(Some(WHITE)),
            _ => {}
        }
        // The highest row with a shade is not full, so it has a shade or another symbol for empty.
        let Some(index) = grid.iter().position(|row| row.iter().copied().any(glyphs::is_shade))
        else {
            return Ok(None);
        };
        if grid[index].iter().any(|&it| it == BLANK || glyphs::is_empty(it)) {
            return Ok(None);
        }
        match [BLACK, WHITE].map(|shade| grid[index].contains(&shade)) {
            [true, true] => Err(self.fault(index, BoardFault::UnclearShade)),
            [is_black, _] => Ok(Some(if is_black { BLACK } else { WHITE })),
        }
    }
}

fn is_allowed_width(width: usize) -> bool {
    u8::try_from(width).is_ok_and(|width| WIDTHS.contains(&width))
}

fn width_of(grid: &Grid) -> Option<usize> {
    let width = grid.first()?.len();
    grid.iter().all(|row| row.len() == width).then_some(width)
}

/// Full rows as a game leaves them, and not a board that has `O` or a colour for empty.
fn is_plainly_full(grid: &Grid) -> bool {
    let symbols = || grid.iter().flatten();
    let is_ring = |symbol: &char| symbol.eq_ignore_ascii_case(&'o');
    let has_other_pieces =
        symbols().any(|&it| !is_ring(&it) && matches!(glyphs::cell(it), Some(Cell::Piece(_))));
    let has_pairs =
        grid.iter().all(|row| row.split(|it| !is_ring(it)).all(|run| run.len() % 2 == 0));
    symbols().all(char::is_ascii) && (has_other_pieces || has_pairs)
}

/// The columns that `is_kept`, if all the others are blank.
fn columns(grid: &Grid, is_kept: impl Fn(usize) -> bool) -> Option<Grid> {
    let row = |row: &Vec<char>| {
        let is_sound = row.iter().enumerate().all(|(x, &slot)| is_kept(x) || slot == BLANK);
        is_sound.then(|| (0..row.len()).filter(|&x| is_kept(x)).map(|x| row[x]).collect())
    };
    grid.iter().map(row).collect()
}

/// A spreadsheet's rows without a delimiter at their start or their end.
fn without_margins(grid: &Grid) -> Vec<Grid> {
    let last = grid[0].len() - 1;
    [columns(grid, |x| x != last), columns(grid, |x| x != 0)].into_iter().flatten().collect()
}

/// Rows between walls, without a space inside each wall or between every two cells.
fn unspaced(grid: &Grid) -> Vec<Grid> {
    let last = grid[0].len() - 1;
    let padded = columns(grid, |x| x != 0 && x != last);
    let halves = padded.as_ref().and_then(|padded| halved(padded, |_| true));
    let spaced = [columns(grid, |x| x % 2 == 0), columns(grid, |x| x % 2 == 1)];
    [padded, halves].into_iter().chain(spaced).flatten().collect()
}

/// With one symbol for each pair of those that are `doubled`, if they all come in pairs.
fn halved(grid: &Grid, doubled: impl Fn(char) -> bool) -> Option<Grid> {
    let half = |run: &[char]| match doubled(run[0]) {
        true => run.len().is_multiple_of(2).then(|| run[..run.len() / 2].to_vec()),
        false => Some(run.to_vec()),
    };
    let row = |row: &Vec<char>| {
        Some(row.chunk_by(char::eq).map(half).collect::<Option<Grid>>()?.concat())
    };
    grid.iter().map(row).collect()
}

/// Without walls and a floor that are drawn as cells.
fn without_frame(mut grid: Grid, width: usize) -> Grid {
    let floor = &grid[grid.len() - 1];
    let (wall, right) = (floor[0], width + 1);
    let is_framed = floor.len() == right + 1
        && grid.len() > 1
        && glyphs::is_filled(wall)
        && floor.iter().all(|&it| it == wall)
        && grid.iter().all(|row| row[0] == wall && row[right] == wall);
    if is_framed {
        grid.pop();
        grid.iter_mut().for_each(|row| *row = row[1..right].to_vec());
    }
    grid
}
