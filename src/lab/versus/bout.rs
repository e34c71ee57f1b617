//! One game of a match.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::ai::Clock;
use crate::game::duel::{self, RoundEnd};
use crate::game::handling::Handling;
use crate::game::{Event, Game, Position};
use crate::lab::conditions::MAX_PIECES;
use crate::lab::{GameError, Progress};
use crate::player::{
    self, Bot, Choice, Driver, Level, Pacing, Player, PlayerError, Seat, Side, SideError,
};
use crate::replay::{MatchReplay, MatchSide, Recorder};
use crate::rules::Rules;

/// In pieces a second. No piece takes less than a tick.
pub(crate) const PACES: RangeInclusive<f64> = 0.1..=60.0;

/// What all the games of a match share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchConditions {
    pub rules: Rules,
    pub seed: u64,
    /// A game is drawn once either side has placed so many.
    pub max_pieces: u64,
    /// The most pieces a second.
    pub pace: Option<f64>,
}

impl MatchConditions {
    pub fn new(rules: Rules) -> Self {
        let (max_pieces, pace) =
            (rules.set.usual.max_pieces, Pacing::new(rules.set, Level::FULL).cap);
        Self { rules, seed: 0, max_pieces, pace }
    }

    /// Says why no match can be played so, if none can.
    pub fn check(&self) -> Result<(), String> {
        if !MAX_PIECES.contains(&self.max_pieces)
            || self.pace.is_some_and(|it| !PACES.contains(&it))
        {
            return Err("the pace or the cap on pieces is out of range".into());
        }
        duel::setups(self.rules, self.seed, 0)[0].check().map_err(|error| error.to_string())
    }
}

/// How one game went. Each pair is in the order of the players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bout {
    pub number: u64,
    /// `None` for a draw.
    pub winner: Option<usize>,
    pub ticks: u64,
    pub pieces: [u64; 2],
    pub attack: [u64; 2],
}

/// A game, and what depends on the machine or was asked for.
pub(super) struct PlayedBout {
    pub bout: Bout,
    /// What each side took over its moves, in real time.
    pub seconds: [f64; 2],
    pub replay: Option<MatchReplay>,
}

/// One game to be played.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub conditions: &'a MatchConditions,
    pub players: [&'a Player; 2],
    pub number: u64,
    pub progress: &'a Progress,
    pub is_wanted: &'a dyn Fn() -> bool,
    pub clock: Clock,
    /// The date of its replay, if one is wanted.
    pub recorded_on: Option<u64>,
}

impl Pairing<'_> {
    /// `None` if it was broken off. Games `2n` and `2n + 1` are dealt alike, with sides swapped.
    pub fn play(self) -> Result<Option<PlayedBout>, GameError> {
        match self.referee() {
            Err(_) if !(self.is_wanted)() => Ok(None),
            outcome => outcome,
        }
    }

    fn referee(self) -> Result<Option<PlayedBout>, GameError> {
        let Self { conditions, number, .. } = self;
        let mut setups = duel::setups(conditions.rules, conditions.seed, number / 2);
        setups.rotate_left(number as usize % 2);
        let [left, right] = setups.map(Game::new);
        let mut tables = [self.sit_down(0, left)?, self.sit_down(1, right)?];
        let ends = |tables: &[Table; 2]| {
            RoundEnd::of(tables.each_ref().map(|it| it.game.scoreboard.ending))
        };
        let stops =
            |it: &Table| it.game.scoreboard.pieces >= conditions.max_pieces || it.seat.has_resigned;
        loop {
            let mut sides = tables.each_mut().map(|Table { game, seat, bot, pacing, .. }| Side {
                game: game.play(),
                seat,
                driver: Driver::Bot(bot, Some(*pacing)),
            });
            let has_ticked = player::tick(&mut sides).map_err(|SideError { side, error }| {
                self.blame(side, Some(tables[side].game.scoreboard.pieces + 1), error)
            })?;
            if !(self.is_wanted)() {
                return Ok(None);
            }
            if !has_ticked {
                continue;
            }
            for (Table { game, seat, recorder, .. }, player) in tables.iter_mut().zip(self.players)
            {
                if seat.events.iter().any(|event| matches!(event, Event::Locked(_))) {
                    self.progress.add_pieces(1);
                }
                if let Some(recorder) = recorder {
                    recorder.record_tick(game.view(), seat, player);
                }
            }
            if ends(&tables).is_some() || tables.iter().any(stops) {
                break;
            }
        }
        let totals = tables.each_ref().map(|table| table.game.scoreboard);
        let bout = Bout {
            number,
            winner: if let Some(RoundEnd::Won(side)) = ends(&tables) { Some(side) } else { None },
            ticks: totals[0].ticks,
            pieces: totals.map(|it| it.pieces),
            attack: totals.map(|it| it.attack),
        };
        let seconds = tables.each_ref().map(|table| table.bot.spent.as_secs_f64());
        Ok(Some(PlayedBout { bout, seconds, replay: self.replay(tables) }))
    }

    fn sit_down(self, side: usize, game: Game) -> Result<Table, GameError> {
        let (player, clock) = (self.players[side], self.clock);
        let bot = player.start(clock).map_err(|error| self.blame(side, None, error))?;
        let mut recorder =
            self.recorded_on.map(|_| Recorder::new(game.setup.clone(), Handling::default()));
        recorder.iter_mut().for_each(Recorder::mark_assisted);
        let pacing = Pacing { cap: self.conditions.pace, level: player.level };
        let bot = Timed { bot, clock, spent: Duration::ZERO };
        Ok(Table { game, seat: Seat::default(), bot, pacing, recorder })
    }

    fn replay(self, tables: [Table; 2]) -> Option<MatchReplay> {
        let [left, right] = tables.map(|Table { game, recorder, .. }| {
            Some(recorder?.to_replay(&game.scoreboard, &game.board, self.recorded_on?))
        });
        let side = |player: &Player| MatchSide {
            name: Some(player.name().into()),
            level: Some(player.level.number()),
        };
        Some(MatchReplay {
            sides: self.players.map(side),
            first_to: 1,
            rounds: vec![[left?, right?]],
        })
    }

    fn blame(self, side: usize, piece: Option<u64>, error: PlayerError) -> GameError {
        let error = format!("{}: {error}", self.players[side].name()).into();
        GameError::Player { piece, error }
    }
}

/// All that one side of a game owns.
struct Table {
    game: Game,
    seat: Seat,
    bot: Timed,
    pacing: Pacing,
    recorder: Option<Recorder>,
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
}
