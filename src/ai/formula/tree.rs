//! A formula as a list of parts, each of which follows those that it uses.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Add,
    Subtract,
    /// `abs(a - b)`.
    Distance,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
    Less,
    Equal,
    And,
    Or,
}

impl Operator {
    #[cfg_attr(optimised, inline(always))]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => finite(a + b),
            Self::Subtract => finite(a - b),
            Self::Distance => finite((a - b).abs()),
            Self::Multiply => finite(a * b),
            Self::Divide => finite(a / b),
            // It takes the sign of the divisor.
            Self::Modulo => match finite(a % b) {
                rest if rest != 0.0 && (rest < 0.0) != (b < 0.0) => rest + b,
                rest => rest,
            },
            Self::Min if a < b => a,
            Self::Max if a > b => a,
            Self::Min | Self::Max => b,
            Self::Less => (a < b).into(),
            Self::Equal => (a == b).into(),
            Self::And => (a != 0.0 && b != 0.0).into(),
            Self::Or => (a != 0.0 || b != 0.0).into(),
        }
    }
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn finite(number: f64) -> f64 {
    if number.abs() <= f64::MAX { number } else { 0.0 }
}

/// Some of the two letters: those that a sum runs over, or that a part depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::ai) struct Over {
    pub x: bool,
    pub y: bool,
}

impl Over {
    pub(super) const NONE: Self = Self { x: false, y: false };
    pub(super) const X: Self = Self { x: true, y: false };
    pub(super) const Y: Self = Self { x: false, y: true };

    pub(super) fn with(self, other: Self) -> Self {
        Self { x: self.x || other.x, y: self.y || other.y }
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self { x: self.x && !other.x, y: self.y && !other.y }
    }

    fn cost(self) -> usize {
        (if self.x { 10 } else { 1 }) * if self.y { 20 } else { 1 }
    }
}

/// A whole number that is counted elsewhere, and handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ai) struct Counted {
    pub number: usize,
    /// Whether it is no more than if each cell counted its height.
    pub is_modest: bool,
}

/// Operands are places in the list.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Number(f64),
    X,
    Y,
    Width,
    Height,
    Counted(Counted),
    Binary(Operator, usize, usize),
    Filled(usize, usize),
    Top(usize),
    /// Over one letter.
    Sum(Over, usize),
    /// A place in a table, from the place so far, one more index, and the values that this has.
    Place(usize, usize, u16),
    /// The entry at a place, in one of the tree's tables.
    Lookup(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ai) enum Subject {
    Move,
    Board,
}

#[derive(Clone, Debug, Default)]
pub(in crate::ai) struct Tree {
    /// Each with the letters that it depends on. The last is the whole.
    pub(super) parts: Vec<(Part, Over)>,
    /// Its own outermost sums, each with the part that it adds up.
    pub sums: Vec<(Over, usize)>,
    /// `None` for a constant.
    pub subject: Option<Subject>,
    pub cost: usize,
    /// The places in the vocabulary of the names that it uses.
    pub named: Vec<usize>,
    /// Its own first, if it has one.
    pub(super) tables: Vec<Vec<i16>>,
}

impl Tree {
    /// A count, each one of which is worth `unit`.
    pub fn of_count(counted: Counted, unit: f64, subject: Subject) -> Self {
        let mut tree = Self { subject: Some(subject), ..Self::default() };
        let (count, unit) = (tree.push(Part::Counted(counted)), tree.push(Part::Number(unit)));
        tree.push(Part::Binary(Operator::Multiply, count, unit));
        Self { cost: 0, ..tree }
    }

    pub fn counts(&self) -> impl Iterator<Item = Counted> {
        self.parts.iter().filter_map(|(part, _)| match part {
            Part::Counted(counted) => Some(*counted),
            _ => None,
        })
    }

    pub fn is_one_entry(&self) -> bool {
        matches!(self.parts.last(), Some((Part::Lookup(..), _)))
    }

    /// If it only adds up entries of its own table: the letters of that sum, and the part that
    /// gives each entry's place.
    pub(super) fn places(&self) -> Option<(Over, usize)> {
        let (over, summand) = match (&self.sums[..], self.parts.last()?.0) {
            _ if self.is_one_entry() => (Over::NONE, self.parts.len() - 1),
            (&[sum], Part::Sum(..)) => sum,
            _ => return None,
        };
        if let Part::Lookup(place, 0) = self.parts[summand].0 { Some((over, place)) } else { None }
    }

    pub(super) fn push(&mut self, part: Part) -> usize {
        let over = |index: usize| self.parts[index].1;
        let (letters, cost) = match part {
            Part::X => (Over::X, 0),
            Part::Y => (Over::Y, 0),
            Part::Number(_) | Part::Width | Part::Height | Part::Counted(_) => (Over::NONE, 0),
            Part::Binary(_, a, b) | Part::Filled(a, b) | Part::Place(a, b, _) => {
                (over(a).with(over(b)), over(a).with(over(b)).cost())
            }
            Part::Top(x) | Part::Lookup(x, _) => (over(x), over(x).cost()),
            Part::Sum(letter, of) => (over(of).without(letter), over(of).with(letter).cost()),
        };
        self.cost += cost;
        self.parts.push((part, letters));
        self.parts.len() - 1
    }

    pub(super) fn append(&mut self, other: &Self) -> usize {
        let (start, first_table) = (self.parts.len(), self.tables.len());
        self.tables.extend_from_slice(&other.tables);
        for &(part, _) in &other.parts {
            self.push(match part {
                Part::Binary(operator, a, b) => Part::Binary(operator, start + a, start + b),
                Part::Filled(x, y) => Part::Filled(start + x, start + y),
                Part::Top(x) => Part::Top(start + x),
                Part::Sum(letter, of) => Part::Sum(letter, start + of),
                Part::Place(a, b, side) => Part::Place(start + a, start + b, side),
                Part::Lookup(place, table) => Part::Lookup(start + place, first_table + table),
                leaf => leaf,
            });
        }
        self.parts.len() - 1
    }
}
