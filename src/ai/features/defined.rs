//! A feature that a formula defines.
//!
//! Features are `Copy`, so they only point to their formulas. Weights keep those alive, and one
//! that is half typed is freed with the next keystroke. Only names and meanings stay for good.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{Family, Mark, Outcome, Place, View};
use crate::ai::formula::{Extent, Machine, Over, Table, Tree};
use crate::rules::lanes::LANES;

/// A formula as it is written down.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FormulaText {
    pub name: String,
    pub formula: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub meaning: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub family: Option<Family>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Table>,
}

/// What can be asked of a feature even when its formula is gone.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Label {
    pub name: String,
    pub meaning: String,
    pub family: Option<Family>,
    pub view: View,
}

/// Which feature it is. Scores are summed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Identity {
    /// In the list of built-in features: its own, or the one that a formula follows.
    pub place: usize,
    /// `None` for a built-in feature.
    pub label: Option<&'static Label>,
    /// A formula's key in the registry.
    pub serial: u64,
}

pub(super) struct Defined {
    pub identity: Identity,
    pub text: FormulaText,
    pub tree: Tree,
    /// The features that it names.
    pub named: Vec<Identity>,
    /// Spare machines, compiled for the size of board that was asked for last.
    machines: Mutex<Vec<Machine>>,
}

struct Registry {
    labels: BTreeSet<&'static Label>,
    formulas: BTreeMap<u64, Weak<Defined>>,
    next_serial: u64,
}

static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { labels: BTreeSet::new(), formulas: BTreeMap::new(), next_serial: 0 });

impl Identity {
    /// `None` for a built-in feature, and for a formula that no weights have any more.
    pub fn defined(self) -> Option<Arc<Defined>> {
        self.label?;
        REGISTRY.lock().formulas.get(&self.serial)?.upgrade()
    }
}

impl Defined {
    /// The same text about the same features is the same feature.
    pub fn new(
        text: FormulaText,
        tree: Tree,
        named: Vec<Identity>,
        (place, view): (usize, View),
    ) -> Arc<Self> {
        let mut registry = REGISTRY.lock();
        registry.formulas.retain(|_, formula| formula.strong_count() > 0);
        let mut alive = registry.formulas.values().filter_map(Weak::upgrade);
        if let Some(same) = alive.find(|it| it.text == text && it.named == named) {
            return same;
        }
        let FormulaText { name, meaning, family, .. } = text.clone();
        let label = Label { name, meaning, family, view };
        let label = registry.labels.get(&label).copied().unwrap_or_else(|| Box::leak(label.into()));
        let serial = registry.next_serial;
        let identity = Identity { place, label: Some(label), serial };
        let defined = Arc::new(Self { identity, text, tree, named, machines: Mutex::default() });
        registry.labels.insert(label);
        registry.formulas.insert(serial, Arc::downgrade(&defined));
        registry.next_serial += 1;
        defined
    }

    /// `count` is asked for each built-in feature that it needs.
    pub fn value(&self, outcome: &Outcome, count: impl Fn(usize) -> f64) -> f64 {
        let extent = extent_of(outcome);
        let spare = self.machines.lock().pop().filter(|machine| machine.extent() == extent);
        let mut machine = spare.unwrap_or_else(|| Machine::of_values([&self.tree], extent));
        run(&mut machine, outcome, count);
        let value = machine.values(0)[0];
        self.machines.lock().push(machine);
        value
    }

    /// Each summand of its outermost sums.
    pub fn summands(&self, outcome: &Outcome, count: impl Fn(usize) -> f64) -> Vec<Mark> {
        let extent = extent_of(outcome);
        let (mut machine, mut marks) = (Machine::of_summands(&self.tree, extent), Vec::new());
        run(&mut machine, outcome, count);
        for (sum, &(over, _)) in self.tree.sums.iter().enumerate() {
            let (columns, rows) = extent.of(over);
            for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
                let place = match over {
                    Over { y: false, .. } => outcome.whole_column(x as u32),
                    Over { x: false, .. } => Place::Row { y: y as u32 },
                    _ => Place::Cell { x, y: y as u32 },
                };
                marks.push(Mark { place, amount: machine.at(sum, x, y)[0] });
            }
        }
        marks
    }
}

impl PartialEq for Defined {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl std::fmt::Debug for Defined {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text.fmt(formatter)
    }
}

fn extent_of(outcome: &Outcome) -> Extent {
    let board = &outcome.after;
    Extent::new(board.width(), board.height(), board.height().max(board.stack_height() as u8))
}

fn run(machine: &mut Machine, outcome: &Outcome, count: impl Fn(usize) -> f64) {
    let counts = Vec::from_iter(machine.counts().map(|it| [count(it) as i16 as u16; LANES]));
    machine.run(outcome.grid().rows().iter().map(|&row| [row; LANES]), counts.into_iter(), 1);
}
