//! Being the front end of someone else's bot.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tbp::data;
use tbp::frontend_msg::{self, NewPiece, Play, Stop, Suggest};
use tbp::randomizer::RandomizerRule;

use super::position::Position;
use super::process::Process;
use super::wire::{MAX_LINE_BYTES, our_move, their_piece};
use crate::ai::Situation;
use crate::game::Game;
use crate::rules::{Move, PieceSet, Rules};

/// How long a bot may take over any one answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long to keep asking a bot that has no move yet.
const FIRST_MOVE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BotError {
    #[error("an outside bot plays only modern rules on a 10 x 20 board, with hold")]
    OtherRules,
    #[error("cannot run the bot {command}: {cause}")]
    Launch { command: String, cause: String },
    #[error("the bot sent no `{awaited}` message in {patience:?}{last}")]
    Silent { awaited: &'static str, patience: Duration, last: String },
    #[error("the bot ended before its `{awaited}` message ({how})")]
    Ended { awaited: &'static str, how: String },
    #[error("the bot flooded its output: over {lines} lines and no `{awaited}`, the last {last}")]
    Flood { awaited: &'static str, lines: usize, last: String },
    #[error("the bot flooded its output: a line of over {} MiB", MAX_LINE_BYTES >> 20)]
    LongLine,
    #[error("the bot refused to play: {0}")]
    Refused(String),
    #[error("the bot suggested no move")]
    NoMove,
    #[error("the bot suggested only illegal moves, the first {0}")]
    Illegal(String),
}

/// A running bot. Every call waits for it, but never for long. After an error, launch it anew.
pub(crate) struct OutsideBot {
    process: Process,
    /// The pieces of the game that it has been told the rules of.
    pieces: Option<PieceSet>,
    /// What it is thinking about, and the move of its own that was taken there.
    known: Option<(Position, data::Move)>,
}

impl OutsideBot {
    /// Whether the protocol can describe a game under `rules`.
    pub fn check(rules: &Rules) -> Result<(), BotError> {
        let usual = Rules { preview: rules.preview, pieces: rules.pieces, ..Rules::MODERN };
        if *rules == usual { Ok(()) } else { Err(BotError::OtherRules) }
    }

    /// Runs `command`, a program and its arguments, and waits for it to introduce itself.
    pub fn launch(command: &str) -> Result<Self, BotError> {
        Self::launch_with(command, PATIENCE)
    }

    pub(super) fn launch_with(command: &str, patience: Duration) -> Result<Self, BotError> {
        let mut process = Process::spawn(command, patience)?;
        process.receive("info")?;
        Ok(Self { process, pieces: None, known: None })
    }

    /// [`Self::suggest`] for the piece in play.
    pub fn choose(&mut self, game: &Game, think: Duration) -> Result<Move, BotError> {
        self.suggest(&Situation::of_game(game).ok_or(BotError::NoMove)?, think)
    }

    /// The bot's first suggestion that is one of the situation's moves, after `think`.
    ///
    /// If the situation follows from its last answer, it keeps what it has searched. Otherwise,
    /// as after garbage, it starts afresh.
    pub fn suggest(&mut self, situation: &Situation, think: Duration) -> Result<Move, BotError> {
        Self::check(&situation.rules)?;
        let position = Position::of_situation(situation);
        if !self.follow_to(&position) {
            self.agree_rules(situation.rules.pieces)?;
            self.process.send(position.to_start());
        }
        sleep(think);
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
    fn follow_to(&mut self, position: &Position) -> bool {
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
