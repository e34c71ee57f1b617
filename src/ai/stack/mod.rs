//! What a player sees on a stack: covered cells, a T-slot and the well.

mod cells;
mod shaft;
mod spin_slot;
mod well;

pub(crate) use cells::CellSet;
pub(crate) use shaft::{Shaft, middle_columns};
pub(crate) use spin_slot::SpinSlot;
pub(crate) use well::Well;
