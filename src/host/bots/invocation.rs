//! What it takes to start an outside bot, now or again.

use std::time::Duration;

use super::{BotError, OutsideBot, Supervision};
use crate::lab::ConductLog;

#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    pub command: String,
    /// How long it is left to think about each move.
    pub think: Duration,
    /// Whether its standard error is copied to ours.
    pub shows_errors: bool,
}

impl Invocation {
    pub fn launch(&self) -> Result<OutsideBot, BotError> {
        let supervision = Supervision { shows_errors: self.shows_errors, ..Supervision::default() };
        OutsideBot::launch_with(&self.command, self.think, supervision, ConductLog::default())
    }
}
