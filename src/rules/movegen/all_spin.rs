//! Free movement under rules that add half turns, or spins by a piece that is stuck.

use fearless_simd::{Simd, SimdBase, u16x16, u32x16};

use super::places::{
    Locks, Places, Terrain, canonical, corners, list, list_spins, moved, room, slide, tight, turn,
    turn_into, unrolled,
};
use crate::rules::kicks::{QuarterTurns, Shift};
use crate::rules::lanes::{self, Kernel, Vector, Wide};
use crate::rules::{Bitboard, Piece, RuleSet, Spin, srs};

/// As [`super::flood::generate`], for a piece that is no O.
#[inline(never)]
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
        let (kicks, stuck_spin) = (set.kicks.of(piece), set.movement.stuck_spin(piece));
        let cornered = if piece == Piece::T && set.movement.t_spins { tight(empty) } else { none };
        let (mut stuck, mut spinnable) = ([none; 4], none);
        unrolled!(R in [0, 1, 2, 3] {
            if stuck_spin != Spin::None {
                let loose = free[R].slid(1) | free[R].slid(-1) | moved(free[R], 0, -1);
                stuck[R] = resting[R] & !loose & !cornered;
            }
            spinnable = spinnable | stuck[R] | resting[R] & cornered;
        });
        // A T-spin depends on every way into a place, and a stuck piece can only have turned.
        let enough = if locks.is_some() && (spinnable & cornered).any() { free } else { resting };
        let half = set.movement.half_turns.then_some(&kicks.half);
        let reached = if piece != Piece::I && set.is_srs[0] {
            flood(start, &free, &enough, &srs::OTHERS, half)
        } else {
            flood(start, &free, &enough, &kicks.quarter, half)
        };
        let mut spun = none;
        unrolled!(R in [0, 1, 2, 3] {
            resting[R] = resting[R] & reached[R];
            spun = spun | resting[R] & (stuck[R] | cornered);
        });
        let found = canonical(resting, piece);
        let Some(locks) = locks else {
            let count = found[0].count().plus(found[1].count());
            return count.plus(found[2].count()).plus(found[3].count()).sum();
        };
        if !spun.any() {
            list(board, piece, &found, locks);
            return 0;
        }
        // By spin, and then by rotation.
        let mut kinds = [[none; 4]; 3];
        let corners = corners(empty);
        for to in 0..4 {
            let slid =
                start[to] | reached[to].slid(1) | reached[to].slid(-1) | moved(reached[to], 0, -1);
            kinds[0][to] = resting[to] & (slid | !(cornered | stuck[to]));
            // Only a piece that comes in stuck has not turned there.
            let (mut turned, mut made_full) = (stuck[to] & !start[to], none);
            if (resting[to] & (cornered | stuck[to] & start[to])).any() {
                for (way, from) in [(0, (to + 3) % 4), (1, (to + 1) % 4)] {
                    let shifts = &kicks.quarter[way][from];
                    let (early, last) = turn(reached[from], free[to], shifts);
                    if shifts[4].1 < 0 || set.movement.rising_fifth_is_full {
                        (turned, made_full) = (turned | early, made_full | last);
                    } else {
                        turned = turned | early | last;
                    }
                }
                if let Some(half) = half {
                    turned = turned | half_turn(reached[to ^ 2], free[to], &half[to ^ 2]);
                }
            }
            let (spun, faced) = (resting[to] & cornered, corners[to] & corners[(to + 1) % 4]);
            kinds[1][to] = spun & turned & !faced;
            kinds[2][to] = spun & (turned & faced | made_full);
            let wedged = &mut kinds[stuck_spin as usize][to];
            *wedged = *wedged | resting[to] & stuck[to] & (turned | made_full);
        }
        let [plain, mini, full] = kinds;
        let (plain, mini, full) =
            (canonical(plain, piece), canonical(mini, piece), canonical(full, piece));
        let mut spins = [[none; 3]; 4];
        unrolled!(R in [0, 1, 2, 3] { spins[R] = [plain[R], mini[R], full[R]]; });
        list_spins(board, piece, &found, &spins, locks);
        0
    }
}

#[cfg_attr(optimised, inline(always))]
fn half_turn<L: Vector>(from: L, free: L, shifts: &[Shift]) -> L {
    let (mut unturned, mut turned) = (from, from.constant(0));
    for &(dx, dy) in shifts {
        turned = turned | moved(unturned, dx, dy);
        unturned = unturned & !moved(free, -dx, -dy);
    }
    turned & free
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
        if let Some(half) = half.filter(|_| !fresh.any()) {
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
