//! Why a command failed, which decides its exit code.

use std::io;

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
