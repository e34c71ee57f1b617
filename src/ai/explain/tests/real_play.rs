//! Explanations over positions from the presets' own games.

use crate::ai::DEFAULT_LINES;
use crate::ai::explain::{Group, why_not};
use crate::lang::Language;
use crate::measurements::explain::{positions, runners_up_with_a_change};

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

#[test]
fn an_offered_weight_makes_the_runner_up_the_best_at_the_real_depth() {
    let (offered, asked) = runners_up_with_a_change(positions(2, 20, Some(15_000)).step_by(4));
    assert!(2 * offered >= asked, "{offered} of {asked}");
}
