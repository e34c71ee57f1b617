//! Files that people type, paste and save: read leniently, written atomically.

use std::io::{self, Read};
use std::path::Path;

use super::disk;
use crate::position::{self, Page};
use crate::user_text::{MAX_BYTES, check_size, decode};

/// Reads a text file of up to [`MAX_BYTES`], in whatever encoding it was saved.
pub(crate) fn read_file(path: &Path) -> Result<String, String> {
    let source = path.display().to_string();
    read(disk::open(path).map_err(|error| format!("cannot read {source}: {error}"))?, &source)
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
    check_size(bytes.len(), limit, source).map_err(|error| error.to_string())?;
    Ok(bytes)
}

pub(crate) fn read_position(path: &Path) -> Result<Vec<Page>, String> {
    position::parse(&read_file(path)?, &path.display().to_string())
        .map_err(|error| error.to_string())
}

/// Reads what a command-line argument names: `-`, a file, or the position itself.
pub(crate) fn load_position(argument: &str) -> Result<Vec<Page>, String> {
    let path = Path::new(argument);
    if argument == "-" {
        position::parse(&read(io::stdin().lock(), "standard input")?, "standard input")
            .map_err(|error| error.to_string())
    } else if !path.exists() && (argument.contains('\n') || position::has_fumen(argument)) {
        position::parse(argument, "the position").map_err(|error| error.to_string())
    } else if matches!(path.try_exists(), Ok(false)) {
        Err(format!(
            "there is no file {argument}; give a text board's file, - for standard input, or a \
             fumen such as v115@vhAAgH"
        ))
    } else {
        read_position(path)
    }
}

/// A crash or a full disk leaves the old file whole.
pub(crate) fn save(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), String> {
    let saved = disk::replace(path, contents.as_ref());
    saved.map_err(|error| format!("cannot write {}: {error}", path.display()))
}
