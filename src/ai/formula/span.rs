//! The values that each part of a formula can take, which decide how narrow its lanes may be.

use super::tree::{Operator, Over, Part, Tree};
use crate::rules::{HEIGHTS, Rules, SPARE_ROWS, WIDTHS};

/// A value is cut off here before it is weighed, so that no score overflows.
pub(super) const LARGEST_VALUE: f64 = 1e18;

/// The board that a formula is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::ai) struct Extent {
    pub width: usize,
    pub height: usize,
    /// How many a sum runs over: the height, or that of the stack if it is more.
    pub rows: usize,
}

impl Extent {
    pub fn new(width: u8, height: u8, rows: u8) -> Self {
        Self { width: width.into(), height: height.into(), rows: rows.into() }
    }

    /// The columns and rows of a table over these letters.
    #[cfg_attr(optimised, inline(always))]
    pub fn of(self, over: Over) -> (usize, usize) {
        (if over.x { self.width } else { 1 }, if over.y { self.rows } else { 1 })
    }

    /// The place of a cell in a table over these letters.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn index(self, over: Over, x: usize, y: usize) -> usize {
        usize::from(over.y) * y * self.of(over).0 + usize::from(over.x) * x
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn size_of(self, over: Over) -> usize {
        self.of(over).0 * self.of(over).1
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
    is_whole: bool,
}

impl Span {
    fn whole(low: f64, high: f64) -> Self {
        Self { low, high, is_whole: true }
    }

    fn point(number: f64) -> Self {
        Self { low: number, high: number, is_whole: number.fract() == 0.0 }
    }

    /// What overflows becomes 0, which may lie anywhere between the ends.
    fn around(ends: &[f64], is_whole: bool) -> Self {
        if ends.iter().any(|end| !end.is_finite()) {
            return Self { low: f64::MIN, high: f64::MAX, is_whole };
        }
        let (low, high) = (ends.iter().copied(), ends.iter().copied());
        Self { low: low.fold(f64::MAX, f64::min), high: high.fold(f64::MIN, f64::max), is_whole }
    }

    fn size(self) -> f64 {
        self.high.max(-self.low)
    }

    pub fn fits_a_word(self) -> bool {
        self.is_whole && self.size() <= i16::MAX.into()
    }

    pub fn is_truth(self) -> bool {
        self.is_whole && self.low >= 0.0 && self.high <= 1.0
    }

    fn of(operator: Operator, a: Self, b: Self) -> Self {
        let is_whole = a.is_whole && b.is_whole;
        let corners = |with: fn(f64, f64) -> f64| {
            [with(a.low, b.low), with(a.low, b.high), with(a.high, b.low), with(a.high, b.high)]
        };
        match operator {
            Operator::Add => Self::around(&corners(|a, b| a + b), is_whole),
            Operator::Subtract => Self::around(&corners(|a, b| a - b), is_whole),
            Operator::Distance => {
                Self::around(&[0.0, Self::of(Operator::Subtract, a, b).size()], is_whole)
            }
            Operator::Multiply => Self::around(&corners(|a, b| a * b), is_whole),
            Operator::Min => Self::around(&corners(f64::min), is_whole),
            Operator::Max => Self::around(&corners(f64::max), is_whole),
            Operator::Divide if b.low > 0.0 || b.high < 0.0 => {
                Self::around(&corners(|a, b| a / b), false)
            }
            Operator::Divide if b.is_whole => Self::around(&[-a.size(), a.size()], false),
            Operator::Divide => Self::around(&[f64::INFINITY], false),
            Operator::Modulo => {
                let gap = f64::from(is_whole);
                Self::around(&[(b.low + gap).min(0.0), (b.high - gap).max(0.0)], is_whole)
            }
            Operator::Less | Operator::Equal | Operator::And | Operator::Or => {
                Self::whole(0.0, 1.0)
            }
        }
    }
}

/// One for each part, on any board from the size of `least` to that of `most`.
pub(super) fn spans(tree: &Tree, least: Extent, most: Extent) -> Vec<Span> {
    let (width, rows) = (most.width as f64, most.rows as f64);
    let mut spans: Vec<Span> = Vec::with_capacity(tree.parts.len());
    for &(part, _) in &tree.parts {
        spans.push(match part {
            Part::Number(number) => Span::point(number),
            Part::X => Span::whole(0.0, width - 1.0),
            Part::Y => Span::whole(0.0, rows - 1.0),
            Part::Width => Span::whole(least.width as f64, width),
            Part::Height => Span::whole(least.height as f64, most.height as f64),
            Part::Counted(counted) => {
                let modest = width * rows * (rows + 1.0) / 2.0;
                let size = if counted.is_modest { modest } else { i16::MAX.into() };
                Span::whole(-size, size)
            }
            Part::Binary(operator, a, b) => Span::of(operator, spans[a], spans[b]),
            Part::Filled(..) => Span::whole(0.0, 1.0),
            Part::Top(_) => Span::whole(0.0, rows),
            Part::Place(so_far, _, side) => {
                Span::whole(0.0, (spans[so_far].high + 1.0) * f64::from(side) - 1.0)
            }
            Part::Lookup(_, table) => {
                Span::around(&Vec::from_iter(tree.tables[table].iter().map(|&it| it.into())), true)
            }
            Part::Sum(letter, of) => {
                let add = |sum, _| Span::of(Operator::Add, sum, spans[of]);
                let [short, long] =
                    [least, most].map(|it| (0..it.size_of(letter)).fold(Span::point(0.0), add));
                Span::around(&[short.low, short.high, long.low, long.high], long.is_whole)
            }
        });
    }
    spans
}

/// How far from zero the formula's value can be: within the board of `rules`, or else on any.
pub(in crate::ai) fn largest_value(tree: &Tree, rules: Option<&Rules>) -> f64 {
    let own = rules.map(|rules| Extent::new(rules.width, rules.height, rules.height));
    let least = own.unwrap_or(Extent::new(*WIDTHS.start(), *HEIGHTS.start(), *HEIGHTS.start()));
    let most =
        own.unwrap_or(Extent::new(*WIDTHS.end(), *HEIGHTS.end(), HEIGHTS.end() + SPARE_ROWS));
    spans(tree, least, most).last().map_or(0.0, |span| span.size().min(LARGEST_VALUE))
}
