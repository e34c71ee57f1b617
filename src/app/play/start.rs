//! Starting another game.

use bevy::prelude::*;

use super::aside::{SetAside, is_trial};
use super::assistance::Assistance;
use super::countdown::Countdown;
use super::defaults::GameDefaults;
use super::drill::{Drill, begin_drill};
use super::history::{History, Moment};
use super::match_terms::MatchTerms;
use super::pause::Pause;
use super::rounds::{like_this_round, open, start_match};
use super::seat::PlayerSeat;
use super::undo::go_to;
use super::versus::MatchInPlay;
use crate::ai::Weights;
use crate::app::shared::{Notice, Request, language};
use crate::game::{Levels, Mode, Setup};
use crate::lang::Wording;

/// Deals the next game of the seed, whatever number `setup` has; or starts a match.
pub(crate) struct StartGame {
    pub setup: Setup,
    /// `None` keeps those on the sliders.
    pub weights: Option<Weights>,
    pub is_ai_on: bool,
}

impl Request for StartGame {
    fn carry_out(self, world: &mut World) {
        let Self { mut setup, weights, is_ai_on } = self;
        if let Err(fault) = setup.check() {
            return Notice::warning(fault.message().in_words(language())).carry_out(world);
        }
        if setup.mode.has_opponent() {
            let terms = world.resource::<MatchTerms>();
            let terms = (terms.opponent_under(setup.rules.set), terms.first_to);
            return start_match(world, &setup, terms, weights, is_ai_on);
        }
        (setup.weightless, setup.deal) = (false, None);
        let mut defaults = world.resource_mut::<GameDefaults>();
        setup.game = defaults.setup.game;
        defaults.setup.game += 1;
        // The panel would forfeit a record, so it starts hidden unless the mode is meant for it.
        let is_for_a_record =
            !is_ai_on && !setup.mode.starts_with_panel && setup.position.is_none();
        let counts_down = is_for_a_record && setup.mode.levels != Levels::NoGravity;
        open(world, History::new(Moment::first(setup, world.resource())), None, weights);
        world.resource_mut::<PlayerSeat>().switch_ai(is_ai_on);
        world.resource_mut::<Assistance>().shows_panel = !is_for_a_record;
        if counts_down {
            world.resource_mut::<Countdown>().start();
        }
    }
}

/// A person's game, in which a piece comes back after a finesse fault. `None` keeps the weights
/// on the sliders.
pub(crate) fn start_drill(mut setup: Setup, weights: Option<Weights>) -> impl Request {
    move |world: &mut World| {
        if setup.mode.has_opponent() {
            setup.mode = Mode::Endless;
        }
        let can_start = setup.check().is_ok();
        StartGame { setup, weights, is_ai_on: false }.carry_out(world);
        if can_start {
            world.resource_mut::<Assistance>().shows_panel = false;
            begin_drill(world);
        }
    }
}

/// The same kind of game again; of a match, against the same opponent and as long.
pub(crate) fn restart_game(world: &mut World) {
    if is_trial(world) {
        go_to(0).carry_out(world);
        return world.resource_mut::<Pause>().resume();
    }
    let seat = world.resource::<PlayerSeat>();
    let shows_panel = world.resource::<Assistance>().shows_panel && !seat.is_replay();
    let (is_ai_on, is_a_drill) = (seat.is_ai_on(), world.resource::<Drill>().is_on);
    let versus = world.resource::<MatchInPlay>().get();
    let terms = versus.map(|versus| (versus.opponent.player.clone(), versus.first_to));
    // A position starts again, and the game that it was brought into goes on waiting.
    let aside = std::mem::take(&mut *world.resource_mut::<SetAside>());
    let aside = aside.has_a_game().then_some(aside);
    match terms.zip(like_this_round(world)) {
        Some((terms, like)) => start_match(world, &like, terms, None, is_ai_on),
        None => {
            let setup = world.resource::<Setup>().clone();
            StartGame { setup, weights: None, is_ai_on }.carry_out(world);
        }
    }
    world.insert_resource(aside.unwrap_or_default());
    if is_a_drill {
        begin_drill(world);
    }
    world.resource_mut::<Assistance>().shows_panel = shows_panel;
}
