//! The Tetris Bot Protocol, both ends.
