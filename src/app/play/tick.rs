//! One tick of the game, as a chain that other plugins add their systems to.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use crate::game::{Event, Lock};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameTick;

/// The chain, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tick {
    /// Brings the analysis up to date.
    Plan,
    /// Asks each side's player, and plays the tick unless it has to wait for one.
    Step,
    /// Sees the tick's events, while history and plan are still those of the piece that moved.
    Watch,
    /// Moves on to the next piece.
    Record,
}

/// Whoever sets this before the step keeps the tick from happening; the game's time stands still.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct TickIsHeld(pub bool);

/// What the latest tick did.
#[derive(Resource, Default)]
pub(crate) struct TickEvents(pub Vec<Event>);

impl TickEvents {
    pub fn lock(&self) -> Option<Lock> {
        self.0.iter().find_map(Event::lock)
    }

    /// Whether the piece locked, or the game ended with it in the air.
    pub fn end_the_piece(&self) -> bool {
        self.0.iter().any(Event::ends_the_piece)
    }
}

/// The events of either side as they are seen and heard, for systems that run once a frame.
#[derive(Message, Clone, Copy)]
pub(super) struct GameEvent {
    pub event: Event,
    pub is_opponents: bool,
}

/// A piece is seen to lock when it lands, so the end of the delay after that is left out.
pub(super) fn as_seen(events: &[Event], began_in_delay: bool) -> impl Iterator<Item = Event> {
    let has_landed = began_in_delay || events.iter().any(|it| matches!(it, Event::Landed(_)));
    events.iter().copied().filter(move |event| !has_landed || event.lock().is_none())
}

pub(super) fn plugin(app: &mut App) {
    let goes_on = || resource_equals(TickIsHeld(false));
    let once_played = (Tick::Watch, Tick::Record).chain().run_if(goes_on());
    app.init_resource::<TickIsHeld>()
        .init_resource::<TickEvents>()
        .add_message::<GameEvent>()
        .configure_sets(GameTick, (Tick::Plan, Tick::Step.run_if(goes_on()), once_played).chain())
        // A fast AI runs thousands of short ticks a second; handing each to threads costs more than it.
        .edit_schedule(GameTick, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}
