//! Being the front end of someone else's bot.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tbp::frontend_msg::{self, NewPiece, Play, Stop, Suggest};
use tbp::randomizer::RandomizerRule;
use tbp::{FrontendMessage, data};

use super::BotError;
use super::process::{Process, Supervision};
use crate::ai::Situation;
use crate::game::{GameRef, Position};
use crate::player::{Bot, Choice, Conduct, ConductLog, Invocation, PlayerError};
use crate::rules::{Move, PieceSet, Rules};
use crate::tbp::extension::{self, Fields};
use crate::tbp::wire::their_piece;
use crate::tbp::{Advice, ToldGame, suggested};

/// How long to keep asking a bot that has no move yet.
const FIRST_MOVE_TIME: Duration = Duration::from_secs(1);
const LONGEST_NAME: usize = 40;

/// A running bot. Every call waits for it, but never for long. After an error, launch it anew.
/// Dropping it ends the bot, and all that the bot has started.
pub(crate) struct OutsideBot {
    process: Process,
    /// What it calls itself.
    pub name: String,
    /// Whether it has asked for our extension.
    is_extended: bool,
    /// How long it is left to think about each move.
    think: Duration,
    /// Those that it has agreed to.
    rules: Option<Rules>,
    /// The other side of a match, for the next question.
    pub opponent: Option<Situation>,
    /// What it is thinking about, and the move of its own that was taken there.
    known: Option<(ToldGame, data::Move)>,
    conduct: ConductLog,
}

impl Bot for OutsideBot {
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError> {
        match self.suggest(&Situation::of_position(rules, position).ok_or(BotError::NoMove)?) {
            // By the protocol, a bot with no legal move forfeits.
            Err(fault @ (BotError::NoMove | BotError::Illegal { .. })) => {
                let forfeited_because = Some(fault.to_string());
                self.conduct.lock().add(Conduct {
                    forfeits: 1,
                    forfeited_because,
                    ..Conduct::default()
                });
                Ok(Choice::Resign)
            }
            suggested => Ok(Choice::Place(suggested?)),
        }
    }

    fn see_opponent(&mut self, opponent: GameRef<'_>) {
        self.opponent = Situation::now_or_next(opponent);
    }
}

impl OutsideBot {
    /// Whether the plain protocol can describe a game under `rules`.
    pub fn needs_no_extension(rules: &Rules) -> bool {
        let usual = |base| Rules { preview: rules.preview, pieces: rules.pieces, ..base };
        [Rules::modern(), Rules::ppt()].map(usual).contains(rules)
    }

    pub fn check(&self, rules: &Rules) -> Result<(), BotError> {
        let can_be_told = self.is_extended || Self::needs_no_extension(rules);
        if can_be_told { Ok(()) } else { Err(BotError::OtherRules) }
    }

    /// Runs the bot, and waits for it to introduce itself.
    pub fn launch(
        invocation: &Invocation,
        supervision: Supervision,
        conduct: ConductLog,
    ) -> Result<Self, BotError> {
        let Invocation { ref command, think, shows_errors } = *invocation;
        let mut process = Process::spawn(command, shows_errors, supervision)?;
        let info = process.receive("info")?;
        let name = info["name"].as_str().map(str::trim).filter(|name| !name.is_empty());
        let name = name.unwrap_or(command).replace(char::is_control, " ");
        let name = name.chars().take(LONGEST_NAME).collect();
        let is_extended =
            info["features"].as_array().is_some_and(|all| all.contains(&json!(extension::FEATURE)));
        Ok(Self {
            process,
            name,
            is_extended,
            think,
            rules: None,
            opponent: None,
            known: None,
            conduct,
        })
    }

    /// The bot's first suggestion that is one of the situation's moves.
    ///
    /// If the situation follows from its last answer, it keeps what it has searched. Otherwise,
    /// as after garbage, it starts afresh.
    pub fn suggest(&mut self, situation: &Situation) -> Result<Move, BotError> {
        Ok(self.consult(situation)?.0)
    }

    /// As [`Self::suggest`], with its other moves and its terms. Giving up is no error here.
    pub fn advise(&mut self, situation: &Situation) -> Result<Advice, BotError> {
        if situation.moves().is_empty() {
            return Ok(Advice::default());
        }
        match self.consult(situation) {
            Err(BotError::NoMove) => {
                self.process.send(Stop::new());
                self.known = None;
                Ok(Advice::default())
            }
            answer => Ok(Advice::read(&answer?.1, situation)),
        }
    }

    /// Its choice, and all that it suggested.
    fn consult(&mut self, situation: &Situation) -> Result<(Move, Vec<Value>), BotError> {
        self.check(&situation.rules)?;
        let (position, opponent) = (ToldGame::of_situation(situation), self.opponent.take());
        let more = || extension::of_position(situation, opponent.as_ref());
        if !self.follow_to(&position, more) {
            self.agree_rules(situation.rules)?;
            self.send_with(position.to_start(), more);
        }
        let told = Instant::now();
        let answer = self.process.pause(self.think).and_then(|()| self.ask());
        let suggestions = answer.map_err(|fault| match fault {
            BotError::Ended { .. } | BotError::Silent { .. } if situation.previews.is_empty() => {
                BotError::OnePiece(fault.into())
            }
            fault => fault,
        })?;
        let (time, legal) = (told.elapsed(), situation.moves());
        let mut faults = Vec::new();
        for suggestion in &suggestions {
            match suggested::read(suggestion, situation, &legal) {
                Ok((theirs, ours)) => {
                    self.conduct.lock().add(Conduct::of_move(time, &faults));
                    self.known = Some((position, theirs));
                    return Ok((ours, suggestions));
                }
                Err(fault) => faults.push(fault),
            }
        }
        Err(BotError::Illegal {
            first: suggestions[0].to_string().chars().take(200).collect(),
            reason: faults.swap_remove(0),
            last_words: self.process.last_words(),
            position: situation.to_position().to_text().trim_end().into(),
        })
    }

    /// Stops the bot from thinking on, and from filling memory, until it is next asked.
    pub fn rest(&mut self) {
        if self.known.take().is_some() {
            self.process.send(Stop::new());
        }
    }

    /// Brings the bot to `position` by its own move and new pieces if it can; else lets it rest.
    fn follow_to(&mut self, position: &ToldGame, more: impl FnOnce() -> Fields) -> bool {
        let Some((mut expected, played)) = self.known.clone() else {
            return false;
        };
        let is_played = expected.play(&played).is_ok();
        let dealt = position.queue.iter().copied().skip(expected.queue.len());
        dealt.clone().for_each(|piece| expected.add(piece));
        if !is_played || !expected.looks_like(position) {
            self.rest();
            return false;
        }
        self.send_with(Play::new(played), more);
        dealt.for_each(|piece| self.process.send(NewPiece::new(their_piece(piece).into())));
        true
    }

    fn send_with(&self, message: impl Into<FrontendMessage>, more: impl FnOnce() -> Fields) {
        self.process.send_with(message, if self.is_extended { more() } else { Fields::new() });
    }

    fn agree_rules(&mut self, rules: Rules) -> Result<(), BotError> {
        let is_news =
            |told: Rules| told.pieces != rules.pieces || self.is_extended && told != rules;
        if self.rules.replace(rules).is_none_or(is_news) {
            let mut message = frontend_msg::Rules::new();
            message.randomizer = match rules.pieces {
                _ if !rules.set.dealing.bags => RandomizerRule::Uniform,
                PieceSet::ALL => RandomizerRule::SevenBag,
                _ => RandomizerRule::GeneralBag,
            };
            self.send_with(message, || extension::of_rules(&rules));
            self.process.receive("ready")?;
        }
        Ok(())
    }

    /// At least one suggested move. A bot asked too soon may have none, and is asked again.
    fn ask(&mut self) -> Result<Vec<Value>, BotError> {
        let started = Instant::now();
        let mut fault = None;
        loop {
            self.process.send(Suggest::new());
            let moves = match self.process.receive("suggestion") {
                // A bot that has resigned owes no second answer.
                Err(BotError::Ended { .. } | BotError::Silent { .. })
                    if fault == Some(BotError::NoMove) =>
                {
                    return Err(BotError::NoMove);
                }
                answer => answer?["moves"].take(),
            };
            let latest = match moves {
                Value::Array(moves) if !moves.is_empty() => return Ok(moves),
                Value::Array(_) => BotError::NoMove,
                _ => BotError::NoList,
            };
            if started.elapsed() >= FIRST_MOVE_TIME {
                return Err(latest);
            }
            fault = Some(latest);
            self.process.pause(Duration::from_millis(1))?;
        }
    }
}
