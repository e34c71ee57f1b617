//! The chance of topping out, found by playing on with fresh pieces.

mod examiner;
mod playouts;
pub(crate) mod post_mortem;
mod relay;
#[cfg(test)]
mod tests;
mod walker;

pub(crate) use playouts::{HORIZONS, PLAYOUTS, Playouts};
pub(crate) use post_mortem::PostMortem;
pub(crate) use relay::Relay;
pub(crate) use walker::{Life, Walker};
