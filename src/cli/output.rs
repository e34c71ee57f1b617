//! Printing that survives a closed pipe, where `println!` would panic.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::Failure;

/// Prints a line on standard output.
pub(super) fn print(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

/// Prints the fields of `report` as one object, after `"format": 1`.
pub(super) fn print_json(report: &impl Serialize) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        format: u32,
        #[serde(flatten)]
        report: &'a T,
    }
    let json = serde_json::to_string(&Versioned { format: 1, report });
    print(json.map_err(|error| Failure::Other(error.to_string()))?)
}

pub(super) fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}
