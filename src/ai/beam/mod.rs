//! Looking ahead with a beam search, which serves any rules.

mod chance;
mod child;
mod expansion;
mod judge;
mod layers;
mod meter;
mod shortlist;
mod state;
#[cfg(test)]
mod tests;

pub(super) use layers::deepen;
