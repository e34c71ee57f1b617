//! The seat across from the keyboard's.

use std::sync::Arc;

use super::bot::BotPlayer;
use super::match_bot::{MatchBot, Mind, Sight};
use super::recording::Recording;
use crate::game::finesse::KeyPress;
use crate::game::{Event, Game};
use crate::player::{Pacing, PlayerError, Readiness, Replayer, Seat};
use crate::replay::Replay;

/// The other side of a match, in the same tick as a moment of the history.
#[derive(Clone)]
pub(crate) struct Across {
    pub game: Arc<Game>,
    pub recording: Recording,
}

pub(super) struct OpponentSeat {
    pub game: Game,
    recording: Recording,
    seat: Seat,
    /// Whether the next tick has its inputs, which a held tick must not ask for again.
    is_ready: bool,
    pub events: Vec<Event>,
    pub replayer: Option<Replayer>,
    pub bot: MatchBot,
    /// `None` if an outside bot or a replay plays.
    pub sight: Option<Sight>,
}

impl OpponentSeat {
    pub fn new(across: &Across, replay: Option<Replay>) -> Self {
        Self {
            game: Game::clone(&across.game),
            recording: across.recording.clone(),
            seat: Seat::default(),
            is_ready: false,
            events: Vec::new(),
            replayer: replay.map(Replayer),
            bot: MatchBot::new(Pacing::usual(across.game.setup.rules.set)),
            sight: None,
        }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn snapshot(&self) -> Across {
        Across { game: Arc::new(self.game.clone()), recording: self.recording.clone() }
    }

    pub fn go_to(&mut self, across: &Across) {
        self.game = Game::clone(&across.game);
        self.seat.clear();
        self.is_ready = false;
        self.bot.start_over(self.game.view());
    }

    /// From this very tick a bot plays it: ours, if it has a `sight`.
    pub fn give_to_bot(&mut self, sight: Option<Sight>, pacing: Pacing) {
        self.replayer = None;
        self.sight = sight;
        self.bot = MatchBot::new(pacing);
        self.go_to(&self.snapshot());
    }

    pub fn ask(&mut self, outside: Option<&mut BotPlayer>) -> Result<Readiness, PlayerError> {
        if self.is_ready {
            return Ok(Readiness::Ready);
        }
        let mind = self.sight.clone().map(Mind::Ours).or(outside.map(Mind::Outside));
        let readiness = match (&mut self.replayer, mind) {
            (Some(replayer), _) => self.seat.ask(replayer, self.game.view())?,
            (None, Some(mind)) => self.seat.ask(&mut self.bot.with(mind), self.game.view())?,
            (None, None) => Readiness::Left,
        };
        self.is_ready = readiness == Readiness::Ready;
        Ok(readiness)
    }

    /// With no input, if its player is not ready.
    pub fn tick(&mut self) {
        self.is_ready = false;
        self.seat.tick(self.game.play(), &mut self.events);
        if let Some(Replayer(replay)) = &self.replayer {
            replay.stand_in_for_opponent(self.game.play(), &mut self.events);
        }
    }

    /// Once attacks have crossed.
    pub fn finish_tick(&mut self) {
        self.bot.observe(&self.events);
        if self.replayer.is_none() {
            let has_pressed = self.events.iter().any(|event| matches!(event, Event::Applied(_)));
            let presses = has_pressed.then_some(KeyPress::ByAi);
            let mut recorder = self.recording.recorder();
            recorder.record(self.game.scoreboard.ticks, &self.events, presses.as_slice());
            recorder.forget_undone();
        }
    }
}
