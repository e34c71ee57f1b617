//! Which screen is on show.

use std::collections::HashMap;

use bevy::prelude::*;

use super::requests::Request;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    Title,
    Modes,
    #[default]
    Game,
    Settings,
    Replays,
    Review,
    Puzzles,
    Habits,
    Versus,
    Summary,
}

impl Screen {
    pub fn of(world: &World) -> Self {
        *world.resource::<State<Self>>().get()
    }
}

pub(crate) struct Show(pub Screen);

impl Request for Show {
    fn carry_out(self, world: &mut World) {
        if Screen::of(world) != self.0 {
            world.resource_mut::<NextState<Screen>>().set(self.0);
            // At once, since the next request of this frame must find the new screen.
            world.run_schedule(StateTransition);
        }
    }
}

/// For a page that can be reached in several ways, the screen that it was opened from.
#[derive(Resource, Default)]
pub(super) struct WaysBack(HashMap<Screen, Screen>);

/// From the page that `request` ends on, Back leads to the screen that is on show before it.
pub(crate) fn with_way_back(request: impl Request) -> impl Request {
    move |world: &mut World| {
        let from = Screen::of(world);
        request.carry_out(world);
        let to = Screen::of(world);
        if to != from {
            world.resource_mut::<WaysBack>().0.insert(to, from);
        }
    }
}

pub(crate) fn go_back(world: &mut World) {
    let screen = Screen::of(world);
    let from = world.resource_mut::<WaysBack>().0.remove(&screen);
    let screen = match screen {
        Screen::Settings => *world.resource::<PreviousState<Screen>>().get(),
        Screen::Summary => from.unwrap_or(Screen::Replays),
        Screen::Review => from.unwrap_or(Screen::Game),
        _ => from.unwrap_or(Screen::Title),
    };
    Show(screen).carry_out(world);
}
