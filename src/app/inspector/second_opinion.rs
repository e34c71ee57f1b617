//! The second opinion: other weights, or an outside bot, asked about the same piece.

use std::sync::{Arc, Mutex, PoisonError, TryLockError};
use std::time::Duration;

use bevy::prelude::*;

use super::selection::Selection;
use crate::ai::{self, DEFAULT_LINES, Question, SLICE_NODES, Situation, Weights};
use crate::app::play::{
    GameTick, Pause, Plan, Planner, PlayerSeat, Tick, TickIsHeld, ToggleAi, bad_terms_notice,
    update_plan,
};
use crate::app::shared::{Job, JobQueue, Notice, Request, Requests};
use crate::host::bots::{BotError, Invocation, OutsideBot};
use crate::rules::Move;
use crate::tbp::{Advice, AdvisedMove};

const BOT_THINKS: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) enum Adviser {
    Weights(Arc<Weights>),
    /// Launched by the first question, off the frame thread.
    Bot {
        command: String,
        process: Arc<Mutex<Option<OutsideBot>>>,
    },
}

impl Adviser {
    pub fn weights(weights: Weights) -> Self {
        Self::Weights(Arc::new(weights))
    }

    pub fn bot(command: &str) -> Self {
        Self::Bot { command: command.into(), process: Arc::default() }
    }

    fn ask(self, plan: &Plan) -> Job<Result<Advice, BotError>> {
        let situation = plan.analysis.situation.clone();
        match self {
            Self::Weights(weights) => {
                let question = Question::new(situation, weights, Some(plan.gravity));
                let question = Question { lines: DEFAULT_LINES, ..question };
                let mut thought = ai::think(Question { from: Some(plan.from), ..question });
                Job::in_slices(move || {
                    let analysis = thought.advance(SLICE_NODES)?;
                    let best = analysis
                        .best()
                        .map(|it| AdvisedMove { played: it.played, terms: Vec::new() });
                    Some(Ok(Advice { moves: Vec::from_iter(best), ..default() }))
                })
            }
            Self::Bot { command, process } => Job::in_slices(move || {
                // An earlier question may still have the bot; by its end this one may be stale too.
                if matches!(process.try_lock(), Err(TryLockError::WouldBlock)) {
                    drop(process.lock());
                    return None;
                }
                let mut process = process.lock().unwrap_or_else(PoisonError::into_inner);
                let invocation =
                    Invocation { command: command.clone(), think: BOT_THINKS, shows_errors: false };
                let bot = process.take().map_or_else(|| invocation.launch(), Ok);
                Some(bot.and_then(|mut bot| {
                    let advice = bot.advise(&situation)?;
                    bot.rest();
                    *process = Some(bot);
                    Ok(advice)
                }))
            }),
        }
    }
}

#[derive(Resource, Default)]
pub(crate) struct SecondOpinion {
    adviser: Option<Adviser>,
    asked: Option<Situation>,
    job: Option<Job<Result<Advice, BotError>>>,
    answer: Option<Advice>,
    /// Whether the game stops at the next disagreement.
    is_watching: bool,
}

impl SecondOpinion {
    pub fn name(&self) -> Option<&str> {
        Some(match self.adviser.as_ref()? {
            Adviser::Weights(weights) => &weights.name,
            Adviser::Bot { command, .. } => command.rsplit(['/', '\\']).next().unwrap_or(command),
        })
    }

    pub fn answer_for(&self, plan: &Plan) -> Option<Move> {
        Some(self.advice_for(plan)?.choice()?.played)
    }

    pub(super) fn advice_for(&self, plan: &Plan) -> Option<&Advice> {
        self.answer.as_ref().filter(|_| self.asked.as_ref() == Some(&plan.analysis.situation))
    }

    pub(super) fn is_watching(&self) -> bool {
        self.is_watching
    }
}

/// `None` dismisses the adviser.
pub(crate) struct Consult(pub Option<Adviser>);

impl Request for Consult {
    fn carry_out(self, world: &mut World) {
        let fresh = SecondOpinion { adviser: self.0, ..default() };
        let dismissed = std::mem::replace(&mut *world.resource_mut(), fresh).adviser;
        // A bot is given time to quit.
        world.resource_mut::<JobQueue>().add(|| drop(dismissed));
    }
}

pub(crate) struct RunUntilDisagreement;

impl Request for RunUntilDisagreement {
    fn carry_out(self, world: &mut World) {
        if !world.resource::<PlayerSeat>().is_ai_on() {
            ToggleAi.carry_out(world);
        }
        world.resource_mut::<Pause>().resume();
        let mut opinion = world.resource_mut::<SecondOpinion>();
        opinion.is_watching = opinion.adviser.is_some();
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SecondOpinion>()
        .add_systems(
            GameTick,
            (consult, hold_for_answer).chain().in_set(Tick::Plan).after(update_plan),
        )
        .add_systems(Update, consult.after(update_plan));
}

fn consult(
    planner: Res<Planner>,
    mut opinion: ResMut<SecondOpinion>,
    mut pause: ResMut<Pause>,
    mut selection: ResMut<Selection>,
    mut requests: ResMut<Requests>,
) {
    let (Some(adviser), Some(plan)) = (&opinion.adviser, planner.current()) else { return };
    if opinion.asked.as_ref() != Some(&plan.analysis.situation) {
        opinion.job = Some(adviser.clone().ask(plan));
        opinion.asked = Some(plan.analysis.situation.clone());
        opinion.answer = None;
    }
    match opinion.job.as_mut().and_then(Job::poll) {
        None => {}
        Some(Ok(advice)) => {
            let played = advice.choice().map(|it| it.played);
            requests.ask(advice.bad_terms.as_deref().map(bad_terms_notice));
            opinion.answer = Some(advice);
            if opinion.is_watching && played != plan.analysis.best().map(|best| best.played) {
                opinion.is_watching = false;
                pause.pause();
                played.inspect(|&played| selection.select_in(opinion.asked.clone(), played));
            }
        }
        Some(Err(fault)) => {
            requests.ask(Notice::warning(fault));
            requests.ask(Consult(None));
        }
    }
}

/// The AI must not play past a disagreement.
fn hold_for_answer(
    opinion: Res<SecondOpinion>,
    seat: Res<PlayerSeat>,
    pause: Res<Pause>,
    mut is_held: ResMut<TickIsHeld>,
) {
    is_held.0 |= opinion.is_watching && opinion.answer.is_none() && seat.is_piloted(&pause);
}
