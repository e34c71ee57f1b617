//! What is refused, where, and in which words.

use super::define;
use crate::ai::weights_file::parse;
use crate::lang::Language;

#[test]
fn a_fault_has_its_place_and_its_remedy() {
    let (deep, long) = ("(".repeat(33) + "1" + &")".repeat(33), "1+".repeat(500) + "1");
    let costly = format!("cells(x * y{})", "+1".repeat(100));
    for (formula, column, words) in [
        (" ", 1, "is empty"),
        ("1 +", 4, "a value is missing"),
        ("min(1, )", 8, "a value is missing"),
        ("1 and or 2", 7, "a value is missing"),
        ("2 holes", 3, "put an operator"),
        ("columns(top(x) % 2", 8, "never closed"),
        ("(1))", 4, "closes nothing"),
        ("1,5", 2, "decimals with a point"),
        ("1 + not 2", 5, "needs brackets"),
        ("holes ** 2", 7, "write `a * a`"),
        ("holes = 2", 7, "write `==`"),
        ("1 && 2", 3, "write `and`"),
        ("!holes", 1, "write `not`"),
        ("1 if holes else 2", 3, "no `if`"),
        ("× 重", 1, "a value is missing"),
        ("2 × 重", 5, "`重` means nothing"),
        ("1e999", 1, "too large"),
        ("1 + hoels", 5, "the nearest is `holes`"),
        ("colums(1)", 1, "the nearest is `columns`"),
        ("it + 1", 1, "nor defined above"),
        ("holes(2)", 1, "not a function"),
        ("columns(filled(x))", 9, "`filled(x, y)`"),
        ("max(1)", 1, "`max(a, b)`"),
        ("top", 1, "`top(x)`"),
        ("top(x)", 5, "`x` has no value"),
        ("columns(filled(x, y))", 19, "inside `rows(...)`"),
        ("holes * lines_cleared", 9, "`lines_cleared` is earned by a move, but `holes`"),
        ("landing_height - top(0)", 18, "make them two features"),
        (&deep, 33, "at most 32 deep"),
        (&"-".repeat(900), 33, "at most 32 deep"),
        (&long, 1001, "at most 1000 characters"),
        ("rows(rows(rows(rows(rows(1)))))", 21, "at most 4 deep"),
        (&costly, 1, "costs over 20000"),
    ] {
        let fault = define(formula).unwrap_err();
        let said = fault.problem.in_words(Language::ENGLISH);
        assert!(said.contains(words), "{formula}: {said}");
        assert_eq!(fault.at.map(|at| at.start + 1), Some(column), "{formula}");
    }
}

#[test]
fn a_fault_in_a_file_has_its_line_and_column() {
    let doubling: String = (0..30).map(|n| format!("a{} = 'a{n} + a{n}'\n", n + 1)).collect();
    let many: String = (0..65).map(|n| format!("a{n} = '1'\n")).collect();
    let heavy: String =
        (0..4).map(|n| format!("a{n} = 'cells(x * y{})'\n", "+1".repeat(90))).collect();
    for (features, expected) in [
        ("a = \"1 + hoels\"", "w, line 2, column 10: in `a`, `hoels` is not"),
        ("a = { meaning = \"重\", formula = '1 + $' }", "line 2, column 37:"),
        ("a = \"\\t\\u0031 + $\"", "line 2, column 17:"),
        ("a = \"\"\"\n1 + \\\n   2 +\r\n  $\"\"\"", "line 5, column 3:"),
        ("\"My Feature\" = '1 + $'", "line 2, column 21: in `my_feature`"),
        ("a = 'b'\nb = '1'", "line 2, column 6: in `a`, `b` is not built in, nor defined above"),
        ("a = 'lines_cleared'\nb = 'a + holes'", "line 3, column 10: in `b`, `a` is earned"),
        ("  width = '1'", "line 2, column 3: \"width\": `width` has a meaning of its own"),
        ("top_out = '1'", "has a meaning of its own"),
        ("\"=1+1\" = '1'", "a name is up to 40 letters"),
        ("a = columns(top(x))", "put a formula in quotes"),
        ("a = -1", "weights go under `[weights]`"),
        ("depth = 2", "move `depth` above [features]"),
        ("a = { meaning = 'm' }", "needs `formula"),
        ("a = { formla = '1' }", "the nearest is `formula`"),
        ("a = { formula = '1', family = 'hole' }", "write one of attack, spin_setups, holes"),
        (&format!("a0 = 'holes'\n{doubling}"), "costs over 20000"),
        (&many, "line 66, column 1: \"a64\": weights have at most 64"),
        (&heavy, "line 5, column 1: \"a3\": the formulas together cost over 60000"),
    ] {
        let fault =
            parse(&format!("[features]\n{features}\n[weights]\n"), "w").unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}");
    }
}
