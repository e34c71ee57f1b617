//! Which covered cells are no holes, since the next pieces see to them.
//!
//! A review knows what the player went on to do. A remark or a retry does not, so it asks what the
//! pieces in sight could do.

use super::Choice;
use super::effect::Effect;
use crate::ai::Situation;
use crate::ai::stack::CellSet;
use crate::rules::{Move, Placement};

/// The longest common openers take this long from a roof to its last spin.
const MOVES_TO_A_SPIN: usize = 16;
/// A slot that is closed on purpose, for another clear first, is spun into within so many moves.
const MOVES_TO_REOPEN: usize = 5;
/// How far a player is taken to see a way of mending.
const MOVES_TO_MEND: usize = 3;

/// What the player went on to do after a move.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sequel {
    pub played: Move,
    /// Of the cells that are covered after the move, those that were soon filled or opened.
    pub mended: CellSet,
    /// Whether a spin of two lines or more, or a perfect clear came soon after.
    pub has_big_clear: bool,
    /// What each of the next few moves cleared; at least one.
    pub lines: Vec<u32>,
    /// Those of them that spins cleared.
    pub spun_lines: u32,
}

/// How the cells that a move covers may be mended for it to be no fault.
enum Leeway {
    Any,
    Tuck,
    None,
}

impl Leeway {
    /// Players cover one cell in passing, and more to keep clearing or to fight garbage. Otherwise
    /// it is a planned tuck, or a slip if the piece would have covered less one column over.
    fn of(choice: &Choice, effect: &Effect, holes: CellSet) -> Self {
        let (board, placement) = (&choice.situation.board, effect.played.placement);
        let covers_less = |side: i8| {
            let above = Placement { y: board.height() as i8, ..placement.shifted(side, 0) };
            board.fits(above)
                && CellSet::covered_by(board, board.dropped(above)).count() < holes.count()
        };
        if choice.is_match || effect.lines() > 0 || holes.count() <= 1 {
            Self::Any
        } else if covers_less(-1) || covers_less(1) {
            Self::None
        } else {
            Self::Tuck
        }
    }
}

/// A later move, with the garbage that rose before it.
struct Step {
    risen: u32,
    effect: Effect,
}

impl Sequel {
    /// Of the first of `choices`; `None` if no move follows it.
    pub fn of(choices: &[Choice]) -> Option<Self> {
        let (first, later) = choices.split_first()?;
        let (effect, sight) = (first.effect(), first.situation.previews.len());
        let mut height = effect.after.stack_height();
        let steps = Vec::from_iter(later.iter().take(MOVES_TO_A_SPIN).map(|choice| {
            let risen = choice.situation.board.stack_height().saturating_sub(height);
            let effect = choice.effect();
            height = effect.after.stack_height();
            Step { risen, effect }
        }));
        let next = steps.first()?;

        // For each move, the cells that go with it.
        let mut left = CellSet::covered_on(&effect.after);
        let mut gone = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            left = left.raised(step.risen);
            let staying = step.effect.still_covered(left);
            let going = left.without(staying.before_clearing(step.effect.cleared));
            let back = |cells: CellSet, step: &Step| {
                cells.before_clearing(step.effect.cleared).lowered(step.risen)
            };
            gone.push(steps[..index].iter().rfold(going.lowered(step.risen), back));
            left = staying;
        }
        let union = |is_it: &dyn Fn(usize) -> bool| {
            let indices = (0..steps.len()).filter(|&index| is_it(index));
            indices.fold(CellSet::default(), |all, index| all.with(gone[index]))
        };
        let is_spin =
            |index: usize| steps[index].effect.is_meant_spin() || steps[index].effect.award.perfect;
        let (spun, ever) = (union(&is_spin), union(&|_| true));
        let new = CellSet::newly_covered(&first.situation.board, first.played.placement);
        // A roof often covers more than the spin fills, and the rest opens as the opener goes on.
        let is_roof = !new.shared_with(spun).is_empty() && new.without(ever).is_empty();
        let combo = steps.iter().take_while(|step| step.effect.lines() > 0).count();
        let soon = union(&|index| index < sight.min(MOVES_TO_MEND.max(combo))).with(spun);
        let is_tucked = || sight > 0 && next.effect.fills(new.raised(next.risen));
        let mended = match Leeway::of(first, &effect, new) {
            _ if is_roof => soon.with(new),
            Leeway::Any => soon,
            Leeway::Tuck if is_tucked() => soon,
            _ => soon.without(new.without(spun)),
        };
        let is_big = |Step { effect, .. }: &Step| {
            effect.is_meant_spin() && effect.lines() > 1 || effect.award.perfect
        };
        let has_big_clear = steps.iter().take(MOVES_TO_REOPEN).any(is_big);
        let near = || steps.iter().take(MOVES_TO_MEND).map(|it| it.effect);
        let (lines, spun_lines) =
            (near().map(|it| it.lines()).collect(), near().map(|it| it.spun_lines()).sum());
        Some(Self { played: first.played, mended, has_big_clear, lines, spun_lines })
    }

    pub fn next_clears(&self) -> bool {
        self.lines[0] > 0
    }

    /// The most lines that one of the next few moves cleared.
    pub fn cleared_soon(&self) -> u32 {
        self.lines.iter().copied().max().unwrap_or(0)
    }
}

/// Whether the pieces in sight can fill or open all of `holes`, which are covered after `effect`.
/// Each of them must clear a line or fill one of the cells, and they may leave no other.
pub(super) fn can_be_mended(choice: &Choice, effect: &Effect, holes: CellSet) -> bool {
    fn within(moves: usize, before: &Situation, effect: &Effect, holes: CellSet) -> bool {
        let Some(next) = effect.situation_after(before).filter(|_| moves > 0) else { return false };
        next.moves().into_iter().map(|it| Effect::of(&next, it)).any(|step| {
            let left = step.still_covered(holes);
            let is_progress = step.lines() > 0 || left.count() < holes.count();
            is_progress && !step.is_fatal && {
                let left = left.with(CellSet::newly_covered(&next.board, step.played.placement));
                left.is_empty() || within(moves - 1, &next, &step, left)
            }
        })
    }
    let moves = match Leeway::of(choice, effect, holes) {
        Leeway::Any => MOVES_TO_MEND,
        Leeway::Tuck => 1,
        Leeway::None => 0,
    };
    !effect.is_fatal && within(moves, &choice.situation, effect, holes)
}
