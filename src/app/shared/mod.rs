//! What every part of the app uses. It knows none of them.

pub(super) mod dialog;
mod job;
mod job_queue;
mod key_focus;
pub(super) mod mini_board;
pub(super) mod names;
mod notices;
mod page;
mod path_field;
mod requests;
mod screen;
mod storage_faults;
mod view;
pub(super) mod widgets;
mod words;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::{App, AppExtStates, Update};

pub(super) use crate::theme;
pub(super) use job::{Job, is_any_job_at_work};
#[cfg(any(unix, target_family = "wasm"))]
pub(super) use job_queue::Closer;
pub(super) use job_queue::{ExitTask, JobQueue, in_background};
#[cfg(test)]
pub(super) use key_focus::share_keys;
pub(super) use key_focus::{Device, KeyFocus};
pub(super) use notices::{Notice, Notices, warn_of};
pub(super) use page::{cards, page_heading, show_page};
#[cfg(target_family = "wasm")]
pub(super) use path_field::pick_file;
pub(super) use path_field::{bot_field, path_field};
pub(super) use requests::{BeforeTicks, Request, Requests, edit};
pub(super) use screen::{Screen, Show, go_back, with_way_back};
pub(super) use storage_faults::StorageFaults;
pub(super) use view::{Pointing, UiView};
pub(super) use words::{follow_language, language, t, tf};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((requests::plugin, notices::plugin, job_queue::plugin, key_focus::plugin))
        .init_state::<Screen>()
        .init_resource::<Pointing>()
        .init_resource::<screen::WaysBack>()
        // Only the frame's own thread knows the user's language.
        .edit_schedule(Update, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}
