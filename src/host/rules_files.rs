//! Rule sets by name, or from a user's file.

use std::fs::File;
use std::path::Path;

use super::files;
use crate::rules::{MAX_RULES_BYTES, RuleSet};
use crate::user_text::{self, quote};

pub(crate) fn load(name_or_path: &str) -> Result<RuleSet, String> {
    if let Some(set) = RuleSet::named(&name_or_path.trim().to_lowercase()) {
        return Ok(set);
    }
    if !Path::new(name_or_path).exists() {
        let names = Vec::from_iter(RuleSet::all().iter().map(|set| set.name.as_str())).join(", ");
        return Err(format!("{} is neither a file nor one of {names}", quote(name_or_path)));
    }
    let file =
        File::open(name_or_path).map_err(|error| format!("cannot read {name_or_path}: {error}"))?;
    let bytes = files::read_at_most(file, MAX_RULES_BYTES, name_or_path)?;
    RuleSet::from_text(&user_text::decode(&bytes), name_or_path).map_err(|error| error.to_string())
}
