//! All that is stored, as one file to take out of a browser and to bring back.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::listing::Shelf;
use super::{Choices, Storage, choices, own_weights, puzzles, settings_file};
use crate::host::{Access, FileError, disk, files};
use crate::user_text::{check_size, quote};

const FORMAT: u64 = 1;
const MAX_BYTES: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Backup {
    format: u64,
    /// Each file's text, by its folder and name.
    files: BTreeMap<String, String>,
}

/// The folders of stored files. A file keeps its name as it moves within its group.
fn groups() -> [Vec<&'static str>; 4] {
    [
        [Shelf::Latest, Shelf::History, Shelf::Unranked].map(Shelf::name).into(),
        [Shelf::Records, Shelf::BeatenRecords].map(Shelf::name).into(),
        vec![own_weights::FOLDER],
        vec![puzzles::FOLDER],
    ]
}

/// As ours are, so that none leads out of its folder.
fn is_plain(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphanumeric())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "-.".contains(it))
}

impl Storage {
    fn single_files(&self) -> [(&'static str, PathBuf); 2] {
        [
            (settings_file::FILE, self.settings_path()),
            (choices::FILE, self.data.join(choices::FILE)),
        ]
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn backup(&self) -> Result<String, FileError> {
        let mut paths = Vec::from(self.single_files().map(|(key, path)| (key.to_owned(), path)));
        paths.retain(|(_, path)| !disk::is_missing(path));
        for folder in groups().concat() {
            for path in files::list(&self.data.join(folder))? {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                if is_plain(&name) && !path.is_dir() {
                    paths.push((format!("{folder}/{name}"), path));
                }
            }
        }
        let read = |(key, path): (String, PathBuf)| {
            let text = disk::open(&path).and_then(std::io::read_to_string);
            Ok((key, text.map_err(Access::Read.refused(&path))?))
        };
        let files = paths.into_iter().map(read).collect::<Result<_, FileError>>()?;
        let text = serde_json::json!(Backup { format: FORMAT, files }).to_string();
        check_size(text.len(), MAX_BYTES, "the backup")?;
        Ok(text)
    }

    /// Adds the games, weights and puzzles that are missing here, and takes the backup's settings.
    pub fn restore(&self, path: &Path) -> Result<(), FileError> {
        let (mut bytes, source) = (Vec::new(), path.display().to_string());
        let read =
            disk::open(path).and_then(|it| it.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        check_size(read.map_err(Access::Read.refused(path))?, MAX_BYTES, &source)?;
        let refuse = |cause: String| FileError::NotABackup(source.clone(), cause);
        let mut backup: Backup =
            serde_json::from_slice(&bytes).map_err(|it| refuse(it.to_string()))?;
        if backup.format != FORMAT {
            return Err(refuse(format!("format {} needs a newer stacklens", backup.format)));
        }
        let choices = backup.files.remove(choices::FILE).map(|text| serde_json::from_str(&text));
        let choices: Option<Choices> = choices.transpose().map_err(|it| refuse(it.to_string()))?;
        // All are checked first, so that a damaged backup changes nothing.
        let places = backup.files.keys().map(|key| self.place_of(key).ok_or_else(|| quote(key)));
        let places: Vec<_> = places.collect::<Result<_, _>>().map_err(refuse)?;
        for (place, text) in places.into_iter().zip(backup.files.values()) {
            let Some(path) = place else { continue };
            files::make_folder(path.parent().unwrap_or(&path))?;
            files::keep_old(&path, &[])?;
            files::save(&path, text)?;
        }
        // A backup may be anyone's, and must not bring a command that a match would run.
        choices.map_or(Ok(()), |choices| self.save_choices(&Choices { bot: None, ..choices }))
    }

    /// `None` if we store no such file, and no path if it is here already.
    fn place_of(&self, key: &str) -> Option<Option<PathBuf>> {
        if let Some((_, path)) = self.single_files().into_iter().find(|it| it.0 == key) {
            return Some(Some(path));
        }
        let (folder, name) = key.rsplit_once('/').filter(|(_, name)| is_plain(name))?;
        let group = groups().into_iter().find(|group| group.contains(&folder))?;
        let is_new =
            group.iter().all(|folder| disk::is_missing(&self.data.join(folder).join(name)));
        Some(is_new.then(|| self.data.join(folder).join(name)))
    }
}
