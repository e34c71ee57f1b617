//! Free movement by quarter turns, with T-spins: the rules that are searched most.

use fearless_simd::{Simd, SimdBase, u16x16, u32x16};

use super::places::{
    Locks, Places, Terrain, canonical, corners, list, list_spins, moved, room, slide, slide_freely,
    tight, turn_into, unrolled,
};
use crate::rules::kicks::QuarterTurns;
use crate::rules::lanes::{self, Kernel, Vector, Wide};
use crate::rules::{Bitboard, Piece, RuleSet, srs};

/// Appends the placements to `locks`, with their spins. Given no list, counts them instead.
pub(super) fn generate(
    set: RuleSet,
    board: &Bitboard,
    piece: Piece,
    locks: Option<&mut Locks>,
) -> u64 {
    lanes::run(Request { set, board, piece, locks })
}

struct Request<'a> {
    set: RuleSet,
    board: &'a Bitboard,
    piece: Piece,
    locks: Option<&'a mut Locks>,
}

impl Kernel for Request<'_> {
    type Output = u64;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let (rows, roomy) = room(self.set, self.board);
        match rows {
            ..=16 => self.answer(u16x16::splat(simd, 0), roomy),
            17..=32 => self.answer(u32x16::splat(simd, 0), roomy),
            _ => self.answer_wide(roomy),
        }
    }
}

impl Request<'_> {
    #[inline(never)]
    fn answer_wide(self, roomy: bool) -> u64 {
        self.answer(Wide::default(), roomy)
    }

    #[cfg_attr(optimised, inline(always))]
    fn answer<L: Vector>(self, none: L, roomy: bool) -> u64 {
        let Self { set, board, piece, locks } = self;
        let Terrain { empty, free, start, mut resting } =
            Terrain::new(set, board, piece, none, roomy);
        let may_spin = piece == Piece::T
            && locks.is_some()
            && set.movement.t_spins
            && (tight(empty) & (resting[0] | resting[1] | resting[2] | resting[3])).any();
        // A spin depends on every way into a place, so one way into each is not enough for it.
        let enough = if may_spin { free } else { resting };
        let (turns, [others_are_srs, i_is_srs]) = (&set.kicks.of(piece).quarter, set.is_srs);
        // Each arm is a copy of the flood, and the first two have their shifts compiled in.
        let reached = match piece {
            Piece::I if i_is_srs => flood(start, &free, &enough, &srs::I),
            Piece::T | Piece::L | Piece::J | Piece::S | Piece::Z if others_are_srs => {
                flood(start, &free, &enough, &srs::OTHERS)
            }
            Piece::O => [slide_freely(start[0], free[0]), none, none, none],
            _ => flood(start, &free, &enough, turns),
        };
        unrolled!(R in [0, 1, 2, 3] { resting[R] = resting[R] & reached[R]; });
        let found = canonical(resting, piece);

        let Some(locks) = locks else {
            let count = found[0].count().plus(found[1].count());
            return count.plus(found[2].count()).plus(found[3].count()).sum();
        };
        if may_spin {
            let spins = if others_are_srs {
                spins(&start, &reached, &found, &free, empty, &srs::OTHERS)
            } else {
                spins(&start, &reached, &found, &free, empty, turns)
            };
            list_spins(board, piece, &found, &spins, locks);
        } else {
            list(board, piece, &found, locks);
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
        if !fresh.any() {
            return reached;
        }
    }
}

/// Which of the places `found` a T can take with no spin, a mini and a full one.
#[cfg_attr(optimised, inline(always))]
fn spins<L: Vector>(
    start: &Places<L>,
    reached: &Places<L>,
    found: &Places<L>,
    free: &Places<L>,
    empty: L,
    turns: &QuarterTurns,
) -> [[L; 3]; 4] {
    let (corners, tight) = (corners(empty), tight(empty));
    let mut spins = [[tight; 3]; 4];
    unrolled!(R in [0, 1, 2, 3] {
        let slid = start[R] | reached[R].slid(1) | reached[R].slid(-1) | moved(reached[R], 0, -1);
        let (early, last) = turn_into::<L, R>(reached, free[R], turns);
        let (spun, faced) = (found[R] & tight, corners[R] & corners[(R + 1) % 4]);
        spins[R] = [found[R] & (slid | !tight), spun & early & !faced, spun & (early & faced | last)];
    });
    spins
}
