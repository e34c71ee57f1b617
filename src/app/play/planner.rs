//! Our AI as the window's player: its weights, and the analysis of the piece in play that it
//! keeps on show. If an outside bot has its seat, it only ranks the moves.

use std::sync::Arc;

use bevy::prelude::*;

use super::bot::BotPlayer;
use super::seat::PlayerSeat;
use crate::ai::{self, Analysis, Candidate, Question, Weights};
use crate::app::shared::{Job, Request};
use crate::game::{Event, Falling, GameRef, Gravity, Input};
use crate::player::{Answer, Player, PlayerError};
use crate::rules::Move;

/// An analysis, with the piece and the gravity that its routes start from.
#[derive(Clone)]
pub(crate) struct Plan {
    pub analysis: Arc<Analysis>,
    pub gravity: Gravity,
    pub from: Falling,
}

impl Plan {
    fn answering(question: &Question, analysis: Analysis) -> Option<Self> {
        Some(Self {
            analysis: Arc::new(analysis),
            gravity: question.gravity?,
            from: question.from?,
        })
    }
}

#[derive(Resource)]
pub(crate) struct Planner {
    weights: Arc<Weights>,
    /// The preset or file as it was loaded, before any edit.
    loaded: Weights,
    /// After going back in time, the weights that the AI had then.
    past_weights: Option<Arc<Weights>>,
    /// The latest plan. It stays on show while the next is being made.
    plan: Option<Plan>,
    /// Whether the plan is for the piece in play, if perhaps with older weights.
    is_current: bool,
    thinking: Option<(Question, Job<Analysis>)>,
    /// The plan on show, as it will be with one more move searched in full.
    furthering: Option<(Plan, Job<Analysis>)>,
    /// A move that a person wants played in place of the best.
    overrule: Option<Move>,
    pub(super) bot: Option<BotPlayer>,
    /// Where the bot waits while the game has rules that it cannot play.
    pub(super) benched_bot: Option<BotPlayer>,
    /// An outside bot on the other side of a match.
    pub(super) opponents_bot: Option<BotPlayer>,
    explains_opponent: bool,
    /// Those of the side of a match that is explained, as it has them and as they have been edited.
    /// An edit only asks what if; the side plays on with its own.
    borrowed: Option<(Arc<Weights>, Arc<Weights>)>,
}

impl Planner {
    pub fn new(weights: Weights) -> Self {
        Self {
            weights: Arc::new(weights.clone()),
            loaded: weights,
            past_weights: None,
            plan: None,
            is_current: false,
            thinking: None,
            furthering: None,
            overrule: None,
            bot: None,
            benched_bot: None,
            opponents_bot: None,
            explains_opponent: false,
            borrowed: None,
        }
    }

    /// The weights that score the piece in play.
    pub fn weights(&self) -> &Arc<Weights> {
        self.borrowed.as_ref().map_or(self.own_weights(), |borrowed| &borrowed.1)
    }

    /// Those of the AI at the keyboard's seat, whichever side is explained.
    pub(super) fn own_weights(&self) -> &Arc<Weights> {
        self.past_weights.as_ref().unwrap_or(&self.weights)
    }

    pub fn explains_opponent(&self) -> bool {
        self.explains_opponent
    }

    pub fn has_borrowed_weights(&self) -> bool {
        self.borrowed.is_some()
    }

    pub(super) fn borrow_weights(&mut self, weights: Option<Arc<Weights>>) {
        if self.borrowed.as_ref().map(|it| Arc::as_ptr(&it.0)) != weights.as_ref().map(Arc::as_ptr)
        {
            self.borrowed = weights.map(|weights| (weights.clone(), weights));
        }
    }

    pub(super) fn is_overruled(&self) -> bool {
        self.overrule.is_some()
    }

    pub fn loaded(&self) -> &Weights {
        self.borrowed.as_ref().map_or(&self.loaded, |borrowed| &borrowed.0)
    }

    pub fn has_past_weights(&self) -> bool {
        self.past_weights.is_some() && self.borrowed.is_none()
    }

    pub fn shown(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// The plan, if it is for the piece in play.
    pub fn current(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.is_current)
    }

    /// The outside bot of the side that is explained.
    pub fn bot(&self) -> Option<&BotPlayer> {
        if self.explains_opponent { self.opponents_bot.as_ref() } else { self.bot.as_ref() }
    }

    /// The bot's first choice among the moves on show.
    pub fn bots_move(&self) -> Option<Move> {
        Some(self.bot()?.advice(&self.shown()?.analysis.situation)?.choice()?.played)
    }

    pub fn is_thinking(&self) -> bool {
        self.is_searching() || self.bot().is_some_and(BotPlayer::is_thinking)
    }

    fn is_searching(&self) -> bool {
        self.thinking.is_some() || self.furthering.is_some()
    }

    /// The candidate that the AI will play.
    pub fn chosen(&self) -> Option<&Candidate> {
        let analysis = &self.plan.as_ref()?.analysis;
        self.overruling().or_else(|| {
            let Some(bot) = self.bot() else { return analysis.best() };
            let advised = bot.advice(&analysis.situation)?.moves.iter();
            advised.filter_map(|it| analysis.candidate(it.played)).find(|it| it.reachable)
        })
    }

    pub(super) fn overrule(&mut self, played: Move) {
        self.overrule = Some(played);
    }

    fn overruling(&self) -> Option<&Candidate> {
        // The hold flag is left out: once the AI has held, the same placement needs no hold.
        let wanted = self.overrule?;
        let is_it = |it: &&Candidate| {
            it.played.placement == wanted.placement && it.played.spin == wanted.spin
        };
        self.plan.as_ref()?.analysis.candidates.iter().find(is_it).filter(|it| it.reachable)
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.current().is_some_and(|plan| plan.analysis.weights == *self.weights())
    }

    /// Starts on another piece, with the weights of the time if it is an earlier one.
    pub(super) fn turn_to_piece(&mut self, weights_then: Option<Arc<Weights>>) {
        self.past_weights = weights_then.filter(|then| *then != self.weights);
        self.overrule = None;
        self.furthering = None;
        self.is_current = false;
    }

    pub(super) fn rest(&mut self) {
        self.is_current = false;
        self.thinking = None;
        self.furthering = None;
    }

    pub(super) fn turn_to_side(&mut self, is_opponent: bool) {
        if std::mem::replace(&mut self.explains_opponent, is_opponent) != is_opponent {
            self.rest();
            self.plan = None;
        }
    }

    /// Takes a bot's own answer to `question`, unless the plan is one already.
    pub(super) fn adopt(&mut self, question: &Question, analysis: &Arc<Analysis>) {
        let answers =
            |it: &Analysis| it.situation == question.situation && it.weights == question.weights;
        if answers(analysis) && !self.plan.as_ref().is_some_and(|plan| answers(&plan.analysis)) {
            self.plan = Plan::answering(question, Analysis::clone(analysis));
        }
    }

    /// Gives up a person's move that is out of reach. True if it has.
    pub(super) fn drop_lost_overrule(&mut self) -> bool {
        self.overruling().is_none() && self.overrule.take().is_some()
    }

    /// Works towards a plan that is up to date; a deep search takes some calls.
    pub(super) fn think(&mut self, question: Question) {
        // A search with older weights may finish, or dragging a slider would never show a result.
        self.thinking.take_if(|(asked, _)| asked.situation != question.situation);
        if let Some((asked, job)) = &mut self.thinking
            && let Some(analysis) = job.poll()
        {
            self.plan = Plan::answering(asked, analysis);
            self.thinking = None;
        }
        let fits = |plan: &Plan| {
            plan.analysis.situation == question.situation && Some(plan.gravity) == question.gravity
        };
        self.is_current = self.plan.as_ref().is_some_and(fits);
        if self.is_up_to_date() {
            self.thinking = None;
        } else if question.weights.depth == 1 {
            // Microseconds of work, and a fast AI needs many such plans in a frame.
            self.plan = Plan::answering(&question, ai::think(question.clone()).finish());
            self.is_current = true;
            self.thinking = None;
        } else if self.thinking.is_none() {
            self.thinking = Some((question.clone(), Job::thinking(|| ai::think(question))));
        }
    }

    pub(super) fn think_further(&mut self) {
        let Some((plan, job)) = &mut self.furthering else { return };
        let is_stale = |shown: &Plan| {
            let (shown, asked) = (&shown.analysis, &plan.analysis);
            shown.situation != asked.situation || shown.weights != asked.weights
        };
        if self.plan.as_ref().is_none_or(is_stale) {
            self.furthering = None;
        } else if let Some(analysis) = job.poll() {
            self.plan = Some(Plan { analysis: Arc::new(analysis), ..plan.clone() });
            self.furthering = None;
        }
    }

    pub(super) fn route_from(&mut self, from: Falling) {
        if let Some(plan) = self.plan.as_mut().filter(|plan| plan.from != from) {
            plan.from = from;
            Arc::make_mut(&mut plan.analysis).find_routes(plan.gravity, Some(from));
        }
    }
}

/// It plays what the panel shows, which `update_plan` has just brought up to date.
impl Player for Planner {
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        if let Some(bot) = self.bot.as_mut().filter(|_| self.overrule.is_none()) {
            // It waits for the panel, which is to show where its move ranks.
            return if self.thinking.is_some() { Ok(Answer::Thinking) } else { bot.answer(game) };
        }
        Ok(match self.chosen() {
            _ if !self.is_up_to_date() => Answer::Thinking,
            Some(chosen) => Answer::Place(chosen.played),
            None => Answer::Press(vec![Input::HardDrop]),
        })
    }

    fn observe(&mut self, events: &[Event]) {
        if events.iter().any(Event::ends_the_piece) {
            self.turn_to_piece(None);
        }
    }
}

/// The AI thinks again after any change, even half way to a move.
pub(super) fn change_planner(world: &mut World) -> Mut<'_, Planner> {
    world.resource_mut::<PlayerSeat>().seat.drop_route();
    world.resource_mut()
}

pub(crate) struct LoadWeights(pub Weights);

impl Request for LoadWeights {
    fn carry_out(self, world: &mut World) {
        let mut planner = change_planner(world);
        if planner.borrowed.is_none() {
            planner.loaded = self.0.clone();
        }
        EditWeights(self.0).carry_out(world);
    }
}

pub(crate) struct EditWeights(pub Weights);

impl Request for EditWeights {
    fn carry_out(self, world: &mut World) {
        let mut planner = change_planner(world);
        if let Some((_, edited)) = &mut planner.borrowed {
            *edited = Arc::new(self.0);
        } else {
            planner.weights = Arc::new(self.0);
            planner.past_weights = None;
        }
    }
}

/// Gives a move of the plan its reasons. While another is being searched, ask again.
pub(crate) struct SearchInFull(pub Move);

impl Request for SearchInFull {
    fn carry_out(self, world: &mut World) {
        let mut planner = world.resource_mut::<Planner>();
        let is_free = planner.is_up_to_date() && !planner.is_searching();
        if let Some(plan) = planner.plan.clone().filter(|_| is_free) {
            let analysis = plan.analysis.clone();
            let job = Job::thinking(move || ai::think_further((*analysis).clone(), self.0));
            planner.furthering = Some((plan, job));
        }
    }
}

pub(crate) struct UsePresentWeights;

impl Request for UsePresentWeights {
    fn carry_out(self, world: &mut World) {
        change_planner(world).past_weights = None;
    }
}
