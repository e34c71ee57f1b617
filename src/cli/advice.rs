//! Warnings that a search will not be the one that the user expects.

use std::sync::Arc;

use super::options::RuleOptions;
use super::output::{self, one_line};
use crate::ai::features::View;
use crate::ai::{Analysis, NODES, Situation, Weights};
use crate::lab::conditions::research_rules;
use crate::rules::{PREVIEWS, Rules};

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

/// For a run under straight drops, where the default board may not be the one that was meant.
pub(super) fn warn_of_the_board(asked: &RuleOptions, rules: Rules, players: &[Arc<Weights>]) {
    let usual = research_rules();
    if rules.set.movement.free {
        return;
    }
    if asked.rules.is_some() && asked.height.is_none() && rules.height != usual.height {
        let (height, lower) = (rules.height, usual.height);
        output::warn(format!(
            "with --rules the board is {height} rows high, where games are far longer; with no \
             --rules it is {lower}, and --height {lower} gives that"
        ));
    }
    let is_modern = |weights: &&Arc<Weights>| {
        let mut views = weights.terms().iter().map(|term| term.0.view());
        weights.depth > 1 && views.any(|view| matches!(view, View::Earning | View::Survey))
    };
    if let Some(weights) = players.iter().find(is_modern).filter(|_| asked.rules.is_none()) {
        output::warn(format!(
            "{} is made for modern rules, but with no --rules the game is classic, with no spins, \
             hold or previews; add --rules modern, or see who wins with `stacklens match`",
            one_line(&weights.name)
        ));
    }
}
