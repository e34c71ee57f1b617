//! Playing one game of a run.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::transcript::Transcript;
use super::{Conditions, ConductLog, GameEnd, GameError, GameRecord, Progress, ReplayKeeper};
use crate::ai::drops::Solo;
use crate::ai::{Budget, Clock, TimeLimit, Weights};
use crate::game::{Ending, Event, Game, Scoreboard};
use crate::player::{Ai, Answer, Player, PlayerError};
use crate::rules::{Move, Rules};

/// A few milliseconds of the fast path.
const PIECES_BETWEEN_REPORTS: u64 = 10_000;

type Start = dyn Fn() -> Result<Box<dyn Player>, PlayerError> + Send + Sync;

/// Who is measured. Each game gets a fresh [`Player`].
#[derive(Clone)]
pub(crate) enum Entrant {
    /// Searches as deep as its weights say, and for no longer than `think`.
    Ours { weights: Arc<Weights>, think: Option<Duration> },
    /// Anyone else, such as an outside bot that is given `think` for a move.
    Other { name: String, think: Duration, start: Arc<Start>, conduct: ConductLog },
}

impl From<Weights> for Entrant {
    fn from(weights: Weights) -> Self {
        Self::Ours { weights: Arc::new(weights), think: None }
    }
}

/// One game to be played.
#[derive(Clone, Copy)]
pub(super) struct Fixture<'a> {
    pub conditions: &'a Conditions,
    pub number: u64,
    pub progress: &'a Progress,
    /// Once this fails, the game is interrupted.
    pub is_wanted: &'a dyn Fn() -> bool,
    pub keeper: Option<&'a dyn ReplayKeeper>,
}

impl Fixture<'_> {
    /// Whether the game was broken off because an earlier one failed, and so is left out.
    pub fn drops(&self, game: &GameRecord) -> bool {
        game.end == GameEnd::Interrupted && !self.progress.is_cancelled()
    }
}

impl Entrant {
    /// A user's text.
    pub fn name(&self) -> &str {
        match self {
            Self::Ours { weights, .. } => &weights.name,
            Self::Other { name, .. } => name,
        }
    }

    pub(super) fn start(&self, rules: Rules, clock: Clock) -> Result<Box<dyn Player>, PlayerError> {
        match self {
            Self::Ours { weights, think } => {
                let time = think.map(|length| TimeLimit { length, clock });
                let budget = Budget { time, ..Budget::of(weights) };
                Ok(Box::new(Ai::new(rules, Arc::clone(weights), budget)))
            }
            Self::Other { start, .. } => start(),
        }
    }

    pub(super) fn play(&self, fixture: Fixture<'_>, clock: Clock) -> Result<GameRecord, GameError> {
        let Fixture { conditions, number, is_wanted, keeper, .. } = fixture;
        let setup = conditions.setup(number);
        // The fast path plays the same game, but does not tell its moves.
        if let (Self::Ours { weights, .. }, None) = (self, keeper)
            && let Some(solo) = Solo::new(&setup, weights)
        {
            return Ok(play_solo(solo, fixture));
        }
        let mut player = match self.start(conditions.rules, clock) {
            Ok(player) => player,
            Err(error) if is_wanted() => return Err(GameError::Player { piece: None, error }),
            Err(_) => {
                return Ok(GameRecord::new(number, GameEnd::Interrupted, &Scoreboard::default()));
            }
        };
        let Some(keeper) = keeper else { return referee(&mut *player, fixture, |_| {}) };
        let mut transcript = Transcript::new(setup);
        let outcome = referee(&mut *player, fixture, |played| transcript.add(played));
        if outcome.as_ref().is_ok_and(|game| fixture.drops(game)) {
            return outcome;
        }
        // The game in which a player failed is the one most worth looking at.
        let kept = keeper.keep(number, transcript.finish(keeper.date())).map_err(GameError::Keeper);
        outcome.and_then(|game| kept.map(|()| game))
    }
}

/// How the game has ended, if it has.
fn end_of(totals: &Scoreboard, conditions: &Conditions) -> Option<GameEnd> {
    match totals.ending {
        Some(Ending::ToppedOut) => Some(GameEnd::ToppedOut),
        Some(Ending::Finished) => Some(GameEnd::Finished),
        None => (totals.pieces >= conditions.max_pieces).then_some(GameEnd::Capped),
    }
}

fn play_solo(mut solo: Solo, fixture: Fixture<'_>) -> GameRecord {
    let Fixture { conditions, number, progress, is_wanted, .. } = fixture;
    loop {
        let before = solo.scoreboard.pieces;
        solo.play_to(conditions.max_pieces.min(before + PIECES_BETWEEN_REPORTS));
        progress.add_pieces(solo.scoreboard.pieces - before);
        let interrupted = (!is_wanted()).then_some(GameEnd::Interrupted);
        if let Some(end) = end_of(&solo.scoreboard, conditions).or(interrupted) {
            return GameRecord::new(number, end, &solo.scoreboard);
        }
    }
}

/// Plays by the same rules as the window, but puts a piece in place at once where it can.
fn referee(
    player: &mut dyn Player,
    fixture: Fixture<'_>,
    mut note: impl FnMut(Move),
) -> Result<GameRecord, GameError> {
    let Fixture { conditions, number, progress, is_wanted, .. } = fixture;
    let mut game = Game::new(conditions.setup(number));
    let goal = conditions.goal();
    let (mut inputs, mut events) = (VecDeque::new(), Vec::new());
    let mut summed_heights = 0;
    let end = loop {
        if let Some(end) = end_of(&game.scoreboard, conditions) {
            break end;
        }
        let answer = player.answer(game.view());
        if !is_wanted() {
            break GameEnd::Interrupted;
        }
        events.clear();
        let piece = Some(game.scoreboard.pieces + 1);
        match answer.map_err(|error| GameError::Player { piece, error })? {
            Answer::Thinking => continue,
            Answer::Place(played) => events.push(Event::Locked(game.play().place(played))),
            Answer::Press(pressed) => {
                inputs.extend(pressed);
                game.play().tick(&mut inputs, &mut events);
            }
            Answer::Leave => break GameEnd::ToppedOut,
        }
        player.observe(&events);
        if let Some(lock) = events.iter().find_map(Event::lock) {
            note(lock.played);
            progress.add_pieces(1);
            summed_heights += goal.map_or(0, |_| u64::from(game.board.bits().stack_height()));
            // That a piece has no move shows only on its turn, which the cap comes before.
            let is_spared = !lock.overflowed && !conditions.rules.set.losing.blocked_spawn;
            if is_spared && game.scoreboard.pieces == conditions.max_pieces {
                game.scoreboard.ending.take_if(|ending| *ending == Ending::ToppedOut);
            }
        }
    };
    let lines_left = goal.unwrap_or_default().saturating_sub(game.scoreboard.lines);
    let rows_left = game.queue.garbage.cheese_left().unwrap_or(lines_left as u32);
    Ok(GameRecord { rows_left, summed_heights, ..GameRecord::new(number, end, &game.scoreboard) })
}
