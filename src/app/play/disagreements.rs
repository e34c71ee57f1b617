//! Where an outside bot has played otherwise than the weights on the sliders would have.

use std::sync::Arc;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::history::{History, Moment};
use super::planner::{Planner, use_present_weights};
use super::undo::go_to;
use crate::ai::{Allowance, Question, Thought, Weights, analyse};
use crate::app::shared::{Job, Request};
use crate::game::Game;
use crate::rules::Move;

/// For weights that look at one piece. Those that search take a job for each move.
const MOVES_IN_A_JOB: usize = 200;

type BotMove = (Arc<Game>, Move);

/// The job at work, after the moves that it judges.
#[derive(Resource, Default)]
struct Judging(Option<(Vec<BotMove>, Job<Vec<bool>>)>);

/// Of the bot's moves that have been judged.
pub(crate) struct Disagreements {
    pub judged: usize,
    /// Their places in the history, in order.
    pub moments: Vec<usize>,
}

impl Disagreements {
    /// `None` if no outside bot has played.
    pub fn of(history: &History) -> Option<Self> {
        let moments = history.moments();
        moments.iter().find_map(bot_move)?;
        let verdict = |moment: &Moment| moment.played.and(moment.is_disputed);
        let disputed = (0..moments.len()).filter(|&it| verdict(&moments[it]) == Some(true));
        Some(Self {
            judged: moments.iter().filter_map(verdict).count(),
            moments: disputed.collect(),
        })
    }

    pub fn share(&self) -> Option<f64> {
        (self.judged > 0).then(|| self.moments.len() as f64 / self.judged as f64)
    }
}

/// The table there is then that of the weights which disagree, and not those of the time.
pub(super) fn go_to_disagreement(index: usize) -> impl Request {
    (go_to(index), use_present_weights)
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Judging>().add_systems(Update, judge);
}

fn bot_move(moment: &Moment) -> Option<BotMove> {
    let played = moment.played.filter(|_| moment.is_by_a_guest)?;
    Some((moment.game.clone(), played))
}

/// By the table that the panel shows there. A tie is no disagreement.
async fn is_disputed(
    (game, played): BotMove,
    weights: Arc<Weights>,
    allowance: &Allowance,
) -> bool {
    let question = Question::of_position(game.setup.rules, &game.view().position(), weights);
    let Some(question) = question else { return false };
    let keeps_choice = game.setup.mode.has_opponent();
    let analysis = analyse(Question { keeps_choice, ..question }, allowance).await;
    let (best, theirs) = (analysis.best(), analysis.candidate(played));
    best.zip(theirs).is_none_or(|(best, theirs)| best.played != played && !theirs.ties_with(best))
}

fn judge(
    (planner, help): (Res<Planner>, Res<Assistance>),
    mut history: ResMut<History>,
    mut judging: ResMut<Judging>,
) {
    let weights = planner.present_weights();
    if !help.shows_panel {
        return judging.0 = None;
    }
    if !history.judged_by.as_ref().is_some_and(|old| Arc::ptr_eq(old, weights)) {
        (history.judged_by, judging.0) = (Some(weights.clone()), None);
        history.moments_mut().for_each(|moment| moment.is_disputed = None);
    }
    if let Some((moves, job)) = &mut judging.0 {
        let Some(verdicts) = job.poll() else { return };
        for ((game, played), verdict) in moves.iter().zip(verdicts) {
            let is_it =
                |it: &&mut Moment| Arc::ptr_eq(&it.game, game) && it.played == Some(*played);
            if let Some(moment) = history.moments_mut().rfind(is_it) {
                moment.is_disputed = Some(verdict);
            }
        }
    }
    let waiting = history.moments().iter().rev().filter(|moment| moment.is_disputed.is_none());
    let count = if weights.depth == 1 { MOVES_IN_A_JOB } else { 1 };
    let moves = Vec::from_iter(waiting.filter_map(bot_move).take(count));
    judging.0 = (!moves.is_empty()).then(|| (moves.clone(), start(moves, weights.clone())));
}

fn start(moves: Vec<BotMove>, weights: Arc<Weights>) -> Job<Vec<bool>> {
    Job::thinking(|| {
        Thought::new(|allowance| async move {
            let mut verdicts = Vec::new();
            for played in moves {
                verdicts.push(is_disputed(played, weights.clone(), &allowance).await);
            }
            verdicts
        })
    })
}
