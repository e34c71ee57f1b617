//! Files of the operating system.

use std::fs::{self, File, TryLockError};
pub(crate) use std::fs::{create_dir_all as make_folder, remove_file as remove, rename};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
pub(crate) use std::process::id as copy_id;
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

/// The platform's folders for settings and for data.
pub(crate) fn user_folders() -> Option<[PathBuf; 2]> {
    let folders = directories::ProjectDirs::from("", "", "stacklens")?;
    Some([folders.config_dir().into(), folders.data_dir().into()])
}

pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// False also where that cannot be told, so that opening the file names the cause.
pub(crate) fn is_missing(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
}

/// Holds off other copies until the file is dropped, or this process dies.
pub(crate) fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).truncate(false).write(true).open(path)?;
    // A copy that is stopped while it holds the lock must not hang this one.
    for _ in 0..1000 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
            // Some network file systems have no locks, and an atomic save is still safe there.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(ErrorKind::WouldBlock.into())
}

/// Fails if the name is taken, and leaves no half-written file.
pub(crate) fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(contents).inspect_err(|_| _ = remove(path))
}

/// What the name of a file starts with while [`replace`] is writing it.
const UNFINISHED_PREFIX: &str = ".stacklens-saving-";

/// Writes beside `path`, then renames.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A pipe or a device is written to rather than replaced.
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let path = link_target(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    remove_abandoned_saves(folder);
    let mut file = begin_save(folder)?;
    file.as_file_mut().write_all(contents)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    // On Windows a virus scanner may hold the old file for a moment.
    let tries = if cfg!(windows) { 40 } else { 1 };
    persist(file, &path, tries, || thread::sleep(Duration::from_millis(50)))
}

fn persist(mut file: NamedTempFile, path: &Path, tries: u32, wait: impl Fn()) -> io::Result<()> {
    for _ in 1..tries {
        match file.persist(path) {
            Ok(_) => return Ok(()),
            Err(refusal) => file = refusal.file,
        }
        wait();
    }
    Ok(file.persist(path).map(drop)?)
}

/// Follows links to their end, which need not exist yet, so that a link stays a link.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// A new file, locked until it is closed or this process dies.
fn begin_save(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let mut builder = tempfile::Builder::new();
        let file =
            builder.prefix(UNFINISHED_PREFIX).make_in(folder, |path| File::create_new(path))?;
        // Another copy may take it for abandoned in the moment before it is locked.
        let is_taken = matches!(file.as_file().try_lock(), Err(TryLockError::WouldBlock));
        if !is_taken && file.path().try_exists()? {
            return Ok(file);
        }
    }
}

/// Clears away what a kill in the middle of a save left behind.
fn remove_abandoned_saves(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_unfinished = entry.file_name().to_string_lossy().starts_with(UNFINISHED_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        let Some(Ok(file)) = is_unfinished.then(|| File::open(entry.path())) else { continue };
        let is_abandoned = match file.try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => false,
            // Some network file systems have no locks.
            Err(TryLockError::Error(_)) => {
                let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
                age() > Some(Duration::from_secs(3600))
            }
        };
        if is_abandoned {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(path: &Path, text: &str) -> Result<(), String> {
        replace(path, text.as_bytes()).map_err(|error| error.to_string())
    }

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<String> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[cfg(unix)]
    #[test]
    fn a_save_follows_links_to_a_file_that_is_not_there_yet() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("inner")).unwrap();
        symlink("inner/second", at("first")).unwrap();
        symlink("../target", at("inner/second")).unwrap();
        for contents in ["new", "replaced"] {
            save(&at("first"), contents).unwrap();
            assert_eq!(fs::read_to_string(at("target")).unwrap(), contents);
            assert!(at("first").is_symlink() && at("inner/second").is_symlink());
        }
        symlink("circle", at("circle")).unwrap();
        assert!(save(&at("circle"), "").unwrap_err().contains("in a circle"));
        symlink("missing/target", at("lost")).unwrap();
        assert!(save(&at("lost"), "").is_err() && at("lost").is_symlink());
    }

    #[test]
    fn a_save_clears_what_a_killed_one_left_but_not_one_under_way() {
        let folder = tempfile::tempdir().unwrap();
        let under_way = begin_save(folder.path()).unwrap();
        fs::write(folder.path().join(format!("{UNFINISHED_PREFIX}killed")), "half").unwrap();
        save(&folder.path().join("saved"), "whole").unwrap();
        let kept = under_way.path().file_name().unwrap().to_str().unwrap();
        assert_eq!(names(folder.path()), [kept, "saved"]);
    }

    #[test]
    fn a_file_that_is_in_the_way_for_a_moment_is_replaced_at_a_later_try() {
        let folder = tempfile::tempdir().unwrap();
        let (path, saving) = (folder.path().join("held"), || begin_save(folder.path()).unwrap());
        fs::create_dir(&path).unwrap();
        assert!(persist(saving(), &path, 3, || ()).is_err());
        persist(saving(), &path, 3, || fs::remove_dir(&path).unwrap()).unwrap();
        assert!(path.is_file());
    }

    #[test]
    fn saves_into_one_folder_at_once_all_succeed() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for name in ["a", "b", "c", "d"] {
                let path = folder.path().join(name);
                scope.spawn(move || (0..50).for_each(|_| save(&path, name).unwrap()));
            }
        });
        assert_eq!(names(folder.path()), ["a", "b", "c", "d"]);
    }
}
