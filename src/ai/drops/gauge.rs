//! Taking scores apart into the numbers that weights and tables multiply, so that those can be fitted.

use super::Dropped;
use crate::ai::Feature;
use crate::ai::formula::{Extent, Machine, Over};
use crate::rules::Rules;
use crate::rules::lanes::LANES;

/// What a gauge reads of one drop.
#[derive(Clone, Default)]
pub(crate) struct Reading {
    /// Of each feature; zero for a table.
    pub values: Vec<f32>,
    /// The entries that the tables add up, numbered through all tables.
    pub entries: Vec<u16>,
}

enum Kind {
    BuiltIn(Feature),
    Formula,
    Table { over: Over, first_entry: usize },
}

pub(crate) struct Gauge {
    rules: Rules,
    kinds: Vec<Kind>,
    machine: Machine,
    /// For each feature that only adds up entries of its table, those entries.
    pub tables: Vec<Option<Vec<i16>>>,
}

impl Gauge {
    /// The features must go by rows. Unless it `opens_tables`, those are read like any formula.
    pub fn new(features: &[Feature], rules: Rules, opens_tables: bool) -> Self {
        let mut machine =
            Machine::of_values([], Extent::new(rules.width, rules.height, rules.height));
        let (mut kinds, mut tables) = (Vec::new(), Vec::<Option<Vec<i16>>>::new());
        for &feature in features {
            let Some((text, tree)) = feature.formula() else {
                kinds.push(Kind::BuiltIn(feature));
                tables.push(None);
                continue;
            };
            let table = text.table.filter(|_| opens_tables);
            let opened = table.and_then(|table| Some((table, machine.add_places(&tree)?)));
            let first_entry = tables.iter().flatten().map(Vec::len).sum();
            kinds.push(match opened {
                Some((_, over)) => Kind::Table { over, first_entry },
                None => {
                    machine.add_value(&tree);
                    Kind::Formula
                }
            });
            tables.push(opened.map(|(table, _)| table.entries()));
        }
        Self { rules, kinds, machine, tables }
    }

    pub fn read(&mut self, drops: &[Dropped]) -> Vec<Reading> {
        drops.chunks(LANES).flat_map(|drops| self.read_lanes(drops)).collect()
    }

    fn read_lanes(&mut self, drops: &[Dropped]) -> Vec<Reading> {
        let views = Vec::from_iter(drops.iter().map(|it| it.views(&self.rules)));
        let lanes = |of: &dyn Fn(usize) -> u16| -> [u16; LANES] {
            std::array::from_fn(|lane| if lane < drops.len() { of(lane) } else { 0 })
        };
        let count = |number| lanes(&|lane| Feature::built_in(number).count_by_rows(&views[lane]));
        let counts = Vec::from_iter(self.machine.counts().map(count));
        let top = drops.iter().map(|it| it.stack.height).fold(1, usize::max);
        let rows = (0..top).map(|y| lanes(&|lane| drops[lane].stack.rows[y]));
        self.machine.run(rows, counts.into_iter(), drops.len());

        let blank = Reading { values: vec![0.0; self.kinds.len()], entries: Vec::new() };
        let (mut readings, mut answer) = (vec![blank; drops.len()], 0);
        for (term, kind) in self.kinds.iter().enumerate() {
            match *kind {
                Kind::BuiltIn(feature) => {
                    for (reading, views) in readings.iter_mut().zip(&views) {
                        let count = f64::from(feature.count_by_rows(views));
                        reading.values[term] = (feature.unit() * count) as f32;
                    }
                    continue;
                }
                Kind::Formula => {
                    for (reading, value) in readings.iter_mut().zip(self.machine.values(answer)) {
                        reading.values[term] = value as f32;
                    }
                }
                Kind::Table { over, first_entry } => {
                    let (columns, rows) = self.machine.extent().of(over);
                    for cell in 0..columns * rows {
                        let places = self.machine.at(answer, cell % columns, cell / columns);
                        for (reading, place) in readings.iter_mut().zip(places) {
                            reading.entries.push((first_entry + place as usize) as u16);
                        }
                    }
                }
            }
            answer += 1;
        }
        readings
    }
}
