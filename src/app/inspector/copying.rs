//! Putting text on the clipboard.

use bevy::prelude::World;
use egui::Context;

use crate::app::play::{MatchInPlay, draft_of_game};
use crate::app::shared::{JobQueue, Request, t};
use crate::replay::Recorded;

/// A page that may not use the clipboard downloads the text as the file `name`.
#[cfg(target_family = "wasm")]
pub(super) fn copy(_: Context, name: &'static str, text: String) -> impl Request {
    move |_: &mut World| crate::host::page::copy_text(name, &text)
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn copy(context: Context, _: &'static str, text: String) -> impl Request {
    move |world: &mut World| {
        context.copy_text(text);
        crate::app::shared::Notice::news(t("Copied.")).carry_out(world);
    }
}

/// As a fumen. Of a match it is the round and the side at the keyboard.
pub(super) fn copy_game(context: Context) -> impl Request {
    move |world: &mut World| {
        let side = world.resource::<MatchInPlay>().get().map_or(0, |versus| versus.own_side);
        let (draft, too_wide) =
            (draft_of_game(world), t("A fumen holds no board that is over 10 wide."));
        world.resource_mut::<JobQueue>().add(move || {
            let fumen = match draft?.finish() {
                Recorded::Solo(replay) => replay.to_fumen(),
                Recorded::Match(whole) => whole.rounds.last()?[side].to_fumen(),
            };
            Some(fumen.map(|text| copy(context, "game.txt", text)).ok_or(too_wide.to_owned()))
        });
    }
}
