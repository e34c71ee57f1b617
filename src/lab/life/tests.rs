use super::*;
use crate::ai::drops::{Dropper, Gauge, Stack};
use crate::ai::{Feature, Weights, presets, weights_file};
use crate::game::Mode;
use crate::host::Threads;
use crate::lab::{Conditions, Estimate, Progress, Run, Summary};
use crate::rules::Rules;
use crate::rules::dealer::Dealer;

fn classic(width: u8, height: u8) -> Conditions {
    Conditions::new(Rules { width, height, ..Rules::classic() }, Mode::Endless)
}

fn estimate(weights: &Weights, conditions: Conditions, precision: f64) -> Estimate {
    let splitting = Splitting { precision: Some(precision), ..Splitting::new(conditions) };
    mean_life(&splitting.of(weights).play(&Threads(2), &Progress::default()).unwrap()[0])
}

fn whole_games(weights: &Weights, conditions: Conditions, games: u64) -> Summary {
    let run = Run { conditions, players: vec![weights.clone().into()], games: 0..games };
    let played = run.play(&Threads(2), &Progress::default()).unwrap();
    Summary::of(played[0].iter().map(|game| game.lines as f64))
}

#[test]
fn an_estimate_agrees_with_whole_games() {
    let low = Conditions::new(Rules { width: 6, height: 8, ..Rules::modern() }, Mode::Endless);
    let seen = Rules { preview: 1, ..classic(10, 6).rules };
    for (name, conditions, games, precision) in [
        ("dellacherie", classic(10, 7), 20_000, 0.015),
        ("lee", classic(6, 12), 2000, 0.05),
        ("lee", classic(4, 4), 2000, 0.05),
        ("lee, two deep", Conditions::new(seen, Mode::Endless), 1000, 0.05),
        ("el-tetris", Conditions { garbage: 0.4, max_pieces: 100_000, ..low }, 300, 0.1),
    ] {
        let mut weights = presets::named(name.trim_end_matches(", two deep")).unwrap();
        weights.depth += u8::from(name.ends_with("two deep"));
        let (estimated, played) =
            (estimate(&weights, conditions, precision), whole_games(&weights, conditions, games));
        let ([low, high], [least, most]) = (estimated.ci95, played.ci95);
        assert!(low < most && least < high, "{name}: {estimated:?}, {played:?}");
        assert!(high - low <= 2.0 * precision * estimated.mean);
    }
}

#[test]
fn weights_that_cannot_die_have_no_estimate() {
    let mut conditions = classic(10, 10);
    conditions.rules.pieces = "O".parse().unwrap();
    assert_eq!(estimate(&presets::named("bcts").unwrap(), conditions, 0.1).mean, f64::INFINITY);
}

#[test]
fn a_gauge_takes_each_score_apart_exactly() {
    let (rules, weights) = (Rules::classic(), presets::named("elder").unwrap());
    let (features, factors): (Vec<Feature>, Vec<f64>) = weights.terms().iter().copied().unzip();
    let (mut gauge, mut dropper) =
        (Gauge::new(&features, rules, true), Dropper::new(&rules, &weights).unwrap());
    let entries =
        Vec::from_iter(gauge.tables.iter().flatten().flatten().map(|&it| 0.1 * f64::from(it)));
    let (mut stack, mut dealer) = (Stack::empty(10), Dealer::new(&rules, 1, 0));
    for piece in 0..40 {
        let drops = dropper.best(&stack, dealer.deal(), usize::MAX);
        for (dropped, reading) in drops.iter().zip(gauge.read(&drops)) {
            let terms = reading
                .values
                .iter()
                .zip(&factors)
                .map(|(&value, factor)| f64::from(value) * factor);
            let score: f64 =
                terms.chain(reading.entries.iter().map(|&it| entries[usize::from(it)])).sum();
            assert!((score - dropped.score).abs() < 1e-6 && !reading.entries.is_empty());
        }
        stack = drops[if piece % 8 == 0 { 5 } else { 0 }].stack.clone();
    }
}

#[test]
fn fitting_improves_weights_and_a_table_alike_on_any_threads() {
    let file = "based_on = 'lee'\n[features]\n\
                steps = { formula = 'columns(table(top(x + 1) - top(x) + 3))', table = '7' }\n\
                [weights]\nsteps = 1\nrow_transitions = 0";
    let (start, conditions) = (weights_file::parse(file, "w").unwrap(), classic(6, 8));
    let conditions = Conditions {
        rules: Rules { pieces: "ILS".parse().unwrap(), ..conditions.rules },
        ..conditions
    };
    let fit = |threads| {
        let mut fitting = Fitting::new(start.clone(), &[conditions.rules], 45, 1).unwrap();
        while !fitting.is_finished() {
            fitting.play_round(&Threads(threads), &Progress::default());
        }
        fitting.weights
    };
    let fitted = fit(2);
    assert_eq!(fitted, fit(3));
    assert!(
        fitted.glossary().texts()[0].table.as_ref().unwrap().entries().iter().any(|&it| it != 0)
    );
    let [before, after] = [&start, &fitted].map(|it| whole_games(it, conditions, 500));
    assert!(after.ci95[0] > 1.3 * before.ci95[1], "{before:?}, {after:?}");
}

#[test]
fn a_diagnosis_wins_back_what_a_missing_feature_cost() {
    let (whole, conditions) = (presets::named("dellacherie").unwrap(), classic(10, 7));
    let mut lacking = whole.clone();
    lacking.remove(Feature::named("holes").unwrap());
    let splitting = Splitting { precision: Some(0.3), ..Splitting::new(conditions) };
    let diagnosis =
        Diagnosis::of(&lacking, splitting, (&Threads(2), &Progress::default())).unwrap();
    let suggested = weights_file::parse(&diagnosis.suggestions[0].weights, "w").unwrap();
    let [low, mended, high] =
        [&lacking, &suggested, &whole].map(|it| whole_games(it, conditions, 500).mean);
    assert!(mended > (low + high) / 2.0, "{low} {mended} {high}");
    assert!((diagnosis.suggestions[0].gain.mean / (mended / low) - 1.0).abs() < 0.3);
    assert_eq!(suggested.terms().len(), whole.terms().len());
    let deaths = diagnosis.deaths;
    assert!(
        deaths.near_deaths > 1000
            && deaths.pieces[..3].iter().any(|it| "SZ".contains(&it.piece.to_string()))
    );
}

#[test]
fn a_diagnosis_offers_no_weights_that_lose_lines() {
    let (lee, conditions) = (presets::named("lee").unwrap(), classic(10, 10));
    let splitting = Splitting { precision: Some(0.2), ..Splitting::new(conditions) };
    let diagnosis = Diagnosis::of(&lee, splitting, (&Threads(2), &Progress::default())).unwrap();
    let old = whole_games(&lee, conditions, 300);
    for suggestion in diagnosis.suggestions.iter().chain([&diagnosis.refitted]) {
        let weights = weights_file::parse(&suggestion.weights, "w").unwrap();
        assert!(whole_games(&weights, conditions, 300).ci95[1] > old.mean, "{suggestion:?}");
    }
}
