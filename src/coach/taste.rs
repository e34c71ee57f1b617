//! How well a clean move serves a style: the stack that it leaves, and the line that can follow.

use super::cover::{cost_of_covering, digging_left};
use super::danger::{cost_of_height, excess_height};
use super::effect::Effect;
use super::fault::Blemish;
use super::{Circumstances, Style};
use crate::ai::stack::{CellSet, SpinSlot};
use crate::ai::{Allowance, Situation};
use crate::rules::bitboard::column_height;
use crate::rules::{Bitboard, Move};

/// About as far as a practised player plans.
const LATER_MOVES: usize = 3;
const LINES_KEPT: usize = 4;
/// A hole or a height that a later move of a line has to make costs this share of one made now.
const LATER_SHARE: f64 = 0.6;

/// What counts against a move, in lines, for each [`Blemish`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Blemishes([f64; Self::KINDS.len()]);

impl Blemishes {
    const KINDS: [Blemish; 7] = {
        use Blemish::*;
        [Rough, Shaft, High, Burns, FillsWell, NoSlot, SlowDigging]
    };

    fn add(&mut self, kind: Blemish, cost: f64) {
        self.0[kind as usize] += cost;
    }

    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }

    pub fn total(self) -> f64 {
        self.0.iter().sum()
    }

    /// The kinds in which these exceed `other` by enough to be seen on the board, the worst first.
    pub fn worst_beside(self, other: Self) -> Vec<Blemish> {
        const PLAIN_TO_SEE: f64 = 0.2;
        let excess = |kind: &Blemish| self.0[*kind as usize] - other.0[*kind as usize];
        let mut plain =
            Vec::from_iter(Self::KINDS.into_iter().filter(|it| excess(it) >= PLAIN_TO_SEE));
        plain.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        plain
    }
}

/// A line of play, and what counts against it.
#[derive(Clone, Debug)]
pub(super) struct Prospect {
    pub moves: Vec<Move>,
    /// What counts against its moves alone; `cost` adds what counts against its last board.
    deeds: Blemishes,
    pub cost: Blemishes,
    /// What it clears in all and by spins, and its last board.
    pub lines: u32,
    pub spun_lines: u32,
    pub has_four_lines: bool,
    pub end: Bitboard,
    next: Option<Situation>,
}

#[derive(Clone, Copy)]
pub(super) struct Taste<'a> {
    pub circumstances: &'a Circumstances,
    pub is_race: bool,
}

impl Taste<'_> {
    /// A line of only this move. Its holes are not priced here, since the verdict counts them.
    pub fn begin(self, before: &Situation, effect: &Effect) -> Prospect {
        let (deeds, stack) = (self.of_move(before, effect), self.of_stack(before, effect).0);
        let next = effect.situation_after(before).filter(|_| !effect.is_fatal);
        Prospect {
            moves: vec![effect.played],
            deeds,
            cost: deeds.plus(stack),
            lines: effect.lines(),
            spun_lines: effect.spun_lines(),
            has_four_lines: effect.lines() == 4,
            end: effect.after,
            next,
        }
    }

    /// The best way on from `first` with the pieces that could be seen in `before`.
    pub async fn follow(
        self,
        before: &Situation,
        first: Prospect,
        allowance: &Allowance,
    ) -> Prospect {
        // A first hold uses up a preview, and all lines must be equally long.
        let spare = usize::from(before.rules.hold && before.held.is_none());
        let mut lines = vec![first];
        for _ in 0..before.previews.len().saturating_sub(spare).min(LATER_MOVES) {
            let mut steps = Vec::new();
            for line in &lines {
                let Some(situation) = &line.next else { continue };
                let effects = situation.moves().into_iter().map(|it| Effect::of(situation, it));
                steps.extend(effects.filter(|it| !it.is_fatal).map(|effect| {
                    let (stack, slot) = self.of_stack(situation, &effect);
                    let mut deeds = line.deeds.plus(self.of_move(situation, &effect));
                    let holes = CellSet::newly_covered(&situation.board, effect.played.placement)
                        .without(slot);
                    let cost = LATER_SHARE * cost_of_covering(holes, &effect.after);
                    deeds.add(Blemish::Rough, cost);
                    let danger = cost_of_height(excess_height(&effect.after));
                    deeds.add(Blemish::High, LATER_SHARE * danger);
                    (deeds.plus(stack).total(), line, situation, effect.played, deeds)
                }));
            }
            allowance.spend(steps.len() as u64).await;
            steps.sort_by(|a, b| a.0.total_cmp(&b.0));
            let longer = steps.into_iter().take(LINES_KEPT).map(|(_, line, from, step, deeds)| {
                let effect = Effect::of(from, step);
                Prospect {
                    moves: line.moves.iter().copied().chain([step]).collect(),
                    deeds,
                    cost: deeds.plus(self.of_stack(from, &effect).0),
                    lines: line.lines + effect.lines(),
                    spun_lines: line.spun_lines + effect.spun_lines(),
                    has_four_lines: line.has_four_lines || effect.lines() == 4,
                    end: effect.after,
                    next: effect.situation_after(from),
                }
            });
            match longer.collect::<Vec<_>>() {
                longer if longer.is_empty() => break,
                longer => lines = longer,
            }
        }
        lines.swap_remove(0)
    }

    fn of_move(self, before: &Situation, effect: &Effect) -> Blemishes {
        let mut cost = Blemishes::default();
        let (style, board, lines) = (self.circumstances.style, &before.board, effect.lines());
        if !style.keeps_a_well() {
            return cost;
        }
        let is_spin = effect.spun_lines() > 0;
        if is_spin && style == Style::TSpins {
            cost.add(Blemish::NoSlot, -0.5 * f64::from(lines));
        }
        // A clear is welcome if it digs, blocks garbage or makes room.
        let is_digging = || {
            let holes = CellSet::covered_on(board);
            holes
                .rows()
                .checked_ilog2()
                .is_some_and(|y| (holes.rows_over(board, y) | holes.rows()) & effect.cleared != 0)
        };
        let is_at_ease = 2 * board.stack_height() <= board.height().into()
            && before.incoming == 0
            && !is_digging();
        if is_at_ease && lines < 4 && !is_spin && !effect.award.perfect {
            cost.add(Blemish::Burns, f64::from(lines) * if self.is_race { 0.15 } else { 0.3 });
        }
        if let Some(x) = self.well(board) {
            let stays = |cell: &(i8, i8)| cell.0 == x as i8 && effect.cleared >> cell.1 & 1 == 0;
            let cells = effect.played.placement.cells().into_iter().filter(stays).count();
            cost.add(Blemish::FillsWell, 0.35 * cells as f64);
        }
        cost
    }

    /// The player's usual well, as long as no column is lower.
    fn well(self, board: &Bitboard) -> Option<usize> {
        let lowest = board.columns().iter().copied().map(column_height).min()?;
        self.circumstances.usual_well.filter(|&x| column_height(board.columns()[x]) == lowest)
    }

    /// Also gives the covered cells that are a spin's slot, and so no holes.
    fn of_stack(self, before: &Situation, effect: &Effect) -> (Blemishes, CellSet) {
        let (style, board) = (self.circumstances.style, &effect.after);
        let mut cost = Blemishes::default();
        let slot = (style == Style::TSpins).then(|| SpinSlot::best(before.rules.set, board));
        let slot = slot.flatten();
        if let Some(slot) = slot {
            cost.add(Blemish::NoSlot, if slot.is_ready() { -0.8 } else { -0.5 });
        }
        let slot = slot.map_or_else(CellSet::default, |slot| slot.cells);
        let holes = CellSet::covered_on(board).without(slot);
        let eagerness = if style == Style::Digging { 1.0 } else { 0.4 };
        let digging = digging_left(board, holes, effect.cheese_rows);
        cost.add(Blemish::SlowDigging, eagerness * digging);
        self.add_surface(board, &mut cost);
        (cost, slot)
    }

    fn add_surface(self, board: &Bitboard, cost: &mut Blemishes) {
        let style = self.circumstances.style;
        let mut heights: Vec<u32> = board.columns().iter().copied().map(column_height).collect();
        let mean = f64::from(heights.iter().sum::<u32>()) / heights.len() as f64;
        let comfort = if style == Style::Safe { 0.0 } else { 0.4 * f64::from(board.height()) };
        cost.add(Blemish::High, 0.2 * (mean - comfort).max(0.0));
        if style != Style::Safe {
            // One deep column is the well, or the way down to the garbage.
            let lowest = (0..heights.len()).min_by_key(|&x| heights[x]);
            heights.remove(self.well(board).or(lowest).unwrap_or(0));
        }
        let care = if style == Style::Digging { 0.5 } else { 1.0 };
        for step in heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])) {
            let steep = step.saturating_sub(2).min(4);
            cost.add(Blemish::Rough, care * (0.05 * f64::from(step) + 0.06 * f64::from(steep)));
        }
        for (x, &height) in heights.iter().enumerate() {
            let side = |x: usize| heights.get(x).copied().unwrap_or(u32::MAX);
            let depth = side(x.wrapping_sub(1)).min(side(x + 1)).saturating_sub(height);
            cost.add(Blemish::Shaft, care * [0.0, 0.0, 0.08, 0.4][depth.min(3) as usize]);
        }
    }
}
