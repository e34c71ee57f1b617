//! When games are saved, and the lists of those that have been.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use crate::app::play::{
    GameTick, History, LeavingGame, MatchInPlay, PlayerSeat, Tick, TickEvents, draft_of_game,
    is_over,
};
use crate::app::shared::{ExitTask, JobQueue, Request, Screen, StorageFaults};
use crate::game::Scoreboard;
use crate::host::storage::{GameFiles, SavedGame, Standings, Storage, StoredGame};

/// How much play a kill or a power cut may cost.
pub(crate) const SAVE_EVERY: Duration = Duration::from_secs(3);

#[derive(Resource, Default)]
pub(crate) struct Archive {
    /// `None` if there is nowhere to keep anything.
    storage: Option<Storage>,
    /// Of the game in play. The jobs that save it share them.
    files: Arc<Mutex<GameFiles>>,
    /// Since the game last came to a stop.
    has_new_play: bool,
    has_unsaved_play: bool,
    /// Saves must not pile up behind a slow disk.
    is_saving_progress: bool,
    /// What came of saving the last game, once that is known.
    last_saved: Option<SavedGame>,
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
    app.add_systems(GameTick, note_play.in_set(Tick::Watch))
        .add_systems(Update, close_game.run_if(is_all_over))
        .add_systems(Last, (save_progress.run_if(on_real_timer(SAVE_EVERY)), keep_for_exit))
        .add_systems(OnEnter(Screen::Review), save_at_a_stop)
        .add_systems(OnEnter(Screen::Title), list_records)
        .add_systems(OnEnter(Screen::Replays), list_games)
        .add_observer(|_: On<LeavingGame>, mut commands: Commands| commands.queue(close_game));
}

/// A match is one game, however many rounds it has.
fn is_all_over(world: &World) -> bool {
    is_over(world) && !world.resource::<MatchInPlay>().goes_on(world.resource())
}

fn note_play(
    events: Res<TickEvents>,
    seat: Res<PlayerSeat>,
    history: Res<History>,
    in_play: Res<MatchInPlay>,
    scoreboard: Res<Scoreboard>,
    mut archive: ResMut<Archive>,
) {
    let is_news = events.end_the_piece() || in_play.is_round_over(&scoreboard);
    if !seat.is_replay() && history.now().recording.is_some() && is_news {
        archive.has_new_play = true;
        archive.has_unsaved_play = true;
    }
}

/// The work of saving the game as it stands. A record set by a game that is still going on can
/// yet be lost to help; at a stop it stands.
fn saving(world: &World, is_at_a_stop: bool) -> Option<impl FnOnce() -> SavedGame + use<>> {
    let archive = Some(world.resource::<Archive>()).filter(|archive| archive.has_new_play)?;
    let (storage, files) = (archive.storage.clone()?, archive.files.clone());
    let draft = draft_of_game(world).filter(|draft| is_at_a_stop || draft.still_grows())?;
    Some(move || {
        let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
        let saved = storage.save_recorded_over(&draft.finish(), &mut files);
        if is_at_a_stop {
            files.confirm_record();
        }
        saved
    })
}

fn save_progress(world: &mut World) {
    let archive = world.resource::<Archive>();
    let is_due = archive.has_unsaved_play && !archive.is_saving_progress;
    if is_due && let Some(save) = saving(world, false) {
        let mut archive = world.resource_mut::<Archive>();
        archive.has_unsaved_play = false;
        archive.is_saving_progress = true;
        let job = || (StorageFaults::tell_news(save().problems), ProgressSaved);
        world.resource_mut::<JobQueue>().add(job);
    }
}

struct ProgressSaved;

impl Request for ProgressSaved {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<Archive>().is_saving_progress = false;
    }
}

fn keep_for_exit(world: &World) {
    if let Some(save) = saving(world, true) {
        let jobs = world.resource::<JobQueue>();
        jobs.keep_for_exit(ExitTask::Game, || StorageFaults::tell(save().problems));
    }
}

fn save_at_a_stop(world: &mut World) {
    let Some(save) = saving(world, true) else { return };
    let mut archive = world.resource_mut::<Archive>();
    archive.has_new_play = false;
    archive.last_saved = None;
    let mut jobs = world.resource_mut::<JobQueue>();
    jobs.forget_for_exit(ExitTask::Game);
    jobs.add(|| {
        let saved = save();
        (StorageFaults::tell(saved.problems.clone()), saved)
    });
}

/// Whatever is played after this, even from an undo, is kept as another game.
fn close_game(world: &mut World) {
    save_at_a_stop(world);
    world.resource_mut::<Archive>().files = default();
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

fn list_games(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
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

pub(super) struct DeleteGame(pub StoredGame);

impl Request for DeleteGame {
    fn carry_out(self, world: &mut World) {
        let Archive { storage: Some(storage), files, .. } = world.resource() else { return };
        let (storage, files) = (storage.clone(), files.clone());
        world.resource_mut::<JobQueue>().add(move || {
            let was_in_play = files.lock().unwrap_or_else(PoisonError::into_inner).hold(&self.0);
            storage.delete_game(&self.0).map(|()| GameDeleted { was_in_play })
        });
    }
}

struct GameDeleted {
    was_in_play: bool,
}

impl Request for GameDeleted {
    fn carry_out(self, world: &mut World) {
        // Or leaving the game would save it again.
        if self.was_in_play {
            world.resource_mut::<Archive>().has_new_play = false;
            world.resource::<JobQueue>().forget_for_exit(ExitTask::Game);
        }
        world.run_system_cached(list_games).expect("its resources are always there");
    }
}
