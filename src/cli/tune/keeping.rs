//! Keeping a copy of what tuning is about to replace.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::{Failure, output};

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

/// The checkpoint may go along with the copy of `out`, so that the copy can be resumed.
pub(super) fn keep(out: &Path, with_checkpoint: bool) -> Result<(), Failure> {
    output::keep_old(out, if with_checkpoint { &["checkpoint"] } else { &[] })
}
