//! Weights files in the Lab and Second opinion tabs, and saving the lab's plots.

use std::path::Path;

use egui_kittest::kittest::NodeT;

use super::*;
use crate::ai::{Analysis, Situation, Weights};
use crate::app::inspector::SecondOpinion;
use crate::host::{Threads, weights_files};
use crate::lab::conditions::research_rules;
use crate::lab::{Conditions, Progress, Run};

/// It piles pieces up, so its games are short.
const TOWER: &str = "name = \"=tower\"\n[weights]\nlanding_height = 1\n";

fn at_tab(tab: &str, weights: Weights) -> UiRig {
    let launch = Launch { weights: Some(weights), ..launch(zen(&[], "T")) };
    let mut ui = UiRig::new(Rig::new(launch, 60), theme::SMALLEST);
    ui.click("More…");
    ui.click(tab);
    ui
}

fn type_into(ui: &mut UiRig, label: &str, path: &Path) {
    ui.0.get_by_role_and_label(egui::accesskit::Role::TextInput, label).focus();
    ui.settle();
    ui.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    ui.0.event(egui::Event::Text(path.display().to_string()));
    ui.settle();
}

fn load(ui: &mut UiRig, path: &Path) {
    type_into(ui, "Or a weights file", path);
    ui.click("Load");
}

fn tower_in(folder: &Path) -> (std::path::PathBuf, Weights) {
    let path = folder.join("tower.toml");
    std::fs::write(&path, TOWER).unwrap();
    let weights = weights_files::load(path.to_str().unwrap()).unwrap();
    (path, weights)
}

#[test]
fn a_weights_file_gives_a_second_opinion() {
    let folder = tempfile::tempdir().unwrap();
    let (path, tower) = tower_in(folder.path());
    let mut ui = at_tab("Second opinion", presets::named("lee").unwrap());
    load(&mut ui, &folder.path().join("missing.toml"));
    assert!(ui.rig().has_notice("there is no weights file"));
    load(&mut ui, &path);
    ui.wait_for("=tower plays our #");
    let expected = Analysis::new(Situation::of_game(&ui.rig().game()).unwrap(), tower.into());
    let answer = ui.get::<SecondOpinion>().answer_for(ui.get::<Planner>().current().unwrap());
    assert_eq!(answer, Some(expected.moves()[0]));
}

#[test]
fn the_lab_plays_a_file_and_saves_its_plot_and_data_beside_what_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let (path, tower) = tower_in(folder.path());
    let low = Weights::new("low", [(tower.terms()[0].0, -1.0)]);
    let mut ui = at_tab("Lab", low.clone());
    load(&mut ui, &path);
    ui.click("Compare");
    ui.wait_for("low is better.");

    std::fs::write(at("run-comparison.csv"), "mine").unwrap();
    type_into(&mut ui, "Save as", &at("run.png"));
    ui.click("Picture");
    ui.click("CSV");
    assert!(ui.rig().has_notice(at("run-comparison-2.csv").to_str().unwrap()));
    assert_eq!(std::fs::read_to_string(at("run-comparison.csv")).unwrap(), "mine");
    assert_eq!(image::open(at("run-comparison.png")).unwrap().width(), 1600);

    let conditions = Conditions::new(research_rules(), Mode::Endless);
    let (run, progress) = (
        Run { conditions, players: vec![low.into(), tower.into()], games: 0..1000 },
        Progress::default(),
    );
    let played = run.play(&Threads(1), &progress).unwrap();
    let games = played[0].iter().zip(&played[1]);
    let rows = games.map(|(a, b)| format!("{},{},{}\n", a.number, a.lines, b.lines));
    let expected = format!("game,lines (low),lines (=tower)\n{}", String::from_iter(rows));
    assert_eq!(std::fs::read_to_string(at("run-comparison-2.csv")).unwrap(), expected);

    type_into(&mut ui, "Save as", &at("no folder/run"));
    ui.click("CSV");
    assert!(ui.rig().has_notice("cannot write"));
}

#[test]
fn a_learning_curve_is_saved_however_short_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = at_tab("Lab", presets::named("lee").unwrap());
    ui.click("Tune");
    ui.click("Cancel");
    while !ui.0.query_all_by_label("Cancel").all(|it| it.accesskit_node().is_disabled()) {
        ui.frame();
    }
    type_into(&mut ui, "Save as", &folder.path().join(""));
    ui.click("CSV");
    ui.click("Picture");
    let table = std::fs::read_to_string(folder.path().join("lab-tuning.csv")).unwrap();
    assert!(table.starts_with("generation,lines (mean),lines (best)\n"));
    assert!(ui.shows(&format!("Generation {} of", table.lines().count() - 1)));
    assert!(image::open(folder.path().join("lab-tuning.png")).is_ok());
}

#[test]
fn a_suggestion_goes_onto_the_sliders_and_is_measured_on_the_standard_board() {
    let lee = presets::named("lee").unwrap();
    let mut ui = at_tab("Lab", lee.clone());
    ui.click("Diagnose");
    ui.wait_for("With no new feature");
    ui.0.query_all_by_label_contains("Add ").next().unwrap().click();
    ui.settle();
    assert_eq!(ui.get::<Planner>().weights().terms().len(), lee.terms().len() + 1);
    ui.click("Classic 10 × 20");
    ui.click("Compare");
    ui.wait_for("lee, edited is better.");
}

#[test]
fn a_diagnosis_that_cannot_be_made_says_why() {
    let mut ui = at_tab("Lab", presets::plain());
    ui.click("Diagnose");
    ui.wait_for("No diagnosis: this needs classic rules");
}
