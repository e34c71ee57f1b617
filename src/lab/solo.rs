//! One solo game of a run.

use super::transcript::Transcript;
use super::{Conditions, GameEnd, GameError, GameJob, GameRecord, Referee};
use crate::ai::drops::Solo;
use crate::game::{Ending, Game, Scoreboard};
use crate::player::{Bot, Choice, Player};

/// A few milliseconds of the fast path.
const PIECES_BETWEEN_REPORTS: u64 = 10_000;

impl Referee for Conditions {
    const SIDES: usize = 1;
    type Record = GameRecord;

    fn play(&self, sides: &[Player], job: &mut GameJob) -> Result<Option<GameRecord>, GameError> {
        let (player, setup, started) = (&sides[0], self.setup(job.number), (job.clock)());
        // The fast path plays the same game, but does not tell its moves.
        let fast = if job.date.is_none() { player.weights() } else { None };
        let record = match fast.as_ref().and_then(|weights| Solo::new(&setup, weights)) {
            Some(solo) => Ok(self.play_fast(solo, job)),
            None => match player.start(job.clock) {
                Ok(mut bot) => {
                    let mut transcript = job.date.map(|_| Transcript::new(setup, player.clone()));
                    let record = self.play_by_moves(&mut *bot, job, &mut transcript);
                    job.replays = transcript.zip(job.date).map(|(game, date)| game.finish(date));
                    record
                }
                Err(error) if (job.is_wanted)() => Err(GameError::Start(error)),
                Err(_) => {
                    Ok(GameRecord::new(job.number, GameEnd::Interrupted, &Default::default()))
                }
            },
        };
        job.seconds.push(((job.clock)() - started).as_secs_f64());
        record.map(Some)
    }

    fn number(game: &GameRecord) -> u64 {
        game.number
    }

    fn is_played_out(game: &GameRecord) -> bool {
        game.end != GameEnd::Interrupted
    }
}

impl Conditions {
    /// How the game has ended, if it has.
    fn end_of(&self, totals: &Scoreboard) -> Option<GameEnd> {
        match totals.ending {
            Some(Ending::ToppedOut) => Some(GameEnd::ToppedOut),
            Some(Ending::Finished) => Some(GameEnd::Finished),
            None => (totals.pieces >= self.max_pieces).then_some(GameEnd::Capped),
        }
    }

    fn play_fast(&self, mut solo: Solo, job: &GameJob) -> GameRecord {
        loop {
            let before = solo.scoreboard.pieces;
            solo.play_to(self.max_pieces.min(before + PIECES_BETWEEN_REPORTS));
            job.progress.add_pieces(solo.scoreboard.pieces - before);
            let interrupted = (!(job.is_wanted)()).then_some(GameEnd::Interrupted);
            if let Some(end) = self.end_of(&solo.scoreboard).or(interrupted) {
                return GameRecord::new(job.number, end, &solo.scoreboard);
            }
        }
    }

    /// Plays by the same rules as the window, but puts each piece in place at once.
    fn play_by_moves(
        &self,
        bot: &mut dyn Bot,
        job: &GameJob,
        transcript: &mut Option<Transcript>,
    ) -> Result<GameRecord, GameError> {
        let mut game = Game::new(self.setup(job.number));
        let goal = self.goal();
        let mut summed_heights = 0;
        let end = loop {
            if let Some(end) = self.end_of(&game.scoreboard) {
                break end;
            }
            let choice = bot.choose(self.rules, &game.view().position());
            if !(job.is_wanted)() {
                break GameEnd::Interrupted;
            }
            let piece = game.scoreboard.pieces + 1;
            let lock = match choice.map_err(|error| GameError::Move { piece, error })? {
                Choice::Thinking => continue,
                Choice::Place(played) => game.play().place(played),
                Choice::Resign => break GameEnd::ToppedOut,
            };
            transcript.iter_mut().for_each(|transcript| transcript.add(lock.played));
            job.progress.add_pieces(1);
            summed_heights += goal.map_or(0, |_| u64::from(game.board.bits().stack_height()));
            // If the next piece has no move, that would show only on its turn, after the cap.
            let is_spared = !lock.overflowed && !self.rules.set.losing.blocked_spawn;
            if is_spared && game.scoreboard.pieces == self.max_pieces {
                game.scoreboard.ending.take_if(|ending| *ending == Ending::ToppedOut);
            }
        };
        let lines_left = goal.unwrap_or_default().saturating_sub(game.scoreboard.lines);
        let rows_left = game.queue.garbage.cheese_left().unwrap_or(lines_left as u32);
        let record = GameRecord::new(job.number, end, &game.scoreboard);
        Ok(GameRecord { rows_left, summed_heights, ..record })
    }
}
