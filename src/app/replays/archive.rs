//! The lists of the games that have been saved.

use bevy::prelude::*;

use crate::app::shared::{JobQueue, Request, Screen, StorageFaults};
use crate::host::storage::{SavedGame, Standings, Storage, StoredGame};

#[derive(Resource, Default)]
pub(crate) struct Archive {
    /// `None` if there is nowhere to keep anything.
    storage: Option<Storage>,
    /// What came of saving the last game, once that is known.
    pub(super) last_saved: Option<SavedGame>,
    records: Vec<StoredGame>,
    pub(super) replays: Vec<StoredGame>,
    pub(super) standings: Vec<Standings>,
}

impl Archive {
    pub fn new(storage: Option<Storage>) -> Self {
        Self { storage, ..default() }
    }

    pub fn storage(&self) -> Option<Storage> {
        self.storage.clone()
    }

    pub fn last_saved(&self) -> Option<&SavedGame> {
        self.last_saved.as_ref()
    }

    pub fn records(&self) -> &[StoredGame] {
        &self.records
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), list_records)
        .add_systems(OnEnter(Screen::Replays), list_games);
}

impl Request for SavedGame {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<Archive>().last_saved = Some(self);
    }
}

fn list_records(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
    let Some(storage) = archive.storage.clone() else { return };
    jobs.add(move || {
        let records = storage.records();
        (StorageFaults::tell(records.problems), RecordsListed(records.value))
    });
}

struct RecordsListed(Vec<StoredGame>);

impl Request for RecordsListed {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<Archive>().records = self.0;
    }
}

pub(super) fn list_games(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
    let Some(storage) = archive.storage.clone() else { return };
    jobs.add(move || {
        let games = storage.all_games();
        let standings = Standings::of(&games.value);
        (StorageFaults::tell(games.problems), GamesListed { replays: games.value, standings })
    });
}

struct GamesListed {
    replays: Vec<StoredGame>,
    standings: Vec<Standings>,
}

impl Request for GamesListed {
    fn carry_out(self, world: &mut World) {
        let mut archive = world.resource_mut::<Archive>();
        archive.replays = self.replays;
        archive.standings = self.standings;
    }
}
