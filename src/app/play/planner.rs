//! The weights on the sliders, and the analysis of the piece in play that the panel shows. Alone in
//! the window, our AI plays its first row.

use std::sync::Arc;

use bevy::prelude::*;

use super::seat::PlayerSeat;
use crate::ai::{self, Analysis, Candidate, Question, Weights};
use crate::app::shared::{Job, Request};
use crate::game::{Falling, Gravity, Position};
use crate::player::{Bot, Choice, PlayerError};
use crate::rules::{Move, Rules};

/// An analysis, with the piece and the gravity that its routes start from.
#[derive(Clone)]
pub(crate) struct Plan {
    pub analysis: Arc<Analysis>,
    pub gravity: Gravity,
    pub from: Falling,
    /// Whether the search must be made again, since the piece has fallen past some of its moves.
    is_stale: bool,
}

impl Plan {
    fn answering(question: &Question, analysis: Analysis) -> Option<Self> {
        let (gravity, from) = (question.gravity?, question.start()?);
        Some(Self { analysis: Arc::new(analysis), gravity, from, is_stale: false })
    }
}

/// What the weights of the table have to do with whoever plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WeightsSource {
    #[default]
    Sliders,
    /// They are those of the opponent, or of the AI in a replay.
    Played,
    /// An old replay names a preset, but does not hold the weights.
    PresetOfThatName,
    NotThePlayers,
}

/// What an outside bot has said of the plan on show.
pub(super) struct BotsView {
    /// Best first; none until it answers.
    pub moves: Vec<Move>,
    pub is_thinking: bool,
}

#[derive(Resource)]
pub(crate) struct Planner {
    weights: Arc<Weights>,
    /// The preset or file as it was loaded, before any edit.
    loaded: Weights,
    /// After going back in time, the weights that the AI had then.
    past_weights: Option<Arc<Weights>>,
    /// The latest plan. It stays on show while the next is being made.
    pub shown: Option<Plan>,
    /// Whether the plan is for the piece in play, if perhaps with older weights.
    is_current: bool,
    thinking: Option<(Question, Job<Analysis>)>,
    /// The plan on show, as it will be with one more move searched in full.
    furthering: Option<(Plan, Job<Analysis>)>,
    /// A move that a person wants played in place of the best.
    pub(super) overrule: Option<Move>,
    pub(super) bots_view: Option<BotsView>,
    pub explains_opponent: bool,
    pub source: WeightsSource,
    /// Those of the opponent or of a replay's AI, which then take the place of the sliders'.
    pub borrowed: Option<Arc<Weights>>,
    /// An edit of borrowed weights, which changes nobody's play.
    pub what_if: Option<Arc<Weights>>,
    /// Whether a link has asked for the table of an AI that searches once.
    pub searches_once: bool,
}

impl Planner {
    pub fn new(weights: Weights) -> Self {
        Self {
            weights: Arc::new(weights.clone()),
            loaded: weights,
            past_weights: None,
            shown: None,
            is_current: false,
            thinking: None,
            furthering: None,
            overrule: None,
            bots_view: None,
            explains_opponent: false,
            source: WeightsSource::Sliders,
            borrowed: None,
            what_if: None,
            searches_once: false,
        }
    }

    /// The weights that score the piece in play.
    pub fn weights(&self) -> &Arc<Weights> {
        self.borrowed
            .as_ref()
            .map_or(self.own_weights(), |borrowed| self.what_if.as_ref().unwrap_or(borrowed))
    }

    /// What a person edits: the present weights, even on a look back.
    pub fn sliders(&self) -> &Arc<Weights> {
        if self.borrowed.is_some() { self.weights() } else { &self.weights }
    }

    /// Those that were last chosen or edited for the keyboard's seat.
    pub(super) fn present_weights(&self) -> &Arc<Weights> {
        &self.weights
    }

    /// Those of the AI at the keyboard's seat, whichever side is explained.
    pub(super) fn own_weights(&self) -> &Arc<Weights> {
        self.past_weights.as_ref().unwrap_or(&self.weights)
    }

    /// Goes back to the sliders' own weights, and gives any that were on show in their place.
    pub(super) fn return_weights(&mut self) -> Option<Weights> {
        let on_show = self.borrowed.is_some().then(|| Weights::clone(self.weights()));
        (self.borrowed, self.what_if, self.source) = (None, None, WeightsSource::Sliders);
        on_show
    }

    pub(super) fn is_overruled(&self) -> bool {
        self.overrule.is_some()
    }

    pub fn loaded(&self) -> &Weights {
        self.borrowed.as_ref().map_or(&self.loaded, |borrowed| borrowed)
    }

    pub fn has_past_weights(&self) -> bool {
        self.past_weights.is_some() && self.borrowed.is_none()
    }

    /// The plan, if it is for the piece in play.
    pub fn current(&self) -> Option<&Plan> {
        self.shown.as_ref().filter(|_| self.is_current)
    }

    /// An outside bot's first choice among the moves on show.
    pub fn bots_move(&self) -> Option<Move> {
        self.bots_view.as_ref()?.moves.first().copied()
    }

    pub fn is_thinking(&self) -> bool {
        self.is_searching() || self.bots_view.as_ref().is_some_and(|bot| bot.is_thinking)
    }

    pub(super) fn is_making_a_plan(&self) -> bool {
        self.thinking.is_some()
    }

    fn is_searching(&self) -> bool {
        self.is_making_a_plan() || self.furthering.is_some()
    }

    /// The candidate that the AI will play.
    pub fn chosen(&self) -> Option<&Candidate> {
        let analysis = &self.shown.as_ref()?.analysis;
        self.overruling().or_else(|| {
            let Some(bot) = &self.bots_view else { return analysis.best() };
            bot.moves.iter().filter_map(|&it| analysis.candidate(it)).find(|it| it.reachable)
        })
    }

    fn overruling(&self) -> Option<&Candidate> {
        // The hold flag is left out: once the AI has held, the same placement needs no hold.
        let wanted = self.overrule?;
        let is_it = |it: &&Candidate| {
            it.played.placement == wanted.placement && it.played.spin == wanted.spin
        };
        self.shown.as_ref()?.analysis.candidates.iter().find(is_it).filter(|it| it.reachable)
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.current()
            .is_some_and(|plan| !plan.is_stale && plan.analysis.weights == *self.weights())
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

    /// So that a table is never taken for that of another game, side or piece.
    pub fn forget_plan(&mut self) {
        self.rest();
        self.shown = None;
    }

    pub(super) fn turn_to_side(&mut self, is_opponent: bool) {
        if std::mem::replace(&mut self.explains_opponent, is_opponent) != is_opponent {
            self.forget_plan();
            self.return_weights();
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
            self.shown = Plan::answering(asked, analysis);
            self.thinking = None;
        }
        let fits = |plan: &Plan| {
            plan.analysis.situation == question.situation
                && Some(plan.gravity) == question.gravity
                && (plan.analysis.choice.is_some() == question.keeps_choice
                    || plan.analysis.best().is_none())
        };
        self.is_current = self.shown.as_ref().is_some_and(fits);
        if self.is_up_to_date() {
            self.thinking = None;
        } else if question.weights.depth == 1 {
            // Microseconds of work, and a fast AI needs many such plans in a frame.
            self.shown = Plan::answering(&question, ai::think(question.clone()).finish());
            self.is_current = true;
            self.thinking = None;
        } else if self.thinking.is_none() {
            self.thinking = Some((question.clone(), Job::searching(question)));
        }
    }

    pub(super) fn think_further(&mut self) {
        let Some((plan, job)) = &mut self.furthering else { return };
        let is_stale = |shown: &Plan| {
            let (shown, asked) = (&shown.analysis, &plan.analysis);
            shown.situation != asked.situation || shown.weights != asked.weights
        };
        if self.shown.as_ref().is_none_or(is_stale) {
            self.furthering = None;
        } else if let Some(analysis) = job.poll() {
            self.shown = Some(Plan { analysis: Arc::new(analysis), ..plan.clone() });
            self.furthering = None;
        }
    }

    pub(super) fn route_from(&mut self, from: Falling) {
        if let Some(plan) = self.shown.as_mut().filter(|plan| plan.from != from) {
            plan.from = from;
            let analysis = Arc::make_mut(&mut plan.analysis);
            let in_reach = |it: &Analysis| it.candidates.iter().filter(|it| it.reachable).count();
            let before = in_reach(analysis);
            analysis.find_routes(plan.gravity, Some(from));
            plan.is_stale = analysis.full_depth > 1 && in_reach(analysis) != before;
        }
    }
}

/// It plays what the panel shows, which `update_plan` has just brought up to date.
impl Bot for Planner {
    fn choose(&mut self, _: Rules, _: &Position) -> Result<Choice, PlayerError> {
        Ok(match self.chosen() {
            _ if !self.is_up_to_date() => Choice::Thinking,
            Some(chosen) => Choice::Place(chosen.played),
            None => Choice::Resign,
        })
    }
}

/// The AI thinks again after any change, even half way to a move.
pub(super) fn change_planner(world: &mut World) -> Mut<'_, Planner> {
    world.resource_mut::<PlayerSeat>().seat.pacer.drop_route();
    world.resource_mut()
}

pub(crate) struct LoadWeights(pub Weights);

impl Request for LoadWeights {
    fn carry_out(self, world: &mut World) {
        let mut planner = change_planner(world);
        if planner.borrowed.is_none() {
            planner.loaded = self.0.clone();
            planner.searches_once = false;
        }
        set_weights(world, self.0);
    }
}

/// Puts them on the sliders, as an edit of those that were loaded.
pub(crate) fn set_weights(world: &mut World, weights: Weights) {
    let mut planner = change_planner(world);
    if planner.borrowed.is_some() {
        planner.what_if = Some(Arc::new(weights));
    } else {
        planner.weights = Arc::new(weights);
        planner.past_weights = None;
    }
}

/// Gives a rough move of the plan the larger budget. While another is being searched, ask again.
pub(crate) fn search_in_full(played: Move) -> impl Request {
    move |world: &mut World| {
        let mut planner = world.resource_mut::<Planner>();
        let is_free = planner.is_up_to_date() && !planner.is_searching();
        if let Some(plan) = planner.shown.clone().filter(|_| is_free) {
            let analysis = plan.analysis.clone();
            let job = Job::thinking(move || ai::think_further((*analysis).clone(), played));
            planner.furthering = Some((plan, job));
        }
    }
}

pub(crate) fn use_present_weights(world: &mut World) {
    change_planner(world).past_weights = None;
}
