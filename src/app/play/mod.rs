//! The game in play: its seats, clock and history. `view` shows it.

mod aside;
mod assistance;
mod bot;
mod bot_seat;
mod clock;
mod controls;
mod countdown;
mod defaults;
mod disagreements;
mod draft;
mod drill;
mod game;
mod history;
mod lost_game;
mod match_terms;
mod my_weights;
mod opponent;
mod pause;
mod planner;
mod planning;
mod recording;
mod rounds;
mod seat;
mod start;
mod tally;
mod tick;
mod undo;
mod versus;
mod view;
mod viewpoint;
mod watching;

use bevy::prelude::App;

pub(super) use aside::{leave_retry, open_position, set_aside};
pub(super) use assistance::{Assistance, can_be_helped, is_inspecting, toggle_hint, toggle_panel};
pub(super) use bot::{BotPlayer, OwnBot, bad_terms_notice};
pub(super) use bot_seat::seat_bot;
pub(super) use clock::PieceLimit;
#[cfg(target_family = "wasm")]
pub(super) use controls::go_out_of_sight;
pub(super) use controls::{
    TogglePause, advance, lose_focus, pause_game, play_move, steer, toggle_ai,
};
pub(super) use countdown::Countdown;
pub(super) use defaults::GameDefaults;
pub(super) use draft::draft_of_game;
pub(super) use drill::Drill;
pub(super) use game::{LeavingGame, PutInPlay, games_of_match, is_over};
pub(super) use history::{History, Moment};
pub(super) use lost_game::LostGame;
pub(crate) use match_terms::{MatchTerms, ROUNDS_TO_WIN};
pub(super) use my_weights::{
    ChooseWeights, EditWeights, MyWeights, adopt_weights, delete_weights, load_my_weights,
    reset_weights, return_to_weights,
};
pub(super) use pause::{Pause, Step};
pub(super) use planner::{
    Plan, Planner, WeightsSource, search_in_full, set_weights, use_present_weights,
};
pub(super) use planning::update_plan;
pub(super) use recording::Recording;
pub(super) use rounds::{awaits_next_round, next_round};
pub(crate) use seat::PACES;
pub(super) use seat::{Driver, PlayerSeat, set_pace};
pub(super) use start::{StartGame, restart_game, start_drill};
pub(super) use tally::ClearCounts;
pub(super) use tick::{GameTick, Tick, TickEvents, TickIsHeld};
pub(super) use undo::{can_redo, can_undo, go_to, redo, undo};
pub(super) use versus::{Match, MatchInPlay};
pub(super) use view::{
    BoardLayout, LEGEND, Playfield, StandIn, match_rates, output_plugin, rates, show_bars,
    show_drill, show_hud, time_played,
};
pub(super) use viewpoint::{Viewpoint, explained_bot, explained_game};
pub(super) use watching::{Watch, explain_side, turn_to_round};
#[cfg(test)]
pub(super) use {
    aside::come_back,
    disagreements::Disagreements,
    game::GameParts,
    history::MOST_MOMENTS,
    planner::LoadWeights,
    view::{Effects, sprites_plugin},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((tick::plugin, clock::plugin, pause::plugin, countdown::plugin, seat::plugin))
        .add_plugins((assistance::plugin, planning::plugin, controls::plugin, aside::plugin))
        .add_plugins((bot_seat::plugin, drill::plugin, rounds::plugin, view::plugin))
        .add_plugins((my_weights::plugin, lost_game::plugin, disagreements::plugin));
}
