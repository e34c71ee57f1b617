//! Puzzles: the mistakes of stored games, which come back ever more seldom once they are solved.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy::prelude::*;

use super::graded_games::{GradedGames, grade_next, take_list};
use super::retry::{Retrying, Tried};
use crate::app::replays::Archive;
use crate::app::shared::{JobQueue, Request, Screen, Show, StorageFaults, edit, with_way_back};
use crate::coach::{Habit, Puzzle, PuzzleId, Solved};
use crate::host::time;
use crate::replay::GameSummary;

pub(super) const SHOWN: usize = 8;
/// One bad game must not crowd out the others, nor old puzzles the new.
const AT_FIRST_OF_A_KIND: usize = 4;

#[derive(Resource, Default)]
pub(crate) struct Puzzles {
    /// If one is chosen, only its puzzles are shown, and inaccuracies too.
    pub(super) habit: Option<Habit>,
    pub(super) solved: HashMap<PuzzleId, Solved>,
    /// Those that have been missed since they were last solved.
    missed: HashSet<PuzzleId>,
    /// Each with the file that it is from.
    pub waiting: Vec<(GameSummary, Arc<Puzzle>)>,
    pub is_searching: bool,
}

impl Puzzles {
    /// The one after `current`, or else the first other one.
    pub(super) fn after(&self, current: &Puzzle) -> Option<&Arc<Puzzle>> {
        let is_other = |puzzle: &&Arc<Puzzle>| puzzle.id != current.id;
        let all = || self.waiting.iter().map(|(_, puzzle)| puzzle);
        all().skip_while(is_other).nth(1).or_else(|| all().find(is_other))
    }

    /// Those that have come back are first, and then the new ones, of the newest games first.
    fn choose(&mut self, games: &GradedGames) {
        let now = time::date();
        let of_files = Vec::from_iter(games.files().map(|(summary, rounds)| {
            let faults = rounds.iter().flat_map(|round| &round.faults);
            faults.map(move |puzzle| (summary, puzzle))
        }));
        let due = self.solved.iter().filter(|it| it.1.is_due(now)).map(|it| it.0);
        let due = HashSet::<&PuzzleId>::from_iter(due);
        let fits = |puzzle: &Puzzle| self.habit.is_none_or(|habit| habit.is_shown_by(puzzle));
        let is_new = |puzzle: &Puzzle| {
            let is_grave = self.habit.is_some() || puzzle.mistake.verdict.is_mistake();
            is_grave && fits(puzzle) && !self.solved.contains_key(&puzzle.id)
        };
        let all = || of_files.iter().cloned().flatten();
        let back = || all().filter(|it| due.contains(&it.1.id) && fits(it.1));
        let new = |most: usize| {
            let files = of_files.iter().cloned();
            files.flat_map(move |faults| faults.filter(move |it| is_new(it.1)).take(most))
        };
        let at_first = back().take(AT_FIRST_OF_A_KIND).chain(new(AT_FIRST_OF_A_KIND));
        let to_fill_up = if games.is_complete() { SHOWN } else { 0 };
        let mut seen = HashSet::new();
        let chosen = at_first.chain(new(to_fill_up)).chain(back().take(to_fill_up));
        let chosen = chosen.filter(|it| seen.insert(it.1.id)).take(SHOWN);
        let waiting = Vec::from_iter(chosen.map(|(summary, puzzle)| (*summary, puzzle.clone())));
        let lacks_some =
            waiting.len() < SHOWN || back().count() < due.len().min(AT_FIRST_OF_A_KIND);
        (self.waiting, self.is_searching) = (waiting, lacks_some && !games.is_complete());
    }
}

/// Of one habit, or else of all.
pub(crate) fn open_puzzles(habit: Option<Habit>) -> impl Request {
    (edit(move |it: &mut Puzzles| it.habit = habit), with_way_back(Show(Screen::Puzzles)))
}

pub(super) fn plugin(app: &mut App) {
    let may_differ = resource_changed::<Puzzles>.or_eager(resource_changed::<GradedGames>);
    let in_order = (grade_next.run_if(wants_more_games), choose_puzzles.run_if(may_differ)).chain();
    app.init_resource::<Puzzles>()
        .add_systems(OnEnter(Screen::Puzzles), load_solved)
        .add_systems(Update, in_order.after(take_list))
        .add_observer(note_attempt);
}

fn load_solved(archive: Res<Archive>, mut jobs: ResMut<JobQueue>) {
    let storage = archive.storage.clone();
    jobs.add(move || {
        let solved = storage.map(|it| it.solved_puzzles()).unwrap_or_default();
        let faults = StorageFaults::tell_news(solved.problems);
        (faults, edit(|it: &mut Puzzles| it.solved.extend(solved.value)))
    });
}

fn choose_puzzles(games: Res<GradedGames>, mut puzzles: ResMut<Puzzles>) {
    puzzles.bypass_change_detection().choose(&games);
}

/// Grading takes a core, so it goes on only for a page that waits for it.
fn wants_more_games(
    screen: Res<State<Screen>>,
    puzzles: Res<Puzzles>,
    retrying: Res<Retrying>,
) -> bool {
    let shows_puzzles =
        *screen == Screen::Puzzles || retrying.get().is_some_and(|it| it.is_puzzle());
    *screen == Screen::Habits || shows_puzzles && puzzles.is_searching
}

fn note_attempt(
    tried: On<Tried>,
    archive: Res<Archive>,
    mut puzzles: ResMut<Puzzles>,
    mut jobs: ResMut<JobQueue>,
) {
    let (Tried { id, is_solved }, now) = (*tried, time::date());
    if !is_solved {
        puzzles.missed.insert(id);
        return;
    }
    let is_first_try = !puzzles.missed.remove(&id);
    let solved = puzzles.solved.entry(id).and_modify(|it| *it = it.again(now, is_first_try));
    let solved = *solved.or_insert(Solved::first(now));
    if let Some(storage) = archive.storage.clone() {
        jobs.add(move || StorageFaults::tell(storage.note_solved(id, solved).err()));
    }
}
