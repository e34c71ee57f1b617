//! From syntax to a tree: looking up names, and checking what a grammar cannot.

use std::ops::Range;

use super::fault::{FormulaFault, MAX_COST, MAX_NESTED_SUMS, Problem};
use super::syntax::{self, KEYWORDS, Sign, Syntax};
use super::table::Table;
use super::tree::{Operator, Over, Part, Subject, Tree};
use crate::user_text::nearest;

/// Each with a call that is right.
const FUNCTIONS: [(&str, &str); 8] = [
    ("filled", "filled(x, y)"),
    ("top", "top(x)"),
    ("columns", "columns(top(x))"),
    ("rows", "rows(filled(0, y))"),
    ("cells", "cells(filled(x, y))"),
    ("abs", "abs(a)"),
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
];
const VALUES: [&str; 4] = ["x", "y", "width", "height"];

pub(in crate::ai) fn is_reserved(name: &str) -> bool {
    VALUES.contains(&name) || KEYWORDS.contains(&name) || usage(name).is_some()
}

fn usage(function: &str) -> Option<&'static str> {
    FUNCTIONS.iter().find(|it| it.0 == function).map(|it| it.1)
}

/// Of two entries of `vocabulary` with one name, the later counts.
pub(in crate::ai) fn read(
    text: &str,
    table: Option<&Table>,
    vocabulary: &[(&str, &Tree)],
) -> Result<Tree, FormulaFault> {
    let syntax = syntax::parse(text)?;
    let sides = table.map(|table| table.sides().ok_or(Problem::BadTable)).transpose()?;
    let mut reader = Reader { vocabulary, sides, ..Reader::default() };
    reader.tree.tables.extend(table.map(Table::entries));
    reader.read(&syntax)?;
    reader.check_cost().map_err(|problem| problem.at(0..text.chars().count()))?;
    Ok(reader.tree)
}

#[derive(Default)]
struct Reader<'a> {
    vocabulary: &'a [(&'a str, &'a Tree)],
    /// Of the feature's table.
    sides: Option<Vec<usize>>,
    tree: Tree,
    /// Those around the place that is being read.
    open_sums: Vec<Over>,
    /// The name that gave the formula its subject.
    witness: String,
}

type Read = Result<usize, FormulaFault>;

impl Reader<'_> {
    fn read(&mut self, syntax: &Syntax) -> Read {
        Ok(match syntax {
            Syntax::Number(number) => self.tree.push(Part::Number(*number)),
            Syntax::Name(name, at) => self.name(name).map_err(|problem| problem.at(at.clone()))?,
            Syntax::Call(name, at, arguments) => self.call(name, at.clone(), arguments)?,
            Syntax::Chain(first, rest) => {
                let (mut left, mut whole) = (self.read(first)?, None);
                for (sign, right) in rest {
                    let right = self.read(right)?;
                    let (link, compares) = self.link(*sign, left, right);
                    // `a < b < c` is `a < b and b < c`.
                    left = if compares { right } else { link };
                    let earlier = whole.filter(|_| compares);
                    whole = Some(earlier.map_or(link, |it| self.binary(Operator::And, it, link)));
                }
                whole.unwrap_or(left)
            }
        })
    }

    fn binary(&mut self, operator: Operator, a: usize, b: usize) -> usize {
        self.tree.push(Part::Binary(operator, a, b))
    }

    /// `abs(part)`, where `part` is the last so far.
    fn absolute(&mut self, part: usize) -> usize {
        if let Part::Binary(operator @ Operator::Subtract, ..) = &mut self.tree.parts[part].0 {
            *operator = Operator::Distance;
            return part;
        }
        let zero = self.tree.push(Part::Number(0.0));
        self.binary(Operator::Distance, part, zero)
    }

    fn not(&mut self, part: usize) -> usize {
        let zero = self.tree.push(Part::Number(0.0));
        self.binary(Operator::Equal, part, zero)
    }

    /// `a sign b`, and whether that is a comparison.
    fn link(&mut self, sign: Sign, a: usize, b: usize) -> (usize, bool) {
        let (operator, a, b) = match sign {
            Sign::Of(operator) => (operator, a, b),
            Sign::AtLeast => (Operator::Less, a, b),
            Sign::Greater | Sign::AtMost => (Operator::Less, b, a),
            Sign::Unequal => (Operator::Equal, a, b),
        };
        let link = self.binary(operator, a, b);
        let is_negated = matches!(sign, Sign::AtLeast | Sign::AtMost | Sign::Unequal);
        let link = if is_negated { self.not(link) } else { link };
        (link, matches!(operator, Operator::Less | Operator::Equal))
    }

    fn name(&mut self, name: &str) -> Result<usize, Problem> {
        let letters = self.open_sums.iter().fold(Over::NONE, |all, &sum| all.with(sum));
        let part = match name {
            "x" if !letters.x => return Err(Problem::LooseX),
            "y" if !letters.y => return Err(Problem::LooseY),
            "x" => Part::X,
            "y" => Part::Y,
            "width" => Part::Width,
            "height" => Part::Height,
            _ => return self.feature(name),
        };
        Ok(self.tree.push(part))
    }

    fn feature(&mut self, name: &str) -> Result<usize, Problem> {
        let Some(place) = self.vocabulary.iter().rposition(|entry| entry.0 == name) else {
            let known = self.vocabulary.iter().map(|entry| entry.0).chain(VALUES);
            return Err(usage(name).map_or_else(|| unknown(name, known), Problem::Arguments));
        };
        let named = self.vocabulary[place].1;
        if let Some(subject) = named.subject {
            self.be_about(subject, name)?;
        }
        if !self.tree.named.contains(&place) {
            self.tree.named.push(place);
        }
        let whole = self.tree.append(named);
        self.check_cost().map(|()| whole)
    }

    fn call(&mut self, name: &str, at: Range<usize>, arguments: &[Syntax]) -> Read {
        // It is no reserved word, so a feature may still have that name.
        if name == "table" {
            return self.look_up(at, arguments);
        }
        let Some(usage) = usage(name) else {
            let is_value = VALUES.contains(&name) || self.vocabulary.iter().any(|it| it.0 == name);
            return Err(match is_value {
                true => Problem::NotAFunction(name.into()).at(at),
                false => unknown(name, FUNCTIONS.map(|function| function.0)).at(at),
            });
        };
        if !matches!(name, "abs" | "min" | "max") {
            self.be_about(Subject::Board, name).map_err(|problem| problem.at(at.clone()))?;
        }
        match (name, arguments) {
            ("filled", [x, y]) => {
                let (x, y) = (self.read(x)?, self.read(y)?);
                Ok(self.tree.push(Part::Filled(x, y)))
            }
            ("top", [x]) => self.read(x).map(|x| self.tree.push(Part::Top(x))),
            ("columns", [summand]) => self.sum(Over::X, summand, at),
            ("rows", [summand]) => self.sum(Over::Y, summand, at),
            ("cells", [summand]) => self.sum(Over::X.with(Over::Y), summand, at),
            ("abs", [inner]) => self.read(inner).map(|inner| self.absolute(inner)),
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                rest.iter().try_fold(self.read(first)?, |so_far, next| {
                    self.read(next).map(|next| self.binary(operator, so_far, next))
                })
            }
            _ => Err(Problem::Arguments(usage).at(at)),
        }
    }

    fn look_up(&mut self, at: Range<usize>, indices: &[Syntax]) -> Read {
        let sides = self.sides.clone().ok_or(Problem::NoTable.at(at.clone()))?;
        if sides.len() != indices.len() {
            let calls = ["table(a)", "table(a, b)", "table(a, b, c)", "table(a, b, c, d)"];
            return Err(Problem::Arguments(calls[sides.len() - 1]).at(at));
        }
        let mut place = self.tree.push(Part::Number(0.0));
        for (index, side) in indices.iter().zip(sides) {
            let index = self.read(index)?;
            place = self.tree.push(Part::Place(place, index, side as u16));
        }
        Ok(self.tree.push(Part::Lookup(place, 0)))
    }

    fn sum(&mut self, over: Over, summand: &Syntax, at: Range<usize>) -> Read {
        if self.open_sums.len() == MAX_NESTED_SUMS {
            return Err(Problem::TooManySums.at(at));
        }
        self.open_sums.push(over);
        let mut part = self.read(summand)?;
        self.open_sums.pop();
        if self.open_sums.is_empty() {
            self.tree.sums.push((over, part));
        }
        for letter in [Over::X, Over::Y].into_iter().filter(|&it| over.with(it) == over) {
            part = self.tree.push(Part::Sum(letter, part));
        }
        Ok(part)
    }

    /// A formula is about the move or about the board, never both.
    fn be_about(&mut self, subject: Subject, name: &str) -> Result<(), Problem> {
        if self.tree.subject.is_none() {
            (self.tree.subject, self.witness) = (Some(subject), name.into());
        }
        let (here, before) = (name.to_owned(), self.witness.clone());
        match subject {
            _ if self.tree.subject == Some(subject) => Ok(()),
            Subject::Move => Err(Problem::Mixed { earned: here, shape: before }),
            Subject::Board => Err(Problem::Mixed { earned: before, shape: here }),
        }
    }

    fn check_cost(&self) -> Result<(), Problem> {
        if self.tree.cost > MAX_COST { Err(Problem::TooCostly) } else { Ok(()) }
    }
}

fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem::Unknown { name: name.chars().take(60).collect(), nearest: nearest(name, known).into() }
}
