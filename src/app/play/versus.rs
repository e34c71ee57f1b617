//! The match in play: who sits where, the rounds so far, and which side the panel explains.

use std::sync::Arc;

use bevy::prelude::*;

use super::opponent::Opponent;
use crate::game::duel::RoundEnd;
use crate::game::{GameRef, Scoreboard};
use crate::replay::{MatchReplay, MatchSide, Replay};

pub(super) const PERSON: MatchSide = MatchSide { name: None, level: None };

pub(crate) struct Match {
    /// Left, then right.
    pub sides: [MatchSide; 2],
    pub first_to: u32,
    /// The side whose game is in the resources of the seat at the keyboard.
    pub own_side: usize,
    /// The replay on show, until someone takes it over.
    pub watched: Option<Arc<MatchReplay>>,
    pub(super) earlier_rounds: Arc<Vec<[Replay; 2]>>,
    pub(super) opponent: Opponent,
    pub(super) explains_opponent: bool,
    /// Whether both bots have given the round up in one tick.
    pub(super) is_abandoned: bool,
}

/// A pair that is given own side first, as left and right.
pub(crate) fn by_side<T>(own_side: usize, own: T, other: T) -> [T; 2] {
    if own_side == 0 { [own, other] } else { [other, own] }
}

impl Match {
    /// At its first round, with the keyboard on the left.
    pub(super) fn new(sides: [MatchSide; 2], first_to: u32, opponent: Opponent) -> Self {
        Self {
            sides,
            first_to,
            own_side: 0,
            watched: None,
            earlier_rounds: default(),
            opponent,
            explains_opponent: false,
            is_abandoned: false,
        }
    }

    pub fn opponents_game(&self) -> GameRef<'_> {
        self.opponent.game.view()
    }

    /// From 0.
    pub fn round(&self) -> usize {
        self.earlier_rounds.len()
    }

    /// `None` unless it is a replay.
    pub fn rounds_to_watch(&self) -> Option<usize> {
        Some(self.watched.as_ref()?.rounds.len())
    }

    /// `own` is the scoreboard of the seat at the keyboard.
    pub fn round_end(&self, own: &Scoreboard) -> Option<RoundEnd> {
        let theirs = self.opponent.game.scoreboard.ending;
        // In an imported round the winner hears of it later.
        let stored = || self.watched.as_ref()?.end_of_round(self.round());
        RoundEnd::of(by_side(self.own_side, own.ending, theirs))
            .or_else(|| own.ending.and_then(|_| stored()))
            .or(self.is_abandoned.then_some(RoundEnd::Drawn))
    }

    fn ends_so_far(&self, own: &Scoreboard) -> impl Iterator<Item = Option<RoundEnd>> + Clone {
        let earlier = self.earlier_rounds.iter();
        let ends = earlier.map(|round| RoundEnd::of(round.each_ref().map(Replay::result)));
        ends.chain([self.round_end(own)])
    }

    /// In a replay, of the rounds to come too.
    pub fn round_ends(&self, own: &Scoreboard) -> Vec<Option<RoundEnd>> {
        match &self.watched {
            Some(whole) => (0..whole.rounds.len()).map(|it| whole.end_of_round(it)).collect(),
            None => self.ends_so_far(own).collect(),
        }
    }

    pub fn wins(&self, own: &Scoreboard) -> [u32; 2] {
        RoundEnd::wins(self.ends_so_far(own))
    }

    pub fn winner(&self, own: &Scoreboard) -> Option<usize> {
        self.wins(own).iter().position(|&wins| wins >= self.first_to)
    }
}

#[derive(Resource, Default)]
pub(crate) struct MatchInPlay(pub(super) Option<Match>);

impl MatchInPlay {
    pub fn get(&self) -> Option<&Match> {
        self.0.as_ref()
    }

    /// A side whose bot has given up has lost, though its own game has not ended.
    pub fn is_round_over(&self, own: &Scoreboard) -> bool {
        self.get().is_some_and(|versus| versus.round_end(own).is_some())
    }

    /// Whether a round is being played, or another is to come.
    pub fn goes_on(&self, own: &Scoreboard) -> bool {
        self.get().is_some_and(|versus| versus.watched.is_none() && versus.winner(own).is_none())
    }
}
