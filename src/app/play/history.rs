//! The game as it stood at the start of each piece, for undo, redo and the timeline.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

use super::game::{GameParts, PutInPlay, put_in_play};
use super::planner::Planner;
use super::recording::Recording;
use super::seat::PlayerSeat;
use super::tally::Tally;
use super::tick::TickEvents;
use super::versus::MatchInPlay;
use crate::ai::Weights;
use crate::app::shared::{Request, Screen, Show};
use crate::game::finesse::{Finesse, Hands};
use crate::game::{Game, Incoming, Scoreboard, Setup};
use crate::host::storage::Settings;
use crate::player::Player;
use crate::replay::Recorder;
use crate::rules::Move;

/// Older pieces are forgotten, so that an AI left on all night stays flat in memory.
pub(crate) const MOST_MOMENTS: usize = 20_000;

pub(crate) struct Moment {
    pub game: Arc<Game>,
    /// An edit starts another; a retry has none.
    pub recording: Option<Recording>,
    /// In a match, the other side's game in the same tick.
    pub opponent: Option<Arc<Game>>,
    pub tally: Tally,
    /// The move made from here, and the AI's weights when it was made.
    pub played: Option<Move>,
    pub weights: Option<Arc<Weights>>,
    /// If a person made it, the garbage that was on its way by then.
    pub faced: Option<Incoming>,
    /// In an import, the gaps of the rows that rose before it locked.
    pub risen: Vec<u8>,
    /// Of that move, if it is one that is judged and its presses are known.
    pub finesse: Option<Finesse>,
    /// The best move's lead over the second, once the piece has been analysed.
    pub margin: Option<f64>,
    /// Whether an outside bot made the move.
    pub is_by_a_guest: bool,
    /// If so, whether our weights rank another higher, once that is known.
    pub is_disputed: Option<bool>,
}

impl Moment {
    pub fn new(game: Game, recording: Option<Recording>) -> Self {
        Self {
            game: Arc::new(game),
            recording,
            opponent: None,
            tally: Tally::default(),
            played: None,
            weights: None,
            faced: None,
            risen: Vec::new(),
            finesse: None,
            margin: None,
            is_by_a_guest: false,
            is_disputed: None,
        }
    }

    /// The move made from here, with the game as its player saw it.
    pub fn as_played(&self) -> Option<(Arc<Game>, Move)> {
        let news = self.faced.filter(|faced| faced.rows > 0);
        let game = match (self.game.raised(&self.risen), news) {
            (Cow::Borrowed(_), None) => self.game.clone(),
            (Cow::Owned(game), None) => game.into(),
            (game, Some(faced)) => game.into_owned().facing(faced).into(),
        };
        Some((game, self.played?))
    }

    /// The start of a game that is recorded.
    pub fn first(setup: Setup, settings: &Settings) -> Self {
        let hands = Hands { handling: settings.handling, ..default() };
        let recorder = Recorder::on_keys(setup.clone(), hands);
        Self {
            tally: Tally { presses: Some(0), ..default() },
            ..Self::new(Game::new(setup), Some(Recording::new(recorder)))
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
    /// The weights that [`Moment::is_disputed`] speaks of.
    pub(super) judged_by: Option<Arc<Weights>>,
}

impl History {
    pub fn new(first: Moment) -> Self {
        Self { moments: [first].into(), cursor: 0, title: None, judged_by: None }
    }

    pub fn moments(&self) -> &VecDeque<Moment> {
        &self.moments
    }

    pub(super) fn moments_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Moment> {
        self.moments.iter_mut()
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

    /// The end of the moves that could be redone; `None` if there are none.
    pub(super) fn last_undone(&self) -> Option<&Moment> {
        let later = self.moments.range(self.cursor + 1..);
        later.take_while(|moment| moment.recording == self.now().recording).last()
    }
}

/// Board, queue, hold, score and generator all return to the moment at the cursor; in a match,
/// those of both sides.
pub(super) fn enter_moment(world: &mut World, is_another_game: bool) {
    let now = world.resource::<History>().now();
    let (game, opponent) = (Game::clone(&now.game), now.opponent.clone());
    if let Some((versus, then)) = world.resource_mut::<MatchInPlay>().0.as_mut().zip(opponent) {
        versus.opponent.go_to(&then);
        versus.is_abandoned = false;
    }
    Show(Screen::Game).carry_out(world);
    put_in_play(world, game, is_another_game);
}

/// Takes the recording back to the tick in play; in a match, those of both sides.
pub(super) fn rewind_recording(world: &World) {
    let (now, versus) = (world.resource::<History>().now(), world.resource::<MatchInPlay>().get());
    let theirs = now.opponent.as_ref().and(versus).map(|versus| &versus.opponent.recording);
    for recording in now.recording.iter().chain(theirs) {
        recording.recorder().rewind(world.resource::<Scoreboard>().ticks);
    }
}

/// The seat and the planner start afresh, with the tally and the weights of the moment.
pub(super) fn turn_to_moment(
    put: On<PutInPlay>,
    (game, history): (GameParts, Res<History>),
    (mut seat, mut planner): (ResMut<PlayerSeat>, ResMut<Planner>),
) {
    seat.start_piece(game.scoreboard.ticks, history.now().tally);
    let shown = planner.shown.as_ref().map(|plan| plan.analysis.situation.board);
    if put.is_another_game || shown != Some(*game.board.bits()) {
        planner.forget_plan();
    }
    planner.turn_to_piece(history.now().weights.clone());
}

fn margin(planner: &Planner) -> Option<f64> {
    match &planner.current().filter(|_| !planner.explains_opponent)?.analysis.candidates[..] {
        [best, second, ..] if second.is_viable() => Some((best.total() - second.total()).max(0.0)),
        _ => None,
    }
}

pub(super) fn note_margin(planner: Res<Planner>, mut history: ResMut<History>) {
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
        recorder.record_tick(game.view(), &seat.seat, seat.player());
    }
    if !events.end_the_piece() {
        return;
    }
    now.played = events.lock().map(|lock| lock.played);
    if !seat.is_replay() {
        now.risen.clear();
        (now.is_by_a_guest, now.is_disputed) = (seat.player().is_a_guest(), None);
        now.faced =
            events.lock().map(|lock| lock.faced).filter(|_| *seat.player() == Player::PERSON);
    }
    let before = now.game.raised(&now.risen);
    now.finesse = events.lock().and_then(|lock| seat.count_move(&before, lock, tick));
    now.weights = (!seat.is_replay()).then(|| planner.own_weights().clone());
    // After a delay the plan is no longer current.
    now.margin =
        margin(&planner).or(now.margin.filter(|_| game.setup.rules.set.timing.has_delays()));
    let recording = now.recording.clone();
    if seat.is_replay() && history.cursor < history.last_index() {
        history.cursor += 1;
    } else {
        let (tally, opponent) =
            (seat.tally, in_play.get().map(|it| it.opponent.game.clone().into()));
        history.push(Moment { tally, opponent, ..Moment::new(game.view().to_game(), recording) });
    }
}
