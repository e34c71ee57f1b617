//! Grading the moves of a game in order.

use super::fault::Opportunity;
use super::grade::accuracy;
use super::verdict::weigh;
use super::{Choice, Circumstances, Grade, MoveVerdict, Style};
use crate::ai::{Allowance, Thought};

/// For this many moves after a missed chance, another of its kind is taken to be the same one.
const SAME_CHANCE_MOVES: usize = 5;
/// Before this many moves, a game in progress may still turn out to be a T-spin opener.
const OPENING_MOVES: usize = 14;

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

    /// From 0 to 100.
    pub fn accuracy(&self) -> f64 {
        accuracy(self.losses())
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
        grade_all(&choices, is_finished, style, progress, &allowance).await
    })
}

pub(super) async fn grade_all(
    choices: &[Choice],
    is_finished: bool,
    style: Option<Style>,
    mut progress: impl FnMut(usize),
    allowance: &Allowance,
) -> Review {
    let style = style.unwrap_or_else(|| Style::of_game(choices));
    let mut moves: Vec<ReviewedMove> = Vec::with_capacity(choices.len());
    for (index, choice) in choices.iter().enumerate() {
        let circumstances = Circumstances::new(choices, index, style, is_finished);
        moves.push(after(&moves, choice, circumstances, allowance).await);
        progress(moves.len());
    }
    Review { style, moves }
}

/// Grades the last of `choices`, the latest moves of a game that goes on.
pub(crate) fn remark(choices: Vec<Choice>, style: Option<Style>) -> Thought<Option<ReviewedMove>> {
    Thought::new(move |allowance| async move {
        let found = style.unwrap_or_else(|| Style::of_game(&choices));
        let is_open = style.is_none() && choices.len() < OPENING_MOVES && found != Style::Digging;
        let mut mildest: Option<ReviewedMove> = None;
        for style in [found].into_iter().chain(is_open.then_some(Style::TSpins)) {
            let mut moves = Vec::new();
            // The moves just before tell which chances have been missed already.
            for index in choices.len().saturating_sub(SAME_CHANCE_MOVES + 1)..choices.len() {
                let circumstances = Circumstances::new(&choices, index, style, false);
                moves.push(after(&moves, &choices[index], circumstances, &allowance).await);
            }
            let both = mildest.into_iter().chain(moves.pop());
            mildest = both.min_by(|a, b| a.verdict.loss.total_cmp(&b.verdict.loss));
        }
        mildest
    })
}

async fn after(
    earlier: &[ReviewedMove],
    choice: &Choice,
    circumstances: Circumstances,
    allowance: &Allowance,
) -> ReviewedMove {
    let recent = earlier.iter().rev().take(SAME_CHANCE_MOVES).map(|it| &it.verdict);
    let faulted = recent.filter(|verdict| verdict.grade() != Grade::Good);
    let already_missed: Vec<Opportunity> = faulted.filter_map(MoveVerdict::missed_chance).collect();
    let circumstances = Circumstances { already_missed, ..circumstances };
    let verdict = weigh(choice, &circumstances, allowance).await;
    ReviewedMove { choice: choice.clone(), circumstances, verdict }
}
