//! Faults in reading and saving, which may come when no window is left to show them.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use bevy::prelude::World;

use super::notices::warn_of;
use super::requests::Request;

static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// As a request, shows them in the window too.
pub(crate) struct StorageFaults(Vec<String>);

impl StorageFaults {
    /// Says each on standard error, the first time that it is met.
    pub fn tell(faults: impl IntoIterator<Item = String>) -> Self {
        let faults = Vec::from_iter(faults);
        let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
        for fault in faults.iter().filter(|&fault| told.insert(fault.clone())) {
            let _ = writeln!(std::io::stderr(), "warning: {fault}");
        }
        Self(faults)
    }

    /// The same, but leaves out of the window those met before, as by a save that is repeated.
    pub fn tell_news(mut faults: Vec<String>) -> Self {
        faults.retain(|fault| !TOLD.lock().unwrap_or_else(PoisonError::into_inner).contains(fault));
        Self::tell(faults)
    }
}

impl Request for StorageFaults {
    fn carry_out(self, world: &mut World) {
        warn_of(world, self.0);
    }
}
