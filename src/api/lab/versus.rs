//! Two players against each other.

use std::path::PathBuf;

use super::{Entrant, Lab};
use crate::api::Error;
use crate::api::error::within;
use crate::game::Mode;
use crate::lab::Estimate;
use crate::lab::versus::{MatchConditions, MatchRecord, PACES, Sprt, SprtResult};

/// What [`Lab::play_match`] found. Each pair is in the order of the players.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchReport {
    /// The games that each won.
    pub wins: [u64; 2],
    /// The games that neither won.
    pub draws: u64,
    /// How much stronger the first is. `None` if so many games reached the cap that it does not show.
    pub elo: Option<Estimate>,
    /// That of the sequential test, if there was one.
    pub verdict: Option<SprtResult>,
    /// In the order of their numbers.
    pub games: Vec<MatchGame>,
}

/// One game of a [`MatchReport`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchGame {
    /// 0 or 1; `None` for a draw.
    pub winner: Option<usize>,
    /// Pieces placed.
    pub pieces: [u64; 2],
    /// Rows of garbage sent.
    pub attack: [u64; 2],
    /// Its file, under [`Lab::record`].
    pub replay: Option<PathBuf>,
}

impl Lab {
    /// Plays two against each other, with the garbage that they send.
    ///
    /// `pace` is the most pieces a second, from 0.1 to 60; by default 2.5 under rules with no
    /// delays. With `sprt`, it stops once the games show which of these two leads in Elo the first
    /// player has.
    pub fn play_match(
        &self,
        players: [Entrant; 2],
        pace: Option<f64>,
        sprt: Option<[f64; 2]>,
    ) -> Result<MatchReport, Error> {
        if self.conditions.mode != Mode::Endless || self.conditions.garbage != 0.0 {
            return Err(Error::invalid("a match has no goal, and brings its own garbage"));
        }
        let no_test = || Error::invalid("sprt must be from -1000 to 1000, the lower first");
        let default = MatchConditions::new(self.conditions).map_err(Error::invalid)?;
        let depths = players.each_ref().map(|player| Some(player.0.weights()?.depth));
        let conditions = MatchConditions {
            pace: pace.map(|pace| within("pace", pace, PACES)).transpose()?.or(default.pace),
            sprt: sprt.map(|bounds| Sprt::new(bounds).ok_or_else(no_test)).transpose()?,
            max_pieces: self
                .max_pieces
                .unwrap_or(MatchConditions::default_cap(default.rules, depths)),
            ..default
        };
        let (games, folder) = self.play(
            conditions,
            players.into(),
            conditions.default_games(),
            self.folder.as_deref(),
        )?;
        let standing = conditions.standing(&games[0]);
        let game = |&MatchRecord { number, winner, pieces, attack, .. }: &MatchRecord| {
            let replay = folder.as_ref().and_then(|folder| folder.file_of(number));
            MatchGame { winner, pieces, attack, replay }
        };
        Ok(MatchReport {
            wins: standing.wins,
            draws: standing.draws,
            elo: standing.elo(),
            verdict: conditions.sprt.map(|test| test.result(standing)),
            games: games[0].iter().map(game).collect(),
        })
    }
}
