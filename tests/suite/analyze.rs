//! `analyze` from the command line.
