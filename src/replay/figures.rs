//! The figures by which players sum a match up. All are those of our own playback.

use serde::Serialize;

use super::{MatchReplay, Playback, Replay};
use crate::game::{Ending, TICKS_PER_SECOND};

/// One side of one round, or of several.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct SideFigures {
    pub won: bool,
    pub seconds: f64,
    pub pieces: u64,
    pub lines: u64,
    pub attack: u64,
    pub sent: u64,
    pub garbage_cleared: u64,
    pub board: Vec<String>,
    /// False if it was imported, and its file has other figures.
    pub verified: bool,
}

impl SideFigures {
    pub fn of(replay: &Replay) -> Self {
        let game = Playback::new(replay).finish();
        let traffic = game.queue.garbage.inbox().map(|inbox| inbox.traffic).unwrap_or_default();
        let cheese = game.setup.cheese_rows().zip(game.queue.garbage.cheese_left());
        let dug = cheese.map_or(0, |(all, left)| all.saturating_sub(left));
        let board = game.board.to_rows();
        let garbage_left = board.iter().filter(|row| row.contains('#')).count() as u64;
        Self {
            won: replay.result() == Some(Ending::Finished),
            seconds: game.scoreboard.ticks as f64 / TICKS_PER_SECOND as f64,
            pieces: game.scoreboard.pieces,
            lines: game.scoreboard.lines,
            attack: game.scoreboard.attack,
            sent: traffic.sent,
            garbage_cleared: traffic.risen.saturating_sub(garbage_left) + u64::from(dug),
            board,
            verified: replay.is_verified() != Some(false),
        }
    }

    pub fn sum<'a>(rounds: impl Iterator<Item = &'a Self>) -> Self {
        rounds.fold(Self { verified: true, ..Self::default() }, |sum, round| Self {
            seconds: sum.seconds + round.seconds,
            pieces: sum.pieces + round.pieces,
            lines: sum.lines + round.lines,
            attack: sum.attack + round.attack,
            sent: sum.sent + round.sent,
            garbage_cleared: sum.garbage_cleared + round.garbage_cleared,
            verified: sum.verified && round.verified,
            ..sum
        })
    }

    fn a_second(&self, count: u64) -> f64 {
        if self.seconds > 0.0 { count as f64 / self.seconds } else { 0.0 }
    }

    pub fn pieces_a_second(&self) -> f64 {
        self.a_second(self.pieces)
    }

    pub fn attack_a_minute(&self) -> f64 {
        60.0 * self.a_second(self.attack)
    }

    /// TETR.IO's "VS": the attack and the garbage cleared in 100 seconds.
    pub fn vs(&self) -> f64 {
        100.0 * self.a_second(self.attack + self.garbage_cleared)
    }
}

impl MatchReplay {
    /// Of each round. It plays them all through.
    pub fn figures(&self) -> Vec<[SideFigures; 2]> {
        self.rounds.iter().map(|round| round.each_ref().map(SideFigures::of)).collect()
    }
}
