//! Whole games, by players who share nothing with the coach.

use std::sync::{Arc, mpsc};

use super::*;
use crate::ai::{Question, Situation, presets, think};
use crate::coach::cover::CellSet;
use crate::coach::effect::Effect;
use crate::coach::scripted::{Judged, Script, ScriptedFigures, measure, scripted_game};
use crate::replay::{Playback, Replay};
use crate::rules::dealer::{Dice, Stream};

fn stored(json: &str) -> Vec<PlayedMove> {
    Playback::new(Replay::from_json(json).unwrap()).collect()
}

#[test]
fn a_clean_sprint_has_no_mistake_and_no_better_move_plugs_its_well() {
    let review =
        review_of(&stored(include_str!("../../../tests/cases/coach/sprint-clean.json")), None);
    assert_eq!((review.style, review.mistakes().count()), (Style::FourLines, 0));
    assert!(review.accuracy() > 95.0);
    for ReviewedMove { choice, verdict, .. } in &review.moves[..90] {
        let Some(&better) = verdict.better.first() else { continue };
        let effect = Effect::of(&choice.situation, better);
        let stays_in_the_well = |&(x, y): &(i8, i8)| x == 9 && effect.cleared >> y & 1 == 0;
        assert!(!better.placement.cells().iter().any(stays_in_the_well), "{better:?}");
    }
}

#[test]
fn a_misdrop_in_ultra_is_the_costliest_move_in_the_review_and_as_it_happens() {
    let moves = stored(include_str!("../../../tests/cases/coach/ultra-misdrops.json"));
    let review = review_of(&moves, None);
    let verdict = &review.moves[149].verdict;
    assert_eq!(
        (review.costliest()[0], why(verdict).as_str()),
        (149, "This move covers three cells.")
    );
    assert_eq!(&remark(choices(&moves[..150]), None).finish().unwrap().verdict, verdict);
}

#[test]
fn each_script_is_told_by_its_style() {
    for (script, style) in
        Script::ALL.into_iter().zip([Style::FourLines, Style::TSpins, Style::Safe])
    {
        assert_eq!(Style::of_game(&choices(&scripted_game(script, Mode::Sprint, 1).moves)), style);
    }
}

fn on_scripted_players(seeds: std::ops::Range<u64>) -> ScriptedFigures {
    let figures = measure(seeds, |moves| {
        let judged = |it: &ReviewedMove| Judged {
            loss: it.verdict.loss,
            is_mistake: it.verdict.is_mistake(),
        };
        review_of(moves, None).moves.iter().map(judged).collect()
    });
    println!("{figures}");
    assert!(figures.0.iter().all(|row| row.2.false_alarms.count * 20 <= row.2.false_alarms.of));
    assert!(figures.total(|it| it.misdrops).share() >= 0.9);
    assert!(figures.total(|it| it.blocked_wells).share() >= 0.8);
    assert!(figures.total(|it| it.missed_doubles).share() >= 0.8);
    figures
}

#[test]
fn scripted_players_pass_and_their_faults_are_found() {
    assert!(on_scripted_players(0..1).total(|it| it.false_alarms).of > 1000);
}

#[test]
#[ignore = "takes minutes"]
fn scripted_players_on_fresh_seeds() {
    on_scripted_players(2000..2020);
}

/// A game by a preset, in which one move in `careless` is picked at random instead.
fn preset_game(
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

#[test]
fn the_better_move_never_makes_more_holes_and_its_line_can_be_played() {
    let modern = Setup::new(Rules::modern(), 5);
    let narrow = Setup::new(Rules { width: 4, height: 6, preview: 1, ..Rules::modern() }, 5);
    let dig = Setup { mode: Mode::Dig, ..modern.clone() };
    let mut faulted = 0;
    for setup in [modern, narrow, dig, Setup::new(Rules::classic(), 5)] {
        let moves = preset_game(setup, "el-tetris", 40, Some(3));
        for style in [Style::FourLines, Style::Safe, Style::Digging] {
            for ReviewedMove { choice, verdict, .. } in review_of(&moves, Some(style)).moves {
                assert_eq!(verdict.loss > 0.0, !verdict.better.is_empty());
                let Some(&better) = verdict.better.first() else { continue };
                let holes = |played| {
                    let effect = Effect::of(&choice.situation, played);
                    CellSet::newly_covered(&choice.situation.board, &effect).count()
                };
                let is_roof = || {
                    let after = Effect::of(&choice.situation, better).after;
                    crate::coach::cover::SpinSlot::best(choice.situation.rules.set, &after)
                        .is_some()
                };
                assert!(
                    holes(better) <= holes(choice.played) || choice.effect().is_fatal || is_roof()
                );
                let mut situation = Some(choice.situation.clone());
                for step in verdict.better {
                    let Some(now) = situation else { break };
                    assert!(now.moves().contains(&step));
                    situation = Effect::of(&now, step).situation_after(&now);
                }
                faulted += 1;
            }
        }
    }
    assert!(faulted > 100);
}

#[test]
#[ignore = "takes minutes"]
fn presets_as_players() {
    let modern = |mode| Setup { mode, ..Setup::new(Rules::modern(), 0) };
    for (preset, setup) in [
        ("attacker", modern(Mode::Ultra)),
        ("sprinter", modern(Mode::Sprint)),
        ("digger", modern(Mode::Dig)),
        ("dt-10", Setup::new(Rules::classic(), 0)),
    ] {
        let (mut reasons, mut moves) = (std::collections::BTreeMap::<String, usize>::new(), 0);
        for seed in 1000..1004 {
            let review =
                review_of(&preset_game(Setup { seed, ..setup.clone() }, preset, 100, None), None);
            review
                .mistakes()
                .for_each(|it| *reasons.entry(why(&review.moves[it].verdict)).or_default() += 1);
            moves += review.moves.len();
        }
        let mistakes: usize = reasons.values().sum();
        println!("{preset}: {mistakes} of {moves} moves are mistakes: {reasons:?}");
        assert!(mistakes * 100 < 15 * moves);
    }
}

#[test]
fn a_review_reports_its_progress_and_can_be_left() {
    let moves = preset_game(Setup::new(Rules::classic(), 0), "lee", 8, None);
    let ((sender, receiver), mut seen) = (mpsc::channel(), Vec::new());
    let mut review = review(choices(&moves), false, None, move |done| sender.send(done).unwrap());
    while seen.len() < 3 {
        assert_eq!(review.advance(1), None);
        seen.extend(receiver.try_iter());
    }
    assert_eq!(seen, [1, 2, 3]);
}
