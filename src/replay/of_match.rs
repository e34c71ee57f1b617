//! A match as one replay, with both seats of every round.

use serde::{Deserialize, Serialize};

use super::arrivals::Arrival;
use super::{GameSummary, Replay, ReplayError, Totals};
use crate::ai::presets;
use crate::game::duel::RoundEnd;
use crate::game::{Ending, Event, Game};
use crate::lang::Language;
use crate::player::{self, Driver, Level, Player, Seat, Side};

/// What a side is called. Each of its games has the players themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchSide {
    /// A preset's, a weights file's or a bot's name, which is a user's text. `None` for a person.
    pub name: Option<String>,
    /// From 1 to 10, if one was chosen.
    pub level: Option<u8>,
}

/// What a list shows of a match, beside its summary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchHeading {
    pub sides: [MatchSide; 2],
    pub first_to: u32,
    pub wins: [u32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MatchReplay {
    pub sides: [MatchSide; 2],
    /// The rounds that a side needs to win.
    pub first_to: u32,
    /// At least one. The two replays of a round have the same number of ticks, unless imported.
    pub rounds: Vec<[Replay; 2]>,
}

impl MatchReplay {
    /// `None` if it was left unfinished.
    pub fn end_of_round(&self, round: usize) -> Option<RoundEnd> {
        RoundEnd::of(self.rounds[round].each_ref().map(Replay::result))
    }

    pub fn wins(&self) -> [u32; 2] {
        RoundEnd::wins((0..self.rounds.len()).map(|round| self.end_of_round(round)))
    }

    /// Formats 1 to 3 kept only a side's name. If that is a preset's, it is the best guess at who played.
    pub fn preset_of(&self, side: usize) -> Option<Player> {
        let MatchSide { name, level } = &self.sides[side];
        let is_known = self.is_imported() || self.rounds[0][side].players().next().is_some();
        let preset = presets::named(name.as_deref().filter(|_| !is_known)?)?;
        Some(Player { level: level.and_then(Level::new).unwrap_or(Level::FULL), ..preset.into() })
    }

    pub fn is_imported(&self) -> bool {
        self.rounds.iter().any(|round| round[0].import.is_some())
    }

    /// A sentence for each side of a round that our playback ends otherwise than its file says.
    pub fn discrepancies(&self, language: Language) -> Vec<String> {
        let sides = self
            .rounds
            .iter()
            .zip(1..)
            .flat_map(|(round, number)| round.iter().zip(&self.sides).zip([number; 2]));
        let sentence = |((replay, side), round): ((&Replay, &MatchSide), u32)| {
            let (name, found) =
                (side.name.as_deref().unwrap_or_default(), replay.differences(language)?);
            Some(language.tf(
                "Round {0} of {1} plays back differently from the file: {2}.",
                &[&round, &name, &found],
            ))
        };
        sides.filter_map(sentence).collect()
    }

    pub fn heading(&self) -> MatchHeading {
        MatchHeading { sides: self.sides.clone(), first_to: self.first_to, wins: self.wins() }
    }

    /// Of side 0, over all rounds. It has finished if it won the match, and topped out if it lost.
    pub fn summary(&self) -> GameSummary {
        let own = || self.rounds.iter().map(|round| &round[0]);
        let sum =
            |part: fn(Totals) -> u64| own().fold(0, |sum, it| part(it.totals).saturating_add(sum));
        let winner = self.wins().iter().position(|&wins| wins >= self.first_to);
        let totals = Totals {
            pieces: sum(|it| it.pieces),
            lines: sum(|it| it.lines),
            score: sum(|it| it.score),
            ticks: sum(|it| it.ticks),
            ending: winner.map(|side| [Ending::Finished, Ending::ToppedOut][side]),
        };
        let (assisted, capped) = (own().any(|it| it.assisted), own().any(|it| it.capped));
        GameSummary { assisted, capped, totals, ..self.rounds[self.rounds.len() - 1][0].summary() }
    }

    /// Plays each side by itself, and then both together, to see that they end as they say.
    pub fn check_ending(&self) -> Result<(), ReplayError> {
        for (round, number) in self.rounds.iter().zip(1..) {
            let in_round = |cause| ReplayError::InRound(number, Box::new(cause));
            round.iter().try_for_each(Replay::check_ending).map_err(in_round)?;
            // Over a network, each side saw the other at its own times.
            if round[0].import.is_none() && !sides_agree(round) {
                return Err(in_round(ReplayError::OtherSides));
            }
        }
        Ok(())
    }
}

/// Whether each side received just what the other sent, and no more than one of them won.
fn sides_agree(round: &[Replay; 2]) -> bool {
    let mut tables =
        round.each_ref().map(|side| (Game::new(side.setup.clone()), Seat::default(), side));
    let [one, other] = round.each_ref().map(|side| side.totals);
    for tick in 1..=one.ticks.min(other.ticks) {
        let mut sides = tables.each_mut().map(|(game, seat, replay)| Side {
            game: game.play(),
            seat,
            driver: Driver::Inputs(*replay),
        });
        let _ = player::tick(&mut sides);
        let is_as_stored = |(_, seat, replay): &(Game, Seat, &Replay)| {
            let stored = Arrival::at(&replay.arrivals, tick).filter_map(|it| it.delivery.rows());
            seat.events.iter().filter_map(Event::received).eq(stored)
        };
        if !tables.iter().all(is_as_stored) {
            return false;
        }
    }
    [one.ending, other.ending] != [Some(Ending::Finished); 2]
}
