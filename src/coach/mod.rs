//! Grading the moves of a game.
