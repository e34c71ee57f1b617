//! The coach: remarks during play, the review after it, retries and puzzles.

mod cards;
mod page;
mod pictures;
mod plot;
mod puzzles;
mod puzzles_page;
mod remarks;
mod retry;
mod review;

use bevy::prelude::App;

pub(super) use cards::{show_remark, show_retry};
pub(super) use page::show_review;
pub(super) use puzzles::try_again;
pub(super) use puzzles_page::show_puzzles;
pub(super) use retry::Retrying;
pub(super) use review::{Reviewing, accuracy, start_review};
#[cfg(test)]
pub(super) use {puzzles::Puzzles, remarks::Remarks, retry::start_retry, review::open_move};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((remarks::plugin, review::plugin, retry::plugin, puzzles::plugin));
}
