//! The ways to question the AI about the piece in play.

mod ahead;
mod formula_editor;
mod position;
mod second_opinion;
mod weights;
mod why;

use bevy::prelude::App;

use super::panel::add_tab;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        add_tab::<why::WhyTab>,
        add_tab::<ahead::AheadTab>,
        add_tab::<weights::WeightsTab>,
        add_tab::<second_opinion::SecondOpinionTab>,
        add_tab::<position::PositionTab>,
    ));
}
