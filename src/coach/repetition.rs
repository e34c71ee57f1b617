//! When a solved puzzle comes back.

use serde::{Deserialize, Serialize};

const DAY: u64 = 24 * 60 * 60;
/// Each wait is this many times the one before, up to that after `LONGEST_RUN` solutions.
const GROWTH: u64 = 3;
const LONGEST_RUN: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Solved {
    /// How often in a row it has been solved at the first try; at least 1.
    pub times: u32,
    /// When that was last, in seconds since 1970.
    pub date: u64,
}

impl Solved {
    pub fn first(now: u64) -> Self {
        Self { times: 1, date: now }
    }

    pub fn days_to_wait(self) -> u64 {
        GROWTH.pow(self.times.clamp(1, LONGEST_RUN) - 1)
    }

    pub fn is_due(self, now: u64) -> bool {
        now.saturating_sub(self.date) >= self.days_to_wait() * DAY
    }

    /// Once it has been solved again. Doing so before it is due proves nothing.
    pub fn again(self, now: u64, is_first_try: bool) -> Self {
        match (is_first_try, self.is_due(now)) {
            (false, _) => Self::first(now),
            (true, true) => Self { times: self.times.saturating_add(1), date: now },
            (true, false) => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_grows_with_each_solution_and_a_miss_starts_it_again() {
        let (mut solved, mut days) = (Solved::first(0), Vec::new());
        for day in 0..50 {
            days.extend(solved.is_due(day * DAY).then_some(day));
            solved = solved.again(day * DAY, true);
        }
        assert_eq!(days, [1, 4, 13, 40]);
        assert!(solved.again(50 * DAY, false).is_due(51 * DAY));
    }
}
