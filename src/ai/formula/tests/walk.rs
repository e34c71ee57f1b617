//! Random formulas, and what they mean by a plain walk that shares no code with the compiler.

use std::fmt::{self, Display, Formatter};

use rand::RngExt;
use rand_pcg::Pcg32;

use crate::ai::{Feature, Outcome};

pub(super) enum Expression {
    Number(f64),
    Name(&'static str),
    /// A sign or a function, with its operands.
    Apply(&'static str, Vec<Expression>),
}

use Expression::{Apply, Name, Number};

const SIGNS: [&str; 13] = ["+", "-", "*", "/", "%", "<", "<=", "==", "!=", ">=", ">", "and", "or"];

fn pick<T: Copy>(random: &mut Pcg32, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// What may be written at some place in a formula.
#[derive(Clone, Copy)]
struct Scope {
    x: bool,
    y: bool,
    /// How many more letters sums may run over: a walk is slow.
    letters: u32,
}

impl Expression {
    pub fn random(random: &mut Pcg32, depth: u32) -> Self {
        let scope = Scope { x: false, y: false, letters: 3 };
        if random.random_ratio(3, 4) { scope.sum(random, depth) } else { scope.any(random, depth) }
    }

    /// The summands, if it is a sum.
    pub fn summands(&self, outcome: &Outcome) -> Option<Vec<f64>> {
        let Apply(sum @ ("columns" | "rows" | "cells"), operands) = self else { return None };
        let (width, rows) = size(outcome);
        let (width, rows) =
            (if *sum == "rows" { 1 } else { width }, if *sum == "columns" { 1 } else { rows });
        let cells = (0..rows).flat_map(|y| (0..width).map(move |x| (x, y)));
        Some(cells.map(|(x, y)| operands[0].walk(outcome, x.into(), y.into())).collect())
    }

    pub fn walk(&self, outcome: &Outcome, x: f64, y: f64) -> f64 {
        let (board, (width, rows)) = (&outcome.after, size(outcome));
        let (sign, operands) = match *self {
            Number(number) => return number,
            Name("x") => return x,
            Name("y") => return y,
            Name("width") => return width.into(),
            Name("height") => return board.height().into(),
            Name(feature) => return Feature::named(feature).unwrap().value(outcome),
            Apply(sign, ref operands) => (sign, operands),
        };
        let finite = |result: f64| if result.is_finite() { result } else { 0.0 };
        let sum = |count: u32, each: &dyn Fn(f64) -> f64| {
            finite((0..count).fold(0.0, |sum, index| sum + each(index.into())))
        };
        let along = |y: f64| sum(width, &|x| operands[0].walk(outcome, x, y));
        match sign {
            "columns" => return along(y),
            "rows" => return sum(rows, &|y| operands[0].walk(outcome, x, y)),
            "cells" => return sum(rows, &along),
            _ => {}
        }
        let a = operands[0].walk(outcome, x, y);
        let b = operands.get(1).map_or(0.0, |second| second.walk(outcome, x, y));
        let column = (0.0..width.into()).contains(&a).then(|| board.columns()[a as usize]);
        finite(match sign {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => a / b,
            "%" if a % b != 0.0 && (a < 0.0) != (b < 0.0) => a % b + b,
            "%" => a % b,
            "<" => (a < b).into(),
            "<=" => (a <= b).into(),
            "==" => (a == b).into(),
            "!=" => (a != b).into(),
            ">=" => (a >= b).into(),
            ">" => (a > b).into(),
            "and" => (a != 0.0 && b != 0.0).into(),
            "or" => (a != 0.0 || b != 0.0).into(),
            "not" => (a == 0.0).into(),
            "abs" => a.abs(),
            "min" => a.min(b),
            "max" => a.max(b),
            "top" => column.map_or(board.height().into(), |it| (64 - it.leading_zeros()).into()),
            "filled" => {
                column.is_none_or(|it| b < 0.0 || b < 64.0 && it >> b as u32 & 1 == 1).into()
            }
            _ => unreachable!("{sign}"),
        })
    }
}

fn size(outcome: &Outcome) -> (u32, u32) {
    let board = &outcome.after;
    (board.width().into(), board.stack_height().max(board.height().into()))
}

impl Scope {
    fn any(self, random: &mut Pcg32, depth: u32) -> Expression {
        let Some(less) = depth.checked_sub(1) else { return self.leaf(random) };
        let (sign, operands) = match random.random_range(0..16) {
            0 => return self.leaf(random),
            1..=2 if self.letters > 0 => return self.sum(random, less),
            1..=4 => return self.look(random, less),
            5 => ("not", 1),
            6 => ("abs", 1),
            7 => (pick(random, &["min", "max"]), 2),
            _ => (pick(random, &SIGNS), 2),
        };
        Apply(sign, (0..operands).map(|_| self.any(random, less)).collect())
    }

    fn sum(self, random: &mut Pcg32, depth: u32) -> Expression {
        let sums = [("columns", true, false), ("rows", false, true), ("cells", true, true)];
        let (sum, x, y) = pick(random, &sums[..if self.letters > 1 { 3 } else { 2 }]);
        let letters = self.letters - u32::from(x) - u32::from(y);
        Apply(sum, vec![Self { x: self.x || x, y: self.y || y, letters }.any(random, depth)])
    }

    fn leaf(self, random: &mut Pcg32) -> Expression {
        match random.random_range(0..12) {
            0..=1 => Number(random.random_range(-3..8).into()),
            2 => Number(pick(
                random,
                &[0.0, 1.0, 0.5, -0.1, 181.0, 32767.0, -32768.0, 1e300, 1e-300],
            )),
            3 => Name(pick(random, &["width", "height"])),
            4 => Name(pick(random, &["holes", "cell_depth", "tall_columns", "diversity"])),
            5..=7 => {
                let letter = pick(random, &["x", "y"]);
                self.coordinate(random, letter)
            }
            _ => self.look(random, 0),
        }
    }

    fn look(self, random: &mut Pcg32, depth: u32) -> Expression {
        let (function, letters) = pick(random, &[("top", &["x"][..]), ("filled", &["x", "y"])]);
        let coordinate = |letter: &&'static str| match depth > 0 && random.random_ratio(1, 3) {
            true => self.any(random, depth),
            false => self.coordinate(random, letter),
        };
        Apply(function, letters.iter().map(coordinate).collect())
    }

    /// Mostly the letter, or a step away from it, as people write.
    fn coordinate(self, random: &mut Pcg32, letter: &'static str) -> Expression {
        let offset =
            Number(pick(random, &[1.0, -1.0, 2.0, -2.0, 0.0, -0.5, 7.0, -8.0, 9.0, 15.0, -16.0]));
        match random.random_range(0..8) {
            _ if !if letter == "x" { self.x } else { self.y } => offset,
            0 => offset,
            1..=4 => Name(letter),
            _ => Apply("+", vec![Name(letter), offset]),
        }
    }
}

impl Display for Expression {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Number(number) => write!(out, "{number:?}"),
            Name(name) => write!(out, "{name}"),
            Apply("not", operands) => write!(out, "(not {})", operands[0]),
            Apply(sign, operands) => match &operands[..] {
                [a, b] if SIGNS.contains(sign) => write!(out, "({a} {sign} {b})"),
                [a, b] => write!(out, "{sign}({a}, {b})"),
                _ => write!(out, "{sign}({})", operands[0]),
            },
        }
    }
}
