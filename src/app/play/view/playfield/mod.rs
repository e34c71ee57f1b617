//! The playfield, as sprites. It only reads the game.

mod burst;
mod canvas;
mod effects;
mod layout;
mod scene;
mod sprites;
mod tiles;

use bevy::prelude::App;

pub(super) use burst::big_clear_colour;
pub(crate) use effects::Effects;
pub(super) use effects::{CALLOUT_SECONDS, OpponentEffects};
pub(crate) use layout::BoardLayout;
pub(super) use layout::{CAPTION, MATCH_HEADER};
pub(crate) use scene::{Playfield, StandIn};
pub(crate) use sprites::sprites_plugin;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((scene::plugin, effects::plugin));
}
