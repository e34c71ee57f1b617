//! Playing one game of a run.

use super::transcript::Transcript;
use super::{Conditions, GameEnd, GameError, GameRecord, Progress, ReplayKeeper};
use crate::ai::Clock;
use crate::ai::drops::Solo;
use crate::game::{Ending, Game, Scoreboard};
use crate::player::{Bot, Choice, Player};
use crate::rules::Move;

/// A few milliseconds of the fast path.
const PIECES_BETWEEN_REPORTS: u64 = 10_000;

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

    pub fn play(self, player: &Player, clock: Clock) -> Result<GameRecord, GameError> {
        let Self { conditions, number, is_wanted, keeper, .. } = self;
        let setup = conditions.setup(number);
        // The fast path plays the same game, but does not tell its moves.
        if let (Some(weights), None) = (player.weights(), keeper)
            && let Some(solo) = Solo::new(&setup, &weights)
        {
            return Ok(play_solo(solo, self));
        }
        let mut bot = match player.start(clock) {
            Ok(bot) => bot,
            Err(error) if is_wanted() => return Err(GameError::Player { piece: None, error }),
            Err(_) => {
                return Ok(GameRecord::new(number, GameEnd::Interrupted, &Scoreboard::default()));
            }
        };
        let Some(keeper) = keeper else { return referee(&mut *bot, self, |_| {}) };
        let mut transcript = Transcript::new(setup, player.clone());
        let outcome = referee(&mut *bot, self, |played| transcript.add(played));
        if outcome.as_ref().is_ok_and(|game| self.drops(game)) {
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

/// Plays by the same rules as the window, but puts each piece in place at once.
fn referee(
    bot: &mut dyn Bot,
    fixture: Fixture<'_>,
    mut note: impl FnMut(Move),
) -> Result<GameRecord, GameError> {
    let Fixture { conditions, number, progress, is_wanted, .. } = fixture;
    let mut game = Game::new(conditions.setup(number));
    let goal = conditions.goal();
    let mut summed_heights = 0;
    let end = loop {
        if let Some(end) = end_of(&game.scoreboard, conditions) {
            break end;
        }
        let choice = bot.choose(conditions.rules, &game.view().position());
        if !is_wanted() {
            break GameEnd::Interrupted;
        }
        let piece = Some(game.scoreboard.pieces + 1);
        let lock = match choice.map_err(|error| GameError::Player { piece, error })? {
            Choice::Thinking => continue,
            Choice::Place(played) => game.play().place(played),
            Choice::Resign => break GameEnd::ToppedOut,
        };
        note(lock.played);
        progress.add_pieces(1);
        summed_heights += goal.map_or(0, |_| u64::from(game.board.bits().stack_height()));
        // That a piece has no move shows only on its turn, which the cap comes before.
        let is_spared = !lock.overflowed && !conditions.rules.set.losing.blocked_spawn;
        if is_spared && game.scoreboard.pieces == conditions.max_pieces {
            game.scoreboard.ending.take_if(|ending| *ending == Ending::ToppedOut);
        }
    };
    let lines_left = goal.unwrap_or_default().saturating_sub(game.scoreboard.lines);
    let rows_left = game.queue.garbage.cheese_left().unwrap_or(lines_left as u32);
    Ok(GameRecord { rows_left, summed_heights, ..GameRecord::new(number, end, &game.scoreboard) })
}
