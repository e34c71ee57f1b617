//! What the move that was played loses to another, and why.

use super::appraisal::Appraisal;
use super::danger::{CRAMPED, excess_height};
use super::effect::Effect;
use super::fault::{Blemish, MoveFault, Opportunity};
use super::sequel::Sequel;
use super::{Choice, Circumstances, Grade, Style};
use crate::ai::stack::{CellSet, SpinSlot, Well};
use crate::rules::Piece;

/// The most that taste alone loses, which is no mistake, and the most that it adds to a fault or
/// takes from it. In digging, the line that follows is the point of a move.
const TASTE_ALONE: f64 = 1.2;
const TASTE_BESIDE_A_FAULT: f64 = 0.5;
const TASTE_IN_DIGGING: f64 = 2.0;
/// What a hole loses at least, if a move with fewer would have done.
const LEAST_FOR_A_HOLE: f64 = 0.1;
/// The most that a move loses unless it tops out.
const MOST_WHILE_ALIVE: f64 = 9.0;
/// In a match, what a line that is cleared makes up for, and a row that is sent.
const FOR_A_ROW: f64 = 0.6;
/// In a match, height or a buried hole that costs less is the ordinary price of building an attack.
const SLIGHT_IN_A_MATCH: f64 = 1.0;

/// What a better move must do as well: go on with a combo, and keep a slot for a T that is at hand.
pub(super) fn plan_of(choice: &Choice, circumstances: &Circumstances) -> impl Fn(&Effect) -> bool {
    let (situation, played) = (&choice.situation, choice.effect());
    let set = situation.rules.set;
    let goes_on = match circumstances.sequel_of(choice.played) {
        Some(sequel) => sequel.next_clears(),
        None => played.lines_to_follow(situation) > 0,
    };
    let is_combo =
        set.attack.counts && played.lines() > 0 && (situation.chain.combo > 0 || goes_on);
    let has_spin = move |effect: &Effect| {
        effect.is_big_spin() || SpinSlot::best(set, &effect.after).is_some_and(SpinSlot::is_ready)
    };
    let soon = situation.previews.iter().take(2).chain(&situation.held);
    let has_a_t = soon.chain([&situation.current]).any(|&piece| piece == Piece::T);
    let is_spin = has_a_t && has_spin(&played);
    move |rival| (!is_combo || rival.lines() > 0) && (!is_spin || has_spin(rival))
}

/// The worst matter of taste in `played` that a player can see beside `rival`, and act on.
fn blemish(
    choice: &Choice,
    style: Style,
    played: &Appraisal,
    rival: &Appraisal,
) -> Option<Blemish> {
    let situation = &choice.situation;
    let clears_more = rival.effect.lines() > played.effect.lines();
    let holes = |it: &Appraisal| CellSet::covered_on(&it.effect.after).count();
    let opens_more = clears_more && holes(rival) < holes(played);
    let has_a_well = Well::of(&situation.board).is_some_and(|well| well.ready_rows >= 2);
    let as_seen = |kind| match kind {
        Blemish::SlowDigging if style.keeps_a_well() => None,
        Blemish::SlowDigging if choice.garbage_rows == 0 => {
            opens_more.then_some(Blemish::KeepsHole)
        }
        Blemish::SlowDigging => (opens_more || style == Style::Digging).then_some(kind),
        Blemish::FillsWell => has_a_well.then_some(kind),
        Blemish::NoSlot => (rival.plan().spun_lines > played.plan().spun_lines).then_some(kind),
        // Beside a move that clears more, the surface is not the difference.
        Blemish::Rough | Blemish::Shaft => (!clears_more).then_some(kind),
        _ => Some(kind),
    };
    played.at_once.cost.worst_beside(rival.at_once.cost).into_iter().find_map(as_seen)
}

/// What `played` loses to `rival`, and the main reason; `None` if there is none to be seen.
pub(super) fn compare(
    choice: &Choice,
    played: &Appraisal,
    rival: &Appraisal,
    circumstances: &Circumstances,
) -> Option<(f64, MoveFault)> {
    let heights = [played, rival].map(|it| excess_height(&it.plan().end));
    if heights[1] > CRAMPED && heights[1] > heights[0] {
        return None;
    }
    let sequel = circumstances.sequel_of(choice.played);
    let cleared = |sequel: &Sequel| played.effect.lines() + sequel.lines.iter().sum::<u32>();
    // The player made the same clears, in another order.
    let catches_up = rival.effect.lines() > played.effect.lines()
        && sequel.is_some_and(|it| cleared(it) >= rival.plan().lines);
    let is_plainly_lower = rival.effect.lines() > played.effect.lines()
        || rival.effect.played.placement.top() + 1 < played.effect.played.placement.top();
    let excess = |kind: &usize| {
        let excess = played.cost_of(*kind) - rival.cost_of(*kind);
        let is_slight = choice.is_match && excess < SLIGHT_IN_A_MATCH;
        let is_excused = match played.faults[*kind].map(|fault| fault.0) {
            Some(MoveFault::NearTheTop(_)) => is_slight || catches_up || !is_plainly_lower,
            Some(MoveFault::Buries(_)) => is_slight,
            // The better plan must show the clear that was missed.
            Some(MoveFault::Misses(Opportunity::FourLines)) => !rival.plan().has_four_lines,
            Some(MoveFault::Misses(Opportunity::Spin(_)) | MoveFault::SpoilsSpin) => {
                rival.plan().spun_lines == 0
            }
            _ => false,
        };
        if is_excused { excess.min(0.0) } else { excess }
    };
    let kinds = (0..played.faults.len()).filter(|kind| excess(kind) > 0.0);
    let main = kinds.max_by(|a, b| excess(a).total_cmp(&excess(b)));
    let fault = main.and_then(|kind| played.faults[kind]).map(|fault| fault.0);
    let sent = played.effect.award.attack.saturating_sub(rival.effect.award.attack);
    let rows = sent.max(played.effect.lines().saturating_sub(rival.effect.lines()));
    let spun = sequel.map_or(0, |it| it.spun_lines + played.effect.spun_lines());
    // A spin sends two rows for each line.
    let rows = rows.max(2 * spun.saturating_sub(rival.plan().spun_lines));
    let made_up = if choice.is_match { FOR_A_ROW * f64::from(rows) } else { 0.0 };
    let harm = (0..played.faults.len()).map(|kind| excess(&kind)).sum::<f64>() - made_up;
    // Who goes on to clear had a plan, which the surface does not show.
    let had_a_plan = catches_up
        || sequel.is_some_and(|it| it.has_big_clear || choice.is_match && it.next_clears());
    let blemish = blemish(choice, circumstances.style, played, rival).filter(|_| !had_a_plan);
    // Those who play matches stack in more ways than taste knows of.
    let alone = if choice.is_match { Grade::Good.limit() } else { TASTE_ALONE };
    let (least, most) = match fault {
        Some(MoveFault::Misses(_) | MoveFault::SpoilsSpin) => (0.0, 0.0),
        _ if circumstances.style == Style::Digging => (-TASTE_IN_DIGGING, TASTE_IN_DIGGING),
        // Taste does not make a mistake of an inaccuracy.
        _ if harm <= Grade::Inaccuracy.limit() => {
            (-TASTE_BESIDE_A_FAULT, (alone - harm.max(0.0)).max(0.0))
        }
        _ => (-TASTE_BESIDE_A_FAULT, TASTE_BESIDE_A_FAULT),
    };
    let (future, most) = (circumstances.future(), if blemish.is_some() { most } else { 0.0 });
    let taste = future * (played.taste() - rival.taste()).clamp(least, most);
    let floor = if rival.holes < played.holes { future * LEAST_FOR_A_HOLE } else { 0.0 };
    let loss = (harm + taste).clamp(floor, MOST_WHILE_ALIVE);
    let is_the_reason = rival.holes < played.holes || harm >= taste / 2.0;
    let reason = fault.filter(|_| is_the_reason).or(blemish.map(MoveFault::Taste))?;
    // Rounded, so that the figure on screen and the grade agree.
    Some(((loss * 10.0).round() / 10.0, reason))
}
