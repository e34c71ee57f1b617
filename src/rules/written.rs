//! Rule sets that are not built in: a user's file, or the options of an imported game.
//!
//! Such a set is the keys in which it differs from a built-in one. Those never change once they
//! are released, so the keys are all that a replay needs to hold.

use std::ops::RangeInclusive;

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use toml::{Table, Value};

use super::set::{RuleBook, built_in, modern};
use super::{LockOut, RuleSet};
use crate::assets;
use crate::user_text::toml::{Document, TomlError, mend};
use crate::user_text::{Located, nearest, plain, quote};

pub(crate) const MAX_RULES_BYTES: usize = 64 << 10;
const BASE: &str = "based_on";
const LONGEST_TEXT: usize = 100;
const LONGEST_LIST: usize = 64;
/// Keys of a built-in file that have nothing to do with play. A copy may keep them.
const IGNORED: [&str; 2] = ["list_place", "usual"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum RulesFileError {
    #[error(transparent)]
    Toml(#[from] TomlError),
    #[error("{0} is empty; give the rules that differ, as in `[dealing]` and `preview = 3`")]
    Empty(String),
    #[error(transparent)]
    Rule(#[from] Located<RuleError>),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum RuleError {
    #[error("{} is not a rule; the nearest is `{nearest}`", quote(path))]
    UnknownKey { path: String, nearest: String },
    #[error("{path} must be {wanted}")]
    WrongValue { path: String, wanted: String },
    #[error("{0} is given twice, in different letter case; make the two one")]
    Twice(String),
    #[error("the rules have no name")]
    NoName,
    /// A word or a table of kicks that serde refused, in its words.
    #[error("{0}")]
    Refused(String),
    #[error(
        "free movement needs blocked_spawn and a lock_out that is not partly; straight drops need \
         the opposite"
    )]
    LosingMisfits,
    #[error("straight drops have no spins, half turns or gravity, and a spawn_row of 2 or more")]
    DropsMisfit,
}

impl From<toml::de::Error> for RuleError {
    fn from(error: toml::de::Error) -> Self {
        Self::Refused(error.to_string().trim().replace('\n', " "))
    }
}

/// Each is kept once and for good, so that equal sets are the same set.
static KNOWN: Mutex<Vec<RuleSet>> = Mutex::new(Vec::new());

/// As it would be, if it were typed with care.
fn word(text: &str) -> String {
    plain(text).trim().trim_end_matches('.').to_lowercase()
}

fn range_of(path: &str) -> RangeInclusive<f64> {
    let (least, most) = match path {
        "dealing.preview" => (0, 7),
        "movement.spawn_row" => (0, 4),
        "timing.lock_ticks" => (1, 250),
        "garbage.batch" => (1, 20),
        "timing.match_gravity" | "timing.gravity_rise" | "attack.rise" => (0, 100),
        "timing.gravity_rises_after" | "attack.rises_after" => (0, 10_000_000),
        _ if path.starts_with("kicks.") => (-3, 3),
        _ if path.starts_with("points.") => (0, 100_000),
        _ if path.starts_with("attack.") || path.ends_with("_percent") => (0, 100),
        _ => (0, 250),
    };
    f64::from(least)..=f64::from(most)
}

/// `value`, if it is of the kind that `model` is and within its limits.
fn checked(path: &str, value: &Value, model: &Value) -> Result<Value, RuleError> {
    let wrong =
        |wanted: &str| Err(RuleError::WrongValue { path: path.into(), wanted: wanted.into() });
    let range = range_of(path);
    let quoted = value.as_str().and_then(|text| word(text).parse().ok());
    let number = value
        .as_float()
        .or(value.as_integer().map(|it| it as f64))
        .or(quoted)
        .filter(|it| range.contains(it));
    let limits = format!("from {} to {}", range.start(), range.end());
    match (model, value) {
        (Value::Table(model), Value::Table(table)) => {
            checked_table(path, table, model).map(Value::Table)
        }
        (Value::Table(_), _) => wrong(&format!("a section, as in [{path}]")),
        (Value::Array(model), Value::Array(items)) if (1..=LONGEST_LIST).contains(&items.len()) => {
            items
                .iter()
                .map(|item| checked(path, item, &model[0]))
                .collect::<Result<_, _>>()
                .map(Value::Array)
        }
        (Value::Array(_), _) => wrong(&format!(
            "a list of 1 to {LONGEST_LIST}, in brackets as the built-in rules have it"
        )),
        (Value::Boolean(_), Value::Boolean(_)) => Ok(value.clone()),
        (Value::Boolean(_), _) => wrong("true or false"),
        (Value::String(_), Value::String(text))
            if text.chars().count() <= LONGEST_TEXT && !text.contains(char::is_control) =>
        {
            Ok(if path.contains('.') { word(text).into() } else { value.clone() })
        }
        (Value::String(_), _) => {
            wrong(&format!("text in quotes, on one line, of {LONGEST_TEXT} characters at most"))
        }
        (Value::Float(_), _) => {
            number.map_or_else(|| wrong(&format!("a number {limits}")), |it| Ok(it.into()))
        }
        _ => match number.filter(|it| it.fract() == 0.0) {
            Some(whole) => Ok((whole as i64).into()),
            None => wrong(&format!("a whole number {limits}")),
        },
    }
}

/// `model` is `modern.toml`, which has every key.
fn checked_table(section: &str, table: &Table, model: &Table) -> Result<Table, RuleError> {
    let path = |key: &str| if section.is_empty() { key.into() } else { format!("{section}.{key}") };
    let mut result = Table::new();
    for (key, value) in table {
        let Some((key, model)) = model.iter().find(|it| it.0.eq_ignore_ascii_case(key)) else {
            let nearest = nearest(key, model.keys().map(String::as_str)).into();
            return Err(RuleError::UnknownKey { path: path(key), nearest });
        };
        if result.insert(key.clone(), checked(&path(key), value, model)?).is_some() {
            return Err(RuleError::Twice(path(key)));
        }
    }
    Ok(result)
}

fn overlay(base: &mut Table, changes: &Table) {
    for (key, change) in changes {
        match (base.get_mut(key), change) {
            (Some(Value::Table(inner)), Value::Table(changes)) => overlay(inner, changes),
            _ => drop(base.insert(key.clone(), change.clone())),
        }
    }
}

/// The built-in set whose file this began as. Such a copy lacks the keys that its set has no use
/// for, and those must not come from `modern`.
fn original_of(table: &Table) -> Option<RuleSet> {
    let place = table.get("list_place").and_then(Value::as_integer);
    let by_place = RuleSet::all().iter().find(|set| Some(set.list_place.into()) == place);
    table.get("name").and_then(Value::as_str).and_then(RuleSet::named).or(by_place.copied())
}

fn is_copy_of(original: RuleSet, table: &Table) -> bool {
    let mut files = assets::toml_files(&assets::RULES);
    // Both are mended alike, since that changes the case of keys.
    files.any(|(name, text)| name == original.name && mend(text).parse().as_ref() == Ok(table))
}

/// Refuses the mixtures that the searches and the game have no meaning for.
fn check_whole(book: &RuleBook) -> Result<(), RuleError> {
    let (movement, losing) = (&book.movement, &book.losing);
    if movement.free != losing.blocked_spawn
        || movement.free == (losing.lock_out == LockOut::Partly)
    {
        return Err(RuleError::LosingMisfits);
    }
    if !movement.free
        && (movement.t_spins
            || !movement.is_plain()
            || book.timing.gravity
            || movement.spawn_row < 2)
    {
        return Err(RuleError::DropsMisfit);
    }
    Ok(())
}

impl RuleSet {
    /// A user's file, which is named after its path `source` unless it says otherwise.
    pub fn from_text(text: &str, source: &str) -> Result<Self, RulesFileError> {
        let mended = mend(text);
        Document::parse(&mended, source, 1)?;
        let in_file = |error: RuleError| Located::new(source, error);
        let mut table = mended.parse::<Table>().map_err(|error| in_file(error.into()))?;
        table.remove("format");
        if table.is_empty() {
            return Err(RulesFileError::Empty(source.into()));
        }
        if let Some(original) = original_of(&table) {
            if is_copy_of(original, &table) {
                return Ok(original);
            }
            table.entry(BASE).or_insert(original.name.clone().into());
            // Other rules must not go by its name on screen.
            table.retain(|key, value| key != "title" || value.as_str() != Some(&original.title));
        }
        let own = |key: &str| {
            table.get(key).and_then(Value::as_str).filter(|it| Self::named(it).is_none())
        };
        if own("name").is_none() {
            let stem =
                source.rsplit(['/', '\\']).next().unwrap_or(source).trim_end_matches(".toml");
            let stem = String::from_iter(stem.chars().filter(|it| !it.is_control()).take(40));
            let stem = if Self::named(&stem).is_some() { format!("my {stem}") } else { stem };
            table.insert("name".into(), stem.into());
        }
        Ok(Self::changed(table).map_err(in_file)?)
    }

    /// `table` has the keys that differ, and `based_on`, which is `modern` if it is left out.
    pub fn changed(mut table: Table) -> Result<Self, RuleError> {
        let base_name = table.remove(BASE).unwrap_or("modern".into());
        let base_name = word(base_name.as_str().unwrap_or_default());
        let mut whole = built_in(&base_name).ok_or_else(|| {
            let names = Vec::from_iter(Self::all().iter().map(|set| set.name.as_str()));
            let wanted = format!("one of {}", names.join(", "));
            RuleError::WrongValue { path: BASE.into(), wanted }
        })?;
        table.retain(|key, _| !IGNORED.contains(&key));
        let mut changes = checked_table("", &table, &modern())?;
        let name = changes.get("name").cloned().ok_or(RuleError::NoName)?;
        changes.entry("title").or_insert(name);
        overlay(&mut whole, &changes);
        changes.insert(BASE.into(), base_name.into());

        let mut known = KNOWN.lock();
        if let Some(&set) = known.iter().find(|set| set.changes.as_ref() == Some(&changes)) {
            return Ok(set);
        }
        let mut book: RuleBook = whole.try_into()?;
        check_whole(&book)?;
        book.changes = Some(changes);
        known.push(Self::keep(book));
        Ok(known[known.len() - 1])
    }

    /// The quarter turns of I in the Super Rotation System, as a rules file has them.
    pub fn plain_i_kicks() -> Table {
        let modern = modern();
        let turns = ["clockwise", "anticlockwise"];
        turns.map(|turn| (turn.into(), modern["kicks"]["I"][turn].clone())).into_iter().collect()
    }
}

impl Serialize for RuleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.changes {
            Some(changes) => changes.serialize(serializer),
            None => serializer.serialize_str(&self.name),
        }
    }
}

impl<'de> Deserialize<'de> for RuleSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Table(changes) => Self::changed(changes).map_err(de::Error::custom),
            Value::String(name) => Self::named(&name)
                .ok_or_else(|| de::Error::custom(format!("unknown rule set {name:?}"))),
            _ => Err(de::Error::custom("a rule set is a name, or a table of rules")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Chain, Spin};

    #[test]
    fn a_file_changes_only_the_keys_that_it_names_and_is_stored_in_full() {
        let text = "based_on = \"TETRIO\"\n[Attack]\nplain = [0, 1, 2, 3, 5.0]\nrise = '1'";
        let set = RuleSet::from_text(text, "rules/strong.toml").unwrap();
        assert_eq!((set.name.as_str(), set.movement.half_turns), ("strong", true));
        assert_eq!(set.award(Chain::new(4, 0), 0b1111, Spin::None, false).attack, 10);
        let stored = serde_json::to_string(&set).unwrap();
        assert!(stored.contains("[0,1,2,3,5]"), "{stored}");
        assert_eq!(serde_json::from_str::<RuleSet>(&stored).unwrap(), set);
    }

    #[test]
    fn a_copy_of_any_built_in_file_is_read_under_another_name() {
        for (_, text) in assets::toml_files(&assets::RULES) {
            let base = text.parse::<Table>().unwrap()["name"].clone();
            let copy = RuleSet::from_text(&format!("based_on = {base}\n{text}"), "modern.toml");
            assert_eq!(
                copy.map(|set| (set.title.clone(), set.changes.is_none())),
                Ok(("my modern".into(), false))
            );
        }
    }

    #[test]
    fn a_copy_of_a_built_in_file_plays_its_game_whatever_it_is_called() {
        let in_full = |set: RuleSet| {
            let changes = set.changes.clone().unwrap();
            let mut whole = built_in(changes[BASE].as_str().unwrap()).unwrap();
            overlay(&mut whole, &changes);
            whole.retain(|key, _| ![BASE, "name", "title"].contains(&key));
            whole
        };
        for (name, text) in assets::toml_files(&assets::RULES) {
            assert_eq!(RuleSet::from_text(text, "copy.toml").ok(), RuleSet::named(name));
            let mut original = built_in(name).unwrap();
            original.retain(|key, _| !["name", "title"].contains(&key));
            for edited in [
                text.replace(&format!("name = \"{name}\""), "name = \"copy\""),
                text.replace("list_place", "# list_place"),
            ] {
                let copy = RuleSet::from_text(&edited, "copy.toml").unwrap();
                assert_eq!(
                    (&*copy.title, &copy.defaults.preset),
                    ("copy", &RuleSet::named(name).unwrap().defaults.preset)
                );
                assert!(in_full(copy).keys().eq(original.keys()));
                for (section, keys) in
                    original.iter().filter_map(|(key, value)| Some((key, value.as_table()?)))
                {
                    assert!(
                        in_full(copy)[section].as_table().unwrap().keys().eq(keys.keys()),
                        "{name}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_title_needs_no_name() {
        let set =
            RuleSet::from_text("title = 'Slow'\n[dealing]\npreview = 1", "mine.toml").unwrap();
        assert_eq!((&*set.name, &*set.title), ("mine", "Slow"));
    }

    #[test]
    fn a_fault_names_its_key_and_what_would_do() {
        for (text, reason) in [
            ("based_on = 'guideline'", "one of modern, classic, ppt, tetrio"),
            ("[attack]\nplian = [1]", "\"attack.plian\" is not a rule; the nearest is `plain`"),
            ("[attack]\nplain = [1, 101]", "attack.plain must be a whole number from 0 to 100"),
            ("[garbage]\nbatch = 0", "garbage.batch must be a whole number from 1 to 20"),
            ("[timing]\ngravity = 'yes'", "timing.gravity must be true or false"),
            ("[movement]\nstuck_t = 'big'", "expected one of `none`, `mini`, `full`"),
            ("[kicks.I]\nhalf = [[[0, 0]], [[0, 0]]]", "one for each of four rotations"),
            ("[movement]\nfree = false", "straight drops"),
            ("[Attack]\nmultiplier = 2\n[attack]\nplain = [0, 1]", "attack is given twice"),
            (
                "[kicks.i]\nhalf = [[[0, 0]]]\n[kicks.I]\nhalf = [[[0, 0]]]",
                "kicks.I is given twice",
            ),
            ("format = 2", "newer"),
            ("# nothing", "is empty"),
            ("\n[attack", "line 2"),
        ] {
            let fault = RuleSet::from_text(text, "mine.toml").unwrap_err().to_string();
            assert!(fault.starts_with("mine.toml") && fault.contains(reason), "{fault}");
        }
    }
}
