//! Big clears that are there for the taking, and whether a move takes, keeps or loses them.

use std::mem::discriminant;

use super::effect::Effect;
use super::fault::{MoveFault, Opportunity};
use super::{Choice, Circumstances, Style};
use crate::ai::perfect_clear::{NODE_CAP, shortest, shortest_starting_with};
use crate::ai::stack::{SpinSlot, Well};
use crate::ai::{Allowance, Situation};
use crate::rules::{Move, Piece};

/// A person sees a perfect clear this many pieces off, and is expected to see one of `IN_SIGHT`.
const FARTHEST_PERFECT_CLEAR: usize = 4;
const IN_SIGHT: usize = 3;
/// Less than covering two cells: a chance comes again, and a hole stays.
const BIG: f64 = 2.0;
const SMALL: f64 = 1.0;

/// What the player could have had from one position.
pub(super) struct Offers<'a> {
    choice: &'a Choice,
    /// The best first.
    chances: Vec<Opportunity>,
    /// For each first move that keeps a perfect clear, its shortest line.
    perfect_lines: Vec<Vec<Move>>,
    has_spin_to_spoil: bool,
    circumstances: &'a Circumstances,
}

impl<'a> Offers<'a> {
    /// `effects` are those of the moves in reach.
    pub async fn find(
        choice: &'a Choice,
        circumstances: &'a Circumstances,
        effects: &[Effect],
        allowance: &Allowance,
    ) -> Self {
        let (situation, style) = (&choice.situation, circumstances.style);
        let is_new = |chance: &Opportunity| {
            !circumstances.already_missed.iter().any(|it| discriminant(it) == discriminant(chance))
        };
        let mut perfect_lines = Vec::new();
        if !choice.is_race && is_new(&Opportunity::PerfectClear(0)) {
            let pieces = circumstances.pieces_left.map_or(u64::MAX, |left| left + 1);
            let farthest = pieces.min(FARTHEST_PERFECT_CLEAR as u64) as usize;
            perfect_lines = lines_to_an_empty_board(choice, effects, farthest, allowance).await;
        }
        let spin = effects.iter().filter(|it| it.is_big_spin()).map(Effect::lines).max();
        let has = |is_it: &dyn Fn(&Effect) -> bool| effects.iter().any(is_it);
        let chances = [
            (choice.is_race && has(&|it| choice.meets_the_goal(it))).then_some(Opportunity::Finish),
            perfect_lines.iter().map(Vec::len).min().map(Opportunity::PerfectClear),
            spin.filter(|_| style == Style::TSpins).map(Opportunity::Spin),
            (style.keeps_a_well() && has(&|it| it.lines() == 4)).then_some(Opportunity::FourLines),
        ];
        Self {
            choice,
            chances: chances.into_iter().flatten().filter(is_new).collect(),
            perfect_lines,
            circumstances,
            has_spin_to_spoil: style == Style::TSpins
                && is_new(&Opportunity::Spin(0))
                && circumstances.future() == 1.0
                && SpinSlot::best(situation.rules.set, &situation.board)
                    .is_some_and(SpinSlot::is_ready),
        }
    }

    pub fn perfect_line(&self, first: Move) -> Option<&Vec<Move>> {
        self.perfect_lines.iter().find(|line| line[0] == first)
    }

    /// The costliest chance that a move lets go, and its cost.
    pub fn lost_by(&self, effect: &Effect) -> Option<(MoveFault, f64)> {
        if self.choice.meets_the_goal(effect) {
            return None;
        }
        let situation = &self.choice.situation;
        // Who takes one big clear is not blamed for another.
        let is_other_spin = effect.played.placement.piece != Piece::T
            && effect.is_meant_spin()
            && effect.lines() > 0;
        let is_big = effect.is_big_spin() || effect.lines() == 4 || is_other_spin;
        let is_small_spin = effect.spun_lines() > 0;
        let sequel = self.circumstances.sequel_of(effect.played);
        let is_put_off = sequel.is_some_and(|it| it.has_big_clear);
        let is_perfect = self.perfect_line(effect.played).is_some();
        let has_slot = || SpinSlot::best(situation.rules.set, &effect.after).is_some();
        let has_well = || Well::of(&effect.after).is_some_and(|well| well.ready_rows >= 4);
        let cost = |chance: Opportunity| match chance {
            Opportunity::Finish => Some(SMALL),
            _ if is_perfect => None,
            Opportunity::PerfectClear(moves) if moves <= IN_SIGHT && !is_big => Some(BIG),
            Opportunity::PerfectClear(_) => Some(SMALL),
            _ if is_big => None,
            Opportunity::Spin(_) if is_put_off && effect.played.placement.piece != Piece::T => None,
            Opportunity::Spin(_) if has_slot() && keeps(Piece::T, situation, effect) => None,
            Opportunity::Spin(_) => Some(if is_small_spin { SMALL } else { BIG }),
            Opportunity::FourLines if sequel.is_some_and(|it| it.cleared_soon() == 4) => None,
            Opportunity::FourLines => {
                (!(has_well() && keeps(Piece::I, situation, effect))).then_some(SMALL)
            }
        };
        let missed = self.chances.iter().filter_map(|&it| Some((MoveFault::Misses(it), cost(it)?)));

        let spoils = self.has_spin_to_spoil
            && !is_small_spin
            && !is_put_off
            && !is_big
            && !is_perfect
            && !has_slot();
        let spoilt = spoils.then_some((MoveFault::SpoilsSpin, BIG));
        missed.chain(spoilt).reduce(|best, next| if next.1 > best.1 { next } else { best })
    }
}

/// Whether such a piece is still at hand after the move.
fn keeps(piece: Piece, before: &Situation, effect: &Effect) -> bool {
    match effect.situation_after(before) {
        Some(after) => after.current == piece || after.swap_piece() == Some(piece),
        None => before.rules.hold && effect.played.placement.piece != piece,
    }
}

/// Empty unless a perfect clear is on offer within `farthest` placements. A longer line counts for
/// the move that was played, as a player who follows it has missed nothing.
async fn lines_to_an_empty_board(
    choice: &Choice,
    effects: &[Effect],
    farthest: usize,
    allowance: &Allowance,
) -> Vec<Vec<Move>> {
    let mut near = choice.situation.clone();
    near.previews.truncate(farthest);
    let is_near = |line: &&[Move]| line.len() <= farthest;
    let mut lines = Vec::new();
    if shortest(&near, NODE_CAP, allowance).await.line().filter(is_near).is_none() {
        return lines;
    }
    for first in effects.iter().map(|it| it.played).filter(|&it| it != choice.played) {
        let found = shortest_starting_with(&near, first, NODE_CAP, allowance).await;
        lines.extend(found.line().filter(is_near).map(<[Move]>::to_vec));
    }
    let own = shortest_starting_with(&choice.situation, choice.played, NODE_CAP, allowance).await;
    lines.extend(own.line().map(<[Move]>::to_vec));
    lines
}
