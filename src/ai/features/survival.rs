//! Features that keep a classic game alive.

declare_features! {}
