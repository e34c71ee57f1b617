//! The stored games that have been graded so far, for puzzles and habits.

use std::collections::HashMap;
use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::replays::{Archive, OwnNames, list_games};
use crate::app::shared::{Job, Screen};
use crate::coach::{GradedGame, Habits, grade_games};
use crate::host::storage::StoredGame;
use crate::replay::{GameSummary, Recorded};

#[derive(Resource, Default)]
pub(crate) struct GradedGames {
    /// Newest first; `None` until they are listed.
    stored: Option<Vec<StoredGame>>,
    grading: Option<(StoredGame, Job<Vec<GradedGame>>)>,
    /// With the summary that the file had, since a game that goes on is saved again.
    graded: HashMap<PathBuf, (GameSummary, Vec<GradedGame>)>,
    /// Of all that are graded.
    pub habits: Habits,
}

impl GradedGames {
    /// Newest first, up to the first that is not graded yet. A match has a game for each round.
    pub(super) fn files(&self) -> impl Iterator<Item = (&GameSummary, &[GradedGame])> {
        let graded = self.stored.iter().flatten().map_while(|game| self.graded.get(&game.path));
        graded.map(|(summary, games)| (summary, &games[..]))
    }

    /// How many files are graded, and of how many.
    pub(super) fn progress(&self) -> (usize, usize) {
        (self.graded.len(), self.stored.as_ref().map_or(0, Vec::len))
    }

    pub fn is_complete(&self) -> bool {
        self.stored.as_ref().is_some_and(|stored| stored.len() == self.graded.len())
    }

    fn count_habits(&mut self) {
        let files = Vec::from_iter(self.files().map(|file| file.1));
        self.habits = Habits::of(files.into_iter().rev().flatten());
    }
}

pub(super) fn plugin(app: &mut App) {
    let forget = |mut games: ResMut<GradedGames>| *games = default();
    let follow = (forget.run_if(resource_changed::<OwnNames>), take_list).chain();
    app.init_resource::<GradedGames>()
        .add_systems(OnEnter(Screen::Puzzles), list_games)
        .add_systems(OnEnter(Screen::Habits), list_games)
        .add_systems(Update, follow);
}

pub(super) fn take_list(archive: Res<Archive>, mut games: ResMut<GradedGames>) {
    let is_news = archive.is_changed() || games.stored.is_none();
    let Some(listed) = archive.games.as_ref().filter(|_| is_news) else { return };
    let mut stored = Vec::from_iter(listed.iter().filter(|game| !game.is_of_ai).cloned());
    // An import is saved long after it was played.
    stored.sort_by_key(|game| std::cmp::Reverse(game.summary.date));
    let summaries: HashMap<_, _> = stored.iter().map(|it| (&it.path, it.summary)).collect();
    games.graded.retain(|path, graded| summaries.get(path) == Some(&graded.0));
    games.grading.take_if(|(game, _)| !stored.contains(game));
    games.stored = Some(stored);
    games.count_habits();
}

pub(super) fn grade_next(names: Res<OwnNames>, mut games: ResMut<GradedGames>) {
    let grading = games.bypass_change_detection().grading.as_mut();
    if let Some(graded) = grading.and_then(|(_, job)| job.poll())
        && let Some((game, _)) = games.grading.take()
    {
        games.graded.insert(game.path, (game.summary, graded));
        games.count_habits();
    }
    if games.grading.is_some() || games.is_complete() {
        return;
    }
    let next = games.stored.iter().flatten().find(|it| !games.graded.contains_key(&it.path));
    let Some(game) = next.cloned() else { return };
    let (path, names) = (game.path.clone(), names.0.clone());
    // A file that does not open has no games; opening it as a replay says what is wrong.
    let own = move || Recorded::load(&path).map(|it| it.games_of(&names)).unwrap_or_default();
    games.grading = Some((game, Job::thinking(move || grade_games(own()))));
}
