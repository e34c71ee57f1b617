//! Bots that never keep a frame waiting: an outside one, and our own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::platform::cell::SyncCell;
use bevy::prelude::Resource;

use crate::ai::{Budget, Situation, Weights, route};
use crate::app::shared::{Job, Notice, Requests, t, tf};
use crate::game::{GameRef, Position};
use crate::host::bots::{BotError, Invocation, OutsideBot};
use crate::player::{AiBot, Bot, Choice, PlayerError};
use crate::rules::{Move, Rules};
use crate::tbp::Advice;

/// A bot need not say the same twice, so what it said is kept for going back in time.
const REMEMBERED_ANSWERS: usize = 2000;
/// A wait that a person would wonder about.
const LONG_WAIT: Duration = Duration::from_secs(1);

/// Our AI, with its thoughts off the frame.
pub(super) fn ai_in_a_job(weights: Arc<Weights>) -> SyncCell<AiBot> {
    let budget = Budget::of(&weights);
    SyncCell::new(AiBot::new(weights, budget, |thought| {
        let mut job = Job::thinking(|| thought);
        Box::new(move || job.poll())
    }))
}

/// The outside bot that has the AI's seat at the keyboard.
#[derive(Resource, Default)]
pub(crate) struct OwnBot {
    pub(super) bot: Option<BotPlayer>,
    /// Whether the game has rules that it cannot play.
    pub(super) is_benched: bool,
}

impl OwnBot {
    pub fn playing(&self) -> Option<&BotPlayer> {
        if self.is_benched { None } else { self.bot.as_ref() }
    }

    pub(super) fn playing_mut(&mut self) -> Option<&mut BotPlayer> {
        if self.is_benched { None } else { self.bot.as_mut() }
    }
}

/// Dropping it ends the bot, which takes too long for a frame.
pub(crate) struct BotPlayer {
    pub invocation: Invocation,
    /// `None` until it has introduced itself.
    pub(super) own_name: Option<String>,
    /// `None` while a job has it, and until one has launched it.
    process: SyncCell<Option<OutsideBot>>,
    /// The question that it is thinking about, with the time at which it was put.
    asking: Option<(Instant, Job<Answer>)>,
    /// The latest first.
    answers: VecDeque<(Situation, Advice)>,
    /// Why it has stopped. It is not asked again until it is to play.
    pub fault: Option<String>,
    /// Whether it has turned out to know only the plain protocol.
    is_plain: bool,
    /// The other side of a match, for the next question.
    opponent: Option<Situation>,
    told: Vec<Mishap>,
    /// Notices that have yet to be shown.
    pub(super) news: Requests,
}

type Answer = Result<(OutsideBot, Situation, Advice), BotError>;

/// A fault that does not stop the bot. Each is told once a game, as it may come with every move.
#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    IllegalMove,
    BadTerms,
    NoMove,
    OutOfReach,
}

pub(crate) fn bad_terms_notice(reason: &str) -> Notice {
    Notice::warning(tf("Some of the bot's terms are left out: {0}", &[&reason]))
}

impl BotPlayer {
    /// It is launched by the first question.
    pub fn new(invocation: Invocation) -> Self {
        Self {
            invocation,
            own_name: None,
            process: SyncCell::new(None),
            asking: None,
            answers: VecDeque::new(),
            fault: None,
            is_plain: false,
            opponent: None,
            told: Vec::new(),
            news: Requests::default(),
        }
    }

    pub fn name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(t("Bot"))
    }

    pub(super) fn cannot_play(&self, rules: &Rules) -> bool {
        self.is_plain && !OutsideBot::needs_no_extension(rules)
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn is_overdue(&self) -> bool {
        self.asking.as_ref().is_some_and(|(since, _)| since.elapsed() > LONG_WAIT)
    }

    pub fn advice(&self, situation: &Situation) -> Option<&Advice> {
        self.answers.iter().find(|answer| answer.0 == *situation).map(|answer| &answer.1)
    }

    /// What it said last, wherever that was.
    pub fn latest_advice(&self) -> Option<&Advice> {
        self.answers.front().map(|answer| &answer.1)
    }

    /// Puts the question, unless it has been answered or the bot is not free.
    pub fn ask(&mut self, situation: Situation) {
        if self.asking.is_some()
            || self.fault.is_some()
            || self.cannot_play(&situation.rules)
            || self.advice(&situation).is_some()
        {
            return;
        }
        let (process, invocation) = (self.process.get().take(), self.invocation.clone());
        let opponent = self.opponent.clone();
        let job = Job::in_one_go(move || {
            let mut bot = process.map_or_else(|| invocation.launch(), Ok)?;
            bot.opponent = opponent;
            let advice = bot.advise(&situation)?;
            Ok((bot, situation, advice))
        });
        self.asking = Some((Instant::now(), job));
    }

    /// Takes the answer, if it has come. True if the bot has just failed.
    pub fn listen(&mut self) -> bool {
        let Some(answer) = self.asking.as_mut().and_then(|(_, job)| job.poll()) else {
            return false;
        };
        self.asking = None;
        match answer {
            Ok((bot, situation, advice)) => {
                self.own_name = Some(bot.name.clone());
                *self.process.get() = Some(bot);
                self.remember(situation, advice);
            }
            Err(BotError::OtherRules) => self.is_plain = true,
            Err(error) => {
                // An illegal move's error goes on with the position, which is on the screen.
                let sentence = error.to_string().lines().next().unwrap_or_default().to_owned();
                let text = tf("Stopped: {0}. Play on to start the bot again.", &[&sentence]);
                self.news.ask(Notice::warning(text));
                self.fault = Some(error.to_string());
            }
        }
        self.fault.is_some()
    }

    fn remember(&mut self, situation: Situation, advice: Advice) {
        if let Some(reason) = &advice.skipped {
            let text = tf("The bot named an illegal move, so its next is taken: {0}", &[reason]);
            self.tell(Mishap::IllegalMove, Notice::warning(text));
        }
        if let Some(reason) = &advice.bad_terms {
            self.tell(Mishap::BadTerms, bad_terms_notice(reason));
        }
        self.answers.truncate(REMEMBERED_ANSWERS - 1);
        self.answers.push_front((situation, advice));
    }

    fn tell(&mut self, mishap: Mishap, notice: Notice) {
        if !self.told.contains(&mishap) {
            self.told.push(mishap);
            self.news.ask(notice);
        }
    }

    /// Left alone, some bots think until memory is full.
    pub fn rest(&mut self) {
        self.process.get().iter_mut().for_each(OutsideBot::rest);
    }

    /// It is started again by the next question.
    pub(super) fn forgive(&mut self) {
        self.fault = None;
    }

    pub(super) fn forget_game(&mut self) {
        self.answers.clear();
        self.told.clear();
        self.opponent = None;
        self.fault = None;
    }
}

impl Bot for BotPlayer {
    /// The first of its moves that gravity leaves in reach.
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError> {
        let situation = Situation::of_position(rules, position).ok_or("no piece is in play")?;
        let Some(advice) = self.advice(&situation) else {
            self.ask(situation);
            return self.fault.as_deref().map_or(Ok(Choice::Thinking), |fault| Err(fault.into()));
        };
        let moves = Vec::from_iter(advice.moves.iter().map(|it| it.played));
        let first_in_reach = |moves: &[Move]| {
            let routes =
                route::timed(&situation, position.gravity_under(&rules), position.falling, moves);
            routes.iter().position(Option::is_some)
        };
        let index = first_in_reach(&moves[..moves.len().min(1)]).or_else(|| first_in_reach(&moves));
        if moves.is_empty() {
            let text = t(
                "The bot suggests no move. Alone, its piece drops where it is; in a match, it loses the round.",
            );
            self.tell(Mishap::NoMove, Notice::warning(text));
        } else if index != Some(0) {
            let text = t("At this gravity the bot's first choice is out of reach.");
            self.tell(Mishap::OutOfReach, Notice::warning(text));
        }
        Ok(index.map_or(Choice::Resign, |index| Choice::Place(moves[index])))
    }

    fn see_opponent(&mut self, opponent: GameRef<'_>) {
        self.opponent = Situation::now_or_next(opponent);
    }
}
