//! Features of modern play: attack, and digging.

declare_features! {}
