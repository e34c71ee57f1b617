//! `stacklens presets`.

use serde_json::{Value, json};

use super::lab::report::terms_json;
use super::{Failure, output};
use crate::ai::{Weights, presets};
use crate::assets;
use crate::user_text::{nearest, quote};

#[derive(clap::Args)]
#[command(
    about = "List the built-in AIs, or print the weights file of one",
    after_help = "Examples:\n  stacklens presets\n  stacklens presets bcts > mine.toml"
)]
pub(super) struct Options {
    /// The preset to print
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn file_of(preset: &Weights) -> &'static str {
    assets::toml_files(&assets::PRESETS)
        .find(|file| file.0 == preset.name)
        .map_or("", |file| file.1)
}

fn to_json(preset: &Weights) -> Value {
    json!({
        "name": preset.name,
        "origin": preset.origin,
        "depth": preset.depth,
        "nodes": preset.nodes,
        "terms": terms_json(preset),
        "file": file_of(preset),
    })
}

pub(super) fn run(Options { name, json }: Options) -> Result<(), Failure> {
    let all = presets::all();
    if let Some(name) = name {
        let preset = presets::named(name.trim()).ok_or_else(|| {
            let nearest = nearest(&name, all.iter().map(|preset| &*preset.name));
            Failure::Usage(format!("{} is no preset; the nearest is `{nearest}`", quote(&name)))
        })?;
        return if json {
            output::print_json(&to_json(&preset))
        } else {
            output::print(file_of(&preset).trim_end())
        };
    }
    if json {
        return output::print_json(&json!({"presets": Vec::from_iter(all.iter().map(to_json))}));
    }
    let row = |preset: &Weights| {
        [
            preset.name.clone(),
            preset.terms().len().to_string(),
            preset.depth.to_string(),
            preset.origin.clone(),
        ]
    };
    let headings = ["preset", "features", "depth", "what it is"].map(String::from);
    output::print(output::table([headings].into_iter().chain(all.iter().map(row)), &[0, 3]))
}
