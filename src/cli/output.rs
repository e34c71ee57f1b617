//! Printing that survives a closed pipe, where `println!` would panic.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use comfy_table::{CellAlignment, Row, Table, presets};
use serde::Serialize;

use super::Failure;
use crate::ai::Weights;
use crate::ai::export::csv_text;
use crate::host::files;
use crate::host::weights_files;

/// Prints a line on standard output.
pub(super) fn print(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

/// Prints the fields of `report` as one object, after `"format": 1`.
pub(super) fn print_json(report: &impl Serialize) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        format: u32,
        #[serde(flatten)]
        report: &'a T,
    }
    let mut output = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut output, &Versioned { format: 1, report })
        .map_err(io::Error::from)?;
    writeln!(output)?;
    Ok(output.flush()?)
}

pub(super) fn print_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<(), Failure> {
    print(csv_text(rows).trim_end())
}

/// Lines that each have a heading, and a text beside it.
pub(super) fn headed_lines(rows: &[(&str, String)]) -> String {
    let line = |(heading, text): &(&str, String)| format!("{heading:8}{}", one_line(text));
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

/// Columns two spaces apart. Those whose index is in `text` are flush left, the others flush right.
pub(super) fn table(rows: impl IntoIterator<Item = impl Into<Row>>, text: &[usize]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        let side = if text.contains(&index) { CellAlignment::Left } else { CellAlignment::Right };
        column.set_padding((0, 2)).set_cell_alignment(side);
    }
    table.trim_fmt()
}

pub(super) fn warn(text: impl Display) {
    complain("warning", text);
}

/// Refuses a path that cannot be written, before any work goes into its contents.
pub(super) fn check_target(path: &Path) -> Result<(), Failure> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let is_no_file = path.file_name().is_none() || path.exists() && !path.is_file();
    if is_no_file || folder.is_some_and(|folder| !folder.is_dir()) {
        let path = path.display();
        return Err(Failure::Usage(format!("{path}: name a file in a folder that exists")));
    }
    Ok(())
}

/// Keeps a copy of a file that is about to be replaced, and says so. See [`files::keep_old`].
pub(super) fn keep_old(path: &Path, extensions: &[&str]) -> Result<(), Failure> {
    for paths in files::keep_old(path, extensions)? {
        let [original, copy] = paths.map(|path| one_line(path.display()));
        warn(format!("{original} will be replaced; the old one is kept as {copy}"));
    }
    Ok(())
}

/// What weights are called that are written to `path`.
pub(super) fn name_of_file(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Under the file's name. An old file is kept.
pub(super) fn write_weights(weights: &mut Weights, path: &Path) -> Result<(), Failure> {
    weights.name = name_of_file(path);
    keep_old(path, &[])?;
    Ok(weights_files::save(weights, path)?)
}

/// Prints on standard error. A message may have several lines, but no escape codes.
pub(super) fn complain(kind: &str, text: impl Display) {
    let lines = Vec::from_iter(text.to_string().split('\n').map(one_line));
    let _ = writeln!(io::stderr(), "{kind}: {}", lines.join("\n"));
}

/// A user's text, with whatever a terminal would obey spelled out, as `\n` or `\u{1b}`.
pub(super) fn one_line(text: impl Display) -> String {
    let mut line = String::new();
    for letter in text.to_string().chars() {
        let breaks_or_reorders =
            matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || breaks_or_reorders {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line
}
