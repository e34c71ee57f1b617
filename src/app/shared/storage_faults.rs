//! Faults in reading and saving, which may come when no window is left to show them.

use std::collections::BTreeSet;
use std::io::Write;

use bevy::prelude::World;
use parking_lot::Mutex;

use super::notices::warn_of;
use super::requests::Request;
use super::words::language;
use crate::host::FileError;

static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// As a request, shows them in the window too.
pub(crate) struct StorageFaults(Vec<FileError>);

impl StorageFaults {
    /// Says each on standard error, the first time that it is met.
    pub fn tell(faults: impl IntoIterator<Item = FileError>) -> Self {
        let faults = Vec::from_iter(faults);
        for fault in faults.iter().filter(|&fault| TOLD.lock().insert(fault.to_string())) {
            let _ = writeln!(std::io::stderr(), "warning: {fault}");
        }
        Self(faults)
    }

    /// The same, but leaves out of the window those met before, as by a save that is repeated.
    pub fn tell_news(mut faults: Vec<FileError>) -> Self {
        faults.retain(|fault| !TOLD.lock().contains(&fault.to_string()));
        Self::tell(faults)
    }
}

impl Request for StorageFaults {
    fn carry_out(self, world: &mut World) {
        warn_of(world, self.0.iter().map(|fault| fault.in_words(language())));
    }
}

impl<R: Request> Request for Result<R, FileError> {
    fn carry_out(self, world: &mut World) {
        self.map_err(|fault| fault.in_words(language())).carry_out(world);
    }
}
