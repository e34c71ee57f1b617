//! The one error of the library.

/// Why a call failed, as a sentence for people.
///
/// ```
/// use stacklens::{ErrorKind, Rules};
///
/// let error = Rules::classic().with_size(3, 10).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidInput);
/// assert_eq!(error.to_string(), "width must be from 4 to 16, not 3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name, a number, a text or a weights file that cannot be used.
    InvalidInput,
    /// A move that the position does not allow.
    IllegalMove,
    /// A [`Player`](crate::Player) returned an error of its own, or panicked.
    PlayerFailed,
    /// A replay could not be kept, or a front end's pipe failed.
    Io,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(super) fn invalid(reason: impl ToString) -> Self {
        Self::new(ErrorKind::InvalidInput, reason.to_string())
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// `value`, or an error that names it.
pub(super) fn within<T: PartialOrd + std::fmt::Display>(
    name: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<T, Error> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = range.into_inner();
    Err(Error::invalid(format!("{name} must be from {low} to {high}, not {value}")))
}
