//! The table of candidates.

mod bot_bar;
mod bot_terms;
mod columns;
mod headings;
mod listing;
mod own_move;
mod row;

pub(super) use listing::CandidateTable;
