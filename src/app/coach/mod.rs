//! The coach: remarks during play, the review after it, retries, puzzles and habits.

mod cards;
mod graded_games;
mod habits_page;
mod page;
mod pictures;
mod plot;
mod puzzles;
mod puzzles_page;
mod remarks;
mod retry;
mod retry_screen;
mod review;
mod subject;

use bevy::prelude::App;

pub(super) use cards::show_remark;
pub(super) use habits_page::show_habits;
pub(super) use page::show_review;
pub(super) use puzzles::open_puzzles;
pub(super) use puzzles_page::show_puzzles;
pub(super) use retry::{Retrying, in_retry_or, leave_for_its_page, try_again};
pub(super) use retry_screen::show_retry;
pub(super) use review::{Reviewing, accuracy, start_review};
#[cfg(test)]
pub(super) use {
    graded_games::GradedGames, puzzles::Puzzles, remarks::Remarks, retry::start_retry,
    review::open_move,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        remarks::plugin,
        review::plugin,
        retry::plugin,
        graded_games::plugin,
        puzzles::plugin,
    ));
}
