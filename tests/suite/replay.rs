//! `replay` from the command line.
