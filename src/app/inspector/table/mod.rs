//! The table of candidates.

mod columns;
mod listing;
mod row;

pub(super) use listing::CandidateTable;
