//! Rule sets by name, or from a user's file.

use std::path::Path;

use super::{FileError, files};
use crate::rules::{MAX_RULES_BYTES, RuleSet};
use crate::user_text::quote;

pub(crate) fn load(name_or_path: &str) -> Result<RuleSet, FileError> {
    if let Some(set) = RuleSet::named(&name_or_path.trim().to_lowercase()) {
        return Ok(set);
    }
    let path = Path::new(name_or_path);
    if !path.exists() {
        let names = Vec::from_iter(RuleSet::all().iter().map(|set| set.name.as_str())).join(", ");
        let name = quote(name_or_path);
        return Err(FileError::Invalid(format!("{name} is neither a file nor one of {names}")));
    }
    let text = files::read_at_most(path, MAX_RULES_BYTES)?;
    Ok(RuleSet::from_text(&text, name_or_path)?)
}
