//! Grading a whole game.

use super::{Coach, Grade};
use crate::ai::Thought;
use crate::replay::PlayedMove;

const COSTLIEST: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    /// Of each move, in order.
    pub losses: Vec<f64>,
    /// A greater loss is a mistake.
    pub threshold: f64,
    /// Up to three moves that lost something, costliest first.
    pub costliest: Vec<CostlyMove>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CostlyMove {
    /// Which move it was, from 0.
    pub index: usize,
    pub turn: PlayedMove,
    pub grade: Grade,
}

impl Review {
    pub fn mistakes(&self) -> usize {
        self.losses.iter().filter(|&&loss| loss > self.threshold).count()
    }
}

impl Coach {
    /// Tells `progress` how many moves are done after each.
    pub fn review(
        self,
        turns: impl Iterator<Item = PlayedMove> + Send + 'static,
        mut progress: impl FnMut(usize) + Send + 'static,
    ) -> Thought<Review> {
        Thought::new(|allowance| async move {
            let (mut losses, mut costliest) = (Vec::new(), Vec::<CostlyMove>::new());
            for (index, turn) in turns.enumerate() {
                let grade = self.weigh(&turn.before, turn.played, &allowance).await;
                losses.push(grade.as_ref().map_or(0.0, |grade| grade.loss));
                if let Some(grade) = grade.filter(|grade| grade.loss > 0.0) {
                    let rank = costliest.partition_point(|other| other.grade.loss >= grade.loss);
                    costliest.insert(rank, CostlyMove { index, turn, grade });
                    costliest.truncate(COSTLIEST);
                }
                progress(losses.len());
            }
            Review { losses, threshold: self.threshold, costliest }
        })
    }
}
