//! The second opinion: another preset, or an outside bot, asked about the same piece.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::prelude::*;

use super::inspector::Inspector;
use super::job::Job;
use super::notices::Notices;
use super::planner::{self, Plan, Planner};
use super::schedule::Tick;
use super::session::Session;
use crate::ai::{Situation, Weights};
use crate::rules::Move;
use crate::tbp::{BotError, OutsideBot};

const BOT_THINKS: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(super) enum Adviser {
    Preset(Arc<Weights>),
    /// Launched by the first question, off the frame thread.
    Bot {
        command: String,
        process: Arc<Mutex<Option<OutsideBot>>>,
    },
}

impl Adviser {
    pub fn preset(weights: Weights) -> Self {
        Self::Preset(Arc::new(weights))
    }

    pub fn bot(command: &str) -> Self {
        Self::Bot { command: command.into(), process: Arc::default() }
    }

    fn ask(self, plan: &Plan) -> Job<Result<Move, BotError>> {
        let (situation, gravity, from) = (plan.analysis.situation.clone(), plan.gravity, plan.from);
        Job::spawn(move |cancelled| match self {
            Self::Preset(weights) => {
                let theirs = Plan::new(situation, weights, gravity, from, cancelled);
                theirs.analysis.best().map(|best| best.played).ok_or(BotError::NoMove)
            }
            Self::Bot { command, process } => {
                let mut process = process.lock().unwrap_or_else(PoisonError::into_inner);
                if cancelled.load(std::sync::atomic::Ordering::Relaxed) {
                    return Err(BotError::NoMove);
                }
                let mut bot = process.take().map_or_else(|| OutsideBot::launch(&command), Ok)?;
                let played = bot.suggest(&situation, BOT_THINKS)?;
                bot.rest();
                *process = Some(bot);
                Ok(played)
            }
        })
    }
}

#[derive(Resource, Default)]
pub(super) struct Rival {
    adviser: Option<Adviser>,
    asked: Option<Situation>,
    job: Option<Job<Result<Move, BotError>>>,
    answer: Option<Move>,
    /// Whether the game stops at the next disagreement.
    is_watching: bool,
    /// Whether the answer has been held against our move; each stops the game once at most.
    is_judged: bool,
}

impl Rival {
    pub fn new(adviser: Option<Adviser>) -> Self {
        Self { adviser, ..default() }
    }

    pub fn name(&self) -> Option<&str> {
        Some(match self.adviser.as_ref()? {
            Adviser::Preset(weights) => &weights.name,
            Adviser::Bot { command, .. } => command.rsplit(['/', '\\']).next().unwrap_or(command),
        })
    }

    pub fn answer_for(&self, plan: &Plan) -> Option<Move> {
        self.answer.filter(|_| self.asked.as_ref() == Some(&plan.analysis.situation))
    }

    pub fn watch(&mut self) {
        self.is_watching = self.adviser.is_some();
    }

    pub fn is_watching(&self) -> bool {
        self.is_watching
    }

    /// Whether the AI must wait, lest it play past a disagreement.
    pub fn is_awaited(&self) -> bool {
        self.is_watching && !self.is_judged
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rival>()
        .add_systems(FixedUpdate, consult.in_set(Tick::Plan).after(planner::plan))
        .add_systems(Update, consult.after(planner::plan));
}

fn consult(
    planner: Res<Planner>,
    mut rival: ResMut<Rival>,
    mut session: ResMut<Session>,
    mut inspector: ResMut<Inspector>,
    mut notices: ResMut<Notices>,
) {
    let (Some(adviser), Some(plan)) = (&rival.adviser, planner.current()) else { return };
    if rival.asked.as_ref() != Some(&plan.analysis.situation) {
        rival.job = Some(adviser.clone().ask(plan));
        (rival.asked, rival.answer, rival.is_judged) =
            (Some(plan.analysis.situation.clone()), None, false);
    }
    match rival.job.as_mut().and_then(Job::poll) {
        None => {}
        Some(Ok(played)) => {
            (rival.answer, rival.is_judged) = (Some(played), true);
            if rival.is_watching && plan.analysis.index_of(played) != Some(0) {
                rival.is_watching = false;
                session.pause();
                inspector.select_in(rival.asked.clone(), played);
            }
        }
        Some(Err(fault)) => {
            notices.warn(fault);
            *rival = Rival::default();
        }
    }
}
