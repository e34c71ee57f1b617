//! Saving the lab's plots as pictures, and their data as CSV.

use std::io::Cursor;
use std::path::{self};

use bevy::prelude::{Resource, World};

use super::chart::Chart;
use super::picture;
use super::runs::LabRuns;
use crate::ai::export::csv_text;
use crate::app::shared::edit;
use crate::app::shared::{JobQueue, Notice, Request, tf};
use crate::host::files;

/// What the files' names start with, unless a person says otherwise.
pub(super) const DEFAULT_NAME: &str = "lab";
const TUNING: &str = "tuning";
const COMPARISON: &str = "comparison";

/// What the latest click has saved. A notice passes too soon to read a path from.
#[derive(Resource, Default)]
pub(super) struct SavedFiles(pub Vec<String>);

/// Each plot on show, to a file whose path starts with this.
pub(super) struct SavePictures(pub String);

impl Request for SavePictures {
    fn carry_out(self, world: &mut World) {
        let runs = world.resource::<LabRuns>();
        let tuning = runs.tuning().map(|it| (TUNING, it.chart()));
        let comparison = runs.comparing.as_ref().map(|it| (COMPARISON, it.chart()));
        for (plot, chart) in tuning.into_iter().chain(comparison) {
            save(world, &self.0, plot, "png", move || png(&chart));
        }
    }
}

/// The same, for the plots' data.
pub(super) struct SaveData(pub String);

impl Request for SaveData {
    fn carry_out(self, world: &mut World) {
        let runs = world.resource::<LabRuns>();
        let tuning = runs.tuning().map(|it| it.table());
        let comparison = runs.comparing.as_ref().map(|it| it.table());
        if let Some(table) = tuning {
            save(world, &self.0, TUNING, "csv", move || csv_text(table).into());
        }
        if let Some(table) = comparison {
            save(world, &self.0, COMPARISON, "csv", move || csv_text(table()).into());
        }
    }
}

fn png(chart: &Chart) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let written = picture::draw(chart).write_to(&mut bytes, image::ImageFormat::Png);
    written.expect("an RGB picture can be written to memory");
    bytes.into_inner()
}

fn save(
    world: &mut World,
    typed: &str,
    plot: &'static str,
    extension: &'static str,
    contents: impl FnOnce() -> Vec<u8> + Send + Sync + 'static,
) {
    world.insert_resource(SavedFiles::default());
    let stem = format!("{}-{plot}", start_of_name(typed));
    world.resource_mut::<JobQueue>().add(move || {
        let numbered = (2_u64..).map(|number| format!("{stem}-{number}.{extension}").into());
        let saved = files::save_new(format!("{stem}.{extension}").into(), numbered, &contents());
        saved.map(|path| {
            let text = tf("Saved {0}.", &[&path::absolute(&path).unwrap_or(path).display()]);
            (Notice::news(&text), edit(|files: &mut SavedFiles| files.0.push(text)))
        })
    });
}

fn start_of_name(typed: &str) -> String {
    let typed = typed.trim();
    let is_ours = |ending: &str| ["png", "csv"].iter().any(|it| it.eq_ignore_ascii_case(ending));
    let start = typed.rsplit_once('.').filter(|it| is_ours(it.1)).map_or(typed, |it| it.0);
    let names_no_file = start.is_empty() || start.ends_with(path::is_separator);
    format!("{start}{}", if names_no_file { DEFAULT_NAME } else { "" })
}
