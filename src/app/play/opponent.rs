//! The side across from the keyboard's.

use bevy::platform::cell::SyncCell;

use super::bot::{BotPlayer, ai_in_a_job};
use super::recording::Recording;
use crate::ai::presets;
use crate::game::{Game, Mode};
use crate::player::{AiBot, Driver, Kind, Pacing, Player, Seat, Side};
use crate::replay::{Recorder, Replay};

#[allow(clippy::large_enum_variant, reason = "there is only one")]
enum Source {
    Replay(Replay),
    Ai(SyncCell<AiBot>),
    Outside(BotPlayer),
}

pub(super) struct Opponent {
    pub game: Game,
    pub recording: Recording,
    pub seat: Seat,
    /// In a replay, the bot that would play on for it.
    pub player: Player,
    source: Source,
}

impl Opponent {
    /// `player` must be our AI or a program. It waits while there is a `replay` to follow.
    pub fn new(start: &Game, player: Player, replay: Option<Replay>) -> Self {
        let recorder =
            replay.as_ref().map_or_else(|| Recorder::new(start.setup.clone()), Recorder::resume);
        Self {
            game: start.clone(),
            recording: Recording::new(recorder),
            seat: Seat::starting_at(start.scoreboard.ticks),
            source: replay.map_or_else(|| bot_for(&player), Source::Replay),
            player,
        }
    }

    pub fn go_to(&mut self, game: &Game) {
        self.game = game.clone();
        self.seat = Seat::starting_at(game.scoreboard.ticks);
    }

    /// From this very tick its player takes the place of the replay.
    pub fn go_live(&mut self) {
        self.source = bot_for(&self.player);
        self.seat = Seat::starting_at(self.game.scoreboard.ticks);
    }

    /// Our AI takes the place of an outside bot that cannot be told the rules. True if it has.
    pub fn stand_in(&mut self) -> bool {
        let rules = self.game.setup.rules;
        let must = self.outside_bot().is_some_and(|bot| bot.cannot_play(&rules));
        if must {
            self.player = Player {
                level: self.player.level,
                ..presets::fitting(rules.set, Mode::Versus).into()
            };
            self.go_live();
        }
        must
    }

    pub fn outside_bot(&self) -> Option<&BotPlayer> {
        if let Source::Outside(bot) = &self.source { Some(bot) } else { None }
    }

    pub fn outside_bot_mut(&mut self) -> Option<&mut BotPlayer> {
        if let Source::Outside(bot) = &mut self.source { Some(bot) } else { None }
    }

    pub fn side(&mut self) -> Side<'_> {
        let pacing = Some(Pacing::new(self.game.setup.rules.set, self.player.level));
        let driver = match &mut self.source {
            Source::Replay(replay) => Driver::Replay(replay),
            Source::Ai(ai) => Driver::Bot(ai.get(), pacing),
            Source::Outside(bot) => Driver::Bot(bot, pacing),
        };
        Side { game: self.game.play(), seat: &mut self.seat, driver }
    }

    pub fn record_tick(&self) {
        let player = match &self.source {
            Source::Replay(_) => return,
            Source::Ai(_) => &self.player,
            // Its command is no part of a file that is passed on.
            Source::Outside(bot) => &Player {
                kind: Kind::Recorded { name: bot.name().into() },
                level: self.player.level,
            },
        };
        let mut recorder = self.recording.recorder();
        recorder.record_tick(self.game.view(), &self.seat, player);
        recorder.forget_undone();
    }
}

fn bot_for(player: &Player) -> Source {
    match player.invocation() {
        Some(invocation) => Source::Outside(BotPlayer::new(invocation.clone())),
        None => Source::Ai(ai_in_a_job(player.weights().expect("an opponent is a bot"))),
    }
}
