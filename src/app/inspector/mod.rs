//! The panel beside the game, which shows and questions the AI's reasoning.

mod controls;
mod copying;
mod lead;
mod line;
mod links;
mod marks;
mod overlay;
mod panel;
mod perfect_clears;
mod playing_out;
mod positions;
mod preset_list;
mod second_opinion;
mod selection;
mod sides;
mod table;
mod tabs;
mod terms;
mod weight_changes;
mod weights_files;

use bevy::prelude::App;

pub(super) use controls::weights_name;
#[cfg(any(target_family = "wasm", test))]
pub(super) use links::open_link;
pub(super) use links::paste;
pub(super) use panel::{SidePanel, Tab, add_tab};
pub(super) use positions::open_position_file;
pub(super) use preset_list::pick_preset;
#[cfg(test)]
pub(super) use {
    links::fragment_on_show,
    positions::paste_position,
    second_opinion::{Adviser, SecondOpinion, consult, run_until_disagreement},
    weights_files::save_weights,
};

#[cfg(any(test, feature = "measurements"))]
pub(super) use selection::select_move;
pub(super) use selection::{Selection, play_selected, step_through_rows, try_out};
pub(super) use weights_files::{open_weights, weights_file_field};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((selection::plugin, second_opinion::plugin, panel::plugin, tabs::plugin))
        .add_plugins((weight_changes::plugin, perfect_clears::plugin, playing_out::plugin))
        .init_resource::<positions::Pages>();
}
