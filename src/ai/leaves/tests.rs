use std::sync::Arc;

use super::*;
use crate::ai::{Budget, Measurer, Question, Situation, Weights, presets, think};
use crate::game::{Game, Mode, Setup};
use crate::rules::Rules;

fn sum(weights: &Weights, layer: &Layer) -> Vec<f64> {
    layer.values.chunks(weights.terms().len()).map(|row| weights.sum(row.iter().copied())).collect()
}

/// With the scores of each layer.
fn search(
    situation: &Situation,
    weights: &Weights,
    explains: bool,
) -> (Vec<RankedMove>, Vec<Vec<f64>>) {
    let features = Vec::from_iter(weights.terms().iter().map(|term| term.0));
    let (measurer, mut scores) = (&mut Measurer::new(situation.rules, &features), Vec::new());
    let search = LeafSearch { situation, measurer, budget: Budget::of(weights), explains };
    let ranked = search.run(|layer| {
        scores.push(sum(weights, &layer));
        Ok::<_, ()>(sum(weights, &layer))
    });
    (ranked.unwrap(), scores)
}

fn preset(name: &str, depth: u8) -> Arc<Weights> {
    let mut weights = presets::named(name).unwrap();
    (weights.depth, weights.nodes) = (depth, None);
    weights.into()
}

#[test]
fn a_function_that_sums_weights_plays_as_those_weights() {
    let low = Rules { height: 5, ..Rules::classic() };
    for (rules, mode, name, depth, pieces) in [
        (low, Mode::Endless, "dt-10", 1, 300),
        (low, Mode::Endless, "dt-10", 2, 600),
        (low, Mode::Endless, "dt-10", 3, 60),
        (Rules { preview: 1, ..low }, Mode::Endless, "dt-10", 3, 100),
        (Rules::modern(), Mode::Endless, "dt-10", 2, 40),
        (Rules { preview: 0, ..Rules::modern() }, Mode::Endless, "dt-10", 2, 15),
        (Rules::tetrio(), Mode::Endless, "attacker", 2, 15),
        (Rules::modern(), Mode::Dig, "dt-10", 2, 30),
    ] {
        let (weights, mut seed, mut same) = (preset(name, depth), 0, 0);
        let new = |seed| Game::new(Setup { mode, goal: Some(2), ..Setup::new(rules, seed) });
        let mut game = new(seed);
        for _ in 0..pieces {
            if game.active.0.is_none() {
                seed += 1;
                game = new(seed);
            }
            let situation = Situation::of_game(&game).unwrap();
            let played = search(&situation, &weights, false).0[0].played;
            let theirs = think(Question::new(situation, weights.clone(), None)).finish();
            let (best, own) = (theirs.best().unwrap(), theirs.candidate(played).unwrap());
            assert_eq!((own.fatal, own.depth, own.wins_in), (best.fatal, best.depth, best.wins_in));
            assert!(own.fatal || (own.total() - best.total()).abs() < 1e-3, "{rules:?} {depth}");
            same += u32::from(played == best.played);
            game.play().place(played);
        }
        assert!(same > pieces * 3 / 4, "{same} of {pieces}");
    }
}

#[test]
fn explaining_gives_each_move_the_leaves_of_its_total_and_keeps_the_choice() {
    let (weights, mut game) = (preset("dt-10", 2), Game::new(Setup::new(Rules::classic(), 3)));
    for _ in 0..40 {
        let situation = Situation::of_game(&game).unwrap();
        let (ranked, scores) = search(&situation, &weights, true);
        assert_eq!(ranked[0].played, search(&situation, &weights, false).0[0].played);
        let question = Question::new(situation, weights.clone(), None);
        let table = think(Question { lines: 5, ..question }).finish();
        for RankedMove { played, leaves } in &ranked {
            let total: f64 = leaves.iter().map(|it| it.2 * scores[it.0][it.1]).sum();
            assert!((total - table.candidate(*played).unwrap().total()).abs() < 1e-6);
        }
        game.play().place(ranked[0].played);
    }
}

#[test]
fn a_deep_search_keeps_near_its_budget() {
    for preview in [0, 1, 5] {
        let game = Game::new(Setup::new(Rules { preview, ..Rules::modern() }, 1));
        let mut weights = Arc::unwrap_or_clone(preset("dt-10", 32));
        weights.nodes = Some(20_000);
        let scores = search(&Situation::of_game(&game).unwrap(), &weights, false).1;
        assert_eq!(scores.len(), usize::from(preview.max(1)) + 2);
        assert!((5_000..40_000).contains(&scores.concat().len()), "{}", scores.concat().len());
    }
}
