//! The post-mortem of the game on the timeline, which is worked out in the background.

use std::mem::{replace, take};
use std::sync::Arc;

use bevy::prelude::*;

use super::history::History;
use super::seat::PlayerSeat;
use crate::ai::risk::PostMortem;
use crate::ai::risk::post_mortem::{LastStretch, STRETCH};
use crate::app::shared::Job;
use crate::game::{Ending, Game};
use crate::player::Player;

#[derive(Resource, Default)]
pub(crate) struct LostGame {
    end: Option<Arc<Game>>,
    job: Option<Job<PostMortem>>,
    pub post_mortem: Option<PostMortem>,
    /// The moment from which the post-mortem's first move was made.
    pub first_moment: usize,
    /// Whether anyone but a person made the last move.
    pub is_an_ais: bool,
}

impl LostGame {
    pub fn is_lost(&self) -> bool {
        self.end.is_some()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LostGame>().add_systems(Update, examine);
}

fn examine(
    history: Res<History>,
    seat: Res<PlayerSeat>,
    mut lost: ResMut<LostGame>,
    mut set_aside: Local<LostGame>,
) {
    let moments = history.moments();
    let last = &moments[history.last_index()];
    let is_of_it = |it: &LostGame| it.end.as_ref().is_some_and(|end| Arc::ptr_eq(end, &last.game));
    if !is_of_it(&lost) {
        // A game comes back after a retry, and its post-mortem need not be worked out again.
        let back = if is_of_it(&set_aside) { take(&mut *set_aside) } else { default() };
        let left = replace(&mut *lost, back);
        if left.is_lost() && last.recording.is_none() && !set_aside.is_lost() {
            *set_aside = left;
        } else if last.recording.is_some() {
            *set_aside = default();
        }
    }
    if let Some(post_mortem) = lost.job.as_mut().and_then(Job::poll) {
        lost.post_mortem = Some(post_mortem);
    }
    if lost.is_lost() || last.game.scoreboard.ending != Some(Ending::ToppedOut) {
        return;
    }
    // A game may end with a piece in the air, and so with a moment that has no move.
    let Some(latest) = moments.iter().rposition(|it| it.played.is_some()) else { return };
    let of_this_game =
        moments.range(..=latest).rev().take_while(|it| it.recording == last.recording);
    let mut moves = Vec::from_iter(of_this_game.map_while(|it| it.as_played()).take(STRETCH));
    if moves.is_empty() {
        return;
    }
    moves.reverse();
    let player = match &seat.replay {
        Some(replay) => replay.player_at(last.game.scoreboard.ticks).unwrap_or(&Player::PERSON),
        None => seat.player(),
    };
    let first_moment = latest + 1 - moves.len();
    let stretch = LastStretch { moves, end: last.game.clone(), weights: player.weights() };
    *lost = LostGame {
        end: Some(last.game.clone()),
        job: Some(Job::thinking(|| PostMortem::think(stretch))),
        post_mortem: None,
        first_moment,
        is_an_ais: *player != Player::PERSON,
    };
}
