//! What every replay file has around its content: a format and a checksum.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::ReplayError;

/// The one that is written. Every older one is still read.
pub(crate) const FORMAT: u64 = 5;
pub(crate) const MAX_BYTES: usize = 8 << 20;

/// A hash of the compact JSON with sorted keys, so that layout and encoding do not count.
/// It catches accidents and casual edits, not forgery.
pub(super) fn checksum(fields: &Map<String, Value>) -> String {
    let mut sorted = Value::Object(fields.clone());
    sorted.sort_all_objects();
    format!("{:016x}", stable_hash(sorted.to_string().bytes()))
}

/// 64-bit FNV-1a, for hashes that are stored.
pub(crate) fn stable_hash(bytes: impl Iterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.fold(0xcbf2_9ce4_8422_2325, step)
}

pub(super) fn seal(content: impl Serialize) -> String {
    let mut file = json!(content);
    file["checksum"] = file.as_object().map(checksum).into();
    format!("{file:#}\n")
}

pub(super) fn open(text: &str) -> Result<Map<String, Value>, ReplayError> {
    let mut fields: Map<String, Value> = serde_json::from_str(text).map_err(|error| {
        if error.is_eof() {
            ReplayError::CutOff(error.line())
        } else if text.trim_start().starts_with('{') {
            ReplayError::Syntax(error.to_string())
        } else {
            ReplayError::NoReplay
        }
    })?;
    let format = fields.get("format").and_then(Value::as_u64).unwrap_or(0);
    let stated = fields.remove("checksum");
    if format > FORMAT {
        Err(ReplayError::Newer { found: format, known: FORMAT })
    } else if stated.is_none() && !fields.contains_key("inputs") && !fields.contains_key("rounds") {
        Err(ReplayError::NoReplay)
    } else if stated != Some(checksum(&fields).into()) {
        Err(ReplayError::Checksum)
    } else {
        Ok(fields)
    }
}
