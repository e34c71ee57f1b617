use egui::{Event, Key as Egui, Modifiers, vec2};

use super::*;
use crate::ai::features::FormulaText;
use crate::app::inspector::save_weights;
use crate::app::shared::Pointing;
use crate::host::weights_files;
use crate::rules::Move;

fn with_a_new_formula(example: &str) -> UiRig {
    let launch = launch(zen(&["##........", "###...####", "####.#####"], "TT"));
    let mut ui = UiRig::new(Rig::new(launch, 60), vec2(1024.0, 600.0));
    ui.click("Weights");
    ui.0.get_by_value("New formula").click();
    ui.settle();
    ui.click(example);
    ui
}

fn type_text(ui: &mut UiRig, text: &str) {
    for letter in text.chars() {
        ui.0.input_mut().events.push(Event::Text(letter.into()));
        ui.frame();
    }
    ui.settle();
}

fn retype(ui: &mut UiRig, field: &str, text: &str) {
    ui.0.get_by_label(field).focus();
    ui.settle();
    let modifiers = Modifiers::COMMAND;
    let all =
        Event::Key { key: Egui::A, physical_key: None, pressed: true, repeat: false, modifiers };
    ui.0.input_mut().events.push(all);
    type_text(ui, text);
}

fn formulas(ui: &UiRig) -> Vec<FormulaText> {
    ui.get::<Planner>().weights().glossary().texts()
}

fn best(ui: &UiRig) -> Move {
    ui.get::<Planner>().chosen().unwrap().played
}

#[test]
fn a_formula_ranks_and_marks_as_it_is_typed_and_a_fault_leaves_the_last_sound_one() {
    let mut ui = with_a_new_formula("Blank");
    assert!(ui.get::<Pause>().is_paused);
    let before = best(&ui);
    type_text(&mut ui, "-1000 * columns(top(x)");
    assert!(ui.shows("Line 1, column 16: this `(` is never closed"));
    assert_eq!((best(&ui), &*formulas(&ui)[0].formula), (before, "-1000 "));

    type_text(&mut ui, ")");
    assert!(!ui.shows("Line 1") && ui.shows("for the move on the board"));
    assert_ne!(best(&ui), before);
    let outcome = ui.get::<Planner>().current().unwrap().analysis.situation.outcome(best(&ui));
    let marked = ui.get::<Pointing>().feature.unwrap();
    assert_eq!((marked.name(), marked.marks(&outcome).len()), ("my_feature", 10));

    ui.click("Reset");
    assert_eq!((best(&ui), formulas(&ui), ui.get::<Pointing>().feature), (before, vec![], None));
}

#[test]
fn a_formula_is_named_saved_edited_again_and_removed() {
    let mut ui = with_a_new_formula("Odd columns");
    retype(&mut ui, "Name", "width");
    ui.click("Done");
    assert!(ui.shows("has a meaning of its own"));
    retype(&mut ui, "Name", "Odd ones");
    assert_eq!(formulas(&ui)[0].name, "odd_columns");
    ui.click("Done");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    ui.rig().act(save_weights(path.clone()));
    ui.settle();
    let saved = weights_files::load(path.to_str().unwrap()).unwrap();
    assert!(saved.get(saved.glossary().named("odd_ones").unwrap()).unwrap() < 0.0);
    assert_eq!(saved.terms(), ui.get::<Planner>().weights().terms());

    ui.0.get_by_label("Edit odd ones").scroll_to_me();
    (0..30).for_each(|_| ui.frame());
    ui.click("Edit odd ones");
    retype(&mut ui, "Formula", "top(0)");
    assert_eq!(formulas(&ui)[0].formula, "top(0)");
    ui.0.get_by_label("Remove odd ones").scroll_to_me();
    (0..30).for_each(|_| ui.frame());
    ui.click("Remove odd ones");
    assert!(formulas(&ui).is_empty() && !ui.shows("Done"));
}

#[test]
fn every_example_is_sound() {
    for example in ["Odd columns", "Shafts", "Flat places", "Upper half", "Many holes"] {
        assert_eq!(formulas(&with_a_new_formula(example)).len(), 1, "{example}");
    }
}
