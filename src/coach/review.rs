//! Grading the moves of a game in order.

use super::verdict::weigh;
use super::{Choice, Circumstances, Grade, MoveVerdict, Style};
use crate::ai::{Allowance, Thought};

/// For this many moves after a missed chance, another of its kind is taken to be the same one.
const SAME_CHANCE_MOVES: usize = 5;
/// Before this many moves, a game in progress may still turn out to be a T-spin opener.
const OPENING_MOVES: usize = 14;
/// In lines. Even a beginner places most pieces well, so a plain mean would rate all players alike.
const HALVING_LOSS: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewedMove {
    pub choice: Choice,
    pub circumstances: Circumstances,
    pub verdict: MoveVerdict,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    pub style: Style,
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    pub fn losses(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        self.moves.iter().map(|it| it.verdict.loss)
    }

    pub fn count(&self, grade: Grade) -> usize {
        self.losses().filter(|&loss| Grade::of(loss) == grade).count()
    }

    /// The indices of the mistakes and blunders, in order.
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.moves.len()).filter(|&index| self.moves[index].verdict.is_mistake())
    }

    /// The indices of the moves that lost something, costliest first.
    pub fn costliest(&self) -> Vec<usize> {
        let loss = |index: &usize| self.moves[*index].verdict.loss;
        let mut indices: Vec<usize> = (0..self.moves.len()).filter(|it| loss(it) > 0.0).collect();
        indices.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        indices
    }

    /// 100 with no loss, and half as much for each [`HALVING_LOSS`] a move. Blunders count alike.
    pub fn accuracy(&self) -> f64 {
        let lost: f64 = self.losses().map(|loss| loss.min(Grade::Mistake.limit())).sum();
        100.0 * libm::exp2(-lost / self.moves.len().max(1) as f64 / HALVING_LOSS)
    }
}

/// Grades in `style`, or else in the game's own, and tells `progress` how many moves are done.
/// `is_finished` if the game ended at its goal or its time limit.
pub(crate) fn review(
    choices: Vec<Choice>,
    is_finished: bool,
    style: Option<Style>,
    progress: impl FnMut(usize) + Send + 'static,
) -> Thought<Review> {
    Thought::new(move |allowance| async move {
        let style = style.unwrap_or_else(|| Style::of_game(&choices));
        let moves = grade_from(0, &choices, is_finished, style, progress, &allowance).await;
        Review { style, moves }
    })
}

/// Grades `choices[first..]`. The earlier ones only give the circumstances.
pub(super) async fn grade_from(
    first: usize,
    choices: &[Choice],
    is_finished: bool,
    style: Style,
    mut progress: impl FnMut(usize),
    allowance: &Allowance,
) -> Vec<ReviewedMove> {
    let mut moves: Vec<ReviewedMove> = Vec::new();
    for (index, choice) in choices.iter().enumerate().skip(first) {
        let mut circumstances = Circumstances::new(choices, index, style, is_finished);
        let recent = moves.iter().rev().take(SAME_CHANCE_MOVES).map(|it| &it.verdict);
        let faulted = recent.filter(|verdict| verdict.grade() != Grade::Good);
        circumstances.already_missed = faulted.filter_map(MoveVerdict::missed_chance).collect();
        let verdict = weigh(choice, &circumstances, allowance).await;
        moves.push(ReviewedMove { choice: choice.clone(), circumstances, verdict });
        progress(moves.len());
    }
    moves
}

/// Grades the last of `choices`, the latest moves of a game that goes on.
pub(crate) fn remark(choices: Vec<Choice>, style: Option<Style>) -> Thought<Option<ReviewedMove>> {
    Thought::new(move |allowance| async move {
        let found = style.unwrap_or_else(|| Style::of_game(&choices));
        let is_open = style.is_none() && choices.len() < OPENING_MOVES && found != Style::Digging;
        let mut mildest: Option<ReviewedMove> = None;
        for style in [found].into_iter().chain(is_open.then_some(Style::TSpins)) {
            // The moves just before tell which chances have been missed already.
            let first = choices.len().saturating_sub(SAME_CHANCE_MOVES + 1);
            let mut moves = grade_from(first, &choices, false, style, |_| {}, &allowance).await;
            let both = mildest.into_iter().chain(moves.pop());
            mildest = both.min_by(|a, b| a.verdict.loss.total_cmp(&b.verdict.loss));
        }
        mildest
    })
}
