//! Starting an outside bot, now or again.

use std::sync::Arc;

use super::{BotError, OutsideBot, Supervision};
use crate::player::{ConductLog, Invocation, Kind, Outside, Player};

impl Invocation {
    pub fn launch(&self) -> Result<OutsideBot, BotError> {
        OutsideBot::launch(self, Supervision::default(), ConductLog::default())
    }

    /// The player is named by its command, until the bot has introduced itself.
    pub fn player(&self, supervision: Supervision) -> Player {
        let (invocation, conduct) = (self.clone(), ConductLog::default());
        let log = conduct.clone();
        let start = Arc::new(move || {
            Ok(Box::new(OutsideBot::launch(&invocation, supervision, log.clone())?) as _)
        });
        let (name, invocation) = (self.command.clone(), Some(self.clone()));
        Kind::Outside(Outside { name, invocation, start, conduct }).into()
    }
}
