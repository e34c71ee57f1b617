//! Where things are kept.

use std::path::{Path, PathBuf};

use super::Settings;
use crate::host::{FileError, disk};

#[derive(Clone, Debug)]
pub(crate) struct Storage {
    pub(super) config: PathBuf,
    pub(super) data: PathBuf,
    /// As this copy of the game last read or wrote them, to tell its changes from another's.
    pub(super) last_settings: Settings,
}

/// What could be read, and what could not.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Loaded<T> {
    pub value: T,
    pub problems: Vec<FileError>,
}

impl Storage {
    /// In the platform's folders, which are made when something is first saved.
    pub fn for_user() -> Result<Self, FileError> {
        let [config, data] = disk::user_folders().ok_or(FileError::NoHome)?;
        Ok(Self::in_folders(&config, &data))
    }

    pub fn in_folders(config: &Path, data: &Path) -> Self {
        Self { config: config.into(), data: data.into(), last_settings: Settings::default() }
    }
}
