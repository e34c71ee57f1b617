//! The perfect clear of each move of a position, for a person to look at.

use super::solver::{NODE_CAP, PerfectClear, Wanted, solve};
use crate::ai::meter::Meter;
use crate::ai::{Situation, Thought};
use crate::rules::Move;

/// By default, nothing is known of any move.
#[derive(Clone, Debug, Default)]
pub(crate) struct PerfectClears(Vec<(Move, PerfectClear)>);

impl PerfectClears {
    /// All moves share one [`NODE_CAP`].
    pub fn think(situation: Situation) -> Thought<Self> {
        Thought::new(|allowance| async move {
            let (firsts, meter) =
                (situation.moves(), &mut Meter::new(Some(NODE_CAP), None, &allowance));
            let answers = solve(&situation, &firsts, Wanted::ALL, meter).await;
            Self(firsts.into_iter().zip(answers).collect())
        })
    }

    pub fn of(&self, first: Move) -> &PerfectClear {
        self.0.iter().find(|entry| entry.0 == first).map_or(&PerfectClear::Unknown, |it| &it.1)
    }

    /// Of the shortest lines, the one whose first move comes first in `ranked`.
    pub fn shortest(&self, ranked: &[Move]) -> Option<&[Move]> {
        ranked.iter().filter_map(|&first| self.of(first).line()).min_by_key(|line| line.len())
    }
}
