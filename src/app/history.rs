//! The game as it stood at the start of each piece, for undo, redo and the timeline.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use super::archive::Archive;
use super::parts::GameView;
use super::planner::{self, Planner};
use super::schedule::{self, Tick, TickEvents};
use super::session::{Driver, Session};
use crate::ai::Weights;
use crate::ai::features::holes_in;
use crate::game::{Event, Game};
use crate::replay::Recorder;
use crate::rules::Move;
use crate::storage::Settings;

/// Older pieces are forgotten, so that an AI left on all night stays flat in memory.
pub(super) const MOST_MOMENTS: usize = 20_000;

/// The recording that a run of moments shares. An edit starts another; a retry has none.
#[derive(Clone, Default)]
pub(super) struct Tape(Option<Arc<Mutex<Recorder>>>);

impl Tape {
    pub fn new(recorder: Recorder) -> Self {
        Self(Some(Arc::new(Mutex::new(recorder))))
    }

    pub fn with<T>(&self, act: impl FnOnce(&mut Recorder) -> T) -> Option<T> {
        Some(act(&mut self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    pub fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

pub(super) struct Moment {
    pub game: Game,
    pub tape: Tape,
    pub presses: u64,
    /// The move made from here, and the AI's weights when it was made.
    pub played: Option<Move>,
    pub weights: Option<Arc<Weights>>,
    pub height: u32,
    pub holes: u32,
    /// The best move's lead over the second, once the piece has been analysed.
    pub margin: Option<f64>,
}

impl Moment {
    pub fn new(game: Game, tape: Tape, presses: u64) -> Self {
        let bits = game.board.bits();
        let holes = bits.columns().iter().map(|&column| holes_in(column).count_ones()).sum();
        Self {
            height: bits.stack_height(),
            holes,
            game,
            tape,
            presses,
            played: None,
            weights: None,
            margin: None,
        }
    }
}

/// Never empty.
#[derive(Resource)]
pub(super) struct History {
    moments: VecDeque<Moment>,
    /// The moment from which the piece in play started.
    cursor: usize,
}

impl History {
    pub fn new(first: Moment) -> Self {
        Self { moments: [first].into(), cursor: 0 }
    }

    pub fn len(&self) -> usize {
        self.moments.len()
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn moment(&self, index: usize) -> &Moment {
        &self.moments[index]
    }

    pub fn now(&self) -> &Moment {
        &self.moments[self.cursor]
    }

    pub fn now_mut(&mut self) -> &mut Moment {
        &mut self.moments[self.cursor]
    }

    pub fn seek(&mut self, index: usize) {
        self.cursor = index.min(self.len() - 1);
    }

    /// Goes on from the cursor; whatever had been undone is gone.
    pub fn push(&mut self, moment: Moment) {
        self.moments.truncate(self.cursor + 1);
        if self.len() == MOST_MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(moment);
        self.cursor = self.len() - 1;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        record.in_set(Tick::Record).after(schedule::finish_step).before(planner::land),
    )
    .add_systems(Update, note_margin.after(planner::plan));
}

fn margin(planner: &Planner) -> Option<f64> {
    match &planner.current()?.analysis.candidates[..] {
        [best, second, ..] if second.is_viable() => Some((best.total() - second.total()).max(0.0)),
        _ => None,
    }
}

fn note_margin(planner: Res<Planner>, mut history: ResMut<History>) {
    let now = history.now_mut();
    now.margin = margin(&planner).or(now.margin);
}

pub(super) fn record(
    game: GameView,
    (events, session, planner, settings): (
        Res<TickEvents>,
        Res<Session>,
        Res<Planner>,
        Res<Settings>,
    ),
    mut history: ResMut<History>,
    mut archive: ResMut<Archive>,
) {
    let is_replay = session.driver == Driver::Replay;
    let add_tick = |recorder: &mut Recorder| {
        recorder.set_handling(settings.handling);
        recorder.record(game.scoreboard.ticks, &events.0);
    };
    let is_recorded = !is_replay && history.now().tape.with(add_tick).is_some();
    if events.0.iter().all(|event| matches!(event, Event::Applied(_))) {
        return;
    }
    archive.has_unsaved_play |= is_recorded;
    let now = history.now_mut();
    now.played = events.0.iter().find_map(Event::lock).map(|lock| lock.played);
    now.weights = (!is_replay).then(|| planner.weights().clone());
    now.margin = margin(&planner);
    let (tape, next) = (now.tape.clone(), history.cursor + 1);
    if is_replay && next < history.len() {
        history.cursor = next;
    } else {
        history.push(Moment::new(game.snapshot(), tape, session.presses));
    }
}
