//! Puzzles: the mistakes of stored games, until each is solved.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::retry::{Mended, RetryOf, Retrying, begin_retry, start_retry};
use crate::ai::Thought;
use crate::app::play::{GameDefaults, History, Moment, restart_game, set_aside};
use crate::app::replays::Archive;
use crate::app::shared::{Job, JobQueue, Request, Screen, StorageFaults, edit, t};
use crate::coach::{Puzzle, PuzzleId, puzzles_of};
use crate::game::{Game, Mode};
use crate::host::storage::StoredGame;
use crate::replay::{GameSummary, Recorded, Replay};

/// Games are graded, newest first, only until this many puzzles are waiting.
pub(super) const SHOWN: usize = 8;
/// One bad game must not crowd out the others.
const AT_FIRST_FROM_A_GAME: usize = 4;

#[derive(Resource, Default)]
pub(crate) struct Puzzles {
    /// Newest first; `None` until they are listed.
    games: Option<Vec<StoredGame>>,
    grading: Option<(StoredGame, Job<Vec<Puzzle>>)>,
    /// With the summary that the file had, since a game that goes on is saved again.
    found: HashMap<PathBuf, (GameSummary, Vec<Arc<Puzzle>>)>,
    pub(super) solved: HashSet<PuzzleId>,
}

impl Puzzles {
    /// Each with the game that it is from.
    pub fn waiting(&self) -> impl Iterator<Item = (&GameSummary, &Arc<Puzzle>)> {
        let unsolved = |from_each: usize| {
            let found = self.games.iter().flatten().map_while(|game| self.found.get(&game.path));
            found.flat_map(move |(summary, puzzles)| {
                let unsolved = puzzles.iter().filter(|puzzle| !self.solved.contains(&puzzle.id));
                unsolved.take(from_each).map(move |puzzle| (summary, puzzle))
            })
        };
        let to_fill_up = if self.first_ungraded().is_none() { SHOWN } else { 0 };
        let mut seen = HashSet::new();
        let all = unsolved(AT_FIRST_FROM_A_GAME).chain(unsolved(to_fill_up));
        all.filter(move |(_, puzzle)| seen.insert(puzzle.id)).take(SHOWN)
    }

    /// The one after `current`, or else the first other one.
    pub(super) fn after(&self, current: &Puzzle) -> Option<&Arc<Puzzle>> {
        let is_other = |puzzle: &&Arc<Puzzle>| puzzle.id != current.id;
        let all = || self.waiting().map(|(_, puzzle)| puzzle);
        all().skip_while(is_other).nth(1).or_else(|| all().find(is_other))
    }

    pub fn is_searching(&self) -> bool {
        self.games.is_none() || self.next_to_grade().is_some()
    }

    fn take_list(&mut self, games: Vec<StoredGame>, solved: HashSet<PuzzleId>) {
        self.found
            .retain(|path, found| games.iter().any(|it| it.path == *path && it.summary == found.0));
        self.games = Some(games);
        self.solved.extend(solved);
    }

    fn first_ungraded(&self) -> Option<&StoredGame> {
        self.games.iter().flatten().find(|game| !self.found.contains_key(&game.path))
    }

    fn next_to_grade(&self) -> Option<&StoredGame> {
        self.first_ungraded().filter(|_| self.waiting().count() < SHOWN)
    }
}

pub(super) fn start_puzzle(puzzle: Arc<Puzzle>) -> impl Request {
    move |world: &mut World| {
        let mut game = Game::clone(&puzzle.game);
        let weights = world.resource::<GameDefaults>().weights(&game.setup);
        // A puzzle has no gravity, clock or goal to hurry the player.
        game.setup.mode = Mode::Zen;
        let mut history = History::new(Moment::new(game, None));
        history.title = Some(t("Puzzle"));
        set_aside(world, history, Some(weights));
        begin_retry(world, RetryOf::Puzzle(puzzle.clone()), puzzle.mistake.clone());
    }
}

/// Sets the puzzle or the retry in play up again; any other game is restarted.
pub(crate) fn try_again(world: &mut World) {
    match world.resource::<Retrying>().get().map(|retry| retry.of.clone()) {
        Some(RetryOf::Puzzle(puzzle)) => start_puzzle(puzzle).carry_out(world),
        Some(RetryOf::Review(index)) => start_retry(index).carry_out(world),
        None => restart_game(world),
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Puzzles>()
        .add_systems(OnEnter(Screen::Puzzles), list_games)
        .add_systems(Update, grade_games)
        .add_observer(note_solved);
}

fn list_games(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
    let storage = archive.storage.clone();
    jobs.add(move || {
        let (games, solved) =
            storage.map(|it| (it.all_games(), it.solved_puzzles())).unwrap_or_default();
        let faults =
            StorageFaults::tell_news(games.problems.into_iter().chain(solved.problems).collect());
        (faults, edit(|it: &mut Puzzles| it.take_list(games.value, solved.value)))
    });
}

fn grade_games(mut puzzles: ResMut<Puzzles>) {
    if let Some(found) = puzzles.grading.as_mut().and_then(|(_, job)| job.poll())
        && let Some((game, _)) = puzzles.grading.take()
    {
        puzzles.found.insert(game.path, (game.summary, found.into_iter().map(Arc::new).collect()));
    }
    if let Some(game) = puzzles.next_to_grade().filter(|_| puzzles.grading.is_none()).cloned() {
        let path = game.path.clone();
        // A file that does not open has no puzzles; opening it as a replay says what is wrong.
        let nothing = || Thought::new(|_| async { Vec::new() });
        let job = Job::thinking(move || own_game(&path).map_or_else(nothing, puzzles_of));
        puzzles.grading = Some((game, job));
    }
}

/// Of a match, the longest round that a person played.
fn own_game(path: &Path) -> Option<Replay> {
    match Recorded::load(path).ok()? {
        Recorded::Solo(replay) => Some(replay),
        Recorded::Match(mut replay) => {
            let side = replay.sides.iter().position(|side| side.name.is_none())?;
            replay.rounds.sort_by_key(|round| round[side].totals.pieces);
            replay.rounds.pop()?.into_iter().nth(side)
        }
    }
}

fn note_solved(
    mended: On<Mended>,
    archive: Res<Archive>,
    mut puzzles: ResMut<Puzzles>,
    mut jobs: ResMut<JobQueue>,
) {
    let id = PuzzleId::of(&mended.0);
    if let Some(storage) = archive.storage.clone().filter(|_| puzzles.solved.insert(id)) {
        jobs.add(move || StorageFaults::tell(storage.note_solved(id).err()));
    }
}
