//! Pieces, the board, movement, dealing and scoring. Nothing here knows about time.

pub(crate) mod bitboard;
pub(crate) mod board;
pub(crate) mod dealer;
mod gaps;
pub(crate) mod garbage;
mod in_force;
pub(crate) mod inbox;
mod kicks;
pub(crate) mod lanes;
pub(crate) mod movegen;
pub(crate) mod movement;
pub(crate) mod piece;
pub(crate) mod placement;
pub(crate) mod scoring;
mod set;
mod size;
mod srs;
mod threat;
mod written;

#[cfg(test)]
pub(crate) mod strategies;
#[cfg(test)]
mod tests;

pub(crate) use bitboard::Bitboard;
pub(crate) use board::Board;
pub use board::Cell;
pub(crate) use in_force::Rules;
pub(crate) use kicks::Turn;
pub use piece::Piece;
pub(crate) use piece::{PieceSet, Rotation};
pub use placement::Spin;
pub(crate) use placement::{Move, Placement};
pub(crate) use scoring::Chain;
pub(crate) use set::{LockOut, RuleSet};
pub(crate) use size::{HEIGHTS, PREVIEWS, SPARE_ROWS, WIDTHS};
pub(crate) use threat::Threat;
pub(crate) use written::{MAX_RULES_BYTES, RuleError, RulesFileError};
