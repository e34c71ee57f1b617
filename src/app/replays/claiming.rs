//! "This is me": keeping an import, and taking its player for the person.

use bevy::prelude::World;
use egui::{Button, Ui};

use super::archive::Archive;
use super::own_names::OwnNames;
use crate::app::shared::{
    JobQueue, Notice, Request, Screen, Show, StorageFaults, UiView, t, tf, with_way_back,
};
use crate::replay::Recorded;

/// For the player with that `name`, if the file gives one.
pub(crate) fn offer_claim(
    ui: &mut Ui,
    view: &mut UiView,
    name: Option<&String>,
    import: impl FnOnce() -> Recorded,
) {
    let is_own = name.is_some_and(|name| view.get::<OwnNames>().0.contains(name));
    let hint = if is_own {
        t("Click again to take that back.")
    } else {
        t("Keeps it among your games, and makes puzzles of your mistakes.")
    };
    let button = ui.add(Button::new(t("This is me")).selected(is_own)).on_hover_text(hint);
    if button.clicked() {
        match name.cloned() {
            Some(name) if is_own => view.ask(disown(name)),
            name => view.ask(claim(name, import())),
        }
    }
    if is_own {
        view.on_click(ui.button(t("Habits")), with_way_back(Show(Screen::Habits)));
    }
}

fn disown(name: String) -> impl Request {
    move |world: &mut World| {
        world.resource_mut::<OwnNames>().0.remove(&name);
        Notice::lasting(tf("The moves of {0} no longer count as yours.", &[&name]))
            .carry_out(world);
    }
}

fn claim(name: Option<String>, import: Recorded) -> impl Request {
    move |world: &mut World| {
        if let Some(name) = name {
            let text = tf(
                "In all your imports, the moves of {0} now make your puzzles and habits.",
                &[&name],
            );
            let (own, players) =
                (&mut world.resource_mut::<OwnNames>().into_inner().0, import.imported_players());
            own.retain(|other| !players.contains(other));
            own.insert(name);
            Notice::lasting(text).carry_out(world);
        }
        keep(import).carry_out(world);
    }
}

/// Keeps an import of a player who is known to be the person.
pub(super) fn keep_if_own(import: Recorded) -> impl Request {
    move |world: &mut World| {
        let own = &world.resource::<OwnNames>().0;
        let is_own = import.imported_players().iter().any(|name| own.contains(name));
        is_own.then(|| keep(import)).carry_out(world);
    }
}

fn keep(import: Recorded) -> impl Request {
    move |world: &mut World| {
        let Some(storage) = world.resource::<Archive>().storage.clone() else { return };
        world.resource_mut::<JobQueue>().add(move || {
            let mut known = storage.all_games().value;
            let (before, faults) = (known.len(), storage.keep_once(&import, &mut known));
            let tell = |world: &mut World| {
                Notice::lasting(t("It is now among your games.")).carry_out(world)
            };
            (
                (faults.is_empty() && known.len() > before).then_some(tell),
                StorageFaults::tell(faults),
            )
        });
    }
}
