//! Being the front end of someone else's bot.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tbp::data;
use tbp::frontend_msg::{self, NewPiece, Play, Stop, Suggest};
use tbp::randomizer::RandomizerRule;

use super::BotError;
use super::process::Process;
use crate::ai::Situation;
use crate::game::GameRef;
use crate::player::{Answer, Player, PlayerError};
use crate::rules::{Move, PieceSet, Rules};
use crate::tbp::ToldGame;
use crate::tbp::wire::{our_move, their_piece};

/// How long a bot may take over any one answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long to keep asking a bot that has no move yet.
const FIRST_MOVE_TIME: Duration = Duration::from_secs(1);

/// A running bot. Every call waits for it, but never for long. After an error, launch it anew.
pub(crate) struct OutsideBot {
    process: Process,
    /// How long it is left to think about each move.
    think: Duration,
    /// The pieces of the game that it has been told the rules of.
    pieces: Option<PieceSet>,
    /// What it is thinking about, and the move of its own that was taken there.
    known: Option<(ToldGame, data::Move)>,
}

impl Player for OutsideBot {
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        Ok(Answer::Place(self.suggest(&Situation::of(game).ok_or(BotError::NoMove)?)?))
    }
}

impl OutsideBot {
    /// Whether the protocol can describe a game under `rules`.
    pub fn check(rules: &Rules) -> Result<(), BotError> {
        let usual = Rules { preview: rules.preview, pieces: rules.pieces, ..Rules::modern() };
        if *rules == usual { Ok(()) } else { Err(BotError::OtherRules) }
    }

    /// Runs `command`, a program and its arguments, and waits for it to introduce itself.
    pub fn launch(command: &str, think: Duration) -> Result<Self, BotError> {
        Self::launch_with(command, think, PATIENCE)
    }

    pub(super) fn launch_with(
        command: &str,
        think: Duration,
        patience: Duration,
    ) -> Result<Self, BotError> {
        let mut process = Process::spawn(command, patience)?;
        process.receive("info")?;
        Ok(Self { process, think, pieces: None, known: None })
    }

    /// The bot's first suggestion that is one of the situation's moves.
    ///
    /// If the situation follows from its last answer, it keeps what it has searched. Otherwise,
    /// as after garbage, it starts afresh.
    pub fn suggest(&mut self, situation: &Situation) -> Result<Move, BotError> {
        Self::check(&situation.rules)?;
        let position = ToldGame::of_situation(situation);
        if !self.follow_to(&position) {
            self.agree_rules(situation.rules.pieces)?;
            self.process.send(position.to_start());
        }
        sleep(self.think);
        let (suggested, legal) = (self.ask()?, situation.moves());
        let valid = |suggested: &Value| {
            let theirs = data::Move::deserialize(suggested).ok()?;
            let ours = our_move(&theirs, situation.current).filter(|it| legal.contains(it))?;
            Some((theirs, ours))
        };
        let Some((theirs, ours)) = suggested.iter().find_map(valid) else {
            return Err(BotError::Illegal(suggested[0].to_string().chars().take(200).collect()));
        };
        self.known = Some((position, theirs));
        Ok(ours)
    }

    /// Stops the bot from thinking on, and from filling memory, until it is next asked.
    pub fn rest(&mut self) {
        if self.known.take().is_some() {
            self.process.send(Stop::new());
        }
    }

    /// Brings the bot to `position` by its own move and new pieces if it can; else lets it rest.
    fn follow_to(&mut self, position: &ToldGame) -> bool {
        let Some((mut expected, played)) = self.known.clone() else {
            return false;
        };
        let is_played = expected.play(&played).is_ok();
        let dealt = position.queue.iter().copied().skip(expected.queue.len());
        dealt.clone().for_each(|piece| expected.add(piece));
        if !is_played || expected != *position {
            self.rest();
            return false;
        }
        self.process.send(Play::new(played));
        dealt.for_each(|piece| self.process.send(NewPiece::new(their_piece(piece).into())));
        true
    }

    fn agree_rules(&mut self, pieces: PieceSet) -> Result<(), BotError> {
        if self.pieces.replace(pieces) != Some(pieces) {
            let mut rules = frontend_msg::Rules::new();
            rules.randomizer = match pieces {
                PieceSet::ALL => RandomizerRule::SevenBag,
                _ => RandomizerRule::GeneralBag,
            };
            self.process.send(rules);
            self.process.receive("ready")?;
        }
        Ok(())
    }

    /// At least one suggested move. A bot asked too soon may have none, and is asked again.
    fn ask(&mut self) -> Result<Vec<Value>, BotError> {
        let started = Instant::now();
        while started.elapsed() < FIRST_MOVE_TIME {
            self.process.send(Suggest::new());
            match self.process.receive("suggestion")?["moves"].take() {
                Value::Array(moves) if !moves.is_empty() => return Ok(moves),
                _ => sleep(Duration::from_millis(1)),
            }
        }
        Err(BotError::NoMove)
    }
}
