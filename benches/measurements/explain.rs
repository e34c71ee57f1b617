//! What the table costs, and how often a change of one weight is offered, in the presets' own games.

use std::sync::Arc;

use crate::ai::explain::weight_changes;
use crate::ai::{Analysis, DEFAULT_LINES, Question, Situation, Weights, presets, think};
use crate::game::{Game, Gravity, Mode, Setup};
use crate::rules::Rules;

fn as_in_the_window(situation: Situation, weights: Weights) -> Analysis {
    let question = Question::new(situation, Arc::new(weights), Some(Gravity::at_level(1)));
    think(Question { lines: DEFAULT_LINES, ..question }).finish()
}

/// The first `each` positions of a game by `attacker`, then of one by `digger`.
pub(crate) fn positions(
    seed: u64,
    each: usize,
    nodes: Option<u64>,
) -> impl Iterator<Item = Analysis> {
    [Mode::Endless, Mode::Dig].into_iter().flat_map(move |mode| {
        let mut weights = presets::strong(Rules::modern().set, mode);
        weights.nodes = nodes.or(weights.nodes);
        let mut game = Game::new(Setup { mode, ..Setup::new(Rules::modern(), seed) });
        (0..each).map(move |_| {
            let analysis = as_in_the_window(Situation::of_game(&game).unwrap(), weights.clone());
            game.play().place(analysis.candidates[0].played);
            analysis
        })
    })
}

/// Of how many runners-up a change of weight is offered. Each is checked with a fresh search.
pub(crate) fn runners_up_with_a_change(
    positions: impl Iterator<Item = Analysis>,
) -> (usize, usize) {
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

pub(super) fn measure_weight_changes() {
    let (offered, asked) = runners_up_with_a_change(positions(3, 100, None));
    println!("A change is offered for {offered} of {asked} runners-up");
}

pub(super) fn measure_nodes() {
    let weights = Arc::new(presets::strong(Rules::modern().set, Mode::Endless));
    let count = |analysis: Analysis| {
        let question = Question::new(analysis.situation, Arc::clone(&weights), None);
        think(Question { lines: DEFAULT_LINES, ..question }).finish_counting().1
    };
    let mut nodes = Vec::from_iter(positions(3, 200, None).take(200).map(count));
    nodes.sort_unstable();
    println!("{}: {} nodes at the median, and {} at most", weights.name, nodes[100], nodes[199]);
}
