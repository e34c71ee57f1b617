//! Looking ahead with a beam search, which serves any rules.

mod chance;
mod child;
mod evaluator;
mod expansion;
mod guides;
mod layers;
mod one_deep;
mod shortlist;
mod state;
#[cfg(test)]
mod tests;

pub(super) use chance::{FOLLOWED, endings};
pub(super) use guides::{Guide, perfect_clears};
pub(super) use layers::{deepen, known_depth};
pub(super) use one_deep::OneDeep;
pub(super) use state::State;
