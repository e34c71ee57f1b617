//! Saving the lab's plots as pictures, and their data as CSV.

use std::path;

use bevy::prelude::World;

use super::runs::LabRuns;
use crate::ai::export::csv_text;
use crate::app::shared::{JobQueue, Notice, edit, tf};
use crate::host::files;

/// What the files' names start with, unless a person says otherwise.
pub(super) const DEFAULT_NAME: &str = "lab";
const TUNING: &str = "tuning";
const COMPARISON: &str = "comparison";
const ESTIMATES: &str = "estimates";

/// Each plot on show, to a file whose path starts with `typed`.
pub(super) fn save_pictures(world: &mut World, typed: &str) {
    let runs = world.resource::<LabRuns>();
    let tuning = runs.tuning().map(|it| (TUNING, it.chart()));
    let comparison = runs.comparing.as_ref().map(|it| (COMPARISON, it.chart()));
    let estimates = runs.studying.as_ref().and_then(|it| Some((ESTIMATES, it.chart()?)));
    for (plot, chart) in tuning.into_iter().chain(comparison).chain(estimates) {
        save(world, typed, plot, "png", move || chart.to_png());
    }
}

/// The same, for the plots' data.
pub(super) fn save_data(world: &mut World, typed: &str) {
    if let Some(table) = world.resource::<LabRuns>().tuning().map(|it| it.tuner.table()) {
        save(world, typed, TUNING, "csv", move || csv_text(table).into());
    }
    if let Some(table) = world.resource::<LabRuns>().comparing.as_ref().map(|it| it.table()) {
        save(world, typed, COMPARISON, "csv", move || csv_text(table()).into());
    }
    if let Some(table) = world.resource::<LabRuns>().studying.as_ref().and_then(|it| it.table()) {
        save(world, typed, ESTIMATES, "csv", move || csv_text(table).into());
    }
}

fn save(
    world: &mut World,
    typed: &str,
    plot: &'static str,
    extension: &'static str,
    contents: impl FnOnce() -> Vec<u8> + Send + Sync + 'static,
) {
    world.resource_mut::<LabRuns>().saved_files.clear();
    let stem = format!("{}-{plot}", start_of_name(typed));
    world.resource_mut::<JobQueue>().add(move || {
        let numbered = (2_u64..).map(|number| format!("{stem}-{number}.{extension}").into());
        let saved = files::save_new(format!("{stem}.{extension}").into(), numbered, &contents());
        saved.map(|path| {
            let text = tf("Saved {0}.", &[&path::absolute(&path).unwrap_or(path).display()]);
            (Notice::news(&text), edit(|runs: &mut LabRuns| runs.saved_files.push(text)))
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
