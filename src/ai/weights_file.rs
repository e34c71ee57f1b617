//! Weights as TOML.

use std::path::Path;

use super::features::{Family, FormulaText, Glossary, UnknownFeature};
use super::formula::{Problem, Table};
use super::weights::MAX_WEIGHT;
use super::{DEPTHS, NODES, Weights};
use crate::assets;
use crate::lang::Language;
use crate::user_text::toml::{Document, Entry, TomlError, mend};
use crate::user_text::{Located, nearest, quote};

const FORMAT: u64 = 1;
const KEYS: [&str; 8] =
    ["format", "name", "origin", "based_on", "depth", "nodes", "features", "weights"];
const FORMULA_KEYS: [&str; 4] = ["formula", "meaning", "family", "table"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error(transparent)]
    Toml(#[from] TomlError),
    #[error(transparent)]
    Entry(#[from] Located<EntryFault>),
    #[error("{0}; weights go under `[weights]`")]
    NotAFormula(TomlError),
    #[error(
        "{0} has no weights; add a line `[weights]`, and below it lines such as `holes = -7.9`"
    )]
    NoWeights(String),
}

/// A `String` is the entry's key, or else its value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum EntryFault {
    #[error("move `{0}` above [{1}]")]
    InSection(String, &'static str),
    #[error("put a line `[weights]` above `{0}`")]
    OutsideWeights(String),
    #[error(transparent)]
    UnknownFeature(UnknownFeature),
    #[error("{0}; a formula goes under `[features]`")]
    FormulaAsWeight(UnknownFeature),
    #[error("{} needs `formula = \"...\"`", quote(.0))]
    NoFormula(String),
    #[error("in `{}`, {}", .0, .1.in_words(Language::ENGLISH))]
    InFormula(String, Box<Problem>),
    #[error("{}: {}", quote(.0), .1.in_words(Language::ENGLISH))]
    Definition(String, Box<Problem>),
    #[error("{} is not a family; write one of {}", quote(.0), Family::NAMED.join(", "))]
    UnknownFamily(String),
    #[error("`based_on` needs the name of a preset, and {} is none; the nearest is `{}`", quote(.0), .1)]
    UnknownBase(String, String),
}

/// `source` names the text in errors, and the weights too if they have no name of their own.
pub(crate) fn parse(text: &str, source: &str) -> Result<Weights, WeightsError> {
    let mended = mend(text);
    let document = Document::parse(&mended, source, FORMAT)?.typed_as(text);
    let stem = Path::new(source).file_stem().unwrap_or_default();
    let base = document.entries().find(|entry| entry.key == "based_on").map(base).transpose()?;
    let mut has_weights = base.is_some();
    let mut weights = with_formulas(base.unwrap_or_else(|| Weights::new("", [])), &document)?;
    weights.name = stem.to_string_lossy().into();
    for entry in document.entries() {
        match entry.key {
            "format" | "features" | "based_on" => {}
            "name" if entry.text()?.trim().is_empty() => {}
            "name" => weights.name = entry.text()?.into(),
            "origin" => weights.origin = entry.text()?.into(),
            "depth" => weights.depth = entry.integer(DEPTHS)?,
            "nodes" => weights.nodes = Some(entry.integer(NODES)?),
            "weights" => {
                has_weights = true;
                for term in entry.entries()? {
                    let feature = weights.glossary().named(term.key).map_err(|error| {
                        term.error(if KEYS.contains(&term.key) {
                            EntryFault::InSection(term.key.into(), "weights")
                        } else if term.text().is_ok_and(|text| text.contains('(')) {
                            EntryFault::FormulaAsWeight(error)
                        } else {
                            EntryFault::UnknownFeature(error)
                        })
                    })?;
                    weights.set(feature, term.number(-MAX_WEIGHT..=MAX_WEIGHT)?);
                }
            }
            key if weights.glossary().named(key).is_ok() => {
                return Err(entry.error(EntryFault::OutsideWeights(key.into())).into());
            }
            _ => return Err(entry.unknown(KEYS).into()),
        }
    }
    if !has_weights {
        return Err(WeightsError::NoWeights(source.into()));
    }
    Ok(weights)
}

/// The preset that a file starts from.
fn base(entry: Entry<'_>) -> Result<Weights, WeightsError> {
    let (wanted, presets) = (entry.text()?.trim(), || assets::toml_files(&assets::PRESETS));
    let Some((name, text)) = presets().find(|it| it.0.eq_ignore_ascii_case(wanted)) else {
        let nearest = nearest(wanted, presets().map(|it| it.0)).into();
        return Err(entry.error(EntryFault::UnknownBase(wanted.into(), nearest)).into());
    };
    let mut weights = parse(text, name)?;
    weights.origin = format!("Based on {name}.");
    Ok(weights)
}

/// A formula takes the place of the one that has its name in `base`.
fn with_formulas(base: Weights, document: &Document) -> Result<Weights, WeightsError> {
    let Some(section) = document.entries().find(|entry| entry.key == "features") else {
        return Ok(base);
    };
    let mut glossary = base.glossary().clone();
    for entry in section.entries()? {
        let (text, formula) = formula_text(entry)?;
        let (key, name) = (entry.key.into(), text.name.clone());
        let defined = if base.glossary().formulas().any(|it| it.name() == name) {
            let replaced = base.with_glossary(glossary.clone()).with_formula(&name, text);
            replaced.map(|it| glossary = it.glossary().clone()).map_err(|fault| fault.1)
        } else {
            glossary.define(text).map(drop)
        };
        defined.map_err(|fault| match fault.at {
            Some(at) => {
                formula.error_at(at.start, EntryFault::InFormula(key, fault.problem.into()))
            }
            None => entry.error_at_key(EntryFault::Definition(key, fault.problem.into())),
        })?;
    }
    Ok(base.with_glossary(glossary))
}

/// With the entry that holds the formula itself.
fn formula_text(entry: Entry<'_>) -> Result<(FormulaText, Entry<'_>), WeightsError> {
    let (mut text, mut formula) = (FormulaText::default(), None);
    match entry.entries() {
        Err(_) if KEYS.contains(&entry.key) && entry.text().is_err() => {
            return Err(entry.error(EntryFault::InSection(entry.key.into(), "features")).into());
        }
        Err(_) => formula = Some(entry),
        Ok(fields) => {
            for field in fields {
                match field.key {
                    "formula" => formula = Some(field),
                    "meaning" => text.meaning = field.text()?.into(),
                    "family" => text.family = Some(family(field)?),
                    "table" => {
                        let fault =
                            EntryFault::Definition(entry.key.into(), Problem::BadTable.into());
                        let table = field.text().map_or_else(|_| table(field), Table::blank);
                        text.table = Some(table.ok_or_else(|| field.error(fault))?);
                    }
                    _ => return Err(field.unknown(FORMULA_KEYS).into()),
                }
            }
        }
    }
    let formula = formula.ok_or_else(|| entry.error(EntryFault::NoFormula(entry.key.into())))?;
    let written = formula.text().map_err(WeightsError::NotAFormula)?;
    Ok((FormulaText { name: entry.key.into(), formula: written.into(), ..text }, formula))
}

fn table(field: Entry<'_>) -> Option<Table> {
    match field.items() {
        Some(items) => items.into_iter().map(table).collect::<Option<_>>().map(Table::List),
        None => field.integer(i16::MIN..=i16::MAX).ok().map(Table::Entry),
    }
}

fn family(field: Entry<'_>) -> Result<Family, WeightsError> {
    let key = field.text()?.trim().to_lowercase();
    let family = toml::Value::from(&*key).try_into().ok().filter(|it| Family::Formulas != *it);
    family.ok_or_else(|| field.error(EntryFault::UnknownFamily(key)).into())
}

/// One entry each: as sections, those with a meaning would be moved below the others.
fn features_section(glossary: &Glossary) -> String {
    let line = |mut text: FormulaText| {
        let table = text.table.take();
        let mut fields = toml::Table::try_from(&text).expect("its fields are all text");
        fields.remove("name");
        if let Some(table) = table {
            let fields = fields.iter().map(|(key, value)| format!("{key} = {value}, "));
            let (fields, table) = (String::from_iter(fields), table.to_toml(""));
            return format!("{} = {{ {fields}table = {table} }}\n", text.name);
        }
        let value = if fields.len() == 1 { text.formula.into() } else { toml::Value::from(fields) };
        format!("{} = {value}\n", text.name)
    };
    let lines: String = glossary.texts().into_iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("\n[features]\n{lines}") }
}

pub(crate) fn to_toml(weights: &Weights) -> String {
    let mut file = toml::Table::new();
    file.insert("format".into(), (FORMAT as i64).into());
    file.insert("name".into(), weights.name.clone().into());
    if !weights.origin.is_empty() {
        file.insert("origin".into(), weights.origin.clone().into());
    }
    file.insert("depth".into(), weights.depth.into());
    if let Some(nodes) = weights.nodes {
        file.insert("nodes".into(), (nodes as i64).into());
    }
    let terms =
        weights.terms().iter().map(|&(feature, weight)| (feature.name().into(), weight.into()));
    let features = features_section(weights.glossary());
    format!("{file}{features}\n[weights]\n{}", toml::Table::from_iter(terms))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Feature, presets};
    use crate::host::weights_files::{load, save};

    const FILE: &str = include_str!("../../tests/formats/weights-1.toml");

    #[test]
    fn format_1_and_every_preset_come_back_exactly() {
        let example = parse(FILE, "w").unwrap();
        assert_eq!((example.depth, example.nodes), (2, Some(500)));
        assert_eq!(example.get(Feature::named("holes").unwrap()), Some(-7.9));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.toml");
        let mut awkward = example.clone();
        awkward.name = "“a”\n```\r\"b\" − 重".into();
        for weights in presets::all().iter().chain([&example, &awkward]) {
            save(weights, &path).unwrap();
            assert_eq!(load(path.to_str().unwrap()).as_ref(), Ok(weights));
        }
    }

    #[test]
    fn formulas_are_written_as_they_were_read_however_the_file_was_saved() {
        let file = include_str!("../../tests/formats/weights-1-formulas.toml");
        let weights = parse(file, "w").unwrap();
        assert_eq!(to_toml(&weights), file);
        assert_eq!(weights.glossary().named("shafts").unwrap().topic().family(), Family::Surface);
        for text in [
            format!("\u{feff}```toml\r\n{}```", file.replace('\n', "\r\n")),
            file.replace(" =", "\u{a0}=").replace('"', "“"),
            file.replace("odd_columns", "Odd Columns").replace("[features]", "[ FEATURES ]"),
        ] {
            assert_eq!(parse(&text, "w").as_ref(), Ok(&weights), "{text}");
        }
    }

    #[test]
    fn a_file_with_a_base_and_a_table_changes_only_what_it_names() {
        let file = include_str!("../../tests/formats/weights-1-tables.toml");
        let (weights, base) = (parse(file, "w").unwrap(), presets::named("veteran").unwrap());
        let weight = |of: &Weights, name| of.get(of.glossary().named(name).unwrap());
        assert_eq!(weights.terms().len(), base.terms().len() + 1);
        assert_eq!(weight(&weights, "three_gaps"), weight(&base, "three_gaps"));
        assert_eq!(
            [weight(&weights, "wells"), weight(&weights, "steps")],
            [Some(-30.0), Some(1.5)]
        );
        assert_eq!(weights.glossary().texts()[2].formula, "0");
        for text in [
            to_toml(&weights),
            format!("\u{feff}```toml\r\n{}```", file.replace('\n', "\r\n")),
            file.replace('-', "−").replace(" =", "\u{a0}=").replace('"', "“"),
        ] {
            assert_eq!(parse(&text, "w").as_ref(), Ok(&weights), "{text}");
        }
    }

    #[test]
    fn a_file_reads_the_same_out_of_a_word_processor_or_a_chat() {
        for text in [
            format!("\u{feff}{}", FILE.replace('\n', "\r\n")),
            format!("```toml\n{FILE}```"),
            FILE.replace('-', "−").replace(" =", "\u{a0}=").replace('"', "“"),
            FILE.replace("-7.9", "\"-7.9\"").replace("500", "5e2"),
            FILE.replace("-7.9", "-7,9").replace("-0.5", "-.5"),
            FILE.replace("holes", "Holes").replace("[weights]", "[ WEIGHTS ]"),
        ] {
            assert_eq!(parse(&text, "w"), Ok(parse(FILE, "w").unwrap()), "{text}");
        }
    }

    #[test]
    fn a_fault_gets_its_file_line_and_remedy() {
        for (text, expected) in [
            (
                "[weights]\nhoels = 1",
                "w, line 2: \"hoels\" is not a feature; the nearest is `holes`",
            ),
            ("[weights]\nholes = nan", "line 2: `holes` must be a number from"),
            ("[weights]\nholes = -inf", "must be a number from"),
            ("[weights]\nholes = 1.1e9", "must be a number from"),
            ("[weights]\nholes = -7,899", "decimals or thousands"),
            ("{\"weights\": {\"holes\": -1}}", "this is JSON"),
            ("[weights]\nholes = 1\nholes = 2", "line 3: duplicate key"),
            ("[weights]\ndepth = 2", "move `depth` above"),
            ("depth = 0\n[weights]", "line 1: `depth` must be a whole number from 1"),
            ("dept = 2\n[weights]", "the nearest is `depth`"),
            ("holes = 1", "put a line `[weights]` above"),
            ("other = 1\nformat = 2", "line 2: format 2 is newer"),
            ("", "has no weights"),
        ] {
            let fault = parse(text, "w").unwrap_err().to_string();
            assert!(fault.contains(expected), "{fault}");
        }
    }
}
