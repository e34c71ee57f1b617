//! Weights as TOML.

use std::path::Path;

use super::weights::MAX_WEIGHT;
use super::{DEPTHS, Feature, NODES, Weights};
use crate::user_text::toml::{Document, mend};

const FORMAT: u64 = 1;
const KEYS: [&str; 6] = ["format", "name", "origin", "depth", "nodes", "weights"];

/// `source` names the text in errors, and the weights too if they have no name of their own.
pub(crate) fn parse(text: &str, source: &str) -> Result<Weights, String> {
    let text = mend(text);
    let document = Document::parse(&text, source, FORMAT)?;
    let stem = Path::new(source).file_stem().unwrap_or_default();
    let mut weights = Weights::new(stem.to_string_lossy(), []);
    let mut has_weights = false;
    for entry in document.entries() {
        match entry.key {
            "format" => {}
            "name" if entry.text()?.trim().is_empty() => {}
            "name" => weights.name = entry.text()?.into(),
            "origin" => weights.origin = entry.text()?.into(),
            "depth" => weights.depth = entry.integer(DEPTHS)?,
            "nodes" => weights.nodes = Some(entry.integer(NODES)?),
            "weights" => {
                has_weights = true;
                for term in entry.entries()? {
                    if KEYS.contains(&term.key) {
                        return Err(term.error(format!("move `{}` above [weights]", term.key)));
                    }
                    let feature = Feature::named(term.key).map_err(|error| term.error(error))?;
                    weights.set(feature, term.number(-MAX_WEIGHT..=MAX_WEIGHT)?);
                }
            }
            key if Feature::named(key).is_ok() => {
                return Err(entry.error(format!("put a line `[weights]` above `{key}`")));
            }
            _ => return Err(entry.unknown(KEYS)),
        }
    }
    if !has_weights {
        return Err(format!(
            "{source} has no weights; add a line `[weights]`, and below it lines such as \
             `holes = -7.9`"
        ));
    }
    Ok(weights)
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
    file.insert("weights".into(), toml::Value::Table(terms.collect()));
    file.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::presets;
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
            let fault = parse(text, "w").unwrap_err();
            assert!(fault.contains(expected), "{fault}");
        }
    }
}
