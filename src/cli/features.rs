//! `stacklens features`.

use serde::Serialize;
use serde_json::json;

use super::Failure;
use super::output::{self, one_line};
use crate::ai::features::{Glossary, Stage};
use crate::host::weights_files;

#[derive(clap::Args)]
#[command(
    about = "List the features that weights and formulas can name",
    after_help = "Examples:\n  stacklens features\n  stacklens features --weights mine.toml --json"
)]
pub(super) struct Options {
    /// Also list the formulas of a preset or a weights file
    #[arg(long, value_name = "NAME|FILE")]
    weights: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    family: &'static str,
    kind: &'static str,
    meaning: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<String>,
}

fn list(glossary: &Glossary) -> Vec<Listed> {
    let (mut features, texts) = (Vec::from_iter(glossary.features()), glossary.texts());
    features.sort_by_key(|feature| feature.topic().family());
    let listed = features.into_iter().map(|feature| Listed {
        name: feature.name(),
        family: feature.topic().family().key(),
        kind: if feature.stage() == Stage::Placed { "earned" } else { "shape" },
        meaning: feature.meaning(),
        formula: texts.iter().find(|it| it.name == feature.name()).map(|it| it.formula.clone()),
    });
    listed.collect()
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let weights = options.weights.as_deref().map(weights_files::load).transpose()?;
    let features = list(&weights.map(|it| it.glossary().clone()).unwrap_or_default());
    if options.json {
        return output::print_json(&json!({ "features": features }));
    }
    let mut rows = vec![["feature", "family", "kind", "meaning"].map(String::from)];
    for Listed { name, family, kind, meaning, formula } in features {
        let formula =
            formula.map(|it| format!("= {}", it.split_whitespace().collect::<Vec<_>>().join(" ")));
        let texts = [meaning].into_iter().chain(formula.as_deref()).filter(|it| !it.is_empty());
        let text = Vec::from_iter(texts.map(one_line)).join("\n");
        rows.push([name.into(), family.into(), kind.into(), text]);
    }
    output::print(output::table(rows, &[0, 1, 2, 3]))
}
