//! The window's side of storage: when settings and games are saved, and what is listed.

use bevy::prelude::*;

use super::history::History;
use super::notices::Notices;
use super::session::Session;
use crate::game::Scoreboard;
use crate::lang;
use crate::replay::Replay;
use crate::rules::Board;
use crate::storage::{SavedGame, Settings, Storage, StoredGame};

#[derive(Resource, Default)]
pub(super) struct Archive {
    /// `None` if there is nowhere to keep anything.
    storage: Option<Storage>,
    pub has_unsaved_play: bool,
    /// What came of saving the last game.
    pub last_saved: Option<SavedGame>,
    pub records: Vec<StoredGame>,
    pub replays: Vec<StoredGame>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        save_game.run_if(|scoreboard: Res<Scoreboard>| scoreboard.ending.is_some()),
    );
}

pub(super) fn speak(settings: &Settings) {
    lang::speak(settings.language.as_deref().and_then(lang::find));
}

fn report(world: &mut World, problems: impl IntoIterator<Item = String>) {
    problems.into_iter().for_each(|problem| world.resource_mut::<Notices>().warn(problem));
}

pub(super) fn open(world: &mut World, mut storage: Option<Storage>, locale: Option<&str>) {
    let loaded = storage.as_mut().map(Storage::load_settings).unwrap_or_default();
    let mut settings = loaded.value;
    settings.language = settings.language.or_else(|| Some(lang::find(locale?)?.tag.into()));
    speak(&settings);
    world.insert_resource(settings);
    world.insert_resource(Archive { storage, ..default() });
    report(world, loaded.problems);
}

pub(super) fn save_settings(world: &mut World) {
    let settings = world.resource::<Settings>().clone();
    let fault = world
        .resource_mut::<Archive>()
        .storage
        .as_mut()
        .and_then(|it| it.save_settings(&settings).err());
    report(world, fault);
}

/// The game in play, up to now. A retry is not recorded, so during one it is the game before it.
pub(super) fn replay_of_game(world: &World) -> Option<Replay> {
    let history = world.resource::<History>();
    let of_now = history.now().tape.with(|recorder| {
        if world.resource::<Session>().assisted {
            recorder.mark_assisted();
        }
        recorder.to_replay(world.resource::<Scoreboard>(), world.resource::<Board>())
    });
    of_now.or_else(|| {
        let mut earlier = (0..history.cursor()).rev().map(|index| history.moment(index));
        earlier.find_map(|last| {
            last.tape.with(|recorder| recorder.to_replay(&last.game.scoreboard, &last.game.board))
        })
    })
}

/// Looking back at a game must not cut its replay short.
fn replay_with_undone_moves(world: &World) -> Option<Replay> {
    let history = world.resource::<History>();
    let later = (history.cursor() + 1..history.len()).map(|index| history.moment(index));
    let last = later.take_while(|moment| moment.tape.is(&history.now().tape)).last()?;
    last.tape.with(|recorder| {
        let mut redone = recorder.clone();
        redone.rewind(last.game.scoreboard.ticks);
        redone.to_replay(&last.game.scoreboard, &last.game.board)
    })
}

/// Keeps the game in play, unless it is kept already.
pub(super) fn save_game(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Archive>().has_unsaved_play) {
        return;
    }
    let replay = replay_with_undone_moves(world).or_else(|| replay_of_game(world));
    let mut archive = world.resource_mut::<Archive>();
    archive.last_saved =
        archive.storage.as_ref().zip(replay).map(|(storage, replay)| storage.save_game(&replay));
    let problems = archive.last_saved.as_ref().map(|saved| saved.problems.clone());
    report(world, problems.unwrap_or_default());
}

pub(super) fn list_games(world: &mut World) {
    let mut archive = world.resource_mut::<Archive>();
    let Some(storage) = &archive.storage else { return };
    let (records, replays) = (storage.records(), storage.replays());
    (archive.records, archive.replays) = (records.value, replays.value);
    report(world, records.problems.into_iter().chain(replays.problems));
}
