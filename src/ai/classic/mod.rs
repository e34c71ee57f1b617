//! Fast and deep play under classic rules, which have no hold.

mod lanes;
mod menu;
mod scorer;
mod search;
mod solo;
mod stack;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Analysis, Budget};
pub(crate) use search::Search;
pub(crate) use solo::Solo;

pub(super) fn deepen(analysis: &mut Analysis, budget: Budget, cancelled: &AtomicBool) {
    let weights = Arc::clone(&analysis.weights);
    Search::new(analysis.situation.rules, &weights, budget, cancelled).deepen(analysis);
}
