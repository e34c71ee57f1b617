//! Files in a browser. Those under [`KEPT`] are in its storage. Any other that is read is one that
//! the visitor has brought, and any other that is written is a download.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::host::page;

const KEPT: &str = "/stacklens";

pub(crate) fn user_folders() -> Option<[PathBuf; 2]> {
    Some(["config", "data"].map(|name| Path::new(KEPT).join(name)))
}

pub(crate) fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    page::read_file(&path.to_string_lossy()).map(Cursor::new).ok_or(ErrorKind::NotFound.into())
}

pub(crate) fn is_missing(path: &Path) -> bool {
    !page::has_file(&path.to_string_lossy())
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(page::list_files(&folder.to_string_lossy()).into_iter().map(PathBuf::from).collect())
}

/// The storage answers later. If it refuses, the file lasts for this visit, and the page says so.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if path.starts_with(KEPT) {
        page::write_file(&path.to_string_lossy(), contents);
    } else {
        let name = path.file_name().ok_or_else(|| io::Error::other("a file needs a name"))?;
        page::download(&name.to_string_lossy(), contents);
    }
    Ok(())
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    page::remove_file(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn rename(from: &Path, to: PathBuf) -> io::Result<()> {
    page::rename_file(&from.to_string_lossy(), &to.to_string_lossy());
    Ok(())
}

/// A folder is only the start of a name.
pub(crate) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Tabs tell each other of every change at once, and one person saves in one tab at a time.
pub(crate) fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}

/// The browser numbers a download whose name is taken.
pub(crate) use replace as create;

/// Tells this tab from others.
pub(crate) fn copy_id() -> u32 {
    static ID: LazyLock<u32> = LazyLock::new(|| page::random_number() as u32);
    *ID
}
