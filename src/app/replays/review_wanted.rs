//! Asking for a review, from a folder that cannot know of the coach.

use bevy::prelude::*;

use crate::app::shared::Request;

/// Of the replay that has just been opened. The coach observes this.
#[derive(Event)]
pub(crate) struct ReviewWanted;

impl Request for ReviewWanted {
    fn carry_out(self, world: &mut World) {
        world.trigger(self);
        world.flush();
    }
}
