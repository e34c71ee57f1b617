//! Files that people type, paste and save: read leniently, written atomically.
//!
//! No save loses a file of the user's. A name that we make up is passed over if it is taken
//! ([`save_new`]); under a name that the user gave, the old file is first copied ([`keep_old`]).

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{Access, FileError, disk};
use crate::position::{self, Page};
use crate::user_text::{MAX_BYTES, check_size, decode};

/// Reads a text file of up to [`MAX_BYTES`], in whatever encoding it was saved.
pub(crate) fn read_file(path: &Path) -> Result<String, FileError> {
    plain_text(read_at_most(path, MAX_BYTES)?, path)
}

/// `limit` is in bytes.
pub(crate) fn read_at_most(path: &Path, limit: usize) -> Result<String, FileError> {
    read(disk::open(path).map_err(Access::Read.refused(path))?, limit, path)
}

/// Stops reading just past `limit`, so that an endless stream is refused at once.
fn read(reader: impl Read, limit: usize, source: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(Access::Read.refused(source))?;
    check_size(bytes.len(), limit, source.to_string_lossy())?;
    Ok(decode(&bytes))
}

fn plain_text(text: String, source: &Path) -> Result<String, FileError> {
    if text.contains('\0') {
        return Err(FileError::NotText(source.display().to_string()));
    }
    Ok(text)
}

pub(crate) fn read_position(path: &Path) -> Result<Vec<Page>, FileError> {
    Ok(position::parse(&read_file(path)?, path.to_string_lossy())?)
}

/// Reads what a command-line argument names: `-`, a file, or the position itself.
pub(crate) fn load_position(argument: &str) -> Result<Vec<Page>, FileError> {
    let path = Path::new(argument);
    if argument == "-" {
        let source = Path::new("standard input");
        let text = plain_text(read(io::stdin().lock(), MAX_BYTES, source)?, source)?;
        Ok(position::parse(&text, "standard input")?)
    } else if !path.exists() && (argument.contains('\n') || position::is_encoded(argument)) {
        Ok(position::parse(argument, "the position")?)
    } else if disk::is_missing(path) {
        Err(FileError::Invalid(format!(
            "there is no file {argument}; give a text board's file, - for standard input, or a \
             fumen such as v115@vhAAgH"
        )))
    } else {
        read_position(path)
    }
}

/// The files in a folder, which has none until it is made.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    match disk::list(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        paths => paths.map_err(Access::Read.refused(folder)),
    }
}

pub(super) fn make_folder(folder: &Path) -> Result<(), FileError> {
    disk::make_folder(folder).map_err(Access::MakeFolder.refused(folder))
}

/// A file that is gone already is no error.
pub(super) fn remove(path: &Path) -> Result<(), FileError> {
    match disk::remove(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Access::Remove.refused(path)),
    }
}

/// Replaces the file. A crash or a full disk leaves the old one whole.
pub(crate) fn save(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), FileError> {
    disk::replace(path, contents.as_ref()).map_err(Access::Write.refused(path))
}

/// Saves as `path`, or if that is taken, under the first of `other_names` that is free.
pub(crate) fn save_new(
    mut path: PathBuf,
    mut other_names: impl Iterator<Item = PathBuf>,
    contents: &[u8],
) -> Result<PathBuf, FileError> {
    while let Err(error) = disk::create(&path, contents) {
        match other_names.next() {
            Some(name) if error.kind() == ErrorKind::AlreadyExists => path = name,
            _ => return Err(Access::Write.refused(&path)(error)),
        }
    }
    Ok(path)
}

/// Call before replacing `path`. Copies it to `FILE.old`, or else `FILE.old2` and so on, unless one
/// of those is a copy already. The files that add one of `extensions` to its name go along with it.
/// Gives each file that there was, with its copy.
pub(crate) fn keep_old(path: &Path, extensions: &[&str]) -> Result<Vec<[PathBuf; 2]>, FileError> {
    let family = |path: PathBuf| {
        let companions = extensions.iter().map(|extension| path.with_added_extension(extension));
        Vec::from_iter([path.clone()].into_iter().chain(companions))
    };
    // Reading a pipe or a device could wait for ever, and writing to one replaces nothing.
    let contents = |path: &PathBuf| {
        path.is_file().then(|| fs::read(path).map_err(Access::Read.refused(path))).transpose()
    };
    let originals = family(path.into());
    let old: Vec<_> = originals.iter().map(contents).collect::<Result<_, _>>()?;
    let is_free = |copy: &PathBuf| copy.symlink_metadata().is_err();
    let holds = |(copy, old): (&PathBuf, &Option<Vec<u8>>)| {
        old.is_none() || contents(copy).as_ref() == Ok(old)
    };
    let endings = ["old".into()].into_iter().chain((2_u64..).map(|number| format!("old{number}")));
    let copies = endings
        .map(|ending| family(path.with_added_extension(ending)))
        .find(|copies| copies.iter().all(is_free) || copies.iter().zip(&old).all(holds))
        .expect("the names never run out");
    let mut kept = Vec::new();
    for ((original, copy), old) in originals.into_iter().zip(copies).zip(old) {
        if let Some(old) = old {
            save(&copy, &old)?;
            kept.push([original, copy]);
        }
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_version_of_a_file_is_kept_once() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        assert_eq!(keep_old(&at("game.json"), &[]), Ok(vec![]));
        for (version, copy) in [("a", "old"), ("b", "old2"), ("a", "old"), ("c", "old3")] {
            save(&at("game.json"), version).unwrap();
            let copy = at("game.json").with_added_extension(copy);
            assert_eq!(keep_old(&at("game.json"), &[]), Ok(vec![[at("game.json"), copy.clone()]]));
            assert_eq!(fs::read_to_string(copy).unwrap(), version);
        }
    }

    #[test]
    fn a_new_file_takes_the_first_free_name_or_fails() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        let save = |text: &str| save_new(at("a"), [at("b")].into_iter(), text.as_bytes());
        assert_eq!([save("first"), save("second")], [Ok(at("a")), Ok(at("b"))]);
        assert!(matches!(save("third"), Err(FileError::Refused(Access::Write, ..))));
        assert_eq!([at("a"), at("b")].map(|path| read_file(&path).unwrap()), ["first", "second"]);
    }
}
