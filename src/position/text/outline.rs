//! Which lines are the rows, among titles, borders and remarks.

use std::collections::BTreeSet;

use super::drawing::{Drawing, NARROWEST, Row};
use super::kind::Kind;
use super::{glyphs, labels};
use crate::lang::{Message, message};
use crate::position::error::{BoardError, BoardFault};
use crate::position::fields::{mistyped_key, unknown_key};
use crate::position::line::TypedLine;
use crate::position::page::MAX_WARNINGS;

pub(super) struct Outline<'a> {
    /// Top row first.
    pub rows: Vec<Row<'a>>,
    /// From a `width:` line or a ruler.
    pub width: Option<usize>,
    pub title: Option<&'a TypedLine<'a>>,
}

/// A line, with its place among those that take up room.
#[derive(Clone, Copy)]
struct Line<'a> {
    place: usize,
    kind: Kind,
    typed: &'a TypedLine<'a>,
}

pub(super) fn find<'a>(
    lines: &'a [TypedLine<'a>],
    width: Option<u8>,
    warnings: &mut Vec<Message>,
) -> Result<Outline<'a>, BoardError> {
    let kinds = lines.iter().map(|line| (Kind::of(&line.text), line));
    let placed = kinds.filter(|&(kind, _)| kind != Kind::TableRule).enumerate();
    let lines = Vec::from_iter(placed.map(|(place, (kind, typed))| Line { place, kind, typed }));
    let is_drawn = |line: &Line<'_>| line.kind.is_drawn();
    let is_words = |line: &Line<'_>| line.kind == Kind::Words;
    let (above, rest) = lines.split_at(lines.iter().position(is_drawn).unwrap_or(lines.len()));
    let (board, below) = rest.split_at(rest.iter().position(is_words).unwrap_or(rest.len()));
    let titles = Vec::from_iter(above.iter().filter(|it| is_words(it)).map(|line| line.typed));

    let ruler = above.iter().chain(board).find_map(|line| match line.kind {
        Kind::Ruler(columns) => Some(columns),
        _ => None,
    });
    let width = width.map(usize::from).or(ruler);
    let drawn = Vec::from_iter(board.iter().copied().filter(is_drawn));
    let typed = Vec::from_iter(drawn.iter().map(|line| line.typed));
    let (mut rows, is_numbered) = labels::strip(&typed, width)?;

    if below.iter().any(|line| line.kind == Kind::Row) {
        return Err(not_a_row(below[0].typed, message("put words above the board", &[])));
    }
    if let Some(title) = titles.iter().find(|title| has_the_shape_of(&rows, title)) {
        return Err(not_a_row(title, message("write it in cells, or delete it", &[])));
    }
    let near_titles = titles
        .iter()
        .rev()
        .take(MAX_WARNINGS)
        .rev()
        .map(|&title| (title, rows.is_empty() || may_be_cells(title)));
    for (line, is_doubtful) in near_titles.chain(below.first().map(|line| (line.typed, true))) {
        let hint =
            key_hint(line).or(is_doubtful.then(|| message("{0} is not a row", &[&line.quoted()])));
        warnings.extend(hint.map(|hint| line.ignored(hint)));
    }

    if rows.is_empty() {
        // An empty row still gives the width.
        let empty = lines.iter().filter(|line| line.kind == Kind::EmptyRowOrBorder);
        let is_wide = |row: &Row<'_>| row.drawing.symbols.len() >= NARROWEST;
        let mut empty = empty.map(|line| Row::of(line.typed));
        rows.extend(empty.find(|row| is_wide(row) || row.line.text.contains('|')));
    } else if !is_numbered {
        let mut placed = empty_rows_among(board, &drawn, &rows)?;
        placed.extend(drawn.iter().map(|line| line.place).zip(rows));
        placed.sort_by_key(|(place, _)| *place);
        check_gaps(&placed, warnings)?;
        rows = placed.into_iter().map(|(_, row)| row).collect();
    }
    Ok(Outline { rows, width, title: titles.first().copied() })
}

/// Such as `TSS` or `2020`.
fn may_be_cells(title: &TypedLine<'_>) -> bool {
    let text = title.text.trim();
    text.len() < NARROWEST && text.chars().all(glyphs::is_known) || text.parse::<u32>().is_ok()
}

fn key_hint(line: &TypedLine<'_>) -> Option<Message> {
    let is_short = line.text.split_whitespace().count() <= 3;
    mistyped_key(&line.text).or(if is_short { unknown_key(&line.text) } else { None })
}

fn not_a_row(line: &TypedLine<'_>, remedy: Message) -> BoardError {
    let hint = key_hint(line).unwrap_or(remedy);
    line.error(BoardFault::NotARow { line: line.quoted(), hint })
}

/// Whether a title is as wide as the rows and has their empty cells, as `RGBYRGBY.G` may.
fn has_the_shape_of(rows: &[Row<'_>], title: &TypedLine<'_>) -> bool {
    let Some(Row { drawing: top, .. }) = rows.first() else { return false };
    let own = Drawing::of(&title.text);
    let is_shared_empty = |symbol: &char| glyphs::is_empty(*symbol) && top.symbols.contains(symbol);
    let is_one_word = !own.has_loose_blanks && title.text.contains(char::is_alphabetic);
    is_one_word && own.symbols.len() == top.symbols.len() && own.symbols.iter().any(is_shared_empty)
        || own.has_room() && !own.slots.is_empty() && own.slots.len() == top.slots.len()
}

/// The lines of dashes or blanks that are rows, since the other rows draw empty cells that way.
fn empty_rows_among<'a>(
    board: &[Line<'a>],
    drawn: &[Line<'a>],
    rows: &[Row<'a>],
) -> Result<Vec<(usize, Row<'a>)>, BoardError> {
    let symbols = || rows.iter().flat_map(|row| row.drawing.symbols.iter().copied());
    let empties = BTreeSet::from_iter(symbols().filter(|&it| glyphs::is_empty(it)));
    let (top, mut found) = (&rows[0].drawing, Vec::new());
    for line in board.iter().filter(|line| line.kind == Kind::EmptyRowOrBorder) {
        let (row, is_below) = (Row::of(line.typed), line.place > drawn[drawn.len() - 1].place);
        let Drawing { symbols, slots, is_delimited, .. } = &row.drawing;
        let doubt = |other| Err(line.typed.error(BoardFault::EmptyRowOr(other)));
        let is_under_heading =
            line.place == drawn[0].place + 1 && *is_delimited && line.typed.text.contains('|');
        match symbols.first() {
            None if !empties.is_empty() || slots.len() != top.slots.len() => {}
            None if is_below && top.is_delimited => {
                return doubt(message("the end of the table", &[]));
            }
            None => found.push((line.place, row)),
            Some(_) if is_below && symbols.len() != top.symbols.len() => {}
            Some(dash) if !empties.contains(dash) => {
                if !is_below && !is_under_heading && symbols.len() == top.symbols.len() {
                    return doubt(message("a border", &[]));
                }
            }
            Some(_) if is_below => return doubt(message("the floor", &[])),
            Some(_) if is_under_heading || *is_delimited != top.is_delimited => {
                return doubt(message("a border", &[]));
            }
            Some(_) => found.push((line.place, row)),
        }
    }
    Ok(found)
}

/// Refuses rows that fall into two boards. A gap after every row is only wide spacing.
fn check_gaps(rows: &[(usize, Row<'_>)], warnings: &mut Vec<Message>) -> Result<(), BoardError> {
    // Empty rows at the top change nothing, and a line may part them from the visible ones.
    let is_empty = |(_, row): &&(usize, Row<'_>)| {
        row.drawing.symbols.iter().all(|&symbol| glyphs::is_empty(symbol))
    };
    let rows = &rows[rows.iter().take_while(is_empty).count()..];
    let spacing = rows.windows(2).map(|pair| pair[1].0 - pair[0].0).min().unwrap_or(1);
    let groups = Vec::from_iter(rows.chunk_by(|above, below| below.0 - above.0 == spacing));
    if let Some(second) = groups.iter().filter(|group| group.len() > 1).nth(1) {
        return Err(second[0].1.line.error(BoardFault::SecondBoard));
    }
    let joined =
        message("the rows above and below the gap before this line are read as one board", &[]);
    warnings.extend(groups.get(1).map(|group| group[0].1.line.report(joined)));
    Ok(())
}
