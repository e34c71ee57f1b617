//! What a person chose last in the menus.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Storage;
use crate::game::Mode;
use crate::host::{FileError, disk, files};
use crate::player::Level;

pub(super) const FILE: &str = "choices.json";

/// Whatever is left out has its default, so the file needs no version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    pub goals: BTreeMap<Mode, u32>,
    /// The name of the person's own weights, if those are in use.
    pub weights: Option<String>,
    pub level: Option<Level>,
    pub first_to: Option<u32>,
    pub match_rules: Option<String>,
    pub ai_on_the_left: bool,
    /// As a weights file.
    pub opponent: Option<String>,
    /// The command of an outside opponent.
    pub bot: Option<String>,
    /// Whether the first game's three steps have been taught or skipped.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_had_lesson: bool,
    /// What the person is called in imported matches.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub own_names: BTreeSet<String>,
}

impl Storage {
    pub fn load_choices(&self) -> Result<Choices, FileError> {
        let path = self.data.join(FILE);
        if disk::is_missing(&path) {
            return Ok(Choices::default());
        }
        serde_json::from_str(&files::read_file(&path)?).map_err(|error| {
            let path = path.display();
            FileError::Invalid(format!(
                "{path}: {error}; delete it to have your choices kept again"
            ))
        })
    }

    pub fn save_choices(&self, choices: &Choices) -> Result<(), FileError> {
        files::make_folder(&self.data)?;
        files::save(&self.data.join(FILE), &format!("{:#}\n", serde_json::json!(choices)))
    }
}
