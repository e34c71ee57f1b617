//! The table of candidates as JSON and CSV.
