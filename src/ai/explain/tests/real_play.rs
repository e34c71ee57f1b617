//! Explanations over positions from the presets' own games.

use std::sync::Arc;

use crate::ai::explain::{Group, weight_changes, why_not};
use crate::ai::{Analysis, DEFAULT_LINES, Question, Situation, Weights, presets, think};
use crate::game::{Game, Gravity, Mode, Setup};
use crate::lang::Language;
use crate::rules::Rules;

fn as_in_the_window(situation: Situation, weights: Weights) -> Analysis {
    let question = Question::new(situation, Arc::new(weights), Some(Gravity::at_level(1)));
    think(Question { lines: DEFAULT_LINES, ..question }).finish()
}

/// The first `each` positions of a game by `attacker`, then of one by `digger`.
fn positions(seed: u64, each: usize, nodes: Option<u64>) -> impl Iterator<Item = Analysis> {
    [Mode::Endless, Mode::Dig].into_iter().flat_map(move |mode| {
        let mut weights = presets::fitting(Rules::modern().set, mode);
        weights.nodes = nodes.or(weights.nodes);
        let mut game = Game::new(Setup { mode, ..Setup::new(Rules::modern(), seed) });
        (0..each).map(move |_| {
            let analysis = as_in_the_window(Situation::of_game(&game).unwrap(), weights.clone());
            game.play().place(analysis.candidates[0].played);
            analysis
        })
    })
}

/// Words that only the phrases of each family use.
fn family_spoken_of(sentence: &str) -> &'static str {
    let first = sentence.split(';').next().unwrap().to_lowercase();
    let cues: [(&str, &[&str]); 7] = [
        (
            "attack",
            &[
                "sends",
                "wast",
                "mini spin",
                "burns",
                "back to back",
                "its clears",
                "big clears",
                "an i at",
                "using an i",
            ],
        ),
        ("well", &["its well", "ready for an i"]),
        ("T-spin set-ups", &["t-spin", "t-slot"]),
        ("holes", &["hole", "overhang", "covered", "garbage"]),
        ("surface", &["surface", "in its rows", "pits"]),
        ("height", &["lands", "the stack", "lines"]),
        ("top-out", &["top"]),
    ];
    cues.into_iter().find(|it| it.1.iter().any(|cue| first.contains(cue))).map_or("", |it| it.0)
}

#[test]
fn over_200_positions_the_leading_moves_are_whole_and_the_first_reason_is_the_weightiest() {
    let (mut sentences, mut ties) = (0, 0);
    for analysis in positions(1, 100, None) {
        let best = analysis.candidates[0].forecast.as_ref().unwrap();
        for candidate in &analysis.candidates[1..DEFAULT_LINES] {
            assert_eq!(candidate.depth, analysis.weights.depth);
            let own = candidate.forecast.as_ref().unwrap();
            let sentence = why_not(&analysis, candidate, Language::ENGLISH);
            assert!(
                sentence.split(' ').count() <= 30 && sentence.matches(';').count() <= 1,
                "{sentence}"
            );
            sentences += 1;
            if sentence.starts_with("A tie") {
                assert!((own.total() - best.total()).abs() < 1e-9);
                ties += 1;
                continue;
            }
            let lost = |it: &Group| it.contribution(&own.reasons) - it.contribution(&best.reasons);
            let groups = Group::all(&analysis.weights).into_iter().chain([Group::TopOut]);
            let worst = groups.min_by(|a, b| lost(a).total_cmp(&lost(b))).unwrap();
            assert_eq!(family_spoken_of(&sentence), worst.name(Language::ENGLISH), "{sentence}");
        }
    }
    assert!(ties * 2 < sentences, "{ties} ties");
}

/// Of how many runners-up a change of weight is offered. Each is checked with a fresh search.
fn runners_up_with_a_change(positions: impl Iterator<Item = Analysis>) -> (usize, usize) {
    let (mut offered, mut asked) = (0, 0);
    for analysis in positions.map(Arc::new) {
        let played = analysis.candidates[1].played;
        let changes =
            weight_changes(Arc::clone(&analysis), played, Some(Gravity::at_level(1)), None)
                .finish();
        for change in &changes {
            let mut weights = (*analysis.weights).clone();
            weights.set(change.feature, change.weight);
            let again = as_in_the_window(analysis.situation.clone(), weights);
            assert_eq!(
                (again.candidates[0].played, again.full_depth),
                (played, analysis.weights.depth)
            );
        }
        offered += usize::from(!changes.is_empty());
        asked += 1;
    }
    (offered, asked)
}

#[test]
fn an_offered_weight_makes_the_runner_up_the_best_at_the_real_depth() {
    let (offered, asked) = runners_up_with_a_change(positions(2, 20, Some(15_000)).step_by(4));
    assert!(2 * offered >= asked, "{offered} of {asked}");
}

#[test]
#[ignore = "takes a few minutes"]
fn weight_changes_over_200_positions() {
    let (offered, asked) = runners_up_with_a_change(positions(3, 100, None));
    println!("A change is offered for {offered} of {asked} runners-up");
    assert!(2 * offered >= asked);
}
