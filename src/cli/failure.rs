//! Why a command failed, which decides its exit code.

use std::io;

use crate::host::{Access, FileError};

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    /// A wrong call or unreadable input.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Other(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Refused(Access::Write, ..) => Self::Other(error.to_string()),
            _ => Self::Usage(error.to_string()),
        }
    }
}
