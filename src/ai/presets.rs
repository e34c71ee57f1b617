//! The weights files that are built into the program.

use std::sync::LazyLock;

use super::{Weights, weights_file};
use crate::assets;
use crate::game::Mode;
use crate::rules::RuleSet;

/// As they are listed: each group's title, and each of its presets with what it is for. A preset
/// that is not named here comes last.
pub(crate) const GROUPS: [(&str, &[(&str, &str)]); 4] = [
    ("Start here", &[("stacker", "Stacks for four-line clears; easy to follow")]),
    (
        "Looking ahead",
        &[
            ("attacker", "T-spins and perfect clears"),
            ("duelist", "Wins matches"),
            ("spinner", "Wins matches under TETR.IO's rules"),
            ("digger", "Digs through garbage"),
            ("sprinter", "Keeps low and clean for a sprint"),
        ],
    ),
    (
        "From the two articles",
        &[
            ("lattice", "Survives by weighing four things"),
            ("el-tetris", "Survives by weighing six things"),
        ],
    ),
    (
        "For the classic game",
        &[
            ("elder", "Ours; lives the longest"),
            ("veteran", "Ours; with no tables"),
            ("survivor", "Ours; simpler, and twice as fast"),
            ("dt-10", "Research, 2015; trained on 10 rows"),
            ("dt-20", "Research, 2015; trained on 20 rows"),
            ("bcts", "Research, 2009; eight features"),
            ("dellacherie", "Set by hand in 2003"),
            ("lee", "Four features, from a 2013 blog post"),
        ],
    ),
];

static PRESETS: LazyLock<Vec<Weights>> = LazyLock::new(|| {
    let parse = |(name, text)| weights_file::parse(text, name).expect("a built-in preset is valid");
    let mut presets = Vec::from_iter(assets::toml_files(&assets::PRESETS).map(parse));
    let listed = || GROUPS.iter().flat_map(|group| group.1);
    presets.sort_by_key(|preset| listed().take_while(|entry| entry.0 != preset.name).count());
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

/// The preset that a newcomer can follow whole.
pub(crate) fn plain() -> Weights {
    named("stacker").expect("it is a preset")
}

/// [`fitting`], where it is strength that is asked for and not plainness.
pub(crate) fn strong(set: RuleSet, mode: Mode) -> Weights {
    let fitting = fitting(set, mode);
    if fitting == plain() { named("attacker").expect("it is a preset") } else { fitting }
}

/// The preset that scores a position on the command line when none is named.
pub(crate) fn for_analysis(set: RuleSet) -> Weights {
    named(&set.defaults.analyze_preset).expect("the default is a preset")
}
