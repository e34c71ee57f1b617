//! The game as it stood at the start of each piece, for undo, redo and the timeline.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::contest::MatchInPlay;
use super::game::GameParts;
use super::opponent::Across;
use super::planner::Planner;
use super::planning::{finish_piece, update_plan};
use super::recording::{GameDraft, Recording};
use super::seat::PlayerSeat;
use super::tally::Tally;
use super::tick::{GameTick, Tick, TickEvents};
use crate::ai::Weights;
use crate::game::finesse::Finesse;
use crate::game::{Game, Setup};
use crate::host::storage::Settings;
use crate::replay::Recorder;
use crate::rules::Move;
use crate::rules::bitboard::holes_in;

/// Older pieces are forgotten, so that an AI left on all night stays flat in memory.
pub(crate) const MOST_MOMENTS: usize = 20_000;

pub(crate) struct Moment {
    pub game: Arc<Game>,
    /// An edit starts another; a retry has none.
    pub recording: Option<Recording>,
    /// `None` unless it is a moment of a match.
    pub across: Option<Across>,
    pub tally: Tally,
    /// The move made from here, and the AI's weights when it was made.
    pub played: Option<Move>,
    pub weights: Option<Arc<Weights>>,
    /// Of that move, if it is one that is judged and its presses are known.
    pub finesse: Option<Finesse>,
    pub height: u32,
    pub holes: u32,
    /// The best move's lead over the second, once the piece has been analysed.
    pub margin: Option<f64>,
}

impl Moment {
    pub fn new(game: Game, recording: Option<Recording>) -> Self {
        let bits = game.board.bits();
        Self {
            height: bits.stack_height(),
            holes: bits.columns().iter().map(|&column| holes_in(column).count_ones()).sum(),
            game: Arc::new(game),
            recording,
            across: None,
            tally: Tally::default(),
            played: None,
            weights: None,
            finesse: None,
            margin: None,
        }
    }

    /// The start of a game that is recorded.
    pub fn first(setup: Setup, settings: &Settings) -> Self {
        let recorder = Recorder::new(setup.clone(), settings.handling).with_presses();
        Self {
            tally: Tally::at_the_start(true),
            ..Self::new(Game::new(setup), Some(Recording::new(recorder)))
        }
    }

    fn draft(&self, in_play: &MatchInPlay) -> Option<GameDraft> {
        let own = self.recording.as_ref()?.draft(&self.game.scoreboard, &self.game.board);
        match &self.across {
            Some(across) => in_play.draft(own, Some(across.game.view())),
            None => Some(GameDraft::Solo(Box::new(own))),
        }
    }
}

/// Never empty.
#[derive(Resource)]
pub(crate) struct History {
    moments: VecDeque<Moment>,
    /// The moment from which the piece in play started.
    cursor: usize,
    /// On screen in place of the mode's name.
    pub title: Option<&'static str>,
}

impl History {
    pub fn new(first: Moment) -> Self {
        Self { moments: [first].into(), cursor: 0, title: None }
    }

    pub fn moments(&self) -> &VecDeque<Moment> {
        &self.moments
    }

    pub fn last_index(&self) -> usize {
        self.moments.len() - 1
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn now(&self) -> &Moment {
        &self.moments[self.cursor]
    }

    pub fn now_mut(&mut self) -> &mut Moment {
        &mut self.moments[self.cursor]
    }

    pub fn seek(&mut self, index: usize) {
        self.cursor = index.min(self.last_index());
    }

    /// Goes on from the cursor; whatever had been undone is gone.
    pub fn push(&mut self, moment: Moment) {
        self.moments.truncate(self.cursor + 1);
        if self.moments.len() == MOST_MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(moment);
        self.cursor = self.last_index();
    }

    /// Forgets the move that was just made, so that it cannot be redone.
    pub(super) fn take_back(&mut self) {
        self.cursor = self.cursor.saturating_sub(1);
        self.moments.truncate(self.cursor + 1);
        let now = self.now_mut();
        (now.played, now.finesse) = (None, None);
    }

    pub(super) fn rewind_recording(&self, tick: u64) {
        let Moment { recording, across, .. } = self.now();
        for recording in recording.iter().chain(across.as_ref().map(|it| &it.recording)) {
            recording.recorder().rewind(tick);
        }
    }

    /// The end of the moves that could be redone; `None` if there are none.
    fn last_undone(&self) -> Option<&Moment> {
        let later = self.moments.range(self.cursor + 1..);
        later.take_while(|moment| moment.recording == self.now().recording).last()
    }
}

/// The game in play, whole: looking back at it does not cut it short. A retry is not recorded, so
/// during one it is the game before it.
pub(crate) fn draft_of_game(world: &World) -> Option<GameDraft> {
    let (history, in_play) = (world.resource::<History>(), world.resource::<MatchInPlay>());
    let Some(recording) = &history.now().recording else {
        return history.moments.range(..history.cursor).rev().find_map(|it| it.draft(in_play));
    };
    if world.resource::<Assistance>().has_helped() {
        recording.recorder().mark_assisted();
    }
    if let Some(undone) = history.last_undone() {
        return undone.draft(in_play);
    }
    let own = recording.draft(world.resource(), world.resource());
    match in_play.get() {
        Some(_) => in_play.draft(own, None),
        None => Some(GameDraft::Solo(Box::new(own))),
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(GameTick, record.in_set(Tick::Record).before(finish_piece))
        .add_systems(Update, note_margin.after(update_plan));
}

fn margin(planner: &Planner) -> Option<f64> {
    match &planner.current().filter(|_| !planner.explains_opponent())?.analysis.candidates[..] {
        [best, second, ..] if second.is_viable() => Some((best.total() - second.total()).max(0.0)),
        _ => None,
    }
}

fn note_margin(planner: Res<Planner>, mut history: ResMut<History>) {
    let now = history.now_mut();
    now.margin = margin(&planner).or(now.margin);
}

pub(super) fn record(
    game: GameParts,
    events: Res<TickEvents>,
    mut seat: ResMut<PlayerSeat>,
    planner: Res<Planner>,
    in_play: Res<MatchInPlay>,
    mut history: ResMut<History>,
) {
    // The opponent goes another way at once, so there is no redo after a tick.
    if in_play.get().is_some() && !seat.is_replay() {
        let kept = history.cursor + 1;
        history.moments.truncate(kept);
    }
    let (now, tick) = (history.now_mut(), game.scoreboard.ticks);
    if let Some(recording) = now.recording.as_ref().filter(|_| !seat.is_replay()) {
        let mut recorder = recording.recorder();
        recorder.set_hands(seat.hands_at(tick));
        recorder.record(tick, &events.0, seat.tick_presses());
    }
    if !events.end_the_piece() {
        return;
    }
    now.played = events.lock().map(|lock| lock.played);
    now.finesse = events.lock().and_then(|lock| seat.count_move(&now.game, lock, tick));
    now.weights = (!seat.is_replay()).then(|| planner.own_weights().clone());
    // After a delay the plan is no longer current.
    now.margin =
        margin(&planner).or(now.margin.filter(|_| game.setup.rules.set.timing.has_delays()));
    let recording = now.recording.clone();
    if seat.is_replay() && history.cursor < history.last_index() {
        history.cursor += 1;
    } else {
        let (tally, across) = (seat.tally(), in_play.get().map(|it| it.opponent.snapshot()));
        history.push(Moment { tally, across, ..Moment::new(game.snapshot(), recording) });
    }
}
