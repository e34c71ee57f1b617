//! A person's own weights and choices, across everything that could lose them.

use tempfile::tempdir;

use super::*;
use crate::ai::{Feature, Weights};
use crate::app::bringing::open_files;
use crate::app::play::{EditWeights, MatchTerms, MyWeights, go_to};
use crate::host::storage::Settings;

fn sliders(ui: &UiRig) -> Weights {
    Weights::clone(ui.get::<Planner>().sliders())
}

fn kept(ui: &UiRig) -> Vec<&str> {
    ui.get::<MyWeights>().all().iter().map(|weights| &*weights.name).collect()
}

fn set_holes(ui: &mut UiRig, weight: f64) -> Weights {
    let mut weights = sliders(ui);
    weights.set(Feature::named("holes").unwrap(), weight);
    ui.rig().act(EditWeights(weights));
    ui.settle();
    sliders(ui)
}

/// `lattice` has placed some pieces, and then been given a formula.
fn with_a_formula(folder: &tempfile::TempDir) -> (UiRig, Weights) {
    let mut ui = UiRig::start_in(folder);
    ui.click_in_modes("Watch lattice");
    ui.rig().until(|rig| rig.totals().pieces == 3);
    ui.click("Weights");
    ui.pick("New formula", "Odd columns");
    ui.click("Done");
    let edited = sliders(&ui);
    assert_eq!(edited.glossary().texts().len(), 1);
    (ui, edited)
}

fn open(ui: &mut UiRig, path: std::path::PathBuf) {
    open_files(&mut ui.rig().app.world_mut().resource_mut(), vec![path]);
    ui.settle();
}

#[test]
fn edits_are_one_entry_that_outlasts_the_menu_and_a_restart() {
    let folder = tempdir().unwrap();
    let (mut ui, _) = with_a_formula(&folder);
    let edited = [-2.0, -3.0, -4.0].map(|weight| set_holes(&mut ui, weight));
    assert!(ui.shows("Kept as “My weights”"));
    for is_restart in [false, true] {
        if is_restart {
            drop(ui);
            ui = UiRig::start_in(&folder);
        } else {
            ui.click("Menu");
        }
        ui.click("Play");
        assert!(sliders(&ui).plays_as(&edited[2]) && kept(&ui) == ["My weights"]);
    }
    assert_eq!(std::fs::read_dir(folder.path().join("weights")).unwrap().count(), 1);

    ui.pick("My weights", "lattice");
    set_holes(&mut ui, -9.0);
    assert_eq!(kept(&ui), ["My weights", "My weights 2"]);
    ui.pick("lattice, edited", "lattice");
    ui.click("Menu");
    ui.click("Play");
    assert_eq!(sliders(&ui).name, "stacker");
    ui.pick("stacker", "My weights");
    assert!(sliders(&ui).plays_as(&edited[2]));
}

#[test]
fn a_slider_on_a_look_back_changes_the_present_weights() {
    let folder = tempdir().unwrap();
    let (mut ui, edited) = with_a_formula(&folder);
    ui.rig().act(go_to(1));
    ui.settle();
    assert!(ui.get::<Planner>().has_past_weights());
    ui.click("Remove filled cells");
    assert_eq!(sliders(&ui).glossary(), edited.glossary());
    assert_eq!(sliders(&ui).terms().len(), edited.terms().len() - 1);
}

#[test]
fn a_reset_can_be_undone_and_only_delete_takes_weights_away() {
    let folder = tempdir().unwrap();
    let (mut ui, edited) = with_a_formula(&folder);
    ui.click("Reset");
    assert_eq!((Some(sliders(&ui)), kept(&ui)), (presets::named("lattice"), vec!["My weights"]));
    ui.click("Undo reset");
    assert_eq!(sliders(&ui), edited);

    ui.pick("lattice, edited", "My weights");
    let later = set_holes(&mut ui, -7.0);
    ui.click("Reset");
    let mine = ui.get::<MyWeights>();
    assert!(mine.entry_of(&later).is_some() && mine.entry_of(&edited).is_some());
    ui.click("Delete");
    drop(ui);
    let ui = UiRig::start_in(&folder);
    assert!(kept(&ui).len() == 1 && ui.get::<MyWeights>().entry_of(&later).is_some());
}

#[test]
fn tuned_weights_are_kept_from_the_first_generation_and_a_slider_leaves_them() {
    let folder = tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    for button in ["More ways to play", "Watch lattice", "More…", "Lab", "Tune"] {
        ui.click(button);
    }
    ui.wait_for("Kept as “tuned”");
    drop(ui);
    let mut ui = UiRig::start_in(&folder);
    ui.click_in_modes("Watch lattice");
    ui.pick("lattice", "tuned");
    let tuned = sliders(&ui);
    set_holes(&mut ui, -5.0);
    assert_eq!(kept(&ui), ["tuned", "My weights"]);
    assert_eq!(ui.get::<MyWeights>().all()[0], tuned);
}

#[test]
fn weights_that_are_opened_on_the_title_are_those_that_play() {
    let folder = tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    open(&mut ui, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/weights-1.toml").into());
    let opened = sliders(&ui);
    ui.click("Play");
    assert_eq!((sliders(&ui).depth, sliders(&ui)), (2, opened));
}

#[test]
fn a_goal_and_the_terms_of_a_match_are_there_at_the_next_start() {
    let folder = tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    for button in ["More ways to play", "Dig 10", "Back", "Versus", "8", "The AI", "TETR.IO"] {
        ui.click(button);
    }
    ui.pick("spinner", "lattice");
    drop(ui);
    let mut ui = UiRig::start_in(&folder);
    ui.click_in_modes("Dig");
    assert_eq!(ui.get::<Setup>().goal, Some(10));
    for button in ["Menu", "Versus", "Start the match"] {
        ui.click(button);
    }
    let opponent = &ui.rig().versus().sides[1];
    assert_eq!((opponent.name.as_deref(), opponent.level), (Some("lattice"), Some(8)));
    assert!(ui.get::<MatchTerms>().is_ai_on && ui.get::<Setup>().rules == Rules::tetrio());
}

#[test]
fn a_backup_takes_effect_at_once() {
    let folder = tempdir().unwrap();
    let mut ui = UiRig::start_in(&folder);
    let before = ui.get::<Settings>().clone();
    open(&mut ui, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/backup-1.backup").into());
    assert!(kept(&ui).len() == 1 && ui.get::<MatchTerms>().first_to == 5);
    assert_ne!(ui.get::<Settings>().keys, before.keys);
}
