//! Fast and deep play under classic rules.

use std::sync::atomic::AtomicBool;

use super::{Analysis, Budget};

pub(super) fn deepen(_analysis: &mut Analysis, _budget: Budget, _cancelled: &AtomicBool) {}
