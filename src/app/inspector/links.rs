//! Opening what a link asks for, and making the link of what is on show.

use bevy::prelude::*;

use super::positions::{Pages, paste_position, show_position};
use super::selection::Selection;
use crate::ai::{Situation, presets};
use crate::app::play::{
    GameDefaults, Planner, PlayerSeat, StartGame, TogglePause, explained_game, pause_game,
    set_weights,
};
use crate::app::shared::{Notice, Request, in_background, language, t, warn_of};
use crate::lang::Wording;
use crate::link::Link;

/// A link, or else a position.
pub(crate) fn paste(text: String) -> impl Request {
    move |world: &mut World| match Link::fragment_in(&text) {
        Some(fragment) => open_link(fragment.into()).carry_out(world),
        None => paste_position(text).carry_out(world),
    }
}

/// By the part of its address after the `#`.
pub(crate) fn open_link(fragment: String) -> impl Request {
    in_background(move || Link::read(&fragment).map_err(|error| error.message()))
}

impl Request for Link {
    fn carry_out(self, world: &mut World) {
        let mut defaults = world.resource_mut::<GameDefaults>();
        let setup = match self.setup(defaults.setup.seed) {
            Ok(setup) => setup,
            Err(fault) => {
                return Notice::warning(fault.message().in_words(language())).carry_out(world);
            }
        };
        if let Some(seed) = self.seed {
            (defaults.setup.seed, defaults.setup.game) = (seed, 0);
        }
        let Self { pages, weights, searches_once, selected, is_ai_on, warnings, .. } = self;
        let of_page = pages.first().map(|page| page.warnings.clone()).unwrap_or_default();
        warn_of(world, warnings.iter().chain(&of_page).map(|it| it.in_words(language())));
        let Some(setup) = setup else { return };
        let weights = weights.unwrap_or_else(|| presets::fitting(setup.rules.set, setup.mode));
        // Weights under a preset's name are an edit of that preset, as they were for the sender.
        let loaded = Some(presets::named(&weights.name).unwrap_or_else(|| weights.clone()));
        if pages.is_empty() {
            StartGame { setup, weights: loaded, is_ai_on }.carry_out(world);
            (!is_ai_on && selected.is_some()).then_some(pause_game).carry_out(world);
        } else {
            show_position(world, setup, loaded, false);
            world.resource_mut::<PlayerSeat>().switch_ai(is_ai_on);
            is_ai_on.then_some(TogglePause { wants_menu: false }).carry_out(world);
        }
        set_weights(world, weights);
        world.resource_mut::<Planner>().searches_once = searches_once;
        world.insert_resource(Pages { pages, shown: 0 });
        let Some(played) = selected else { return };
        match Situation::of(explained_game(world)).filter(|it| it.moves().contains(&played)) {
            None => Notice::warning(t("The link's move cannot be played here.")).carry_out(world),
            situation => world.resource_mut::<Selection>().select_in(situation, played),
        }
    }
}

/// What follows the `#` in a link to the position, the weights and the move that are on show.
#[cfg(any(target_family = "wasm", test))]
pub(crate) fn fragment_on_show(world: &World) -> String {
    let view = crate::app::play::Viewpoint::to_share(world);
    crate::link::fragment_of(
        (view.rules, &view.position),
        world.resource::<Planner>().weights(),
        view.searches_once,
        world.resource::<Selection>().selected,
    )
}

#[cfg(target_family = "wasm")]
pub(super) fn copy_link(world: &mut World) {
    crate::host::page::share_link(&fragment_on_show(world));
}
