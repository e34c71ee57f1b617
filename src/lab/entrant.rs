//! Playing one game of a run.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::{Conditions, ConductLog, GameEnd, GameRecord, Progress};
use crate::ai::drops::Solo;
use crate::ai::{Budget, Clock, TimeLimit, Weights};
use crate::game::{Ending, Event, Game, Scoreboard};
use crate::player::{Ai, Answer, Player, PlayerError};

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
}

impl Entrant {
    pub(super) fn play(
        &self,
        fixture: Fixture<'_>,
        clock: Clock,
    ) -> Result<GameRecord, PlayerError> {
        let Fixture { conditions, number, is_wanted, .. } = fixture;
        match self {
            Self::Ours { weights, think } => match Solo::new(&conditions.setup(number), weights) {
                Some(solo) => Ok(play_solo(solo, fixture)),
                None => {
                    let time = think.map(|length| TimeLimit { length, clock });
                    let budget = Budget { time, ..Budget::of(weights) };
                    referee(&mut Ai::new(conditions.rules, Arc::clone(weights), budget), fixture)
                }
            },
            Self::Other { start, .. } => match start() {
                Ok(mut player) => referee(&mut *player, fixture),
                Err(error) if is_wanted() => Err(error),
                Err(_) => Ok(GameRecord::new(number, GameEnd::Interrupted, &Scoreboard::default())),
            },
        }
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
    let Fixture { conditions, number, progress, is_wanted } = fixture;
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
fn referee(player: &mut dyn Player, fixture: Fixture<'_>) -> Result<GameRecord, PlayerError> {
    let Fixture { conditions, number, progress, is_wanted } = fixture;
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
        match answer.map_err(|error| format!("piece {}: {error}", game.scoreboard.pieces + 1))? {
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
