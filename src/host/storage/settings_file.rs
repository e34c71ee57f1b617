//! The settings file, which several copies of the game and a text editor may all change.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::folders::make_folder;
use super::settings::table_of;
use super::{Loaded, Settings, Storage};
use crate::host::{disk, files};
use crate::user_text::toml::{Document, mend};

const FORMAT: u64 = 1;

impl Storage {
    pub fn settings_path(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// Gives the defaults for whatever is missing or cannot be read.
    pub fn load_settings(&mut self) -> Loaded<Settings> {
        let (value, problems) = match read(&self.settings_path()) {
            Ok(Some(file)) => (file.settings, file.faults),
            Ok(None) => Default::default(),
            Err(fault) => {
                (Settings::default(), vec![format!("{fault} (using the default settings)")])
            }
        };
        self.last_settings = value.clone();
        Loaded { value, problems }
    }

    /// Writes only what has changed since the last load or save, so that the changes of another
    /// copy of the game stay. Does nothing if nothing has.
    pub fn save_settings(&mut self, settings: &Settings) -> Result<(), String> {
        if *settings == self.last_settings {
            return Ok(());
        }
        make_folder(&self.config)?;
        let _lock = disk::lock(&self.config.join("settings.lock"))?;
        let path = self.settings_path();
        let stored = read(&path).map_err(|fault| {
            format!("{fault} (the file is kept as it is, so settings are not saved)")
        })?;
        let mut table = Table::from_iter([("format".into(), Value::Integer(FORMAT as i64))]);
        table.extend(stored.map_or_else(|| table_of(settings), |file| file.table));
        merge(&mut table, &table_of(&self.last_settings), &table_of(settings));
        files::save(&path, &table.to_string())?;
        self.last_settings = settings.clone();
        Ok(())
    }
}

struct SettingsFile {
    settings: Settings,
    faults: Vec<String>,
    /// Every entry, the unknown and the faulty too.
    table: Table,
}

/// `None` if there is no file yet.
fn read(path: &Path) -> Result<Option<SettingsFile>, String> {
    if disk::is_missing(path) {
        return Ok(None);
    }
    let (text, source) = (mend(&files::read_file(path)?), path.display().to_string());
    let (settings, faults) = Settings::read(
        &Document::parse(&text, &source, FORMAT).map_err(|error| error.to_string())?,
    );
    let faults = faults.iter().map(ToString::to_string).collect();
    let table = text.parse().map_err(|error| format!("{source}: {error}"))?;
    Ok(Some(SettingsFile { settings, faults, table }))
}

/// Makes in `stored` the changes that lead from `old` to `new`.
fn merge(stored: &mut Table, old: &Table, new: &Table) {
    stored.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        match (stored.get_mut(key), old.get(key), value) {
            (Some(Value::Table(stored)), Some(Value::Table(old)), Value::Table(new)) => {
                merge(stored, old, new);
            }
            _ => _ = stored.insert(key.clone(), value.clone()),
        }
    }
}
