//! The weights files that are built into the program.

use std::sync::LazyLock;

use super::{Weights, weights_file};
use crate::game::Mode;
use crate::rules::RuleSet;

const FILES: &[&str] = &[
    include_str!("../../assets/presets/lattice.toml"),
    include_str!("../../assets/presets/el-tetris.toml"),
    include_str!("../../assets/presets/dellacherie.toml"),
    include_str!("../../assets/presets/bcts.toml"),
    include_str!("../../assets/presets/dt-10.toml"),
    include_str!("../../assets/presets/dt-20.toml"),
    include_str!("../../assets/presets/lee.toml"),
    include_str!("../../assets/presets/survivor.toml"),
    include_str!("../../assets/presets/veteran.toml"),
    include_str!("../../assets/presets/attacker.toml"),
    include_str!("../../assets/presets/digger.toml"),
    include_str!("../../assets/presets/sprinter.toml"),
    include_str!("../../assets/presets/duelist.toml"),
    include_str!("../../assets/presets/spinner.toml"),
];

static PRESETS: LazyLock<Vec<Weights>> = LazyLock::new(|| {
    let parse =
        |text: &&str| weights_file::parse(text, "preset").expect("a built-in preset is valid");
    FILES.iter().map(parse).collect()
});

pub(crate) fn all() -> &'static [Weights] {
    &PRESETS
}

pub(crate) fn named(name: &str) -> Option<Weights> {
    all().iter().find(|preset| preset.name.eq_ignore_ascii_case(name)).cloned()
}

/// The preset that plays a game when none is named. A mode's own is tuned for free movement.
pub(crate) fn fitting(set: RuleSet, mode: Mode) -> Weights {
    let usual = if mode.has_opponent() { &set.usual.versus_preset } else { &set.usual.preset };
    let name = mode.preset.filter(|_| set.movement.free).unwrap_or(usual);
    named(name).expect("the default is a preset")
}

/// The preset that scores a position on the command line when none is named.
pub(crate) fn for_analysis(set: RuleSet) -> Weights {
    named(&set.usual.analyze_preset).expect("the default is a preset")
}
