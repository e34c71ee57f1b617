//! Sound effects.

mod sounds;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod speaker;

#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub(super) use speaker::plugin;
