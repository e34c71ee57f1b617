//! Points and attack.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::bitboard::rows_below;
use super::{Spin, Threat};

/// What earlier play carries over to the next clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Chain {
    /// How many pieces in a row have just cleared lines.
    pub combo: u32,
    /// How many of the last clears in a row were difficult.
    pub back_to_back: u32,
    /// How many of the lowest rows are garbage, under rules that pay for digging.
    pub garbage_rows: u32,
    /// How long a match has gone on since its attack began to rise.
    pub late_ticks: u32,
    /// Only a search keeps this; a game has its inbox.
    #[serde(skip)]
    pub threat: Threat,
}

impl Chain {
    pub fn new(combo: u32, back_to_back: u32) -> Self {
        Self { combo, back_to_back, ..Self::default() }
    }
}

/// What one lock earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Award {
    /// At level 1.
    pub points: u64,
    pub attack: u32,
    /// The parts of the attack that come from breaking a long chain, and from emptying the board.
    pub surge: u32,
    for_emptying: u32,
    /// Whether this clear got the back-to-back bonus.
    pub back_to_back: bool,
    pub perfect: bool,
    /// The chain that the next piece inherits.
    pub chain: Chain,
}

impl Award {
    /// The attack as it is sent, in order. Most are 0.
    pub fn packets(&self) -> [u32; 5] {
        let third = (self.surge + 1) / 3;
        let own = self.attack - self.surge - self.for_emptying;
        [third, third, self.surge - 2 * third, own, self.for_emptying]
    }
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
    perfect_clear: u32,
    perfect_clear_adds: bool,
    perfect_clear_chain: u32,
    perfect_clear_chain_adds: bool,
    perfect_clear_forgoes_bonus: bool,
    back_to_back_grows: bool,
    combo_multiplies: bool,
    surge_at: u32,
    surge_base: u32,
    pub digging_bonus: u32,
    multiplier: Option<f64>,
    rises_after: u32,
    rise: f64,
    /// What a combo of singles has sent after each count of them.
    #[serde(skip)]
    combo_totals: OnceLock<Vec<u32>>,
}

impl Attack {
    /// `chain`, with its back to back cut to the longest that these rules tell apart.
    #[inline]
    pub fn simplified(&self, chain: Chain) -> Chain {
        if self.back_to_back_grows || self.surge_at > 0 {
            return chain;
        }
        Chain { back_to_back: chain.back_to_back.min(self.back_to_back.last().max(1)), ..chain }
    }

    /// For [`Chain::late_ticks`], so many ticks into a match.
    pub fn late_ticks(&self, ticks: u64) -> u32 {
        let late = ticks.saturating_sub(self.rises_after.into());
        if self.rise > 0.0 { late.try_into().unwrap_or(u32::MAX) } else { 0 }
    }

    /// What `count` singles in a row send, from a combo of `combo`.
    #[inline]
    pub fn of_singles(&self, combo: u32, count: u32) -> u32 {
        const LONGEST: u32 = 64;
        let totals = self.combo_totals.get_or_init(|| {
            let single =
                |combo| self.with_combo(self.plain.at(1).into(), combo).min(LARGEST_PACKET) as u32;
            Vec::from_iter((0..=2 * LONGEST).map(|count| (0..count).map(single).sum()))
        });
        let start = combo.min(LONGEST) as usize;
        totals[start + count.min(LONGEST) as usize] - totals[start]
    }

    /// For a clear that follows `steps` difficult ones and is counted with them.
    #[inline]
    fn chain_bonus(&self, steps: u32) -> f64 {
        if !self.back_to_back_grows || steps == 0 {
            return self.back_to_back.at(steps).into();
        }
        let level = libm::log1p(0.8 * f64::from(steps));
        (1.0 + level).floor() + if steps > 1 { (1.0 + level.fract()) / 3.0 } else { 0.0 }
    }

    #[inline]
    fn with_combo(&self, rows: f64, combo: u32) -> f64 {
        if !self.combo_multiplies {
            return rows + f64::from(self.combo.at(combo));
        }
        let least = if combo > 1 { libm::log1p(1.25 * f64::from(combo)) } else { 0.0 };
        (rows * (1.0 + f64::from(combo) / 4.0)).max(least)
    }
}

/// More rows than any board holds, so that sums of attacks cannot overflow.
const LARGEST_PACKET: f64 = 10_000.0;

#[inline]
pub(super) fn award(
    (points, attack): (&Points, &Attack),
    before: Chain,
    cleared: u64,
    spin: Spin,
    empties_board: bool,
) -> Award {
    let (for_points, for_attack) = match spin {
        Spin::None => (&points.plain, &attack.plain),
        Spin::Mini => (&points.mini, &attack.mini),
        Spin::Full => (&points.full, &attack.full),
    };
    let (lines, chain) = (cleared.count_ones(), Chain { combo: 0, ..before });
    let mut award = Award { points: for_points.at(lines).into(), chain, ..Award::default() };
    if lines == 0 {
        return award;
    }
    let difficult = lines == 4 || spin != Spin::None;
    let for_emptying = if empties_board { attack.perfect_clear_chain } else { 0 };
    let credit = if attack.perfect_clear_chain_adds {
        for_emptying + u32::from(difficult)
    } else {
        for_emptying.max(difficult.into())
    };
    let back_to_back = if credit > 0 { before.back_to_back.saturating_add(credit) } else { 0 };
    let dug = (cleared & rows_below(before.garbage_rows)).count_ones();
    let (combo, garbage_rows) = (before.combo.saturating_add(1), before.garbage_rows - dug);
    award.chain = Chain { combo, back_to_back, garbage_rows, ..before };
    award.back_to_back =
        back_to_back > 1 && !(attack.perfect_clear_forgoes_bonus && credit == for_emptying);
    award.perfect = empties_board;

    if award.back_to_back {
        award.points += award.points * points.back_to_back_percent / 100;
    }
    award.points += points.combo_step * u64::from(before.combo);
    if empties_board {
        let chained = &points.perfect_clear_back_to_back;
        let bonus = if award.back_to_back { chained } else { &points.perfect_clear };
        award.points += u64::from(bonus.at(lines));
    }

    let multiplier =
        attack.multiplier.unwrap_or(1.0) + attack.rise / 60.0 * f64::from(before.late_ticks);
    let sent = |rows: f64| (rows * multiplier).min(LARGEST_PACKET) as u32;
    let bonus = if award.back_to_back { attack.chain_bonus(back_to_back - 1) } else { 0.0 };
    let mut own = sent(attack.with_combo(f64::from(for_attack.at(lines)) + bonus, before.combo));
    if difficult && dug > 0 {
        own += attack.digging_bonus;
    }
    if credit == 0 && (1..before.back_to_back).contains(&attack.surge_at) {
        let charge = before.back_to_back - attack.surge_at;
        award.surge = sent(f64::from(charge) + f64::from(attack.surge_base));
    }
    if empties_board {
        award.for_emptying = sent(attack.perfect_clear.into());
        own *= u32::from(attack.perfect_clear_adds);
    }
    award.attack = award.surge + own + award.for_emptying;
    award
}
