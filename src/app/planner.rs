//! The AI's mind: the analysis of the piece in play, and the route that it is flying.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bevy::prelude::*;

use super::hands;
use super::job::Job;
use super::notices::Notices;
use super::parts::GameView;
use super::schedule::{InputQueue, Tick, TickEvents};
use super::session::{Screen, Session};
use crate::ai::{Analysis, Budget, Candidate, Situation, Weights, search};
use crate::game::{Event, Falling, Gravity, Input};
use crate::lang::t;
use crate::rules::Move;

/// An analysis, with the piece and the gravity that its routes start from.
#[derive(Clone)]
pub(super) struct Plan {
    pub analysis: Arc<Analysis>,
    pub gravity: Gravity,
    pub from: Falling,
}

impl Plan {
    pub fn new(
        situation: Situation,
        weights: Arc<Weights>,
        gravity: Gravity,
        from: Falling,
        cancelled: &AtomicBool,
    ) -> Self {
        let budget = Budget::of(&weights);
        let mut analysis = Analysis::new(situation, weights);
        analysis.find_routes(gravity, Some(from));
        search::deepen(&mut analysis, budget, cancelled);
        Self { analysis: Arc::new(analysis), gravity, from }
    }
}

#[derive(Resource)]
pub(super) struct Planner {
    weights: Arc<Weights>,
    /// The preset or file as it was loaded, before any edit.
    pub loaded: Weights,
    /// After going back in time, the weights that the AI had then.
    past_weights: Option<Arc<Weights>>,
    /// The latest plan. It stays on show while the next is being made.
    plan: Option<Plan>,
    is_current: bool,
    thinking: Option<(Situation, Job<Plan>)>,
    /// A move that a person wants played in place of the best.
    overrule: Option<Move>,
    /// The inputs still to send. Any tick that they do not account for ends the flight.
    pub flight: Option<VecDeque<Option<Input>>>,
    /// A running mean, from which the clock gets its speed.
    pub ticks_per_piece: f64,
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
            overrule: None,
            flight: None,
            ticks_per_piece: 4.5,
        }
    }

    /// The weights that score the piece in play.
    pub fn weights(&self) -> &Arc<Weights> {
        self.past_weights.as_ref().unwrap_or(&self.weights)
    }

    pub fn has_past_weights(&self) -> bool {
        self.past_weights.is_some()
    }

    pub fn load_weights(&mut self, weights: Weights) {
        self.loaded = weights.clone();
        self.edit_weights(weights);
    }

    pub fn edit_weights(&mut self, weights: Weights) {
        self.weights = Arc::new(weights);
        self.leave_the_past();
    }

    pub fn leave_the_past(&mut self) {
        self.past_weights = None;
        self.flight = None;
    }

    /// Starts on another piece, with the weights of the time if it is an earlier one.
    pub fn turn_to_piece(&mut self, weights_then: Option<Arc<Weights>>) {
        self.past_weights = weights_then.filter(|then| *then != self.weights);
        (self.flight, self.overrule, self.is_current) = (None, None, false);
    }

    pub fn overrule(&mut self, played: Move) {
        (self.flight, self.overrule) = (None, Some(played));
    }

    pub fn shown(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// The plan, if it is for the piece in play.
    pub fn current(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.is_current)
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// The candidate that the AI will play.
    pub fn chosen(&self) -> Option<&Candidate> {
        self.overruling().or_else(|| self.plan.as_ref()?.analysis.best())
    }

    fn overruling(&self) -> Option<&Candidate> {
        // The hold flag is left out: once the AI has held, the same placement needs no hold.
        let wanted = self.overrule?;
        let is_it = |it: &&Candidate| {
            (it.played.placement, it.played.spin) == (wanted.placement, wanted.spin)
        };
        self.plan.as_ref()?.analysis.candidates.iter().find(is_it).filter(|it| it.reachable)
    }

    /// Brings the plan up to date. True once it is; a deep search takes some calls.
    fn think(&mut self, situation: Situation, gravity: Gravity, from: Falling) -> bool {
        // A search with older weights may finish, or dragging a slider would never show a result.
        self.thinking.take_if(|(asked, _)| *asked != situation);
        if let Some(plan) = self.thinking.as_mut().and_then(|(_, job)| job.poll()) {
            (self.plan, self.thinking) = (Some(plan), None);
        }
        let weights = self.weights().clone();
        let fitting = self
            .plan
            .as_ref()
            .filter(|plan| plan.analysis.situation == situation && plan.gravity == gravity);
        self.is_current = fitting.is_some();
        if fitting.is_some_and(|plan| plan.analysis.weights == weights) {
            self.thinking = None;
            return true;
        }
        if weights.depth == 1 {
            self.plan = Some(Plan::new(situation, weights, gravity, from, &AtomicBool::new(false)));
            (self.is_current, self.thinking) = (true, None);
            return true;
        }
        self.thinking.get_or_insert_with(|| {
            (
                situation.clone(),
                Job::spawn(move |cancelled| {
                    Plan::new(situation, weights, gravity, from, cancelled)
                }),
            )
        });
        false
    }

    fn route_from(&mut self, from: Falling) {
        if let Some(plan) = self.plan.as_mut().filter(|plan| plan.from != from) {
            plan.from = from;
            Arc::make_mut(&mut plan.analysis).find_routes(plan.gravity, Some(from));
        }
    }

    fn take_off(&mut self) {
        let route =
            self.chosen().filter(|chosen| chosen.reachable).map(|chosen| chosen.route.clone());
        let route = route.unwrap_or_else(|| vec![Some(Input::HardDrop)]);
        self.ticks_per_piece += (route.len() as f64 - self.ticks_per_piece) / 16.0;
        self.flight = Some(route.into());
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            plan.in_set(Tick::Plan),
            send_input.in_set(Tick::Input).after(hands::send_inputs),
            land.in_set(Tick::Record),
        ),
    )
    // At a slow pace ticks are seconds apart, and the panel must not wait for one.
    .add_systems(Update, plan);
}

pub(super) fn plan(
    game: GameView,
    mut session: ResMut<Session>,
    mut planner: ResMut<Planner>,
    mut notices: ResMut<Notices>,
) {
    let wanted =
        session.screen == Screen::Game && (session.is_piloted() || session.panel || session.hint);
    if planner.flight.is_some() {
        return;
    }
    let (true, Some(situation), Some(from)) = (wanted, game.situation(), game.active.0) else {
        (planner.is_current, planner.thinking) = (false, None);
        return;
    };
    if !planner.think(situation, game.gravity(), from) {
        return;
    }
    if session.is_piloted() || session.paused || session.hint {
        planner.route_from(from);
    }
    if planner.overrule.is_some() && planner.overruling().is_none() {
        planner.overrule = None;
        session.step = None;
        notices.warn(t("The piece can no longer get there."));
    }
    if session.is_piloted() {
        planner.take_off();
    }
}

fn send_input(
    mut session: ResMut<Session>,
    mut planner: ResMut<Planner>,
    mut inputs: ResMut<InputQueue>,
) {
    // A person's last presses before the switch still count, and the AI plans again after them.
    if !session.is_piloted() || !inputs.0.is_empty() {
        planner.flight = None;
    }
    if let Some(input) = planner.flight.as_mut().and_then(VecDeque::pop_front).flatten() {
        inputs.0.push_back(input);
        session.presses += 1;
    }
}

pub(super) fn land(events: Res<TickEvents>, mut planner: ResMut<Planner>) {
    if events.0.iter().any(|event| matches!(event, Event::Locked(_) | Event::Ended(_))) {
        planner.turn_to_piece(None);
    }
}
