//! Grading a whole game.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Coach, Grade};
use crate::replay::Turn;

const COSTLIEST: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    /// Of each move, in order.
    pub losses: Vec<f64>,
    /// A greater loss is a mistake.
    pub threshold: f64,
    /// Up to three moves that lost something, costliest first.
    pub costliest: Vec<Moment>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moment {
    /// Which move it was, from 0.
    pub index: usize,
    pub turn: Turn,
    pub grade: Grade,
}

impl Review {
    pub fn mistakes(&self) -> usize {
        self.losses.iter().filter(|&&loss| loss > self.threshold).count()
    }
}

impl Coach {
    /// Tells `progress` how many moves are done after each. `None` once `cancelled` is set.
    pub fn review(
        &self,
        turns: impl IntoIterator<Item = Turn>,
        cancelled: &AtomicBool,
        mut progress: impl FnMut(usize),
    ) -> Option<Review> {
        let (mut losses, mut costliest) = (Vec::new(), Vec::<Moment>::new());
        for (index, turn) in turns.into_iter().enumerate() {
            let grade = self.grade(&turn.before, turn.played, cancelled);
            if cancelled.load(Ordering::Relaxed) {
                return None;
            }
            losses.push(grade.as_ref().map_or(0.0, |grade| grade.loss));
            if let Some(grade) = grade.filter(|grade| grade.loss > 0.0) {
                let rank = costliest.partition_point(|other| other.grade.loss >= grade.loss);
                costliest.insert(rank, Moment { index, turn, grade });
                costliest.truncate(COSTLIEST);
            }
            progress(losses.len());
        }
        Some(Review { losses, threshold: self.threshold, costliest })
    }
}
