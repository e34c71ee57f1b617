//! `bot` from the command line.
