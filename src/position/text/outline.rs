//! Finds the rows of the one board in a text, among its titles, borders and remarks.

use super::drawing::{BLANK, Drawing, NARROWEST, Row};
use super::glyphs;
use super::labels::{self, ExpectedWidth};
use super::likeness::{Lettering, are_alike, is_prose};
use crate::position::fields::{mistyped_key, unknown_key};
use crate::position::line::TypedLine;

/// How far from the board an ignored line is still worth a warning.
const NEAR_LINES: usize = 100;

pub(super) struct Outline<'a> {
    /// Top row first.
    pub rows: Vec<Row<'a>>,
    pub width: ExpectedWidth,
    pub title: Option<&'a TypedLine<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    /// Walls or delimiters around this many blanks.
    Hollow(usize),
    /// A floor, a lid, or a line of a table's grid.
    Border,
    /// A run of `-` or `_`, which is a border or an empty row.
    Dashes(char),
    Ruler(usize),
    Text,
}

impl Kind {
    fn of(line: &TypedLine<'_>) -> Self {
        if line.text.trim_matches(BLANK).is_empty() {
            return Self::Blank;
        }
        let Drawing { symbols, slots, .. } = Drawing::of(&line.text);
        match symbols[..] {
            [] if slots.len() >= NARROWEST => Self::Hollow(slots.len()),
            [] => Self::Blank,
            _ if is_table_rule(&line.text) => Self::Border,
            [dash @ ('-' | '_'), ..] if symbols.iter().all(|&it| it == dash) => Self::Dashes(dash),
            _ if is_border(&symbols) => Self::Border,
            _ => labels::ruler(&line.text).map_or(Self::Text, Self::Ruler),
        }
    }
}

/// Markdown's `|---|:-:|`.
fn is_table_rule(text: &str) -> bool {
    text.matches('|').count() > 2
        && text.chars().all(|it| it.is_whitespace() || "|-:".contains(it))
        && (text.contains("--") || text.contains(':'))
}

fn is_border(symbols: &[char]) -> bool {
    let is_stroke = |it: &char| "+=~—–‾¯▔▁▀▄".contains(*it) || ('─'..='╿').contains(it);
    // Some draw cells with + and -, or two rows to a line with half blocks.
    let is_drawing = symbols.contains(&'-') && symbols.windows(3).any(|run| run == ['+'; 3])
        || symbols.contains(&'▀') && symbols.contains(&'▄');
    !is_drawing
        && symbols.iter().any(is_stroke)
        && symbols.iter().all(|it| is_stroke(it) || "-_:/".contains(*it))
}

struct Survey<'a, 'b> {
    lines: &'a [TypedLine<'a>],
    kinds: Vec<Kind>,
    source: &'b str,
}

pub(super) fn find<'a>(
    lines: &'a [TypedLine<'a>],
    width: Option<u8>,
    source: &str,
    warnings: &mut Vec<String>,
) -> Result<Outline<'a>, String> {
    let survey = Survey { lines, kinds: lines.iter().map(Kind::of).collect(), source };
    let texts = survey.indices(|kind| kind == Kind::Text);
    let style = Lettering::of(&survey.lines_at(&texts));
    let is_row = |&index: &usize| style.is_row(&lines[index].text);
    let is_unread_board = |pair: &[usize]| are_alike(&lines[pair[0]].text, &lines[pair[1]].text);
    let first = texts.iter().position(is_row);
    if first.is_none()
        && let Some(pair) = texts.windows(2).find(|pair| is_unread_board(pair))
    {
        let line = &lines[pair[0]];
        let fault = format!("{} is not a row; draw rows such as `###...####`", line.quoted());
        return Err(line.report(source, fault));
    }
    let first = first.unwrap_or(texts.len());
    let is_remark = |index: &&usize| !is_row(index) && is_prose(&lines[**index].text);
    let end = texts.len() - texts[first..].iter().rev().take_while(is_remark).count();
    let (titles, drawn, remarks) = (&texts[..first], &texts[first..end], &texts[end..]);

    if let Some(&index) = drawn.iter().find(|&&index| style.is_spelled_title(&lines[index].text)) {
        let fault = format!("{} is not a row; put it above the board", lines[index].quoted());
        return Err(lines[index].report(source, fault));
    }
    let nearest_titles = &titles[titles.len().saturating_sub(NEAR_LINES)..];
    for &index in nearest_titles.iter().chain(remarks.iter().take(NEAR_LINES)) {
        let line = &lines[index];
        let is_doubtful =
            drawn.first().is_none_or(|&top| index > top) || style.is_doubtful_title(&line.text);
        let doubt = || is_doubtful.then(|| format!("{} is not a row", line.quoted()));
        let hint = mistyped_key(&line.text).or_else(|| unknown_key(&line.text)).or_else(doubt);
        warnings.extend(hint.map(|hint| line.report(source, format!("ignored; {hint}"))));
    }

    let ruler = survey
        .kinds
        .iter()
        .find_map(|&kind| if let Kind::Ruler(columns) = kind { Some(columns) } else { None });
    let width = ExpectedWidth::new(width.map(usize::from).or(ruler));
    let title = titles.first().map(|&index| &lines[index]);
    if drawn.is_empty() {
        return Ok(Outline { rows: survey.empty_rows(), width, title });
    }
    let (rows, is_numbered) = labels::strip(&survey.lines_at(drawn), width, source)?;
    let mut rows: Vec<(usize, Row<'a>)> = drawn.iter().copied().zip(rows).collect();
    if !is_numbered {
        rows.extend(survey.empty_rows_among(&rows)?);
        rows.sort_by_key(|(index, _)| *index);
        survey.check_gaps(&rows, warnings)?;
    }
    Ok(Outline { rows: rows.into_iter().map(|(_, row)| row).collect(), width, title })
}

impl<'a> Survey<'a, '_> {
    fn indices(&self, wanted: impl Fn(Kind) -> bool) -> Vec<usize> {
        (0..self.lines.len()).filter(|&index| wanted(self.kinds[index])).collect()
    }

    fn lines_at(&self, indices: &[usize]) -> Vec<&'a TypedLine<'a>> {
        indices.iter().map(|&index| &self.lines[index]).collect()
    }

    fn row(&self, index: usize) -> Row<'a> {
        Row { line: &self.lines[index], drawing: Drawing::of(&self.lines[index].text) }
    }

    /// A row that gives an empty board its width.
    fn empty_rows(&self) -> Vec<Row<'a>> {
        let rows =
            |wanted: fn(Kind) -> bool| self.indices(wanted).into_iter().map(|it| self.row(it));
        let walled =
            rows(|kind| matches!(kind, Kind::Hollow(_))).filter(|row| row.line.text.contains('|'));
        let dashed = rows(|kind| matches!(kind, Kind::Dashes(_)))
            .filter(|row| row.drawing.symbols.len() >= NARROWEST);
        walled.chain(dashed).take(1).collect()
    }

    /// The lines of dashes or blanks under the top row that are rows and not borders.
    fn empty_rows_among(&self, rows: &[(usize, Row<'a>)]) -> Result<Vec<(usize, Row<'a>)>, String> {
        let ((top, first), (bottom, _)) = (&rows[0], &rows[rows.len() - 1]);
        let symbols = || rows.iter().flat_map(|(_, row)| row.drawing.symbols.iter().copied());
        let is_drawn_with_blanks = !symbols().any(glyphs::is_empty);
        let dashes_in_use = ['-', '_'].map(|dash| symbols().any(|it| it == dash).then_some(dash));
        let is_ruled = rows.len() > 2 && rows.windows(2).all(|pair| pair[1].0 > pair[0].0 + 1);
        let mut found = Vec::new();
        for index in top + 1..self.lines.len() {
            let (kind, is_below) = (self.kinds[index], index > *bottom);
            let fits = |size: usize| first.drawing.sizes().any(|own| own == size);
            let doubt = |what: &str| {
                let fault = format!(
                    "this may be an empty row or {what}; delete the line, or write . for each of its cells"
                );
                Err(self.lines[index].report(self.source, fault))
            };
            match kind {
                Kind::Hollow(size) if is_drawn_with_blanks && size == first.drawing.slots.len() => {
                    if is_below && first.drawing.is_delimited {
                        return doubt("the end of the table");
                    }
                    found.push((index, self.row(index)));
                }
                Kind::Dashes(dash) => {
                    let row = self.row(index);
                    let is_in_use = dashes_in_use.contains(&Some(dash));
                    let is_under_heading =
                        index == top + 1 && row.drawing.is_delimited && row.line.text.contains('|');
                    match (is_in_use, is_below) {
                        _ if !fits(row.drawing.symbols.len()) && (is_below || !is_in_use) => {}
                        (false, true) => {}
                        (false, false) if is_ruled || is_under_heading => {}
                        (true, false)
                            if !is_under_heading
                                && row.drawing.is_delimited == first.drawing.is_delimited =>
                        {
                            found.push((index, row))
                        }
                        (_, true) => return doubt("the floor"),
                        (_, false) => return doubt("a border"),
                    }
                }
                _ => {}
            }
        }
        Ok(found)
    }

    /// Refuses rows that fall into two boards. A gap after every row is only wide spacing.
    fn check_gaps(
        &self,
        rows: &[(usize, Row<'a>)],
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        let usual = rows.windows(2).map(|pair| pair[1].0 - pair[0].0).min().unwrap_or(1);
        let is_sky = |(_, row): &(usize, Row<'a>)| {
            row.drawing.symbols.iter().all(|&it| glyphs::is_empty(it))
        };
        let mut groups: Vec<_> = rows.chunk_by(|above, below| below.0 - above.0 == usual).collect();
        let is_bordered = |below: &[(usize, Row<'a>)]| self.kinds[below[0].0 - 1] != Kind::Blank;
        // A line may mark the top of the visible rows, or part a table's first row from the rest.
        if let [above, below, ..] = groups[..]
            && is_bordered(below)
            && (above.len() == 1 || above.iter().all(is_sky))
        {
            groups.remove(0);
        }
        if let Some(second) = groups.iter().filter(|group| group.len() > 1).nth(1) {
            let fault =
                "a second board seems to start here; give one board, with no gap between its rows";
            return Err(second[0].1.line.report(self.source, fault));
        }
        let joined = "the rows above and below the gap before this line are read as one board";
        warnings.extend(groups.get(1).map(|group| group[0].1.line.report(self.source, joined)));
        Ok(())
    }
}
