//! Measuring, comparing and tuning AIs.
