//! A replay as a player.

use super::answer::{Answer, Player, PlayerError, Tempo};
use crate::game::{GameRef, Scoreboard};
use crate::replay::Replay;

/// It goes by the game's clock alone, so the game may be put at any of its moments.
pub(crate) struct Replayer(pub Replay);

impl Replayer {
    pub fn has_run_out(&self, scoreboard: &Scoreboard) -> bool {
        scoreboard.ticks >= self.0.totals.ticks
    }
}

impl Player for Replayer {
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        if self.has_run_out(game.scoreboard) {
            return Ok(Answer::Leave);
        }
        Ok(Answer::Press(self.0.inputs_at(game.scoreboard.ticks + 1).collect()))
    }

    fn tempo(&self) -> Tempo {
        let totals = self.0.totals;
        Tempo::Recorded { ticks_per_piece: totals.ticks as f64 / totals.pieces.max(1) as f64 }
    }
}
