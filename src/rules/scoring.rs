//! Points and attack.

use serde::Deserialize;

use super::Spin;

/// What earlier clears carry over to the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Chain {
    /// How many pieces in a row have just cleared lines.
    pub combo: u32,
    /// How many of the last clears in a row were difficult.
    pub back_to_back: u32,
}

/// What one lock earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Award {
    /// At level 1.
    pub points: u64,
    pub attack: u32,
    /// Whether this clear got the back-to-back bonus.
    pub back_to_back: bool,
    pub perfect: bool,
    /// The chain that the next piece inherits.
    pub chain: Chain,
}

/// An amount for each count from 0; the last one goes on for ever.
#[derive(Default, Deserialize)]
pub(super) struct Steps(Vec<u32>);

impl Steps {
    /// The count past which the amount stays the same.
    #[inline]
    fn last(&self) -> u32 {
        self.0.len().saturating_sub(1) as u32
    }

    #[inline]
    pub(super) fn at(&self, count: u32) -> u32 {
        self.0.get(count.min(self.last()) as usize).copied().unwrap_or(0)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Points {
    plain: Steps,
    mini: Steps,
    full: Steps,
    back_to_back_percent: u64,
    combo_step: u64,
    perfect_clear: Steps,
    perfect_clear_back_to_back: Steps,
    /// Whether the points of a lock are multiplied by the level.
    pub by_level: bool,
    /// For each row.
    pub soft_drop: u64,
    pub hard_drop: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Attack {
    /// Whether play is judged by attack, and clears are announced.
    pub counts: bool,
    plain: Steps,
    mini: Steps,
    full: Steps,
    back_to_back: Steps,
    combo: Steps,
    /// In place of all the rest.
    perfect_clear: u32,
}

impl Attack {
    /// `chain`, with its back to back cut to the longest that these rules tell apart.
    #[inline]
    pub fn simplified(&self, chain: Chain) -> Chain {
        Chain { back_to_back: chain.back_to_back.min(self.back_to_back.last().max(1)), ..chain }
    }
}

#[inline]
pub(super) fn award(
    (points, attack): (&Points, &Attack),
    before: Chain,
    lines: u32,
    spin: Spin,
    empties_board: bool,
) -> Award {
    let (for_points, for_attack) = match spin {
        Spin::None => (&points.plain, &attack.plain),
        Spin::Mini => (&points.mini, &attack.mini),
        Spin::Full => (&points.full, &attack.full),
    };
    let chain = Chain { combo: 0, ..before };
    let mut award = Award { points: for_points.at(lines).into(), chain, ..Award::default() };
    if lines == 0 {
        return award;
    }
    let difficult = lines == 4 || spin != Spin::None;
    award.attack = for_attack.at(lines) + attack.combo.at(before.combo);
    award.back_to_back = difficult && before.back_to_back > 0;
    if award.back_to_back {
        award.points += award.points * points.back_to_back_percent / 100;
        award.attack += attack.back_to_back.at(before.back_to_back);
    }
    award.points += points.combo_step * u64::from(before.combo);
    if empties_board {
        let chained = &points.perfect_clear_back_to_back;
        let bonus = if award.back_to_back { chained } else { &points.perfect_clear };
        award.points += u64::from(bonus.at(lines));
        award.attack = attack.perfect_clear;
        award.perfect = true;
    }
    award.chain = Chain {
        combo: before.combo.saturating_add(1),
        back_to_back: if difficult { before.back_to_back.saturating_add(1) } else { 0 },
    };
    award
}
