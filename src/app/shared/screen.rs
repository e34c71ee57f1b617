//! Which screen is on show.

use bevy::prelude::*;

use super::requests::Request;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    Title,
    #[default]
    Game,
    Settings,
    Replays,
    Review,
    Puzzles,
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

pub(crate) fn go_back(world: &mut World) {
    let screen = match Screen::of(world) {
        Screen::Settings => *world.resource::<PreviousState<Screen>>().get(),
        Screen::Summary => Screen::Replays,
        Screen::Review => Screen::Game,
        _ => Screen::Title,
    };
    Show(screen).carry_out(world);
}
