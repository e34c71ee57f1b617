//! How the game in play looks and sounds.

mod bars;
mod chance_lane;
mod disagreement_bar;
mod drill_card;
mod hud;
mod playfield;
mod risk_lane;
#[cfg(any(feature = "sound", not(target_os = "linux"), test))]
mod sound;
mod timeline;

use bevy::prelude::App;

pub(crate) use bars::{LEGEND, show_bars};
pub(crate) use drill_card::show_drill;
pub(crate) use hud::{match_rates, rates, show_hud, time_played};
pub(super) use playfield::plugin;
pub(crate) use playfield::{BoardLayout, Playfield, StandIn};
#[cfg(test)]
pub(crate) use playfield::{Effects, sprites_plugin};

/// What needs a window.
pub(crate) fn output_plugin(app: &mut App) {
    app.add_plugins(playfield::sprites_plugin);
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(sound::plugin);
}
