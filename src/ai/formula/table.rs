//! The numbers that a formula looks up with `table(...)`.

use serde::{Deserialize, Serialize};

pub(crate) const MAX_ENTRIES: usize = 1024;
pub(crate) const MAX_SIDES: usize = 4;

/// As a file nests it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Table {
    Entry(i16),
    List(Vec<Table>),
}

impl Table {
    /// `entries` go with the last index changing fastest. Those that are missing are zero.
    pub fn new(sides: &[usize], entries: &mut dyn Iterator<Item = i16>) -> Self {
        match sides {
            [] => Self::Entry(entries.next().unwrap_or(0)),
            [side, inner @ ..] => {
                Self::List((0..*side).map(|_| Self::new(inner, entries)).collect())
            }
        }
    }

    /// Zeros, from a size such as `9 x 9`.
    pub fn blank(size: &str) -> Option<Self> {
        let sides = size.split(['x', 'X', '×', '*']).map(|side| side.trim().parse().ok());
        let sides: Vec<usize> = sides.collect::<Option<_>>()?;
        is_allowed(&sides).then(|| Self::new(&sides, &mut std::iter::empty()))
    }

    /// How many values each index has. `None` if its lists differ in length, or it is past a limit.
    pub fn sides(&self) -> Option<Vec<usize>> {
        self.even_sides().filter(|sides| is_allowed(sides))
    }

    fn even_sides(&self) -> Option<Vec<usize>> {
        let Self::List(items) = self else { return Some(Vec::new()) };
        let inner = items.first()?.even_sides()?;
        let is_even = items[1..].iter().all(|item| item.even_sides().as_ref() == Some(&inner));
        is_even.then(|| [&[items.len()], &inner[..]].concat())
    }

    pub fn entries(&self) -> Vec<i16> {
        match self {
            Self::Entry(entry) => vec![*entry],
            Self::List(items) => items.iter().flat_map(Self::entries).collect(),
        }
    }

    /// As TOML, with a line for each list of numbers.
    pub fn to_toml(&self, indent: &str) -> String {
        match self {
            Self::Entry(entry) => entry.to_string(),
            Self::List(items) if matches!(items[..], [Self::Entry(_), ..]) => {
                format!("{:?}", self.entries())
            }
            Self::List(items) => {
                let deeper = format!("{indent}  ");
                let line = |item: &Self| format!("{deeper}{},\n", item.to_toml(&deeper));
                format!("[\n{}{indent}]", String::from_iter(items.iter().map(line)))
            }
        }
    }
}

fn is_allowed(sides: &[usize]) -> bool {
    let entries = sides.iter().fold(1, |count: usize, &side| count.saturating_mul(side));
    (1..=MAX_SIDES).contains(&sides.len()) && (1..=MAX_ENTRIES).contains(&entries)
}
