//! The weights files that are built into the program.

use std::sync::LazyLock;

use super::{Weights, weights_file};
use crate::assets;
use crate::game::Mode;
use crate::rules::RuleSet;

/// As they are listed. One that is not named here comes last.
const ORDER: &str = "lattice el-tetris dellacherie bcts dt-10 dt-20 lee survivor veteran attacker \
                     digger sprinter duelist spinner";

static PRESETS: LazyLock<Vec<Weights>> = LazyLock::new(|| {
    let parse = |(name, text)| weights_file::parse(text, name).expect("a built-in preset is valid");
    let mut presets = Vec::from_iter(assets::toml_files(&assets::PRESETS).map(parse));
    presets.sort_by_key(|preset| ORDER.split(' ').take_while(|&name| name != preset.name).count());
    presets
});

pub(crate) fn all() -> &'static [Weights] {
    &PRESETS
}

pub(crate) fn named(name: &str) -> Option<Weights> {
    all().iter().find(|preset| preset.name.eq_ignore_ascii_case(name)).cloned()
}

/// The preset that plays a game when none is named. A mode's own is tuned for free movement.
pub(crate) fn fitting(set: RuleSet, mode: Mode) -> Weights {
    let name = match mode.preset {
        Some(own) if set.movement.free => own,
        _ if mode.has_opponent() => &set.defaults.versus_preset,
        _ => &set.defaults.preset,
    };
    named(name).expect("the default is a preset")
}

/// The preset that scores a position on the command line when none is named.
pub(crate) fn for_analysis(set: RuleSet) -> Weights {
    named(&set.defaults.analyze_preset).expect("the default is a preset")
}
