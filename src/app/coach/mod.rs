//! The coach: remarks during play, the review after it, and retries.

mod cards;
mod page;
mod remarks;
mod retry;
mod review;

use bevy::prelude::App;

pub(super) use cards::{show_remark, show_retry};
pub(super) use page::show_review;
#[cfg(test)]
pub(super) use remarks::Remarks;
pub(super) use retry::Retrying;
#[cfg(test)]
pub(super) use retry::StartRetry;
pub(super) use review::{Reviewing, StartReview};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((remarks::plugin, review::plugin, retry::plugin));
}
