//! Warnings that a run's default board may not be the one that was meant.

use std::sync::Arc;

use crate::ai::Weights;
use crate::ai::features::View;
use crate::cli::options::RuleOptions;
use crate::cli::output::{self, one_line};
use crate::lab::conditions::research_rules;
use crate::rules::Rules;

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
