//! When games are saved, and the lists of those that have been.

use bevy::prelude::*;

use crate::app::play::{
    GameTick, History, LeavingGame, PlayerSeat, Tick, TickEvents, draft_of_game, is_over,
};
use crate::app::shared::{JobQueue, Request, Screen, warn_of};
use crate::host::storage::{Loaded, SavedGame, Storage, StoredGame};

#[derive(Resource, Default)]
pub(crate) struct Archive {
    /// `None` if there is nowhere to keep anything.
    storage: Option<Storage>,
    has_unsaved_play: bool,
    /// What came of saving the last game, once that is known.
    last_saved: Option<SavedGame>,
    records: Vec<StoredGame>,
    pub(super) replays: Vec<StoredGame>,
}

impl Archive {
    pub fn new(storage: Option<Storage>) -> Self {
        Self { storage, ..default() }
    }

    pub fn last_saved(&self) -> Option<&SavedGame> {
        self.last_saved.as_ref()
    }

    pub fn records(&self) -> &[StoredGame] {
        &self.records
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(GameTick, note_play.in_set(Tick::Watch))
        .add_systems(Update, save_game.run_if(is_over))
        .add_systems(Last, save_game.run_if(on_message::<AppExit>))
        .add_systems(OnEnter(Screen::Review), save_game)
        .add_systems(OnEnter(Screen::Title), list_games)
        .add_systems(OnEnter(Screen::Replays), list_games)
        .add_observer(|_: On<LeavingGame>, mut commands: Commands| commands.queue(save_game));
}

fn note_play(
    events: Res<TickEvents>,
    seat: Res<PlayerSeat>,
    history: Res<History>,
    mut archive: ResMut<Archive>,
) {
    let is_recorded = !seat.is_replay() && history.now().recording.is_some();
    archive.has_unsaved_play |= is_recorded && events.end_the_piece();
}

/// Keeps the game in play, unless it is kept already.
fn save_game(world: &mut World) {
    let mut archive = world.resource_mut::<Archive>();
    if !std::mem::take(&mut archive.has_unsaved_play) {
        return;
    }
    archive.last_saved = None;
    let Some(storage) = archive.storage.clone() else { return };
    // Looking back at a game must not cut its replay short.
    let whole = world.resource::<History>().draft_with_undone_moves();
    if let Some(draft) = whole.or_else(|| draft_of_game(world)) {
        world.resource_mut::<JobQueue>().add(move || storage.save_game(&draft.finish()));
    }
}

impl Request for SavedGame {
    fn carry_out(self, world: &mut World) {
        warn_of(world, self.problems.clone());
        world.resource_mut::<Archive>().last_saved = Some(self);
    }
}

fn list_games(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
    if let Some(storage) = archive.storage.clone() {
        jobs.add(move || Listed { records: storage.records(), replays: storage.replays() });
    }
}

struct Listed {
    records: Loaded<Vec<StoredGame>>,
    replays: Loaded<Vec<StoredGame>>,
}

impl Request for Listed {
    fn carry_out(self, world: &mut World) {
        warn_of(world, self.records.problems.into_iter().chain(self.replays.problems));
        let mut archive = world.resource_mut::<Archive>();
        archive.records = self.records.value;
        archive.replays = self.replays.value;
    }
}
