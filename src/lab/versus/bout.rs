//! One game of a match.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::ai::Clock;
use crate::game::duel::{Duel, RoundEnd};
use crate::game::handling::Handling;
use crate::game::{Event, GameRef};
use crate::lab::conditions::MAX_PIECES;
use crate::lab::{Entrant, GameError, Progress};
use crate::player::{Answer, Contender, Level, Pacing, Player, PlayerError};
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
        let (max_pieces, pace) = (rules.set.usual.max_pieces, Pacing::usual(rules.set).cap);
        Self { rules, seed: 0, max_pieces, pace }
    }

    /// Says why no match can be played so, if none can.
    pub fn check(&self) -> Result<(), String> {
        if !MAX_PIECES.contains(&self.max_pieces)
            || self.pace.is_some_and(|it| !PACES.contains(&it))
        {
            return Err("the pace or the cap on pieces is out of range".into());
        }
        Duel::setups(self.rules, self.seed, 0)[0].check()
    }
}

#[derive(Clone)]
pub(crate) struct Competitor {
    pub entrant: Entrant,
    pub level: Level,
}

impl From<Entrant> for Competitor {
    fn from(entrant: Entrant) -> Self {
        Self { entrant, level: Level::FULL }
    }
}

impl Competitor {
    fn seat(&self, conditions: &MatchConditions, clock: Clock) -> Result<Contender, PlayerError> {
        let entrant = match &self.entrant {
            // A level's own budget of nodes holds, however much time there is.
            Entrant::Ours { weights, think } => {
                Entrant::Ours { weights: self.level.weights(weights).into(), think: *think }
            }
            other => other.clone(),
        };
        let pacing = Pacing { cap: conditions.pace, ..self.level.pacing(conditions.rules.set) };
        Ok(Contender::new(entrant.start(self.level.rules(conditions.rules), clock)?, pacing))
    }

    fn side(&self) -> MatchSide {
        MatchSide { name: Some(self.entrant.name().into()), level: Some(self.level.number()) }
    }
}

/// How one game went. Each pair is in the order of the competitors.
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
    pub competitors: [&'a Competitor; 2],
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
        let Self { conditions, competitors, number, .. } = self;
        let mut setups = Duel::setups(conditions.rules, conditions.seed, number / 2);
        setups.rotate_left(number as usize % 2);
        for (setup, competitor) in setups.iter_mut().zip(competitors) {
            setup.rules = competitor.level.rules(setup.rules);
        }
        let seat = |side: usize| {
            let seated = competitors[side].seat(conditions, self.clock);
            seated.map_err(|error| self.blame(side, None, error))
        };
        let mut seats = [seat(0)?, seat(1)?];
        let mut recorders = self.recorded_on.map(|_| {
            let mut recorders = setups.clone().map(|it| Recorder::new(it, Handling::default()));
            recorders.iter_mut().for_each(Recorder::mark_assisted);
            recorders
        });
        let (mut duel, mut events) = (Duel::new(setups), [Vec::new(), Vec::new()]);
        let (mut seconds, mut resigned) = ([0.0; 2], [false; 2]);
        let is_capped =
            |duel: &Duel| duel.games.iter().any(|it| it.scoreboard.pieces >= conditions.max_pieces);
        while duel.end().is_none() && !is_capped(&duel) && resigned == [false; 2] {
            for (side, game) in duel.games.iter_mut().enumerate() {
                let piece = Some(game.scoreboard.pieces + 1);
                let answer = self.await_answer(&mut seats[side], game.view(), &mut seconds[side]);
                let mut inputs = VecDeque::new();
                match answer.map_err(|error| self.blame(side, piece, error))? {
                    Answer::Thinking => return Ok(None),
                    Answer::Press(pressed) => inputs.extend(pressed),
                    Answer::Place(_) | Answer::Leave => resigned[side] = true,
                }
                events[side].clear();
                game.play().tick(&mut inputs, &mut events[side]);
            }
            duel.exchange(&mut events);
            for (side, (game, events)) in duel.games.iter_mut().zip(&mut events).enumerate() {
                if resigned[1 - side] && !resigned[side] {
                    game.play().win(events);
                }
                seats[side].observe(events);
                if events.iter().any(|event| matches!(event, Event::Locked(_))) {
                    self.progress.add_pieces(1);
                }
                if let Some(recorders) = &mut recorders {
                    recorders[side].record(game.scoreboard.ticks, events, &[]);
                }
            }
        }
        let replay = recorders.zip(self.recorded_on).map(|(recorders, date)| {
            let of_side = |side: usize| {
                recorders[side].to_replay(
                    &duel.games[side].scoreboard,
                    &duel.games[side].board,
                    date,
                )
            };
            MatchReplay {
                sides: competitors.map(Competitor::side),
                first_to: 1,
                rounds: vec![[0, 1].map(of_side)],
            }
        });
        Ok(Some(PlayedBout { bout: Bout::of(number, &duel), seconds, replay }))
    }

    /// The game's time stands still meanwhile. `Thinking` only if the game is no longer wanted.
    fn await_answer(
        self,
        seat: &mut Contender,
        game: GameRef<'_>,
        seconds: &mut f64,
    ) -> Result<Answer, PlayerError> {
        if !seat.must_choose(game) {
            return seat.answer(game);
        }
        let started = (self.clock)();
        while (self.is_wanted)() {
            let answer = seat.answer(game)?;
            if answer != Answer::Thinking {
                *seconds += ((self.clock)() - started).as_secs_f64();
                return Ok(answer);
            }
        }
        Ok(Answer::Thinking)
    }

    fn blame(self, side: usize, piece: Option<u64>, error: PlayerError) -> GameError {
        let error = format!("{}: {error}", self.competitors[side].entrant.name()).into();
        GameError::Player { piece, error }
    }
}

impl Bout {
    fn of(number: u64, duel: &Duel) -> Self {
        let totals = duel.games.each_ref().map(|game| game.scoreboard);
        Self {
            number,
            winner: if let Some(RoundEnd::Won(side)) = duel.end() { Some(side) } else { None },
            ticks: totals[0].ticks,
            pieces: totals.map(|it| it.pieces),
            attack: totals.map(|it| it.attack),
        }
    }
}
