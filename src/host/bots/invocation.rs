//! Starting an outside bot, now or again.

use std::sync::Arc;

use super::{BotError, OutsideBot, Supervision};
use crate::player::{ConductLog, Invocation, Kind, Outside, Player};

impl Invocation {
    pub fn launch(&self) -> Result<OutsideBot, BotError> {
        self.launch_with(Supervision::default(), ConductLog::default())
    }

    fn launch_with(
        &self,
        supervision: Supervision,
        log: ConductLog,
    ) -> Result<OutsideBot, BotError> {
        let supervision = Supervision { shows_errors: self.shows_errors, ..supervision };
        OutsideBot::launch_with(&self.command, self.think, supervision, log)
    }

    /// It goes by its command, until it has introduced itself.
    pub fn player(&self, supervision: Supervision) -> Player {
        let (invocation, conduct) = (self.clone(), ConductLog::default());
        let log = conduct.clone();
        let start =
            Arc::new(move || Ok(Box::new(invocation.launch_with(supervision, log.clone())?) as _));
        let (name, invocation) = (self.command.clone(), Some(self.clone()));
        Kind::Outside(Outside { name, invocation, start, conduct }).into()
    }
}
