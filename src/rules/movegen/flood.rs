//! Free movement: spreading from where a piece starts to every place that it can reach.

use fearless_simd::{Simd, SimdBase, u16x16, u32x16};

use super::places::{
    Locks, Places, Terrain, canonical, half_turn, list, room, slide, slide_freely, tight,
    turn_into, unrolled,
};
use super::spins;
use crate::rules::kicks::{QuarterTurns, Shift};
use crate::rules::lanes::{self, Kernel, Vector, Wide};
use crate::rules::{Bitboard, Piece, RuleSet, srs};

/// Appends the placements to `locks`, with their spins. Given no list, counts them instead.
#[cfg_attr(optimised, inline(always))]
pub(super) fn generate(
    set: RuleSet,
    board: &Bitboard,
    piece: Piece,
    locks: Option<&mut Locks>,
) -> u64 {
    if set.movement.is_plain() || piece == Piece::O {
        lanes::run(Request::<false> { set, board, piece, locks })
    } else {
        lanes::run(Request::<true> { set, board, piece, locks })
    }
}

/// `ALL_SPIN` compiles in half turns and the spins of a stuck piece, which other rules would pay for.
struct Request<'a, const ALL_SPIN: bool> {
    set: RuleSet,
    board: &'a Bitboard,
    piece: Piece,
    locks: Option<&'a mut Locks>,
}

impl<const ALL_SPIN: bool> Kernel for Request<'_, ALL_SPIN> {
    type Output = u64;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let (rows, roomy) = room(self.set, self.board);
        match rows {
            ..=16 => self.answer(u16x16::splat(simd, 0), roomy),
            17..=32 => self.answer(u32x16::splat(simd, 0), roomy),
            _ => Self::answer_wide(self.set, self.board, self.piece, self.locks, roomy),
        }
    }
}

impl<'a, const ALL_SPIN: bool> Request<'a, ALL_SPIN> {
    /// It takes the parts, since passing the whole would have every request copied through memory.
    #[inline(never)]
    fn answer_wide(
        set: RuleSet,
        board: &'a Bitboard,
        piece: Piece,
        locks: Option<&'a mut Locks>,
        roomy: bool,
    ) -> u64 {
        Self { set, board, piece, locks }.answer(Wide::default(), roomy)
    }

    #[cfg_attr(optimised, inline(always))]
    fn answer<L: Vector>(self, none: L, roomy: bool) -> u64 {
        let Self { set, board, piece, locks } = self;
        let mut terrain = Terrain::new(set, board, piece, none, roomy);
        let Terrain { empty, free, start, resting } = terrain;
        let has_corners = piece == Piece::T && locks.is_some() && set.movement.t_spins;
        let cornered = if has_corners { tight(empty) } else { none };
        let may_t_spin =
            has_corners && (cornered & (resting[0] | resting[1] | resting[2] | resting[3])).any();
        // A T-spin depends on every way into a place, so one way into each is not enough for it.
        let enough = if may_t_spin { free } else { resting };
        let (kicks, [others_are_srs, i_is_srs]) = (set.kicks.of(piece), set.is_srs);
        let half = (ALL_SPIN && set.movement.half_turns).then_some(&kicks.half);
        // Each arm is a copy of the flood, and those with `srs` have their shifts compiled in.
        let reached = match piece {
            Piece::I if !ALL_SPIN && i_is_srs => flood(start, &free, &enough, &srs::I, half),
            Piece::T | Piece::L | Piece::J | Piece::S | Piece::Z if others_are_srs => {
                flood(start, &free, &enough, &srs::OTHERS, half)
            }
            Piece::O if !ALL_SPIN => [slide_freely(start[0], free[0]), none, none, none],
            _ => flood(start, &free, &enough, &kicks.quarter, half),
        };
        unrolled!(R in [0, 1, 2, 3] { terrain.resting[R] = resting[R] & reached[R]; });
        let found = canonical(terrain.resting, piece);

        let Some(locks) = locks else {
            let count = found[0].count().plus(found[1].count());
            return count.plus(found[2].count()).plus(found[3].count()).sum();
        };
        let spins = if ALL_SPIN {
            spins::by_any_rule(set, piece, &terrain, &reached, cornered)
        } else if !may_t_spin {
            None
        } else if others_are_srs {
            Some(spins::by_corners(&terrain, &reached, &srs::OTHERS))
        } else {
            Some(spins::by_corners(&terrain, &reached, &kicks.quarter))
        };
        // Two copies, so that the usual one does not look for spins at each place.
        match &spins {
            Some(spins) => list(board, piece, &found, Some(spins), locks),
            None => list(board, piece, &found, None, locks),
        }
        0
    }
}

/// Spreads until nothing new is reached, or all of `enough` is.
#[cfg_attr(optimised, inline(always))]
fn flood<L: Vector>(
    mut reached: Places<L>,
    free: &Places<L>,
    enough: &Places<L>,
    turns: &QuarterTurns,
    half: Option<&[Vec<Shift>; 4]>,
) -> Places<L> {
    let none = free[0].constant(0);
    unrolled!(R in [0, 1, 2, 3] { reached[R] = slide(reached[R], free[R]); });
    loop {
        let (mut missing, mut fresh) = (none, none);
        unrolled!(R in [0, 1, 2, 3] { missing = missing | enough[R] & !reached[R]; });
        if !missing.any() {
            return reached;
        }
        unrolled!(R in [0, 2, 1, 3] {
            let (early, last) = turn_into::<L, R>(&reached, free[R], turns);
            let grown = slide(reached[R] | early | last, free[R]);
            fresh = fresh | grown ^ reached[R];
            reached[R] = grown;
        });
        // Half turns are slow and seldom add anything, so they wait until the rest is done.
        if let Some(half) = half
            && !fresh.any()
        {
            for to in 0..4 {
                let turned = half_turn(reached[to ^ 2], free[to], &half[to ^ 2]);
                fresh = fresh | turned & !reached[to];
                reached[to] = slide(reached[to] | turned, free[to]);
            }
        }
        if !fresh.any() {
            return reached;
        }
    }
}
