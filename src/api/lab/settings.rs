//! Which games are played, and playing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Comparison, Entrant, GameResult, Report};
use crate::api::error::within;
use crate::api::{Error, ErrorKind, Rules};
use crate::game::Mode;
use crate::host::replay_folder::ReplayFolder;
use crate::host::{THREADS, Threads};
use crate::lab::conditions::{FIRST_GAMES, GAMES, GARBAGE, MAX_PIECES};
use crate::lab::{self, Conditions, GameError, GameFault, GameRecord, Progress, Referee, Run};

const DEFAULT_GAMES: u64 = 20;

/// The games of each group of players, and where their replays are.
type Played<C> = (Vec<Vec<<C as Referee>::Record>>, Option<ReplayFolder>);

/// What is played for, and so a game's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The most lines in an endless game.
    Lines,
    /// The most attack for each piece in an endless game. A top-out loses the rest of the game,
    /// and half its attack.
    Attack,
    /// The fewest pieces for 100 rows of cheese. A top-out adds 100, and 10 for each row left.
    Dig,
    /// The same for 40 lines, plus the mean height of the stack.
    Sprint,
}

/// Plays many games, as `stacklens bench`, `compare`, `estimate` and `match` do, and with the same results.
///
/// Settings are checked when it plays. A [`Player`](crate::Player)'s error, panic or illegal move
/// ends the run with an error that names the game and the piece.
///
/// ```
/// use stacklens::{Lab, Rules, Verdict, Weights};
///
/// let lab = Lab::new(&Rules::classic().with_size(10, 6)?).games(50).seed(1);
/// let comparison = lab.compare(Weights::load("dt-10")?, Weights::load("lee")?)?;
/// assert_eq!(comparison.verdict(), Verdict::FirstIsBetter);
/// # Ok::<(), stacklens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Lab {
    /// With the cap of solo games.
    pub(super) conditions: Conditions,
    objective: lab::Objective,
    pub(super) games: Option<u64>,
    pub(super) max_pieces: Option<u64>,
    first_game: u64,
    threads: Option<usize>,
    pub(super) folder: Option<PathBuf>,
    stop: Arc<AtomicBool>,
}

impl Lab {
    /// 20 endless games from seed 0, scored by lines, on all cores.
    pub fn new(rules: &Rules) -> Self {
        Self {
            conditions: Conditions::new(rules.0, Mode::Endless),
            objective: lab::Objective::Lines,
            games: None,
            max_pieces: None,
            first_game: 0,
            threads: None,
            folder: None,
            stop: Arc::default(),
        }
    }

    /// How many games each player gets, from 1 to 1,000,000.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// The number of the first game, up to 10^15.
    pub fn first_game(self, first_game: u64) -> Self {
        Self { first_game, ..self }
    }

    /// What the games are dealt from.
    pub fn seed(self, seed: u64) -> Self {
        Self { conditions: Conditions { seed, ..self.conditions }, ..self }
    }

    /// Stops a game after 1 to 10^12 pieces, in place of 1,000,000 (classic) or 1,000 (modern).
    pub fn max_pieces(self, max_pieces: u64) -> Self {
        let conditions = Conditions { max_pieces, ..self.conditions };
        Self { conditions, max_pieces: Some(max_pieces), ..self }
    }

    /// Rows of garbage owed for each piece placed, from 0 to 4.
    pub fn garbage(self, garbage: f64) -> Self {
        Self { conditions: Conditions { garbage, ..self.conditions }, ..self }
    }

    /// What is played for.
    pub fn objective(self, objective: Objective) -> Self {
        let objective = match objective {
            Objective::Lines => lab::Objective::Lines,
            Objective::Attack => lab::Objective::Attack,
            Objective::Dig => lab::Objective::Dig,
            Objective::Sprint => lab::Objective::Sprint,
        };
        let conditions = Conditions { mode: objective.mode(), ..self.conditions };
        Self { objective, conditions, ..self }
    }

    /// From 1, which plays on the caller's thread, to 1,024. The results are the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Has [`Self::bench`] or [`Self::play_match`] keep a replay of each game in this folder, as `bench --record` does.
    pub fn record(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Stops soon after `stop` is set, and reports the games that were begun.
    pub fn until(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// How well one player does.
    pub fn bench(&self, player: impl Into<Entrant>) -> Result<Report, Error> {
        let (players, folder) = (vec![player.into()], self.folder.as_deref());
        let (games, folder) = self.play(self.conditions, players, DEFAULT_GAMES, folder)?;
        Ok(self.report(&games[0], folder.as_ref()))
    }

    /// Whether one player is better than another, on the same pieces and garbage.
    pub fn compare(
        &self,
        first: impl Into<Entrant>,
        second: impl Into<Entrant>,
    ) -> Result<Comparison, Error> {
        let players = vec![first.into(), second.into()];
        let (games, _) = self.play(self.conditions, players, DEFAULT_GAMES, None)?;
        let inner = lab::Comparison::of([&games[0], &games[1]], self.objective, &self.conditions);
        Ok(Comparison { reports: [0, 1].map(|side| self.report(&games[side], None)), inner })
    }

    pub(super) fn play<C: Referee>(
        &self,
        referee: C,
        players: Vec<Entrant>,
        default_games: u64,
        folder: Option<&Path>,
    ) -> Result<Played<C>, Error> {
        let conditions = self.conditions;
        within("garbage", conditions.garbage, GARBAGE)?;
        within("max_pieces", conditions.max_pieces, MAX_PIECES)?;
        conditions.check().map_err(Error::invalid)?;
        let first = within("first_game", self.first_game, FIRST_GAMES)?;
        let games = first..first + within("games", self.games.unwrap_or(default_games), GAMES)?;
        let threads = self.threads.map(|count| within("threads", count, THREADS)).transpose()?;
        let threads = threads.map_or_else(Threads::all_cores, Threads);
        let folder = folder.map(|path| ReplayFolder::open(path, &games)).transpose();
        let mut folder = folder.map_err(|error| Error::new(ErrorKind::Io, error.to_string()))?;

        let players = players.into_iter().map(|player| player.0).collect();
        let run = Run { conditions: referee, players, games };
        let (progress, store) = (Progress::until(Arc::clone(&self.stop)), folder.as_mut());
        let played = run.play_with(&threads, &progress, store.map(|it| it as _), |_, _| {});
        if let Some(fault) = played.fault {
            let message = folder.map_or(fault.to_string(), |folder| folder.describe(&fault));
            return Err(Error::new(kind_of(&fault), message));
        }
        Ok((played.games, folder))
    }

    fn report(&self, games: &[GameRecord], folder: Option<&ReplayFolder>) -> Report {
        let replay = |number| folder?.file_of(number);
        let result = |&record: &GameRecord| GameResult { record, replay: replay(record.number) };
        Report {
            scores: self.objective.summary(games.iter(), &self.conditions),
            games: games.iter().map(result).collect(),
        }
    }
}

fn kind_of(fault: &GameFault) -> ErrorKind {
    match &fault.error {
        GameError::Start(error) | GameError::Move { error, .. } => {
            error.downcast_ref().map_or(ErrorKind::PlayerFailed, Error::kind)
        }
        GameError::SaveReplay(_) => ErrorKind::Io,
    }
}
