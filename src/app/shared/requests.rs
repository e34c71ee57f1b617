//! The messages by which keys, clicks and finished jobs ask for a change, in one queue, so that
//! they take effect in the order in which they happened.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::words::follow_language;

/// What a frame does before its ticks, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BeforeTicks {
    Listen,
    Act,
    Settle,
}

/// A message, defined beside the state that it changes.
pub(crate) trait Request: Send + Sync + 'static {
    fn carry_out(self, world: &mut World);
}

/// Most are a plain function, or a closure that holds their data.
impl<F: FnOnce(&mut World) + Send + Sync + 'static> Request for F {
    fn carry_out(self, world: &mut World) {
        self(world);
    }
}

/// A request that only changes one resource.
pub(crate) fn edit<R: Resource<Mutability = Mutable>>(
    change: impl FnOnce(&mut R) + Send + Sync + 'static,
) -> impl Request {
    move |world: &mut World| change(&mut world.resource_mut::<R>())
}

impl Request for () {
    fn carry_out(self, _: &mut World) {}
}

impl<R: Request> Request for Option<R> {
    fn carry_out(self, world: &mut World) {
        if let Some(request) = self {
            request.carry_out(world);
        }
    }
}

impl<A: Request, B: Request> Request for (A, B) {
    fn carry_out(self, world: &mut World) {
        self.0.carry_out(world);
        self.1.carry_out(world);
    }
}

type Queued = Box<dyn FnOnce(&mut World) + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct Requests(Vec<Queued>);

impl Requests {
    pub fn ask(&mut self, request: impl Request) {
        self.0.push(Box::new(|world| request.carry_out(world)));
    }

    pub fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

pub(super) fn plugin(app: &mut App) {
    let in_order = (BeforeTicks::Listen, BeforeTicks::Act, BeforeTicks::Settle).chain();
    let in_order = in_order.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
    app.init_resource::<Requests>()
        .configure_sets(RunFixedMainLoop, in_order)
        .add_systems(RunFixedMainLoop, carry_out_all.in_set(BeforeTicks::Act));
}

fn carry_out_all(world: &mut World) {
    follow_language(world.resource());
    for request in std::mem::take(&mut world.resource_mut::<Requests>().0) {
        request(world);
    }
}
