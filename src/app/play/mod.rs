//! The game in play: its seat, clock and history, and how it looks and sounds.

mod assistance;
mod bars;
mod bot;
mod bot_seat;
mod clock;
mod contest;
mod controls;
mod countdown;
mod defaults;
mod drill;
mod drill_card;
mod game;
mod history;
mod hud;
mod match_bot;
mod match_terms;
mod opponent;
mod pause;
mod planner;
mod planning;
mod playfield;
mod recording;
mod rounds;
mod seat;
#[cfg(any(feature = "sound", not(target_os = "linux"), test))]
mod sound;
mod start;
mod tally;
mod tick;
mod timeline;
mod undo;
mod watching;

use bevy::prelude::App;

pub(super) use assistance::{Assistance, ToggleHint, TogglePanel, can_be_helped, is_inspecting};
pub(super) use bars::show_bars;
pub(super) use bot::{BotPlayer, bad_terms_notice};
pub(super) use bot_seat::SeatBot;
pub(super) use clock::PieceLimit;
pub(super) use contest::{Match, MatchInPlay};
#[cfg(target_family = "wasm")]
pub(super) use controls::GoOutOfSight;
pub(super) use controls::{Advance, LoseFocus, PauseGame, PlayMove, Steer, ToggleAi, TogglePause};
pub(super) use countdown::Countdown;
pub(super) use defaults::{ChooseGoal, GameDefaults};
pub(super) use drill::Drill;
pub(super) use drill_card::show_drill;
pub(super) use game::{LeavingGame, PutInPlay, games_of_match, is_over};
pub(super) use history::{History, MOST_MOMENTS, Moment, draft_of_game};
pub(super) use hud::{per_minute, per_second, rates, show_hud, time_played};
pub(crate) use match_terms::{MatchTerms, ROUNDS_TO_WIN, Rival};
pub(super) use pause::{Pause, Step};
pub(super) use planner::{
    EditWeights, LoadWeights, Plan, Planner, SearchInFull, UsePresentWeights,
};
pub(super) use planning::{explained_game, update_plan};
pub(super) use playfield::{BoardLayout, Playfield, StandIn};
pub(super) use recording::Recording;
pub(super) use rounds::{NextRound, awaits_next_round};
pub(crate) use seat::PACES;
pub(super) use seat::{Driver, PlayerSeat, SetPace, SteerWith};
pub(super) use start::{Restart, StartDrill, StartGame, open_game};
pub(super) use tally::ClearCounts;
pub(super) use tick::{GameTick, Tick, TickEvents, TickIsHeld};
pub(super) use undo::{GoTo, Redo, Undo, branch_off};
pub(super) use watching::{ExplainSide, TurnToRound, WatchRound, history_of};
#[cfg(test)]
pub(super) use {
    game::GameParts,
    playfield::{Effects, sprites_plugin},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((tick::plugin, clock::plugin, pause::plugin, countdown::plugin, seat::plugin))
        .add_plugins((assistance::plugin, planning::plugin, history::plugin, controls::plugin))
        .add_plugins((bot_seat::plugin, drill::plugin, rounds::plugin, playfield::plugin));
}

/// What needs a window.
pub(super) fn output_plugin(app: &mut App) {
    app.add_plugins(playfield::sprites_plugin);
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(sound::plugin);
}
