//! One game of a match.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Sprt, WinCount};
use crate::ai::Clock;
use crate::game::duel::{self, RoundEnd};
use crate::game::{Event, Game, GameRef, Position, Setup, SetupError};
use crate::lab::{Conditions, GameError, GameJob, GameReplays, Referee, Shortfall};
use crate::player::{
    self, Bot, Choice, Driver, Level, Pacing, Player, PlayerError, Seat, Side, SideError,
};
use crate::replay::{MatchReplay, MatchSide, Recorder};
use crate::rules::Rules;

/// In pieces a second. No piece takes less than a tick.
pub(crate) const PACES: RangeInclusive<f64> = 0.1..=60.0;

/// AIs that look at one piece send little, so they take many pieces to finish; but they are quick.
const ONE_PIECE_CAP: u64 = 1_000_000;

/// What all the games of a match share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchConditions {
    pub rules: Rules,
    pub seed: u64,
    /// A game is drawn once either side has placed so many.
    pub max_pieces: u64,
    /// The most pieces a second.
    pub pace: Option<f64>,
    /// Ends the run once it has a result.
    #[serde(skip)]
    pub sprt: Option<Sprt>,
}

impl MatchConditions {
    /// With the rules, seed and cap of solo games, at the default pace.
    pub fn new(Conditions { rules, seed, max_pieces, .. }: Conditions) -> Result<Self, SetupError> {
        duel::setups(rules, seed, 0)[0].check()?;
        let pace = Pacing::new(rules.set, Level::FULL).cap;
        Ok(Self { rules, seed, max_pieces, pace, sprt: None })
    }

    /// The cap on pieces where none is named. An outside bot has no depth.
    pub fn default_cap(rules: Rules, depths: [Option<u8>; 2]) -> u64 {
        if depths == [Some(1); 2] { ONE_PIECE_CAP } else { rules.set.defaults.max_pieces }
    }

    /// The games to play where no number is named.
    pub fn default_games(&self) -> u64 {
        if self.sprt.is_some() { 100_000 } else { 20 }
    }

    pub fn standing(&self, games: &[MatchRecord]) -> WinCount {
        let mut standing = WinCount::default();
        games.iter().for_each(|game| self.count(game, &mut standing));
        standing
    }

    pub fn count(&self, game: &MatchRecord, standing: &mut WinCount) {
        standing.add(game.number, game.winner);
        standing.capped +=
            u64::from(game.winner.is_none() && game.pieces.contains(&self.max_pieces));
    }
}

/// How one game went. Each pair is in the order of the players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchRecord {
    pub number: u64,
    /// `None` for a draw.
    pub winner: Option<usize>,
    pub ticks: u64,
    pub pieces: [u64; 2],
    pub attack: [u64; 2],
}

impl Referee for MatchConditions {
    const SIDES: usize = 2;
    type Record = MatchRecord;

    fn play(&self, sides: &[Player], job: &mut GameJob) -> Result<Option<MatchRecord>, GameError> {
        // Games 2n and 2n + 1 are dealt alike, with the sides swapped.
        let mut setups = duel::setups(self.rules, self.seed, job.number / 2);
        setups.rotate_left(job.number as usize % 2);
        let named = |side: usize, error| format!("{}: {error}", sides[side].name()).into();
        let start = |side: usize| {
            let state = SideState::new(setups[side].clone(), &sides[side], self.pace, job);
            state.map_err(|error| GameError::Start(named(side, error)))
        };
        let mut states = [start(0)?, start(1)?];
        let totals = loop {
            let has_ticked = player::tick(&mut states.each_mut().map(SideState::side));
            let totals = states.each_ref().map(|state| state.game.scoreboard);
            let has_ticked = has_ticked.map_err(|SideError { side, error }| GameError::Move {
                piece: totals[side].pieces + 1,
                error: named(side, error),
            })?;
            if !(job.is_wanted)() {
                return Ok(None);
            }
            if !has_ticked {
                continue;
            }
            for (SideState { game, seat, recorder, .. }, player) in states.iter_mut().zip(sides) {
                if seat.events.iter().any(|event| matches!(event, Event::Locked(_))) {
                    job.progress.add_pieces(1);
                }
                if let Some(recorder) = recorder {
                    recorder.record_tick(game.view(), seat, player);
                }
            }
            if totals.iter().any(|side| side.ending.is_some() || side.pieces >= self.max_pieces)
                || states.iter().any(|state| state.seat.has_resigned)
            {
                break totals;
            }
        };
        job.seconds.extend(states.iter().map(|state| state.bot.spent.as_secs_f64()));
        job.replays = job.date.and_then(|date| replays(sides, &states, date));
        let end = RoundEnd::of(totals.map(|side| side.ending));
        Ok(Some(MatchRecord {
            number: job.number,
            winner: end.and_then(RoundEnd::winner),
            ticks: totals[0].ticks,
            pieces: totals.map(|side| side.pieces),
            attack: totals.map(|side| side.attack),
        }))
    }

    fn number(game: &MatchRecord) -> u64 {
        game.number
    }

    fn stopping_rule(&self) -> impl FnMut(&MatchRecord) -> bool + Send {
        let mut standing = WinCount::default();
        move |game| {
            self.count(game, &mut standing);
            // Only after both games of a deal, so that neither side had the better of it.
            game.number % 2 == 1 && self.sprt.is_some_and(|test| test.is_over(standing))
        }
    }
}

fn replays(players: &[Player], states: &[SideState; 2], date: u64) -> Option<GameReplays> {
    let [left, right] = states.each_ref().map(|SideState { game, recorder, .. }| {
        Some(recorder.as_ref()?.to_replay(&game.scoreboard, &game.board, date))
    });
    let round = [left?, right?];
    let shortfall = round.iter().any(|side| side.capped).then_some(Shortfall::TooLong);
    let sides = [&players[0], &players[1]].map(|player| MatchSide {
        name: Some(player.name().into()),
        level: Some(player.level.number()),
    });
    let from_start = MatchReplay { sides, first_to: 1, rounds: vec![round] }.to_json();
    Some(GameReplays { from_start, shortfall, end: None })
}

/// All that one side of a game owns.
struct SideState {
    game: Game,
    seat: Seat,
    bot: Timed,
    pacing: Pacing,
    recorder: Option<Recorder>,
}

impl SideState {
    fn new(
        setup: Setup,
        player: &Player,
        pace: Option<f64>,
        job: &GameJob,
    ) -> Result<Self, PlayerError> {
        let bot = Timed { bot: player.start(job.clock)?, clock: job.clock, spent: Duration::ZERO };
        let mut recorder = job.date.map(|_| Recorder::new(setup.clone()));
        recorder.iter_mut().for_each(Recorder::mark_assisted);
        let pacing = Pacing { cap: pace, level: player.level };
        Ok(Self { game: Game::new(setup), seat: Seat::default(), bot, pacing, recorder })
    }

    fn side(&mut self) -> Side<'_> {
        let driver = Driver::Bot(&mut self.bot, Some(self.pacing));
        Side { game: self.game.play(), seat: &mut self.seat, driver }
    }
}

/// A bot, with the real time that it has taken.
struct Timed {
    bot: Box<dyn Bot>,
    clock: Clock,
    spent: Duration,
}

impl Bot for Timed {
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError> {
        let started = (self.clock)();
        let choice = self.bot.choose(rules, position);
        self.spent += (self.clock)() - started;
        choice
    }

    fn see_opponent(&mut self, opponent: GameRef<'_>) {
        self.bot.see_opponent(opponent);
    }
}
