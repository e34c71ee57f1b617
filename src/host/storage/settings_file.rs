//! The settings file, which several copies of the game and a text editor may all change.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use super::settings::table_of;
use super::{Loaded, Settings, Storage};
use crate::host::{Access, FileError, disk, files};
use crate::user_text::toml::{Document, mend};

pub(super) const FILE: &str = "settings.toml";
const FORMAT: u64 = 1;

impl Storage {
    pub fn settings_path(&self) -> PathBuf {
        self.config.join(FILE)
    }

    /// Gives the defaults for whatever is missing or cannot be read.
    pub fn load_settings(&mut self) -> Loaded<Settings> {
        let loaded = match read(&self.settings_path()) {
            Ok(file) => file.map(|(settings, _)| settings).unwrap_or_default(),
            Err(error) => Loaded {
                value: Settings::default(),
                problems: vec![FileError::SettingsNotRead(error.into())],
            },
        };
        self.last_settings = loaded.value.clone();
        loaded
    }

    /// Writes only what has changed since the last load or save, so that the user's comments and
    /// the changes of another copy of the game stay.
    pub fn save_settings(&mut self, settings: &Settings) -> Result<(), FileError> {
        if *settings == self.last_settings {
            return Ok(());
        }
        files::make_folder(&self.config)?;
        let (path, lock) = (self.settings_path(), self.config.join("settings.lock"));
        let _lock = disk::lock(&lock).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => FileError::SettingsLocked,
            _ => Access::Write.refused(&lock)(error),
        })?;
        let stored = read(&path).map_err(|error| FileError::SettingsNotSaved(error.into()))?;
        let text = stored.map_or_else(|| table_of(settings).to_string(), |(_, text)| text);
        let mut file: DocumentMut =
            text.parse().map_err(|error| FileError::Invalid(format!("{error}")))?;
        merge(file.as_table_mut(), &table_of(&self.last_settings), &table_of(settings));
        let format =
            if file.contains_key("format") { "".into() } else { format!("format = {FORMAT}\n") };
        files::save(&path, &format!("{format}{file}"))?;
        self.last_settings = settings.clone();
        Ok(())
    }
}

/// The settings, and the file as valid TOML; `None` if there is no file yet.
fn read(path: &Path) -> Result<Option<(Loaded<Settings>, String)>, FileError> {
    if disk::is_missing(path) {
        return Ok(None);
    }
    let (text, source) = (mend(&files::read_file(path)?), path.to_string_lossy());
    let (value, faults) = Settings::read(&Document::parse(&text, &source, FORMAT)?);
    let problems = faults.into_iter().map(FileError::Settings).collect();
    Ok(Some((Loaded { value, problems }, text)))
}

/// Makes in `file` the changes that lead from `old` to `new`.
fn merge(file: &mut dyn TableLike, old: &Table, new: &Table) {
    for key in old.keys().filter(|&key| !new.contains_key(key)) {
        file.remove(key);
    }
    for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        let item = file.entry(key).or_insert(Item::None);
        if let (Some(Value::Table(old)), Value::Table(new)) = (old.get(key), value) {
            if !item.is_table_like() {
                *item = toml_edit::table();
            }
            merge(item.as_table_like_mut().expect("it was just made a table"), old, new);
        } else if let Ok(mut value) = value.to_string().parse::<toml_edit::Value>() {
            // This holds the comment at the end of the line.
            *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = value.into();
        }
    }
}
