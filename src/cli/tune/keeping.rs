//! Keeping a copy of what tuning is about to replace.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::cli::output::{self, one_line};
use crate::host::files;

pub(super) fn checkpoint_of(out: &Path) -> PathBuf {
    out.with_added_extension("checkpoint")
}

/// `None` if there is no such file.
pub(super) fn contents(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    let read = path.exists().then(|| fs::read(path)).transpose();
    read.map_err(|error| {
        Failure::Other(format!("cannot read {} to keep a copy: {error}", path.display()))
    })
}

/// Copies `out`, if it exists, to `FILE.old`, or else `FILE.old2` and so on, and warns of it. Its
/// checkpoint may go along, so that the copy can be resumed. No earlier copy is replaced.
pub(super) fn keep(out: &Path, with_checkpoint: bool) -> Result<(), Failure> {
    let pair = |weights: &Path| [weights.to_owned(), checkpoint_of(weights)];
    let originals = pair(out);
    let old = [contents(out)?, if with_checkpoint { contents(&originals[1])? } else { None }];
    let holds_them = |copies: &[PathBuf; 2]| {
        let is_kept = |(old, copy): (&Option<_>, &PathBuf)| {
            old.is_none() || copy.is_file() && *old == fs::read(copy).ok()
        };
        old.iter().zip(copies).all(is_kept)
    };
    let is_free =
        |copies: &[PathBuf; 2]| copies.iter().all(|copy| copy.symlink_metadata().is_err());
    let endings = ["old".into()].into_iter().chain((2_u64..).map(|number| format!("old{number}")));
    let mut places = endings.map(|ending| pair(&out.with_added_extension(ending)));
    let copies = places.find(|it| is_free(it) || holds_them(it)).expect("the names never run out");
    for ((old, original), copy) in old.iter().zip(&originals).zip(&copies) {
        if let Some(old) = old {
            files::save(copy, old).map_err(Failure::Other)?;
            let [original, copy] = [original, copy].map(|path| one_line(path.display()));
            output::warn(format!("{original} will be replaced; the old one is kept as {copy}"));
        }
    }
    Ok(())
}
