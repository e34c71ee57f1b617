//! What can go wrong with a file.

use std::io;
use std::path::Path;

use crate::ai::weights_file::WeightsError;
use crate::lang::{Language, Wording};
use crate::position::PositionError;
use crate::rules::RulesFileError;
use crate::user_text::TooLarge;
use crate::user_text::toml::TomlError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.in_words(Language::ENGLISH))]
pub(crate) enum FileError {
    /// What was tried, on which path, and the system's reason.
    Refused(Access, String, String),
    NotText(String),
    TooLarge(#[from] TooLarge),
    Position(#[from] PositionError),
    Weights(#[from] WeightsError),
    Rules(#[from] RulesFileError),
    Settings(#[from] TomlError),
    /// A name that stands for nothing, or a replay that cannot be used.
    Invalid(String),
    /// Its path, and the cause.
    NotABackup(String, String),
    NoHome,
    SettingsLocked,
    SettingsNotRead(Box<Self>),
    SettingsNotSaved(Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    MakeFolder,
    Remove,
}

impl Access {
    /// For `map_err`.
    pub fn refused(self, path: &Path) -> impl FnOnce(io::Error) -> FileError {
        move |error| FileError::Refused(self, path.display().to_string(), error.to_string())
    }
}

impl FileError {
    pub fn in_words(&self, language: Language) -> String {
        match self {
            Self::Refused(access, path, reason) => match access {
                Access::Read => language.tf("cannot read {0}: {1}", &[path, reason]),
                Access::Write => language.tf("cannot write {0}: {1}", &[path, reason]),
                Access::MakeFolder => language.tf("cannot make {0}: {1}", &[path, reason]),
                Access::Remove => language.tf("cannot remove {0}: {1}", &[path, reason]),
            },
            Self::NotText(path) => language.tf("{0} is not text; save it as plain text", &[path]),
            Self::TooLarge(error) => error.message().in_words(language),
            Self::Position(error) => error.message().in_words(language),
            Self::Weights(error) => error.to_string(),
            Self::Rules(error) => error.to_string(),
            Self::Settings(error) => error.to_string(),
            Self::Invalid(reason) => reason.clone(),
            Self::NotABackup(path, cause) => {
                language.tf("{0} is not a backup that can be read: {1}", &[path, cause])
            }
            Self::NoHome => language
                .t("there is no home folder, so settings, records and replays are not kept")
                .into(),
            Self::SettingsLocked => language
                .t("another copy of stacklens is still saving its settings; try again")
                .into(),
            Self::SettingsNotRead(cause) => {
                language.tf("{0} (using the default settings)", &[&cause.in_words(language)])
            }
            Self::SettingsNotSaved(cause) => language.tf(
                "{0} (the file is kept as it is, so settings are not saved)",
                &[&cause.in_words(language)],
            ),
        }
    }
}
