//! Our AI as the window's player: its weights, and the analysis of the piece in play that it
//! keeps on show. If an outside bot has its seat, it only ranks the moves.

use std::sync::Arc;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::bot::BotPlayer;
use super::game::{GameParts, PutInPlay};
use super::pause::Pause;
use super::seat::PlayerSeat;
use super::tick::{GameTick, Tick, TickEvents};
use crate::ai::{self, Analysis, Candidate, Question, Situation, USUAL_LINES, Weights};
use crate::app::shared::{Job, Notice, Request, Requests, Screen, t};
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
        }
    }

    /// The weights that score the piece in play.
    pub fn weights(&self) -> &Arc<Weights> {
        self.past_weights.as_ref().unwrap_or(&self.weights)
    }

    pub fn loaded(&self) -> &Weights {
        &self.loaded
    }

    pub fn has_past_weights(&self) -> bool {
        self.past_weights.is_some()
    }

    pub fn shown(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// The plan, if it is for the piece in play.
    pub fn current(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.is_current)
    }

    pub fn bot(&self) -> Option<&BotPlayer> {
        self.bot.as_ref()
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

    fn is_up_to_date(&self) -> bool {
        self.current().is_some_and(|plan| plan.analysis.weights == *self.weights())
    }

    /// Starts on another piece, with the weights of the time if it is an earlier one.
    fn turn_to_piece(&mut self, weights_then: Option<Arc<Weights>>) {
        self.past_weights = weights_then.filter(|then| *then != self.weights);
        self.overrule = None;
        self.furthering = None;
        self.is_current = false;
    }

    /// Works towards a plan that is up to date; a deep search takes some calls.
    fn think(&mut self, question: Question) {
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

    fn think_further(&mut self) {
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

    fn route_from(&mut self, from: Falling) {
        if let Some(plan) = self.plan.as_mut().filter(|plan| plan.from != from) {
            plan.from = from;
            Arc::make_mut(&mut plan.analysis).find_routes(plan.gravity, Some(from));
        }
    }
}

/// It plays what the panel shows, which [`update_plan`] has just brought up to date.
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
        change_planner(world).loaded = self.0.clone();
        EditWeights(self.0).carry_out(world);
    }
}

pub(crate) struct EditWeights(pub Weights);

impl Request for EditWeights {
    fn carry_out(self, world: &mut World) {
        change_planner(world).weights = Arc::new(self.0);
        UsePresentWeights.carry_out(world);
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

pub(super) fn plugin(app: &mut App) {
    app.add_systems(GameTick, (update_plan.in_set(Tick::Plan), finish_piece.in_set(Tick::Record)))
        // At a slow pace ticks are seconds apart, and the panel must not wait for one.
        .add_systems(Update, update_plan)
        .add_observer(|put: On<PutInPlay>, mut planner: ResMut<Planner>| {
            planner.turn_to_piece(put.weights.clone());
        });
}

pub(crate) fn update_plan(
    game: GameParts,
    screen: Res<State<Screen>>,
    seat: Res<PlayerSeat>,
    help: Res<Assistance>,
    mut pause: ResMut<Pause>,
    mut planner: ResMut<Planner>,
    mut requests: ResMut<Requests>,
) {
    planner.think_further();
    if seat.seat.is_on_a_route() {
        return;
    }
    let has_a_say = planner.bot.is_none() || planner.overrule.is_some() || help.shows_panel();
    let needs_routes = (seat.is_piloted(&pause) && has_a_say) || help.shows_hint();
    let is_wanted = *screen == Screen::Game && (needs_routes || help.shows_panel());
    let piece = Situation::of(game.view()).zip(game.active.0);
    let Some((situation, from)) = piece.filter(|_| is_wanted) else {
        planner.is_current = false;
        planner.thinking = None;
        planner.furthering = None;
        return;
    };
    let question = Question::new(situation, planner.weights().clone(), Some(game.view().gravity()));
    planner.think(Question { from: Some(from), lines: USUAL_LINES, ..question });
    if !planner.is_up_to_date() {
        return;
    }
    if needs_routes || pause.is_paused() {
        planner.route_from(from);
    }
    if planner.overrule.is_some() && planner.overruling().is_none() {
        planner.overrule = None;
        pause.set_step(None);
        requests.ask(Notice::warning(t("The piece can no longer get there.")));
    }
}

pub(super) fn finish_piece(events: Res<TickEvents>, mut planner: ResMut<Planner>) {
    planner.observe(&events.0);
}
