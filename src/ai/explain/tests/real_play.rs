//! Explanations over positions from the presets' own games. `python/measurements` checks their facts.

use crate::ai::DEFAULT_LINES;
use crate::ai::explain::{Group, Verdict, explain};
use crate::lang::Language;
use crate::measurements::explain::{positions, runners_up_with_a_change};

#[test]
fn every_move_is_scored_to_one_depth_and_a_cause_is_claimed_only_for_a_wide_gap() {
    let mut causes = 0;
    for analysis in positions(1, 25, None) {
        let best = analysis.candidates[0].forecast.as_ref().unwrap();
        assert!(analysis.candidates[..DEFAULT_LINES].iter().all(|it| !it.is_rough));
        for candidate in analysis.candidates.iter().filter(|it| !it.fatal) {
            assert_eq!(candidate.depth, analysis.weights.depth);
            let answer = explain(&analysis, candidate, Language::ENGLISH);
            assert!(answer.text.split(' ').count() <= 30, "{}", answer.text);
            let Some(cause) = answer.cause else { continue };
            let own = candidate.forecast.as_ref().unwrap();
            let cost = |it: Group| it.contribution(&best.reasons) - it.contribution(&own.reasons);
            let costliest = Group::all(&analysis.weights).into_iter().map(cost).fold(0.0, f64::max);
            assert!(answer.verdict == Verdict::Worse && cost(cause) >= costliest / 2.0);
            causes += 1;
        }
    }
    assert!(causes > 500, "{causes}");
}

#[test]
fn an_offered_weight_makes_the_runner_up_the_best_at_the_real_depth() {
    let (offered, asked) = runners_up_with_a_change(positions(2, 20, Some(15_000)).step_by(4));
    assert!(2 * offered >= asked, "{offered} of {asked}");
}
