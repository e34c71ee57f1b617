//! What the interface leaves to the playfield, and asks it to show.

use bevy::prelude::*;

use super::layout::BoardLayout;
use crate::app::shared::{Request, Screen};
use crate::rules::{Board, Placement};

#[derive(Resource, Default)]
pub(crate) struct Playfield {
    /// `None` while a menu fills the window.
    pub layout: Option<BoardLayout>,
    pub opponents_layout: Option<BoardLayout>,
    /// Shown in place of the board and piece of the game that the panel explains.
    pub stand_in: Option<StandIn>,
    /// Whether that game's ghost gives way to the panel's marks.
    pub hides_ghost: bool,
}

pub(crate) struct StandIn {
    pub board: Board,
    /// Where the piece is now, if it is to be seen.
    pub piece: Option<Placement>,
}

impl Request for Playfield {
    fn carry_out(self, world: &mut World) {
        if Screen::of(world) == Screen::Game {
            *world.resource_mut() = self;
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let clear = |mut playfield: ResMut<Playfield>| *playfield = default();
    app.init_resource::<Playfield>().add_systems(OnExit(Screen::Game), clear);
}
