//! Each side's chance to win a round: a logistic model of the two games, fitted to outcomes.
//!
//! Like a chess engine's, it judges the position and takes the players to be equals.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::stack::Shaft;
use crate::game::Game;
use crate::game::duel::RoundEnd;
use crate::rules::RuleSet;
use crate::rules::bitboard::holes_in;

/// The names of what [`signs`] measures, in its order.
pub(crate) const SIGNS: [&str; 11] = [
    "middle_rows",
    "high_middle_rows",
    "top_middle_rows",
    "stack_rows",
    "incoming",
    "holes",
    "roofs",
    "shaft_attack",
    "running_shaft_attack",
    "combo",
    "chain",
];

pub(crate) type Signs = [f64; SIGNS.len()];

/// What is weighed of one side. Heights count the incoming rows.
fn signs(game: &Game) -> Signs {
    let (board, chain) = (game.board.bits(), game.scoreboard.chain);
    let shaft = Shaft::of(board.columns());
    let incoming = game.queue.garbage.inbox().map_or(0, |inbox| inbox.queued());
    let middle = shaft.floor.saturating_add(incoming).min(board.ceiling().into());
    let within = |rows: u32| (middle + rows).saturating_sub(board.height().into());
    let cells = |of: fn(u64) -> u64| board.columns().iter().map(|&it| of(it).count_ones()).sum();
    let attack = shaft.attack(game.setup.rules.set, chain) / 2;
    [
        middle,
        within(10),
        within(4),
        board.stack_height(),
        incoming.min(board.height().into()),
        cells(holes_in),
        cells(|column| column & !column << 1),
        attack,
        attack * u32::from(chain.combo > 0),
        chain.combo,
        chain.back_to_back,
    ]
    .map(f64::from)
}

/// The first side's signs less the second's, so that the two chances add up to 1.
pub(crate) fn lead(games: [&Game; 2]) -> Signs {
    let [own, theirs] = games.map(signs);
    std::array::from_fn(|at| own[at] - theirs[at])
}

pub(crate) fn chance_of(lead: &Signs, weights: &Signs) -> f64 {
    let odds: f64 = lead.iter().zip(weights).map(|(sign, weight)| sign * weight).sum();
    1.0 / (1.0 + libm::exp(-odds))
}

/// A rules file gets the weights of the built-in set whose garbage and clock are most like its own.
fn weights(set: RuleSet) -> &'static Signs {
    static FITTED: LazyLock<HashMap<String, Signs>> = LazyLock::new(|| {
        let tables: HashMap<String, HashMap<String, f64>> =
            toml::from_str(include_str!("../../assets/win-chance.toml")).expect("it is built in");
        tables.into_iter().map(|(name, table)| (name, SIGNS.map(|sign| table[sign]))).collect()
    });
    match (set.garbage.clears_block, set.timing.has_delays()) {
        (true, _) => &FITTED["tetrio"],
        (_, true) => &FITTED["ppt"],
        _ => &FITTED["modern"],
    }
}

/// That of the first side, from 0 to 1. Both games are at the same tick.
pub(crate) fn win_chance(games: [&Game; 2]) -> f64 {
    match RoundEnd::of(games.map(|game| game.scoreboard.ending)) {
        Some(RoundEnd::Won(side)) => f64::from(side == 0),
        Some(RoundEnd::Drawn) => 0.5,
        None => chance_of(&lead(games), weights(games[0].setup.rules.set)),
    }
}
