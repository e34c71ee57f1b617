//! Text boards, as people type and paste them.
//!
//! A line that looks like a row is read, or is an error that names it. Where a text could be two
//! different boards, it is an error too.

mod arrays;
mod drawing;
mod glyphs;
mod grid;
mod labels;
mod likeness;
mod outline;
mod printed;

use super::fields::Fields;
use super::line::TypedLine;
use super::page::{MAX_PAGES, MAX_WARNINGS};
use super::{Page, Position};
use crate::rules::{Board, HEIGHTS, Rules, SPARE_ROWS};

pub(super) fn read(text: &str, source: &str) -> Result<Vec<Page>, String> {
    match arrays::from_json(text) {
        Some(board) => {
            read_lines(TypedLine::split(&board), &format!("the board in {source}"), true)
        }
        None => read_lines(TypedLine::split(text), source, false),
    }
}

/// The first of some lines that is a row beyond doubt.
pub(super) fn find_row<'a>(lines: &'a [TypedLine<'a>]) -> Option<&'a TypedLine<'a>> {
    lines.iter().find(|line| {
        let row = drawing::Drawing::of(&glyphs::unified(&line.text));
        let has_cells = row.symbols.iter().any(|&symbol| glyphs::is_filled(symbol));
        row.sizes().any(|size| size == usize::from(Rules::modern().width))
            && row.has_room()
            && has_cells
    })
}

/// `is_board` if the lines are known to be a board, even with no rows.
fn read_lines(
    mut lines: Vec<TypedLine<'_>>,
    source: &str,
    is_board: bool,
) -> Result<Vec<Page>, String> {
    let mut warnings = Vec::new();
    let mut fields = Fields::take(&mut lines, true, source, &mut warnings)?;
    let is_board = is_board || !fields.is_empty();
    let printed = printed::take_apart(lines, &mut fields);
    match printed.boards.len() {
        1 => {}
        count @ ..=MAX_PAGES => {
            warnings.push(format!("{source} holds {count} boards, a page each"))
        }
        _ => return Err(format!("{source} holds more than {MAX_PAGES} boards; split it")),
    }
    let page = |mut lines: Vec<TypedLine<'_>>| {
        let mut warnings = warnings[..warnings.len().min(MAX_WARNINGS)].to_vec();
        lines.iter_mut().for_each(|line| line.text = glyphs::unified(&line.text));
        printed::erase_move(&mut lines);
        let lines = arrays::unfold(lines, source)?;
        let outline = outline::find(&lines, fields.width, source, &mut warnings)?;
        let cells = if outline.rows.is_empty() {
            match (&printed.heading, outline.title) {
                (Some(heading), _) => {
                    return Err(heading.report(source, "this analysis shows no board"));
                }
                _ if is_board || printed.is_replay => {}
                (_, Some(title)) => return Err(title.report(source, no_board(title))),
                (_, None) => warnings.push(format!("{source} is empty, so the board is too")),
            }
            vec![".".repeat(fields.width.unwrap_or(Rules::modern().width).into())]
        } else {
            let (rows, width, empty) = (&outline.rows[..], outline.width, fields.empty.as_deref());
            grid::Reading { rows, width, empty, source }.cells()?
        };
        let board = build(&cells, fields.height).map_err(|fault| format!("{source}: {fault}"))?;
        if board.filled().map(|(_, y, _)| y).min().is_some_and(|lowest| lowest > 0) {
            warnings.push(format!(
                "{source}: the stack floats on an empty row; the last row is the floor"
            ));
        }
        let mut position = Position::new(board, Vec::new());
        fields.apply(&mut position);
        let title = outline.title.map(|title| title.typed.chars().take(200).collect());
        let mut page = Page::new(position, title.unwrap_or_default(), source);
        page.warn(&warnings);
        Ok(page)
    };
    printed.boards.iter().cloned().map(page).collect()
}

fn no_board(line: &TypedLine<'_>) -> String {
    let stranger = drawing::Drawing::of(&line.text).stranger();
    let cause = stranger.map(|it| format!(" (unknown character {it:?})")).unwrap_or_default();
    format!(
        "this is neither a board nor a fumen{cause}; draw rows such as `###...####`, or paste \
         `v115@...`"
    )
}

fn build(rows: &[String], height: Option<u8>) -> Result<Board, String> {
    let stack = &rows[rows.iter().take_while(|row| row.bytes().all(|it| it == b'.')).count()..];
    let usual = Rules::modern().height;
    let fits_usual = stack.len() <= usize::from(usual + SPARE_ROWS);
    let height = height.unwrap_or(if fits_usual { usual } else { *HEIGHTS.end() });
    Board::from_rows(rows[0].len() as u8, height, stack).ok_or_else(|| {
        let (rows, most) = (stack.len(), height + SPARE_ROWS);
        format!("the stack is {rows} rows high, but a board of height {height} holds {most}")
    })
}
