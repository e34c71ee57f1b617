//! Long measurements, compiled as a part of the library so that they can reach its private items.
//! `benches/figures.rs` runs them, and the tests run the same code on a few games.

pub(crate) mod coach;
pub(crate) mod explain;
pub(crate) mod perfect_clear;
pub(crate) mod post_mortem;
pub(crate) mod scripted;
pub(crate) mod stacker;
pub(crate) mod versus;
mod win_chance;

/// Each prints its figures.
pub const ALL: &[(&str, fn())] = &[
    ("weight-changes", explain::measure_weight_changes),
    ("table-nodes", explain::measure_nodes),
    ("stacker", stacker::measure),
    ("set-ups", perfect_clear::measure_set_ups),
    ("perfect-clears", perfect_clear::measure_real_play),
    ("post-mortem", post_mortem::measure),
    ("scripts", scripted::measure_habits),
    ("coach", coach::measure_scripted_players),
    ("coach-presets", coach::measure_presets),
    ("level-one", versus::measure_scripted_players),
    ("win-chance", win_chance::measure),
    #[cfg(feature = "gui")]
    ("panel", crate::app::measurements::measure_panel),
    #[cfg(feature = "gui")]
    ("table-time", crate::app::measurements::measure_table),
];
