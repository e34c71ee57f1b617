//! Known values.

use super::{define, leaving};
use crate::ai::features::{FormulaText, Place, Stage};
use crate::ai::{Feature, Outcome, Weights, presets, weights_file};
use crate::rules::Board;

/// The columns are 3, 0, 2, 1 and 0 high, with a hole under the first.
fn outcome() -> Outcome {
    leaving(Board::from_rows(5, 6, &["#....", "..#..", "#.##."]).unwrap().bits())
}

fn assert_values(cases: &[(&str, f64)]) {
    for &(formula, expected) in cases {
        let (feature, _glossary) = define(formula).unwrap();
        assert_eq!(feature.value(&outcome()), expected, "{formula}");
    }
}

#[test]
fn arithmetic_and_logic_are_those_of_python() {
    assert_values(&[
        ("1 + 2 * 3 - 8 / 4 / 2", 6.0),
        ("7 / 2 + .5 + 1. + 1e1", 15.0),
        ("-7 % 3", 2.0),
        ("7 % -3", -2.0),
        ("5.5 % 2", 1.5),
        ("- -2 * +3", 6.0),
        ("3 > 2 > 1", 1.0),
        ("1 < 3 < 2", 0.0),
        ("0 == 0 == 0 != 1", 1.0),
        ("(3 > 2) > 1", 0.0),
        ("not 1 == 2", 1.0),
        ("not 0 and 0", 0.0),
        ("1 or 0 and 0", 1.0),
        ("(2 and 3) + (0 or 0.5) + (not not 7)", 3.0),
        ("abs(-2) + min(3, 1, 2) + max(1, 5)", 8.0),
        ("1 / 0 + 5 % 0 + 0 / 0 + 1e300 * 1e300 + 1", 1.0),
        ("1e300", 1e18),
    ]);
}

#[test]
fn a_formula_sees_the_board_its_walls_and_its_floor() {
    assert_values(&[
        ("10 * width + height", 56.0),
        ("filled(0, 2) + filled(0, 1) + filled(0, 3) + filled(0, 1000)", 1.0),
        ("filled(-1, 1000) + filled(width, 0) + filled(1, -1) + filled(1, -1e9)", 4.0),
        ("filled(-0.5, 5) + filled(2.9, 1.9) + filled(1, -0.1)", 3.0),
        ("top(0) + top(2.5)", 5.0),
        ("top(-1) + top(width) + top(-0.5) + top(1e9)", 24.0),
        ("columns(x) + rows(y)", 25.0),
        ("cells(1)", 30.0),
        ("columns(columns(x))", 50.0),
        ("columns(x * rows(filled(x, y)))", 7.0),
        ("columns(filled(x, top(x) - 2))", 4.0),
        ("columns(top(top(x)))", 9.0),
        ("max(0, 5 * holes - 3)", 2.0),
        ("2 * landing_height + lines_cleared", 5.0),
        ("COLUMNS（Top(x) ≥ 2）\u{a0}× −1\n", -2.0),
    ]);
}

#[test]
fn the_outermost_summands_are_the_marks() {
    let marks = |formula| {
        let (feature, _glossary) = define(formula).unwrap();
        Vec::from_iter(feature.marks(&outcome()).iter().map(|mark| (mark.place, mark.amount)))
    };
    let (column, hole) = (|x, to| Place::Column { x, from: 0, to }, Place::Cell { x: 0, y: 1 });
    assert_eq!(marks("columns(top(x) % 2)"), [(column(0, 3), 1.0), (column(3, 1), 1.0)]);
    assert_eq!(marks("rows((y == 0) * columns(filled(x, y)))"), [(Place::Row { y: 0 }, 3.0)]);
    assert_eq!(marks("3 * cells(not filled(x, y) and y < top(x))"), [(hole, 1.0)]);
    assert_eq!(marks("max(0, holes - 3)"), [(hole, 1.0)]);
    assert_eq!(marks("top(0)"), []);
}

#[test]
fn a_formula_is_earned_if_it_names_an_earned_feature() {
    for (formula, stage) in [
        ("lines_cleared * lines_cleared / width", Stage::Placed),
        ("rows_sent > 3", Stage::Placed),
        ("t_slots + holes", Stage::Cleared),
        ("1", Stage::Cleared),
    ] {
        assert_eq!(define(formula).unwrap().0.stage(), stage, "{formula}");
    }
}

#[test]
fn a_files_own_feature_hides_a_built_in_one_from_there_on() {
    let file = "[features]\nbefore = 'holes'\nholes = 'holes + 10'\nafter = '2 * holes'\n\
                [weights]\nbefore = 1\nholes = 1\nafter = 1";
    let weights = weights_file::parse(file, "w").unwrap();
    let named = |name| weights.glossary().named(name).unwrap();
    assert_eq!(
        ["before", "holes", "after"].map(|it| named(it).value(&outcome())),
        [1.0, 11.0, 22.0]
    );
    assert_eq!(weights.sum(weights.values(&outcome())), 34.0);
}

#[test]
fn an_edit_keeps_the_weight_and_reaches_the_formulas_that_name_it() {
    let file = "[features]\na = '1'\nb = '2 * a'\n[weights]\na = 10\nb = 1";
    let weights = weights_file::parse(file, "w").unwrap();
    let text = |name: &str, formula: &str| FormulaText {
        name: name.into(),
        formula: formula.into(),
        ..FormulaText::default()
    };
    let score = |weights: Weights| weights.sum(weights.values(&outcome()));
    assert_eq!(weights.with_formula("a", text("a", "3")).map(score), Ok(36.0));
    assert_eq!(weights.with_formula("b", text("c", "5")).map(score), Ok(15.0));
    assert_eq!(weights.with_formula("a", text("c", "1")).unwrap_err().0.name, "b");
}

#[test]
fn a_formula_goes_with_the_last_weights_that_have_it_and_only_its_name_stays() {
    let typed = |formula| define(formula).unwrap();
    let ((first, glossary), (second, _kept)) = (typed("123456"), typed("1234567"));
    assert!(std::ptr::eq(first.name(), second.name()));
    let mut weights = presets::named("lee").unwrap();
    weights.set(first, 1.0);
    drop(glossary);
    assert_eq!(first.value(&outcome()), 123_456.0);
    drop(weights);
    assert_eq!((Feature::name(first), first.value(&outcome())), ("it", 0.0));
}

fn with_table(formula: &str, table: &str) -> Result<Weights, String> {
    let file =
        format!("[features]\nit = {{ formula = '{formula}', table = {table} }}\n[weights]\nit = 1");
    weights_file::parse(&file, "w").map_err(|error| error.to_string())
}

#[test]
fn a_table_is_looked_up_with_indices_that_are_rounded_down_and_held_within_it() {
    let value = |formula, table| with_table(formula, table).map(|it| it.sum(it.values(&outcome())));
    assert_eq!(value("table(1.9) + table(-4) + table(1e9)", "[1, 20, 300]"), Ok(321.0));
    assert_eq!(value("table(1, 0) + table(0, 7)", "[[1, 2, 3], [40, 50, 60]]"), Ok(43.0));
    assert_eq!(value("columns(table(top(x) % 2))", "[0, -5]"), Ok(-10.0));
    assert_eq!(value("cells(table(x, y))", "'4 x 5'"), Ok(0.0));
    for (formula, table, cause) in [
        ("table(1)", "[[1, 2]]", "is written as `table(a, b)`"),
        ("table(1, 1)", "[[1, 2], [3]]", "lists of one length"),
        ("table(1)", "[0.5]", "whole numbers"),
        ("table(1)", "[]", "a list of whole numbers"),
        ("table(1, 1)", "'99999 x 99999'", "at most 1024"),
    ] {
        assert!(value(formula, table).unwrap_err().contains(cause), "{table}");
    }
    assert!(
        weights_file::parse("[features]\ntable = 'holes'\nb = '2 * table'\n[weights]", "w").is_ok()
    );
    assert!(define("table(1)").is_err());
}
