//! The table of candidates.

mod columns;
mod headings;
mod listing;
mod row;

pub(super) use listing::CandidateTable;
