//! The match in play: who sits where, the rounds so far, and which side the panel explains.

use std::sync::Arc;

use bevy::prelude::*;

use super::match_bot::{MatchBot, Sight, look_at};
use super::opponent::OpponentSeat;
use super::recording::{GameDraft, MatchDraft, ReplayDraft};
use crate::ai::{Analysis, Situation, Weights};
use crate::game::duel::RoundEnd;
use crate::game::{Falling, GameRef, Gravity, Scoreboard};
use crate::player::Pacing;
use crate::replay::{MatchReplay, MatchSide, Replay};

/// What a match carries from round to round.
#[derive(Clone)]
pub(crate) struct MatchSoFar {
    /// Left, then right.
    pub sides: [MatchSide; 2],
    pub first_to: u32,
    /// The side whose game is in the resources of the seat at the keyboard.
    pub own_side: usize,
    pub(super) earlier_rounds: Arc<Vec<[Replay; 2]>>,
}

/// A replay on show.
pub(super) struct Watched {
    pub replay: Arc<MatchReplay>,
    /// What our AI played the keyboard's side with, if it did and its weights are at hand.
    pub sight: Option<Sight>,
    /// The piece in play as it came in, which is when that AI looked at it.
    pub seen: Option<(Situation, Falling)>,
}

pub(crate) struct Match {
    pub standing: MatchSoFar,
    pub(super) opponent: OpponentSeat,
    /// Plays the keyboard's side while the AI is on.
    pub(super) own_bot: MatchBot,
    pub(super) watched: Option<Watched>,
    pub(super) explains_opponent: bool,
    /// The side whose bot has failed, which loses the round in the next tick.
    pub(super) forfeit: Option<usize>,
    pub(super) seconds_since_round: f32,
}

/// What the panel is to explain of a match.
pub(super) struct Viewpoint {
    /// In place of those on the sliders.
    pub weights: Option<Arc<Weights>>,
    pub piece: Option<(Situation, Falling)>,
    pub gravity: Gravity,
    /// The side's own thought about that piece, which need not be had twice.
    pub analysis: Option<Arc<Analysis>>,
    pub is_thinking: bool,
}

impl Viewpoint {
    /// Of a piece that no bot has looked at.
    pub fn plain(piece: Option<(Situation, Falling)>, gravity: Gravity) -> Self {
        Self { weights: None, piece, gravity, analysis: None, is_thinking: false }
    }
}

/// A pair that is given own side first, as left and right.
pub(crate) fn by_side<T>(own_side: usize, own: T, other: T) -> [T; 2] {
    if own_side == 0 { [own, other] } else { [other, own] }
}

impl Match {
    pub(super) fn new(standing: MatchSoFar, opponent: OpponentSeat) -> Self {
        Self {
            own_bot: MatchBot::new(Pacing::usual(opponent.game.setup.rules.set)),
            standing,
            opponent,
            watched: None,
            explains_opponent: false,
            forfeit: None,
            seconds_since_round: 0.0,
        }
    }

    pub fn opponents_game(&self) -> GameRef<'_> {
        self.opponent.game.view()
    }

    /// From 0.
    pub fn round(&self) -> usize {
        self.standing.earlier_rounds.len()
    }

    /// `None` unless it is a replay.
    pub fn rounds_to_watch(&self) -> Option<usize> {
        Some(self.watched.as_ref()?.replay.rounds.len())
    }

    pub fn watched_replay(&self) -> Option<Arc<MatchReplay>> {
        Some(self.watched.as_ref()?.replay.clone())
    }

    pub(super) fn own_replay(&self) -> Option<&Replay> {
        Some(&self.watched.as_ref()?.replay.rounds[self.round()][self.standing.own_side])
    }

    /// `own` is the scoreboard of the seat at the keyboard.
    pub fn round_end(&self, own: &Scoreboard) -> Option<RoundEnd> {
        let theirs = self.opponent.game.scoreboard.ending;
        // In an imported round the winner hears of it later.
        let stored = || self.watched.as_ref()?.replay.end_of_round(self.round());
        RoundEnd::of(by_side(self.standing.own_side, own.ending, theirs))
            .or_else(|| own.ending.and_then(|_| stored()))
    }

    pub fn wins(&self, own: &Scoreboard) -> [u32; 2] {
        let earlier = self.standing.earlier_rounds.iter();
        let ends = earlier.map(|round| RoundEnd::of(round.each_ref().map(|it| it.totals.ending)));
        let mut wins = [0; 2];
        for end in ends.chain([self.round_end(own)]) {
            if let Some(RoundEnd::Won(side)) = end {
                wins[side] += 1;
            }
        }
        wins
    }

    pub fn winner(&self, own: &Scoreboard) -> Option<usize> {
        self.wins(own).iter().position(|&wins| wins >= self.standing.first_to)
    }

    /// The round in play, given the draft of the keyboard's side. With `across`, the other side
    /// stands as it does there.
    pub(super) fn draft(&self, own: ReplayDraft, across: Option<GameRef<'_>>) -> MatchDraft {
        let game = across.unwrap_or(self.opponents_game());
        let theirs = self.opponent.recording().draft(game.scoreboard, game.board);
        let MatchSoFar { sides, first_to, own_side, earlier_rounds } = self.standing.clone();
        MatchDraft { sides, first_to, earlier_rounds, round: by_side(own_side, own, theirs) }
    }

    pub(super) fn note_piece(&mut self, own: GameRef<'_>) {
        if let Some(Watched { sight: Some(sight), seen, .. }) = &mut self.watched {
            *seen = look_at(own, sight.level);
        }
    }

    pub(super) fn viewpoint(&self, own: GameRef<'_>, is_of_opponent: bool) -> Viewpoint {
        let (game, bot, sight) = if is_of_opponent {
            (self.opponents_game(), &self.opponent.bot, self.opponent.sight.as_ref())
        } else {
            (own, &self.own_bot, self.watched.as_ref().and_then(|it| it.sight.as_ref()))
        };
        let seen = self.watched.as_ref().and_then(|it| it.seen.as_ref()).or(bot.seen());
        let piece = seen.cloned().or_else(|| look_at(game, sight.and_then(|it| it.level)));
        Viewpoint {
            weights: sight.map(|sight| sight.weights.clone()),
            piece: piece.filter(|_| game.active.0.is_some()),
            gravity: game.gravity(),
            analysis: bot.analysis().cloned(),
            is_thinking: bot.is_thinking(),
        }
    }
}

/// The opponent's seat, with the match that it is part of.
#[derive(Resource, Default)]
pub(crate) struct MatchInPlay {
    pub(super) contest: Option<Match>,
    /// False during a retry or an edit, which is played alone. Undo leads back to the match.
    pub(super) is_on: bool,
}

impl MatchInPlay {
    pub fn get(&self) -> Option<&Match> {
        self.contest.as_ref().filter(|_| self.is_on)
    }

    pub(super) fn get_mut(&mut self) -> Option<&mut Match> {
        self.contest.as_mut().filter(|_| self.is_on)
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.contest.is_some() && !self.is_on
    }

    /// A side whose bot has failed has lost, though its own game has not ended.
    pub fn is_round_over(&self, own: &Scoreboard) -> bool {
        self.get().is_some_and(|contest| contest.round_end(own).is_some())
    }

    /// Whether a round is being played, or another is to come.
    pub fn goes_on(&self, own: &Scoreboard) -> bool {
        self.get().is_some_and(|contest| contest.watched.is_none() && contest.winner(own).is_none())
    }

    /// `across` is the other side of the moment that `own` was made from, if it was from one.
    pub(super) fn draft(&self, own: ReplayDraft, across: Option<GameRef<'_>>) -> Option<GameDraft> {
        Some(GameDraft::Match(Box::new(self.contest.as_ref()?.draft(own, across))))
    }
}
