//! Features: what the AI measures of a move.
//!
//! A feature is one function that reports what it counts. The same function gives the value on one
//! board, the values of sixteen boards at once in a search, and the marks that the panel draws.

mod costs;
mod count;
mod defined;
mod definition;
mod feature;
mod glossary;
mod grid;
mod in_lanes;
mod marks;
mod move_cost;
mod moves;
mod outcome;
mod published;
mod shapes;
mod survey;
mod survival;
#[cfg(test)]
mod tests;
mod topic;

pub(crate) use defined::FormulaText;
pub(crate) use definition::{Stage, View};
pub(crate) use feature::{CostWeights, Feature, ShapeWeights};
pub(crate) use glossary::{Glossary, TOP_OUT, UnknownFeature};
pub(crate) use grid::{Grid, Landing, RowViews, Skyline};
pub(crate) use in_lanes::FormulaLanes;
pub(crate) use marks::{Mark, Place};
pub(crate) use move_cost::{MoveCost, Standpoint};
pub(crate) use outcome::Outcome;
pub(crate) use survey::{Survey, remove_rows};
pub(crate) use topic::{Family, Topic};
