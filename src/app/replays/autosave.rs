//! When the game in play is saved: every few seconds, at a stop, and at exit.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::archive::{Archive, list_again};
use crate::app::play::{
    GameTick, History, LeavingGame, MatchInPlay, PlayerSeat, Tick, TickEvents, draft_of_game,
    is_over,
};
use crate::app::shared::{ExitTask, JobQueue, Request, Screen, StorageFaults, edit};
use crate::game::Scoreboard;
use crate::host::storage::{SavedGame, StoredGame};

/// How much play a kill or a power cut may cost.
pub(crate) const SAVE_EVERY: Duration = Duration::from_secs(3);

#[derive(Resource, Default)]
pub(crate) struct Autosave {
    /// The file of `--record`, which gets each game as well.
    pub record: Option<PathBuf>,
    /// Since the game last came to a stop, and since the last timed save.
    has_new_play: bool,
    has_unsaved_play: bool,
    /// Saves must not pile up behind a slow disk.
    is_saving: bool,
}

pub(super) fn plugin(app: &mut App) {
    let save_at_a_stop = |world: &mut World| stop(world, false);
    app.init_resource::<Autosave>()
        .add_systems(GameTick, note_play.in_set(Tick::Watch))
        .add_systems(Update, (|world: &mut World| stop(world, true)).run_if(is_all_over))
        .add_systems(Last, (save_progress.run_if(on_real_timer(SAVE_EVERY)), keep_for_exit))
        .add_systems(OnEnter(Screen::Review), save_at_a_stop)
        .add_observer(move |_: On<LeavingGame>, mut commands: Commands| {
            commands.queue(save_at_a_stop)
        });
}

/// A match is one game, however many rounds it has.
fn is_all_over(world: &World) -> bool {
    is_over(world) && !world.resource::<MatchInPlay>().goes_on(world.resource())
}

fn note_play(
    (events, scoreboard): (Res<TickEvents>, Res<Scoreboard>),
    (seat, history, in_play): (Res<PlayerSeat>, Res<History>, Res<MatchInPlay>),
    mut autosave: ResMut<Autosave>,
) {
    let is_news = events.end_the_piece() || in_play.is_round_over(&scoreboard);
    if !seat.is_replay() && history.now().recording.is_some() && is_news {
        autosave.has_new_play = true;
        autosave.has_unsaved_play = true;
    }
}

fn save_progress(world: &mut World) {
    let Autosave { ref record, has_new_play, has_unsaved_play: true, is_saving: false } =
        *world.resource()
    else {
        return;
    };
    let (record, storage) =
        (record.clone(), world.resource::<Archive>().storage.clone().filter(|_| has_new_play));
    let Some(draft) = draft_of_game(world).filter(|draft| !draft.is_full) else { return };
    let mut autosave = world.resource_mut::<Autosave>();
    (autosave.has_unsaved_play, autosave.is_saving) = (false, true);
    world.resource_mut::<JobQueue>().add(move || {
        let (files, game) = (draft.files.clone(), draft.finish());
        let saved = storage.map(|storage| storage.save_recorded_over(&game, &mut files.lock()));
        let mut problems = saved.unwrap_or_default().problems;
        // A pipe takes one replay only, at exit.
        let record = record.filter(|path| path.is_file() || !path.exists());
        problems.extend(record.and_then(|path| game.save(&path).err()));
        (StorageFaults::tell_news(problems), edit(|it: &mut Autosave| it.is_saving = false))
    });
}

/// The work of saving a game that has come to a stop. If it goes on, its next save takes this one's
/// place. Whatever is played after a game that `has_ended`, even from an undo, is another game.
fn saving(world: &World, has_ended: bool) -> Option<impl FnOnce() -> SavedGame + use<>> {
    if !world.resource::<Autosave>().has_new_play {
        return None;
    }
    let storage = world.resource::<Archive>().storage.clone()?;
    let draft = draft_of_game(world)?;
    Some(move || {
        let shared = draft.files.clone();
        let mut files = shared.lock();
        let saved = storage.save_recorded_over(&draft.finish(), &mut files);
        if has_ended {
            *files = default();
        }
        saved
    })
}

fn keep_for_exit(world: &World) {
    if let Some(save) = saving(world, false) {
        let jobs = world.resource::<JobQueue>();
        jobs.keep_for_exit(ExitTask::Game, || StorageFaults::tell(save().problems));
    }
}

fn stop(world: &mut World, has_ended: bool) {
    let Some(save) = saving(world, has_ended) else { return };
    world.resource_mut::<Archive>().last_saved = None;
    forget_new_play(world);
    world.resource_mut::<JobQueue>().add(|| {
        let saved = save();
        let faults = StorageFaults::tell(saved.problems.clone());
        (faults, edit(|it: &mut Archive| it.last_saved = Some(saved)))
    });
}

fn forget_new_play(world: &mut World) {
    world.resource_mut::<Autosave>().has_new_play = false;
    world.resource::<JobQueue>().forget_for_exit(ExitTask::Game);
}

pub(super) fn delete_game(game: StoredGame) -> impl Request {
    move |world: &mut World| {
        let Some(storage) = world.resource::<Archive>().storage.clone() else { return };
        let files = draft_of_game(world).map(|draft| draft.files);
        world.resource_mut::<JobQueue>().add(move || {
            let was_in_play = files.is_some_and(|files| files.lock().hold(&game));
            // Or leaving the game would save it again.
            let forget = was_in_play.then_some(forget_new_play);

            storage.delete_game(&game).map(|()| (forget, list_again))
        });
    }
}
