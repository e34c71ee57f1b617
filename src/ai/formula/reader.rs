//! From syntax to a tree: looking up names, and checking what a grammar cannot.

use std::ops::Range;

use super::fault::{FormulaFault, MAX_COST, MAX_NESTED_SUMS, Problem};
use super::syntax::{self, KEYWORDS, Sign, Syntax};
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
pub(in crate::ai) fn read(text: &str, vocabulary: &[(&str, &Tree)]) -> Result<Tree, FormulaFault> {
    let syntax = syntax::parse(text)?;
    let mut reader = Reader { vocabulary, ..Reader::default() };
    reader.read(&syntax)?;
    reader.check_cost(0..text.chars().count())?;
    Ok(reader.tree)
}

#[derive(Default)]
struct Reader<'a> {
    vocabulary: &'a [(&'a str, &'a Tree)],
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
            Syntax::Name(name, at) => self.name(name, at.clone())?,
            Syntax::Call(name, at, arguments) => self.call(name, at.clone(), arguments)?,
            Syntax::Negated(inner) => self.read(inner).map(|inner| self.negated(inner))?,
            Syntax::Not(inner) => self.read(inner).map(|inner| self.not(inner))?,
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

    fn negated(&mut self, part: usize) -> usize {
        let zero = self.tree.push(Part::Number(0.0));
        self.binary(Operator::Subtract, zero, part)
    }

    /// `part` is the last so far.
    fn size(&mut self, part: usize) -> usize {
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
            Sign::Or => (Operator::Or, a, b),
            Sign::And => (Operator::And, a, b),
            Sign::Less | Sign::AtLeast => (Operator::Less, a, b),
            Sign::Greater | Sign::AtMost => (Operator::Less, b, a),
            Sign::Equal | Sign::Unequal => (Operator::Equal, a, b),
            Sign::Plus => (Operator::Add, a, b),
            Sign::Minus => (Operator::Subtract, a, b),
            Sign::Times => (Operator::Multiply, a, b),
            Sign::Divided => (Operator::Divide, a, b),
            Sign::Modulo => (Operator::Modulo, a, b),
        };
        let link = self.binary(operator, a, b);
        let is_negated = matches!(sign, Sign::AtLeast | Sign::AtMost | Sign::Unequal);
        let link = if is_negated { self.not(link) } else { link };
        (link, matches!(operator, Operator::Less | Operator::Equal))
    }

    fn name(&mut self, name: &str, at: Range<usize>) -> Read {
        let letters = self.open_sums.iter().fold(Over::NONE, |all, &sum| all.with(sum));
        let part = match name {
            "x" if !letters.x => return Err(Problem::LooseX.at(at)),
            "y" if !letters.y => return Err(Problem::LooseY.at(at)),
            "x" => Part::X,
            "y" => Part::Y,
            "width" => Part::Width,
            "height" => Part::Height,
            _ => return self.feature(name, at),
        };
        Ok(self.tree.push(part))
    }

    fn feature(&mut self, name: &str, at: Range<usize>) -> Read {
        let Some(place) = self.vocabulary.iter().rposition(|entry| entry.0 == name) else {
            let known = self.vocabulary.iter().map(|entry| entry.0).chain(VALUES);
            return Err(usage(name)
                .map_or_else(|| unknown(name, known), Problem::Arguments)
                .at(at));
        };
        let named = self.vocabulary[place].1;
        if let Some(subject) = named.subject {
            self.be_about(subject, name, at.clone())?;
        }
        if !self.tree.named.contains(&place) {
            self.tree.named.push(place);
        }
        let whole = self.tree.append(named);
        self.check_cost(at).map(|()| whole)
    }

    fn call(&mut self, name: &str, at: Range<usize>, arguments: &[Syntax]) -> Read {
        let Some(usage) = usage(name) else {
            let is_value = VALUES.contains(&name) || self.vocabulary.iter().any(|it| it.0 == name);
            return Err(match is_value {
                true => Problem::NotAFunction(name.into()).at(at),
                false => unknown(name, FUNCTIONS.map(|function| function.0)).at(at),
            });
        };
        if !matches!(name, "abs" | "min" | "max") {
            self.be_about(Subject::Board, name, at.clone())?;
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
            ("abs", [inner]) => self.read(inner).map(|inner| self.size(inner)),
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                rest.iter().try_fold(self.read(first)?, |so_far, next| {
                    self.read(next).map(|next| self.binary(operator, so_far, next))
                })
            }
            _ => Err(Problem::Arguments(usage).at(at)),
        }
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

    fn be_about(
        &mut self,
        subject: Subject,
        name: &str,
        at: Range<usize>,
    ) -> Result<(), FormulaFault> {
        let (here, before) = (name.to_owned(), self.witness.clone());
        match (self.tree.subject, subject) {
            (None, _) => (self.tree.subject, self.witness) = (Some(subject), here),
            (Some(Subject::Move), Subject::Board) => {
                return Err(Problem::Mixed { earned: before, shape: here }.at(at));
            }
            (Some(Subject::Board), Subject::Move) => {
                return Err(Problem::Mixed { earned: here, shape: before }.at(at));
            }
            _ => {}
        }
        Ok(())
    }

    fn check_cost(&self, at: Range<usize>) -> Result<(), FormulaFault> {
        if self.tree.cost > MAX_COST { Err(Problem::TooCostly.at(at)) } else { Ok(()) }
    }
}

fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem::Unknown { name: name.chars().take(60).collect(), nearest: nearest(name, known).into() }
}
