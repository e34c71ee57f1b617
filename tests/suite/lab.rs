//! `lab` from the command line.
