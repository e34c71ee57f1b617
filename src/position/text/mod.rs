//! Text boards, as people type and paste them.
//!
//! A line that is not plainly words is read as a row, or is an error that names it. Where a text
//! could be two different boards, it is an error too.

mod drawing;
mod glyphs;
mod grid;
mod kind;
mod labels;
mod lists;
mod outline;
mod picture;

use kind::Kind;

use super::error::{BoardFault, PositionError};
use super::fields::{Fields, key_and_value};
use super::line::TypedLine;
use super::page::MAX_PAGES;
use super::{Page, Position};
use crate::lang::{Message, message};
use crate::rules::{Board, HEIGHTS, Rules, SPARE_ROWS};
use crate::user_text::Located;

pub(super) fn read(text: &str, source: &Message) -> Result<Vec<Page>, PositionError> {
    if let Some(board) = lists::from_json(text) {
        let source = message("the board in {0}", &[source]);
        return Ok(vec![read_page(TypedLine::split(&board, &source), &source, true)?]);
    }
    let parts = split_into_pages(&TypedLine::split(text, source));
    let count = parts.len();
    if count > MAX_PAGES {
        return Err(PositionError::TooManyPages(source.clone()));
    }
    let page = |lines| {
        let mut page = read_page(lines, source, false)?;
        if count > 1 {
            page.warn(&[message("{0} holds {1} boards, a page each", &[source, &count])]);
        }
        Ok(page)
    };
    parts.into_iter().map(page).collect()
}

pub(super) fn holds_a_row(line: &TypedLine<'_>) -> bool {
    kind::holds_a_row(&glyphs::unified(&line.text))
}

/// After a board, a paragraph with a title, a `queue:` line and rows starts another page.
fn split_into_pages<'a>(lines: &[TypedLine<'a>]) -> Vec<Vec<TypedLine<'a>>> {
    let is_queue =
        |line: &TypedLine<'_>| key_and_value(&line.text).is_some_and(|(key, _)| key == "queue");
    let kind = |line: &TypedLine<'_>| Kind::of(&glyphs::unified(&line.text));
    let (mut pages, mut page, mut has_rows) = (Vec::new(), Vec::new(), false);
    for paragraph in lines.split_inclusive(|line| line.text.trim().is_empty()) {
        if paragraph.iter().any(|line| kind(line).is_drawn()) {
            if has_rows && kind(&paragraph[0]) == Kind::Words && paragraph[1..].iter().any(is_queue)
            {
                pages.push(std::mem::take(&mut page));
            }
            has_rows = true;
        }
        page.extend_from_slice(paragraph);
    }
    pages.push(page);
    pages
}

/// `is_board` if the lines are known to be a board, even with no rows.
fn read_page(
    mut lines: Vec<TypedLine<'_>>,
    source: &Message,
    is_board: bool,
) -> Result<Page, PositionError> {
    let mut warnings = Vec::new();
    let fields = Fields::take(&mut lines, true, &mut warnings)?;
    lines.iter_mut().for_each(|line| line.text = glyphs::unified(&line.text));
    picture::erase_moves(&mut lines);
    let lines = lists::unfold(lines)?;
    let outline = outline::find(&lines, fields.width, &mut warnings)?;
    let cells = if outline.rows.is_empty() {
        match outline.title {
            _ if is_board || !fields.is_empty() => {}
            Some(title) => return Err(title.error(BoardFault::NoBoard).into()),
            None => warnings.push(message("{0} is empty, so the board is too", &[source])),
        }
        vec![".".repeat(fields.width.unwrap_or(Rules::modern().width).into())]
    } else {
        outline.cells(fields.empty.as_deref())?
    };
    let board = build(&cells, fields.height).map_err(|fault| Located::new(source, fault))?;
    if board.filled().map(|(_, y, _)| y).min().is_some_and(|lowest| lowest > 0) {
        warnings.push(message(
            "{0}: the stack floats on an empty row; the last row is the floor",
            &[source],
        ));
    }
    let mut position = Position::new(board, Vec::new());
    fields.apply(&mut position);
    let title = outline.title.map(|title| title.typed.chars().take(200).collect());
    let mut page = Page::new(position, title.unwrap_or_default(), source);
    page.warn(&warnings);
    Ok(page)
}

fn build(rows: &[String], height: Option<u8>) -> Result<Board, BoardFault> {
    let stack = &rows[rows.iter().take_while(|row| row.bytes().all(|it| it == b'.')).count()..];
    let default = Rules::modern().height;
    let fits_default = stack.len() <= usize::from(default + SPARE_ROWS);
    let height = height.unwrap_or(if fits_default { default } else { *HEIGHTS.end() });
    let too_high = BoardFault::TooHigh { rows: stack.len(), height, most: height + SPARE_ROWS };
    Board::from_rows(rows[0].len() as u8, height, stack).ok_or(too_high)
}
