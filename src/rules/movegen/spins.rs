//! Which spins each place of a piece can be taken with.

use super::places::{
    Places, Spins, Terrain, canonical, corners, half_turn, moved, tight, turn, turn_into, unrolled,
};
use crate::rules::kicks::QuarterTurns;
use crate::rules::lanes::Vector;
use crate::rules::{Piece, RuleSet, Spin};

/// The places that a piece can come to with no turn at the end.
#[cfg_attr(optimised, inline(always))]
fn slid_into<L: Vector>(start: L, reached: L) -> L {
    start | reached.slid(1) | reached.slid(-1) | moved(reached, 0, -1)
}

/// The spins of a T, where only quarter turns and corners count.
#[cfg_attr(optimised, inline(always))]
pub(super) fn by_corners<L: Vector>(
    Terrain { empty, free, start, resting }: &Terrain<L>,
    reached: &Places<L>,
    turns: &QuarterTurns,
) -> Spins<L> {
    let (corners, tight) = (corners(*empty), tight(*empty));
    let mut spins = [[tight; 3]; 4];
    unrolled!(R in [0, 1, 2, 3] {
        let plain = resting[R] & (slid_into(start[R], reached[R]) | !tight);
        let (early, last) = turn_into::<L, R>(reached, free[R], turns);
        let (spun, faced) = (resting[R] & tight, corners[R] & corners[(R + 1) % 4]);
        spins[R] = [plain, spun & early & !faced, spun & (early & faced | last)];
    });
    spins
}

/// The spins of any piece under any rules. `cornered` has the centres that corners make a T-spin
/// of. `None` if no place has a spin.
#[cfg_attr(optimised, inline(always))]
pub(super) fn by_any_rule<L: Vector>(
    set: RuleSet,
    piece: Piece,
    Terrain { empty, free, start, resting }: &Terrain<L>,
    reached: &Places<L>,
    cornered: L,
) -> Option<Spins<L>> {
    let none = cornered.constant(0);
    let (kicks, stuck_spin) = (set.kicks.of(piece), set.movement.stuck_spin(piece));
    let (mut stuck, mut spun) = ([none; 4], none);
    unrolled!(R in [0, 1, 2, 3] {
        if stuck_spin != Spin::None {
            let loose = free[R].slid(1) | free[R].slid(-1) | moved(free[R], 0, -1);
            stuck[R] = resting[R] & !loose & !cornered;
        }
        spun = spun | stuck[R] | resting[R] & cornered;
    });
    if !spun.any() {
        return None;
    }
    // By spin, and then by rotation.
    let mut kinds = [[none; 4]; 3];
    let corners = corners(*empty);
    for to in 0..4 {
        let slid = slid_into(start[to], reached[to]);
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
            if set.movement.half_turns {
                turned = turned | half_turn(reached[to ^ 2], free[to], &kicks.half[to ^ 2]);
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
    Some(spins)
}
