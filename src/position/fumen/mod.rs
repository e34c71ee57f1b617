//! Fumens, the strings that players share boards in, wherever they stand in a text.

mod codec;
mod digits;
mod quiz;
mod writer;

use percent_encoding::percent_decode_str;

pub(crate) use writer::FumenWriter;
pub(super) use writer::write;

use super::error::{FumenFault, PositionError};
use super::fields::{Fields, mistyped_key};
use super::line::TypedLine;
use super::page::MAX_PAGES;
use super::{Page, text};
use crate::lang::{Message, Wording, message};
use crate::user_text::{Located, plain};

const HEADER: &str = "v115@";

fn percent_decoded(text: &str) -> String {
    // A link inside another link is encoded twice.
    let once = percent_decode_str(text).decode_utf8_lossy();
    percent_decode_str(&once).decode_utf8_lossy().into()
}

/// Where each fumen starts, and its version.
fn headers(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_header = |bytes: &[u8]| {
        b"vmdVMD".contains(&bytes[0])
            && bytes[1..4].iter().all(u8::is_ascii_digit)
            && bytes[4] == b'@'
    };
    let windows = text.as_bytes().windows(HEADER.len()).enumerate();
    windows.filter(move |(_, bytes)| is_header(bytes)).map(|(at, _)| (at, &text[at + 1..at + 4]))
}

pub(crate) fn has_fumen(text: &str) -> bool {
    headers(&percent_decoded(&plain(text))).next().is_some()
}

/// The pages of every fumen in a text, with what its `key: value` lines say.
pub(super) fn read(text: &str, source: &Message) -> Result<Vec<Page>, PositionError> {
    let (lines, mut warnings) = (TypedLine::split(text, source).into_iter(), Vec::new());
    let (mut lines, mut others): (Vec<_>, Vec<_>) = lines.partition(|line| has_fumen(&line.text));
    let fields = Fields::take(&mut others, false, &mut warnings)?;
    for line in others.iter().filter(|line| line.text.contains(':')) {
        let hint = mistyped_key(&line.text);
        warnings.extend(hint.map(|hint| line.ignored(hint)));
    }
    let ignored = message("ignored, like any other row, since there is a fumen to read", &[]);
    let row = others.iter().find(|line| text::holds_a_row(line));
    warnings.extend(row.map(|line| line.report(ignored)));

    // A fumen may be wrapped over the lines that follow it.
    lines.extend(others);
    lines.sort_by_key(|line| line.number);
    let text = lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
    let mut pages = read_all(&percent_decoded(&text), source, &mut warnings)?;
    for page in &mut pages {
        fields.apply_with_height(&mut page.position, source)?;
        page.warn(&warnings);
    }
    Ok(pages)
}

fn read_all(
    text: &str,
    source: &Message,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Page>, PositionError> {
    let starts: Vec<usize> = headers(text).filter(|it| it.1 == "115").map(|it| it.0).collect();
    if starts.is_empty() {
        let version = headers(text).next().map_or("", |it| it.1);
        return Err(Located::new(source, FumenFault::OtherVersion(version.into())).into());
    }
    let ends = starts[1..].iter().copied().chain([text.len()]);
    let data: Vec<&str> =
        starts.iter().zip(ends).map(|(start, end)| &text[start + HEADER.len()..end]).collect();
    let (mut pages, mut count) = (Vec::new(), 0_usize);
    for (index, fumen) in data.iter().enumerate() {
        if data.get(index + 1).is_some_and(|next| is_link_text(fumen, next)) {
            continue;
        }
        match codec::read(fumen, source) {
            Ok(read) => {
                pages.extend(read);
                count += 1;
            }
            Err(fault) if count == 0 => return Err(fault),
            Err(fault) => warnings
                .push(message("{0} (it is not the first fumen, and is left out)", &[&fault])),
        }
        if pages.len() > MAX_PAGES {
            return Err(PositionError::TooManyPages(source.message()));
        }
    }
    if count > 1 {
        let pages = pages.len();
        warnings.push(message(
            "{0} holds {1} fumens, read as {2} pages in turn",
            &[source, &count, &pages],
        ));
    }
    Ok(pages)
}

/// Whether a Markdown link shows the fumen that it leads to, or the start of it.
fn is_link_text(shown: &str, next: &str) -> bool {
    shown.split_once("](").is_some_and(|(shown, _)| next.starts_with(shown.trim_end_matches('.')))
}
