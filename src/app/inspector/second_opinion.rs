//! The second opinion: other weights, or an outside bot, asked about the same piece.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::selection::Selection;
use crate::ai::{Analysis, DEFAULT_LINES, Question, Situation, Weights};
use crate::app::play::{
    BotPlayer, GameTick, Pause, Plan, Planner, PlayerSeat, Tick, TickIsHeld, bad_terms_notice,
    toggle_ai, update_plan,
};
use crate::app::shared::{Job, JobQueue, Notice, Request, Requests};
use crate::host::bots::Invocation;
use crate::rules::Move;
use crate::tbp::{Advice, AdvisedMove};

const BOT_THINKS: Duration = Duration::from_millis(100);

#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub(crate) enum Adviser {
    Weights(Arc<Weights>),
    Bot(BotPlayer),
}

impl Adviser {
    pub fn weights(weights: Weights) -> Self {
        Self::Weights(Arc::new(weights))
    }

    pub fn bot(command: &str) -> Self {
        let invocation =
            Invocation { command: command.into(), think: BOT_THINKS, shows_errors: false };
        Self::Bot(BotPlayer::new(invocation))
    }
}

#[derive(Resource, Default)]
pub(crate) struct SecondOpinion {
    adviser: Option<Adviser>,
    asked: Option<Situation>,
    job: Option<Job<Analysis>>,
    answer: Option<Advice>,
    /// Whether the game stops at the next disagreement.
    pub(super) is_watching: bool,
}

impl SecondOpinion {
    pub fn name(&self) -> Option<&str> {
        Some(match self.adviser.as_ref()? {
            Adviser::Weights(weights) => &weights.name,
            Adviser::Bot(bot) => bot.invocation.command.rsplit(['/', '\\']).next()?,
        })
    }

    pub fn answer_for(&self, plan: &Plan) -> Option<Move> {
        Some(self.advice_for(plan)?.choice()?.played)
    }

    pub(super) fn advice_for(&self, plan: &Plan) -> Option<&Advice> {
        self.answer.as_ref().filter(|_| self.asked.as_ref() == Some(&plan.analysis.situation))
    }
}

/// `None` dismisses the adviser.
pub(crate) fn consult(adviser: Option<Adviser>) -> impl Request {
    move |world: &mut World| {
        let fresh = SecondOpinion { adviser, ..default() };
        let dismissed = std::mem::replace(&mut *world.resource_mut(), fresh).adviser;
        // A bot is given time to quit.
        world.resource_mut::<JobQueue>().add(|| drop(dismissed));
    }
}

pub(crate) fn run_until_disagreement(world: &mut World) {
    if !world.resource::<PlayerSeat>().is_ai_on() {
        toggle_ai(world);
    }
    world.resource_mut::<Pause>().resume();
    let mut opinion = world.resource_mut::<SecondOpinion>();
    opinion.is_watching = opinion.adviser.is_some();
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SecondOpinion>()
        .add_systems(
            GameTick,
            (ask_adviser, hold_for_answer).chain().in_set(Tick::Plan).after(update_plan),
        )
        .add_systems(Update, ask_adviser.after(update_plan));
}

fn ask_adviser(
    planner: Res<Planner>,
    mut opinion: ResMut<SecondOpinion>,
    mut pause: ResMut<Pause>,
    mut selection: ResMut<Selection>,
    mut requests: ResMut<Requests>,
) {
    let SecondOpinion { adviser, asked, job, answer, is_watching } = &mut *opinion;
    let (Some(adviser), Some(plan)) = (adviser, planner.current()) else { return };
    let situation = &plan.analysis.situation;
    if asked.as_ref() != Some(situation) {
        (*asked, *job, *answer) = (Some(situation.clone()), None, None);
    }
    if answer.is_some() {
        return;
    }
    *answer = match adviser {
        Adviser::Weights(weights) => {
            let question = Question::new(situation.clone(), weights.clone(), Some(plan.gravity));
            let question = Question { lines: DEFAULT_LINES, from: Some(plan.from), ..question };
            let analysis = job.get_or_insert_with(|| Job::searching(question)).poll();
            analysis.map(|analysis| {
                let best =
                    analysis.best().map(|it| AdvisedMove { played: it.played, terms: Vec::new() });
                Advice { moves: Vec::from_iter(best), ..default() }
            })
        }
        Adviser::Bot(bot) => {
            if bot.listen() {
                return requests.ask((bot.fault.as_deref().map(Notice::warning), consult(None)));
            }
            bot.rest();
            bot.ask(situation.clone());
            bot.advice(situation).cloned()
        }
    };
    let Some(advice) = answer else { return };
    let played = advice.choice().map(|it| it.played);
    requests.ask(advice.bad_terms.as_deref().map(bad_terms_notice));
    if *is_watching && played != plan.analysis.best().map(|best| best.played) {
        *is_watching = false;
        pause.pause();
        played.inspect(|&played| selection.select_in(asked.clone(), played));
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
