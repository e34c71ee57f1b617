//! How the coach grades whole games, by the scripted players and by the presets.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::scripted::{Judged, ScriptedFigures, measure};
use crate::ai::{Question, Situation, presets, think};
use crate::coach::{Choice, Review, ReviewedMove, Style, review};
use crate::game::{Ending, Game, Mode, Setup};
use crate::lang::Language;
use crate::replay::PlayedMove;
use crate::rules::Rules;
use crate::rules::dealer::{Dice, Stream};

pub(crate) fn choices(moves: &[PlayedMove]) -> Vec<Choice> {
    moves.iter().map(|it| Choice::new(&it.before, it.played).unwrap()).collect()
}

/// Finished, if its last move ended it.
pub(crate) fn review_of(moves: &[PlayedMove], style: Option<Style>) -> Review {
    let PlayedMove { before, played } = moves.last().unwrap();
    let mut end = before.clone();
    end.play().place(*played);
    let pace = before.scoreboard.ticks / before.scoreboard.pieces.max(1);
    let is_finished = end.scoreboard.ending == Some(Ending::Finished)
        || end.setup.mode.tick_limit().is_some_and(|limit| end.scoreboard.ticks + pace >= limit);
    review(choices(moves), is_finished, style, |_| {}).finish()
}

pub(crate) fn on_scripted_players(seeds: std::ops::Range<u64>) -> ScriptedFigures {
    measure(seeds, |moves| {
        let judged = |it: &ReviewedMove| Judged {
            loss: it.verdict.loss,
            is_mistake: it.verdict.is_mistake(),
        };
        review_of(moves, None).moves.iter().map(judged).collect()
    })
}

/// A game by a preset, in which one move in `careless` is picked at random instead.
pub(crate) fn preset_game(
    setup: Setup,
    preset: &str,
    pieces: usize,
    careless: Option<u32>,
) -> Vec<PlayedMove> {
    let weights = Arc::new(presets::named(preset).unwrap());
    let mut dice = Dice::new(setup.seed, 1, Stream::Garbage);
    let (mut game, mut moves) = (Game::new(setup), Vec::new());
    while let Some(situation) = Situation::of_game(&game).filter(|_| moves.len() < pieces) {
        let candidates = think(Question::new(situation, weights.clone(), None)).finish().candidates;
        let is_careless = careless.is_some_and(|every| dice.roll(every) == 0);
        let rank = if is_careless { dice.roll(candidates.len() as u32) } else { 0 };
        moves.push(PlayedMove { before: game.clone(), played: candidates[rank as usize].played });
        game.play().place(candidates[rank as usize].played);
    }
    moves
}

pub(super) fn measure_scripted_players() {
    println!("{}", on_scripted_players(2000..2020));
}

pub(super) fn measure_presets() {
    let modern = |mode| Setup { mode, ..Setup::new(Rules::modern(), 0) };
    for (preset, setup) in [
        ("attacker", modern(Mode::Ultra)),
        ("sprinter", modern(Mode::Sprint)),
        ("digger", modern(Mode::Dig)),
        ("dt-10", Setup::new(Rules::classic(), 0)),
    ] {
        let (mut reasons, mut moves) = (BTreeMap::<String, usize>::new(), 0);
        for seed in 1000..1004 {
            let review =
                review_of(&preset_game(Setup { seed, ..setup.clone() }, preset, 100, None), None);
            review.mistakes().for_each(|it| {
                *reasons.entry(review.moves[it].verdict.why(Language::ENGLISH)).or_default() += 1
            });
            moves += review.moves.len();
        }
        let mistakes: usize = reasons.values().sum();
        println!("{preset}: {mistakes} of {moves} moves are mistakes: {reasons:?}");
    }
}
