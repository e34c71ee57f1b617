//! What an address can ask for after its `#`: a position, weights, a move, a seed.

mod reading;
#[cfg(any(target_family = "wasm", test))]
mod writing;

#[cfg(test)]
mod round_trips;
#[cfg(test)]
mod tests;

pub(crate) use reading::Link;
#[cfg(any(target_family = "wasm", test))]
pub(crate) use writing::fragment_of;
