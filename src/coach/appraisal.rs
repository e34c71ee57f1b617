//! All that counts against one move, by itself.

use super::chances::Offers;
use super::cover::{cost_of_covering, rows_piled_on};
use super::danger::danger;
use super::effect::Effect;
use super::fault::MoveFault;
use super::sequel::{Sequel, can_be_mended};
use super::taste::{Prospect, Taste};
use super::{Choice, Style};
use crate::ai::stack::{CellSet, SpinSlot, Well};
use crate::rules::bitboard::rows_below;
use crate::rules::{Bitboard, RuleSet};

/// The most that covered cells cost if the next pieces could have mended them.
const MENDABLE: f64 = 1.0;
/// The most in a match while they are open from the side, as they often are beside a wide well.
const OPEN_IN_A_MATCH: f64 = 2.0;

/// A move, with all that counts against it.
pub(super) struct Appraisal {
    pub effect: Effect,
    /// How many cells it covers, but for the slot of a spin and those that are mended at once.
    pub holes: u32,
    /// Its holes, the rows that it piles on old ones, its height, and any chance that it loses.
    pub faults: [Option<(MoveFault, f64)>; 4],
    pub at_once: Prospect,
    pub line: Option<Prospect>,
}

impl Appraisal {
    pub fn cost_of(&self, kind: usize) -> f64 {
        self.faults[kind].map_or(0.0, |fault| fault.1)
    }

    fn harm(&self) -> f64 {
        self.faults.iter().flatten().map(|fault| fault.1).sum()
    }

    /// A person may not find the line, so the board as it stands counts as much.
    pub fn taste(&self) -> f64 {
        (self.at_once.cost.total() + self.plan().cost.total()) / 2.0
    }

    pub fn plan(&self) -> &Prospect {
        self.line.as_ref().unwrap_or(&self.at_once)
    }

    pub fn total(&self) -> f64 {
        self.harm() + self.taste()
    }
}

/// The covered cells that are the slot of a spin, if one is meant.
pub(super) fn slot_on(board: &Bitboard, set: RuleSet, style: Style) -> CellSet {
    let is_meant = |slot: &SpinSlot| style == Style::TSpins || slot.is_ready();
    SpinSlot::best(set, board).filter(is_meant).map_or_else(CellSet::default, |slot| slot.cells)
}

/// `old_holes` are those of the board before the move.
pub(super) fn appraise(
    choice: &Choice,
    old_holes: CellSet,
    offers: &Offers,
    taste: Taste,
    effect: &Effect,
) -> Appraisal {
    let (situation, circumstances) = (&choice.situation, taste.circumstances);
    let (before, style) = (&situation.board, circumstances.style);
    let mut holes = CellSet::newly_covered(before, effect.played.placement);
    if !holes.is_empty() {
        holes = holes.without(slot_on(&effect.after, situation.rules.set, style));
    }
    let is_played = effect.played == choice.played;
    let is_perfect = is_played && offers.perfect_line(choice.played).is_some();
    let sequel = circumstances.sequel_of(effect.played).filter(|_| is_played);
    let covered = holes;
    if let Some(sequel) = sequel {
        holes = holes.without(sequel.mended);
    }
    let is_mendable = is_played && !holes.is_empty() && can_be_mended(choice, effect, covered);
    let is_planned = is_perfect || sequel.is_some_and(|it| it.has_big_clear);
    let is_open_in_a_match = choice.is_match && !holes.has_sealed(&effect.after);
    // Garbage may cut an opener short before its roof is spun under.
    let is_opener = is_played && choice.is_opener;
    let is_a_roof = is_open_in_a_match && (is_planned || is_opener)
        || is_opener && situation.board.stack_height() <= 2 && covered.count() == 1;
    if is_perfect || is_a_roof || is_mendable && sequel.is_none() {
        holes = CellSet::default();
    }
    let blocked_well = Well::of(before).filter(|well| {
        let shaft = rows_below(well.ready_rows) << well.floor;
        style.keeps_a_well() && (holes.column(well.x) & shaft).count_ones() >= 3
    });
    let covering =
        blocked_well.map_or(MoveFault::Covers(covered.count()), |_| MoveFault::BlocksWell);
    let piled = if is_planned { 0 } else { rows_piled_on(old_holes, before, effect, style) };
    let for_each_row = if style == Style::Digging { 0.5 } else { 0.3 };
    let lasting = |fault, cost: f64| (cost > 0.0).then(|| (fault, cost * circumstances.future()));
    let most = match () {
        () if is_mendable => MENDABLE,
        () if is_open_in_a_match => OPEN_IN_A_MATCH,
        () => f64::INFINITY,
    };
    let (too_high, cost_of_height) =
        danger(situation, effect, sequel.map_or(0, Sequel::cleared_soon));
    Appraisal {
        effect: *effect,
        holes: holes.count(),
        faults: [
            lasting(covering, cost_of_covering(holes, &effect.after).min(most)),
            lasting(MoveFault::Buries(piled), for_each_row * f64::from(piled)),
            lasting(too_high, cost_of_height),
            offers.lost_by(effect),
        ],
        at_once: taste.begin(situation, effect),
        line: None,
    }
}
