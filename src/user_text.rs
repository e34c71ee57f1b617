//! Files that people type, paste and save: read leniently, written atomically.

pub(crate) mod toml;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

pub(crate) const MAX_BYTES: usize = 1 << 20;

/// Reads a text file of up to [`MAX_BYTES`], in whatever encoding it was saved.
pub(crate) fn read_file(path: &Path) -> Result<String, String> {
    let source = path.display().to_string();
    read(File::open(path).map_err(|error| format!("cannot read {source}: {error}"))?, &source)
}

/// `source` names the text in errors.
pub(crate) fn read(reader: impl Read, source: &str) -> Result<String, String> {
    let text = decode(&read_at_most(reader, MAX_BYTES, source)?);
    if text.contains('\0') {
        return Err(format!("{source} is not text; save it as plain text"));
    }
    Ok(text)
}

/// Stops reading just past `limit`, so that an endless stream is refused at once.
pub(crate) fn read_at_most(
    reader: impl Read,
    limit: usize,
    source: &str,
) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = reader.take(limit as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| format!("cannot read {source}: {error}"))?;
    check_size(bytes.len(), limit, source)?;
    Ok(bytes)
}

pub(crate) fn check_size(bytes: usize, limit: usize, source: &str) -> Result<(), String> {
    if bytes > limit {
        return Err(format!("{source} is larger than the limit of {} MiB", limit >> 20));
    }
    Ok(())
}

/// Reads UTF-16 and UTF-8, and anything else as Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    }
}

/// Drops byte-order marks and Markdown fences, and ends lines with `\n`. Lines keep their numbers.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = text.split('\n').map(|line| line.trim_start_matches('\u{feff}'));
    let unfenced = lines.map(|line| if line.trim_start().starts_with("```") { "" } else { line });
    unfenced.collect::<Vec<_>>().join("\n")
}

/// The start of a user's text, quoted and safe to print.
pub(crate) fn quote(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The name that `typed` most likely meant.
pub(crate) fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> &'a str {
    let typed = typed.chars().take(60).collect::<String>().to_lowercase();
    let distance = |name: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), &typed);
    names.into_iter().min_by_key(distance).unwrap_or_default()
}

/// What the name of a file starts with while [`save`] is writing it.
pub(crate) const UNFINISHED_PREFIX: &str = ".stacklens-saving-";

/// Writes beside `path`, then renames: a crash or a full disk leaves the old file whole.
pub(crate) fn save(path: &Path, contents: &str) -> Result<(), String> {
    replace(path, contents).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn replace(path: &Path, contents: &str) -> io::Result<()> {
    // A link stays a link, and a pipe or a device is written to rather than replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(&path, contents);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED_PREFIX)
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    file.as_file_mut().write_all(contents.as_bytes())?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
