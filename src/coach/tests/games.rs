//! Whole games, by players who share nothing with the coach.

use std::sync::mpsc;

use super::*;
use crate::ai::stack::{CellSet, SpinSlot};
use crate::coach::effect::Effect;
use crate::measurements::coach::{on_scripted_players, preset_game};
use crate::measurements::scripted::{Script, scripted_game};
use crate::replay::{Playback, Replay};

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
fn what_the_next_pieces_undo_is_no_mistake_with_hindsight_or_without() {
    for (json, style) in [
        (include_str!("../../../tests/cases/coach/combo-over-the-well.json"), Style::TSpins),
        (include_str!("../../../tests/cases/coach/overhang-then-tuck.json"), Style::TSpins),
        (include_str!("../../../tests/cases/coach/danger-with-a-double-ready.json"), Style::Safe),
    ] {
        let moves = stored(json);
        for known in [&moves[..], &moves[..1]] {
            let ReviewedMove { choice, verdict, .. } =
                review_of(known, Some(style)).moves.remove(0);
            assert_eq!(verdict.grade(), Grade::Good, "{verdict:?}");
            let slot = |board| SpinSlot::best(choice.situation.rules.set, &board).is_some();
            let mut better =
                verdict.better.iter().take(1).map(|&it| Effect::of(&choice.situation, it));
            assert!(better.all(|it| slot(it.after) || !slot(choice.effect().after)));
        }
    }
}

#[test]
fn each_script_is_told_by_its_style() {
    for (script, style) in
        Script::ALL.into_iter().zip([Style::FourLines, Style::TSpins, Style::Safe])
    {
        assert_eq!(Style::of_game(&choices(&scripted_game(script, Mode::Sprint, 1).moves)), style);
    }
}

#[test]
fn scripted_players_pass_and_their_faults_are_found() {
    let figures = on_scripted_players(0..1);
    println!("{figures}");
    assert!(figures.0.iter().all(|row| row.2.false_alarms.count * 20 <= row.2.false_alarms.of));
    assert!(figures.total(|it| it.misdrops).share() >= 0.9);
    assert!(figures.total(|it| it.blocked_wells).share() >= 0.8);
    assert!(figures.total(|it| it.missed_doubles).share() >= 0.8);
    assert!(figures.total(|it| it.false_alarms).of > 1000);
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
                    CellSet::newly_covered(&choice.situation.board, effect.played.placement).count()
                };
                let is_roof = || {
                    let after = Effect::of(&choice.situation, better).after;
                    SpinSlot::best(choice.situation.rules.set, &after).is_some()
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

#[test]
fn the_coach_sees_the_garbage_that_arrived_while_the_piece_fell() {
    let replay = crate::replay::test_games::topped_out_by_late_garbage();
    let review = review_of(&Vec::from_iter(Playback::new(&replay)), None);
    let verdict = &review.moves[0].verdict;
    assert_eq!(why(verdict), "This move tops out.");
    assert_eq!(review.moves[0].choice.situation.outcome(verdict.better[0]).lines(), 4);
}
