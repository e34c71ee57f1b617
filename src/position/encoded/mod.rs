//! Boards as other programs pack them into a string.

mod cells;
mod four_tris;
mod jstris_map;

use cells::{CELLS, Decoded, HEIGHT, WIDTH, board_of};

use super::error::PositionError;
use super::fields::Fields;
use super::line::TypedLine;
use super::page::MAX_PAGES;
use super::{Page, Position};
use crate::lang::{Message, message};
use crate::user_text::Located;

/// `None` if the text holds no such string. Lines such as `queue: TIO` may stand beside one.
pub(super) fn read(text: &str, source: &Message) -> Option<Result<Vec<Page>, PositionError>> {
    let (map, rest) = jstris_map::read(text).unzip();
    let (mut lines, mut warnings) =
        (TypedLine::split(rest.as_deref().unwrap_or(text), source), vec![]);
    let fields = Fields::take(&mut lines, false, &mut warnings).ok()?;
    let found = match map.or_else(|| four_tris::read(&lines)) {
        Some(decoded) => vec![decoded],
        None => lines.iter().flat_map(|line| digit_boards(&line.text)).collect(),
    };
    match found.len() {
        0 => return None,
        1 => {}
        2..=MAX_PAGES => {
            warnings.push(message("{0} holds {1} boards, a page each", &[source, &found.len()]));
        }
        _ => return Some(Err(PositionError::TooManyPages(source.clone()))),
    }
    let page = |decoded: Decoded| {
        let (mut position, title) = decoded.map_err(|fault| Located::new(source, fault))?;
        fields.apply_with_height(&mut position, source)?;
        let mut page = Page::new(position, title.chars().take(200).collect(), source);
        page.warn(&warnings);
        Ok(page)
    };
    Some(found.into_iter().map(page).collect())
}

/// StackRabbit's way: 200 digits, top row first.
fn digit_boards(line: &str) -> impl Iterator<Item = Decoded> {
    let words = line.split(|it: char| !it.is_ascii_alphanumeric());
    words.filter(|word| word.len() == CELLS).filter_map(|word| {
        let cells = word.bytes().map(|digit| digit.wrapping_sub(b'0'));
        let board = board_of(cells, b".#", WIDTH, HEIGHT)?;
        Some(Ok((Position::new(board, Vec::new()), String::new())))
    })
}
