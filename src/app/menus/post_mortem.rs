//! Why a game was lost, in a sentence that leads to its place.

use bevy::prelude::World;
use egui::{Button, RichText, Ui, vec2};

use crate::ai::Situation;
use crate::app::inspector::Selection;
use crate::app::play::{Assistance, History, LostGame, go_to};
use crate::app::shared::{Request, UiView, language, t, theme};

/// Nothing, unless the game at the keyboard has topped out.
pub(super) fn show_post_mortem(ui: &mut Ui, view: &mut UiView, width: f32) {
    let lost = view.get::<LostGame>();
    if !lost.is_lost() {
        return;
    }
    let (text, colour) = match &lost.post_mortem {
        Some(found) => (format!("{} ›", found.in_words(language())), theme::CHOSEN),
        None => (t("Finding out why it was lost…").into(), theme::DIM),
    };
    // The same room before and after, so that the buttons below stand still.
    let button = Button::new(RichText::new(text).size(12.0).color(colour)).wrap();
    let button = ui.add_enabled(lost.post_mortem.is_some(), button.min_size(vec2(width, 50.0)));
    view.on_click(button.on_hover_text(t("Open that position in the panel.")), open_turning_point);
}

/// With the safer move selected. With no turning point, it goes to where the risk rose most.
fn open_turning_point(world: &mut World) {
    let lost = world.resource::<LostGame>();
    let Some(found) = &lost.post_mortem else { return };
    let (turn, moment) = (found.turning_point, lost.first_moment + found.decisive_move());
    go_to(moment).carry_out(world);
    world.resource_mut::<Assistance>().shows_panel = true;
    if let Some(turn) = turn {
        let situation = Situation::of_game(&world.resource::<History>().now().game);
        world.resource_mut::<Selection>().select_in(situation, turn.safer);
    }
}
