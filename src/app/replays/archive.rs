//! The lists of the games that have been saved.

use bevy::prelude::*;

use crate::app::shared::{JobQueue, Screen, StorageFaults, edit};
use crate::host::storage::{SavedGame, Standings, Storage, StoredGame};

#[derive(Resource, Default)]
pub(crate) struct Archive {
    /// `None` if there is nowhere to keep anything.
    pub storage: Option<Storage>,
    /// What came of saving the last game, once that is known.
    pub last_saved: Option<SavedGame>,
    pub records: Vec<StoredGame>,
    /// `None` until a page has asked for them.
    pub games: Option<Vec<StoredGame>>,
    pub(super) standings: Vec<Standings>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), list_records)
        .add_systems(OnEnter(Screen::Replays), list_games);
}

/// After the stored games have changed under a page that shows them.
pub(crate) fn list_again(world: &mut World) {
    let _ = world.run_system_cached(list_records);
    let _ = world.run_system_cached(list_games);
}

fn list_records(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
    let Some(storage) = archive.storage.clone() else { return };
    jobs.add(move || {
        let records = storage.records();
        (StorageFaults::tell(records.problems), edit(|it: &mut Archive| it.records = records.value))
    });
}

pub(crate) fn list_games(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
    let storage = archive.storage.clone();
    jobs.add(move || {
        let games = storage.map(|it| it.all_games()).unwrap_or_default();
        let standings = Standings::of(&games.value);
        let list =
            edit(|it: &mut Archive| (it.games, it.standings) = (Some(games.value), standings));
        (StorageFaults::tell(games.problems), list)
    });
}
