//! A match as one replay, with both seats of every round.

use super::Replay;
use crate::game::duel::RoundEnd;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MatchSide {
    /// A preset's, a weights file's or a bot's name, which is a user's text. `None` for a person.
    pub name: Option<String>,
    /// From 1 to 10, if one was chosen.
    pub level: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MatchReplay {
    pub sides: [MatchSide; 2],
    /// The rounds that a side needs to win.
    pub first_to: u32,
    /// At least one. The two replays of a round have the same number of ticks.
    pub rounds: Vec<[Replay; 2]>,
}

impl MatchReplay {
    /// `None` if it was left unfinished.
    pub fn end_of_round(&self, round: usize) -> Option<RoundEnd> {
        RoundEnd::of(self.rounds[round].each_ref().map(|side| side.totals.ending))
    }

    pub fn wins(&self) -> [u32; 2] {
        let ends = Vec::from_iter((0..self.rounds.len()).map(|round| self.end_of_round(round)));
        [0, 1]
            .map(|side| ends.iter().filter(|&&end| end == Some(RoundEnd::Won(side))).count() as u32)
    }
}
