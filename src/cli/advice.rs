//! Warnings that a search will not be the one that the user expects.

use super::output::{self, one_line};
use crate::ai::{Analysis, NODES, Situation, Weights};
use crate::rules::PREVIEWS;

/// For when `--nodes` or `--think-ms` was given.
pub(super) fn warn_of_an_unused_budget(weights: &Weights) {
    if weights.depth == 1 {
        let name = one_line(&weights.name);
        output::warn(format!("{name} looks one piece deep, which needs no budget; add --depth"));
    }
}

/// `queue` is how many pieces the position names.
pub(super) fn warn_of_a_hidden_queue(situation: &Situation, weights: &Weights, queue: usize) {
    let seen = 1 + situation.previews.len();
    if usize::from(weights.depth) > seen && queue > seen {
        let remedy = if situation.rules.preview < *PREVIEWS.end() {
            "--preview shows it more"
        } else {
            "that is the most it can see, and it averages over the pieces after them"
        };
        output::warn(format!("the search sees only the first {seen} of the queue; {remedy}"));
    }
}

/// A search of straight drops goes only as deep as its nodes pay for in full.
pub(super) fn warn_of_a_shallow_search(analysis: &Analysis) {
    let (weights, steers) = (&analysis.weights, analysis.situation.rules.set.movement.free);
    let Some(best) = analysis.best().filter(|best| !steers && best.is_viable()) else { return };
    if best.depth < weights.depth {
        let (name, reached, asked) = (one_line(&weights.name), best.depth, weights.depth);
        let remedy = if weights.nodes == Some(*NODES.end()) { "" } else { " or raise --nodes" };
        output::warn(format!(
            "the budget of {name} pays for depth {reached}, not {asked}; lower --depth{remedy}"
        ));
    }
}

/// For the moves of a replay that our AI did not make, or made before replays held its weights.
pub(super) fn warn_of_other_weights(used: &Weights) {
    let name = one_line(&used.name);
    output::warn(format!(
        "where the replay holds no weights, those of {name} are used; --weights names others"
    ));
}
