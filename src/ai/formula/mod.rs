//! The formula language, from text to a program that measures sixteen boards at once.
//!
//! An inner sum hides the outer's letter, so no part of a formula depends on more than one `x` and
//! one `y`. Each part is therefore worked out once, as a table over the letters that it has.

mod compile;
mod fault;
mod machine;
mod operand;
mod program;
mod reader;
mod span;
mod steps;
mod syntax;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod tree;

pub(crate) use fault::{FormulaFault, MAX_LENGTH, MAX_MEANING, MAX_NAME, Problem};
pub(super) use fault::{MAX_FORMULAS, MAX_TOTAL_COST};
pub(super) use machine::Machine;
pub(super) use reader::{is_reserved, read};
pub(super) use span::{Extent, largest_value};
pub(crate) use table::Table;
pub(super) use tree::{Counted, Over, Subject, Tree};
