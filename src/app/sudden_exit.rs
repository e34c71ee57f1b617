//! Endings that leave no time for another frame: a signal, or a library that ends the process.

use std::cell::OnceCell;

use bevy::prelude::*;

use super::shared::JobQueue;

thread_local! {
    /// When the X server goes, Xlib calls `exit`, which drops only the caller's thread-locals.
    /// So this second owner of the queue is there to close it.
    static AT_EXIT: OnceCell<JobQueue> = const { OnceCell::new() };
}

pub(super) fn plugin(app: &mut App) {
    // In a frame and on its thread, so that this is made after the window, and dropped before it.
    app.add_systems(Startup, |world: &mut World| {
        let closer = world.resource::<JobQueue>().closer.clone();
        AT_EXIT.with(|guard| _ = guard.set(JobQueue { closer }));
    });
    #[cfg(unix)]
    signals::close_at_a_signal(app.world().resource::<JobQueue>().closer.clone());
}

#[cfg(unix)]
mod signals {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use crate::app::shared::Closer;

    /// On a thread of its own, since at a logout the frame may be stuck on the display.
    pub fn close_at_a_signal(closer: Closer) {
        let heeded = [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = Signals::new(heeded) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                closer.close();
                let _ = emulate_default_handler(signal);
            }
        });
    }

    /// As under `nohup`. Only Linux tells.
    fn is_ignored(signal: i32) -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
    }
}
