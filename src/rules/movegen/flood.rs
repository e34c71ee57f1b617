//! Free movement, for all positions of a piece at once.
//!
//! A set of positions has a lane for each column. Rows run from the highest bit down, so that
//! falling is the carry of one addition. Lanes are as narrow as the stack allows.

use fearless_simd::{Simd, SimdBase, u16x16, u32x16};

use crate::rules::bitboard::rows_below;
use crate::rules::kicks::{QuarterTurns, Shift};
use crate::rules::lanes::{self, Kernel, LANES, Vector, Wide};
use crate::rules::{Bitboard, Piece, Placement, Rotation, RuleSet, Spin, movement, srs};

/// Centres of one piece, for each rotation.
type Places<L> = [L; 4];
type Locks = Vec<(Placement, Spin)>;

/// A loop that is always unrolled, with a constant for its counter.
macro_rules! unrolled {
    ($counter:ident in [$($value:literal),*] $body:block) => {
        $({ const $counter: usize = $value; $body })*
    };
}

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
        let (stack, height) = (self.board.stack_height(), u32::from(self.board.height()));
        // With three rows to turn in, a piece can reach every position that is open to the sky.
        let roomy = stack + 3 <= height;
        // Four more rows hold any centre that touches the stack, and any kick from there.
        match 4 + if roomy {
            stack
        } else {
            stack.max(height + 1 + u32::from(self.set.movement.spawn_row))
        } {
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
        let inside = none.load_reversed(&INSIDE[usize::from(board.width())])
            & none.constant(rows_below(board.ceiling().into()).reverse_bits() >> (64 - L::BITS));
        let empty = inside & !none.load_reversed(board.padded_columns());
        let free = free_places(empty, piece);
        let mut start = [none; 4];
        if roomy {
            unrolled!(R in [0, 1, 2, 3] { start[R] = sky(free[R]); });
        } else if let Some(spawn) = movement::spawn(set, board, piece) {
            let mut columns = [0; LANES];
            columns[spawn.x as usize] = 1 << spawn.y;
            start[0] = none.load_reversed(&columns);
        }
        let mut resting = free;
        unrolled!(R in [0, 1, 2, 3] { resting[R] = free[R] & !moved(free[R], 0, 1); });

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
            list_spins(board, &found, &spins, locks);
        } else {
            list(board, piece, &found, locks);
        }
        0
    }
}

/// For each width, the columns that a board has.
static INSIDE: [[u64; LANES]; LANES + 1] = {
    let mut inside = [[0; LANES]; LANES + 1];
    let mut width = 1;
    while width <= LANES {
        inside[width] = inside[width - 1];
        inside[width][width - 1] = u64::MAX;
        width += 1;
    }
    inside
};

#[cfg_attr(optimised, inline(always))]
fn moved<L: Vector>(places: L, dx: i8, dy: i8) -> L {
    let rows = dy.unsigned_abs().into();
    (if dy < 0 { places << rows } else { places >> rows }).slid(dx)
}

/// The centres whose neighbour at `(dx, dy)` is empty. Above the lanes, the top row repeats.
#[cfg_attr(optimised, inline(always))]
fn empty_at<L: Vector>(empty: L, (dx, dy): (i8, i8)) -> L {
    let top = empty & empty.constant(1);
    let shifted = match dy {
        1 => empty << 1 | top,
        2 => empty << 2 | top << 1 | top,
        _ => moved(empty, 0, -dy),
    };
    shifted.slid(-dx)
}

#[cfg_attr(optimised, inline(always))]
fn free_places<L: Vector>(empty: L, piece: Piece) -> Places<L> {
    let mut free = [empty; 4];
    unrolled!(PIECE in [0, 1, 2, 3, 4, 5, 6] {
        if piece == Piece::ALL[PIECE] {
            unrolled!(R in [0, 1, 2, 3] {
                const CELLS: [(i8, i8); 4] = Piece::ALL[PIECE].offsets(Rotation::ALL[R]);
                unrolled!(CELL in [0, 1, 2, 3] {
                    free[R] = free[R] & empty_at(empty, const { CELLS[CELL] });
                });
            });
        }
    });
    free
}

/// The run of free positions that is open to the top, in each column.
#[cfg_attr(optimised, inline(always))]
fn sky<L: Vector>(free: L) -> L {
    // Under a low ceiling the run starts below the highest row of the lanes.
    fall(free & free.below_lowest().plus(free.constant(1)), free)
}

#[cfg_attr(optimised, inline(always))]
fn fall<L: Vector>(places: L, free: L) -> L {
    places | free & !free.plus(places)
}

#[cfg_attr(optimised, inline(always))]
fn slide<L: Vector>(places: L, free: L) -> L {
    fall((places | places.slid(1) | places.slid(-1)) & free, free)
}

#[cfg_attr(optimised, inline(always))]
fn slide_freely<L: Vector>(mut places: L, free: L) -> L {
    loop {
        let before = places;
        places = slide(places, free);
        if !(places ^ before).any() {
            return places;
        }
    }
}

/// Where a turn from `from` leads: by one of the first four tries, and by the last.
#[cfg_attr(optimised, inline(always))]
fn turn<L: Vector>(from: L, free: L, shifts: &[Shift; 5]) -> (L, L) {
    let (mut unturned, mut turned) = (from, from.constant(0));
    unrolled!(TRY in [0, 1, 2, 3] {
        let (dx, dy) = shifts[TRY];
        turned = turned | moved(unturned, dx, dy);
        unturned = unturned & !moved(free, -dx, -dy);
    });
    (turned & free, moved(unturned, shifts[4].0, shifts[4].1) & free)
}

/// Where turns from either side lead into rotation `R`, as [`turn`] gives it.
#[cfg_attr(optimised, inline(always))]
fn turn_into<L: Vector, const R: usize>(
    reached: &Places<L>,
    free: L,
    turns: &QuarterTurns,
) -> (L, L) {
    let (before, after) = ((R + 3) % 4, (R + 1) % 4);
    let one = turn(reached[before], free, &turns[0][before]);
    let other = turn(reached[after], free, &turns[1][after]);
    (one.0 | other.0, one.1 | other.1)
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

/// The lanes' form of [`Placement::canonical`].
#[cfg_attr(optimised, inline(always))]
fn canonical<L: Vector>(places: Places<L>, piece: Piece) -> Places<L> {
    let [north, east, south, west] = places;
    let none = north.constant(0);
    match piece {
        Piece::I => [north | moved(south, -1, 0), east | moved(west, 0, 1), none, none],
        Piece::S | Piece::Z => [north | moved(south, 0, -1), east | moved(west, -1, 0), none, none],
        _ => places,
    }
}

/// The centres at which each of [`movement::CORNERS`] is filled.
#[cfg_attr(optimised, inline(always))]
fn corners<L: Vector>(empty: L) -> [L; 4] {
    let mut filled = [empty; 4];
    unrolled!(CORNER in [0, 1, 2, 3] {
        filled[CORNER] = !empty_at(empty, const { movement::CORNERS[CORNER] });
    });
    filled
}

/// The centres with three corners filled.
#[cfg_attr(optimised, inline(always))]
fn tight<L: Vector>(empty: L) -> L {
    let [a, b, c, d] = corners(empty);
    a & b & (c | d) | c & d & (a | b)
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

/// Takes the lowest row out of one lane's bits.
#[cfg_attr(optimised, inline(always))]
fn take_lowest<L: Vector>(bits: &mut u64) -> (u64, i8) {
    let index = bits.ilog2();
    *bits ^= 1 << index;
    (1 << index, (L::BITS - 1 - index) as i8)
}

#[cfg_attr(optimised, inline(always))]
fn list<L: Vector>(board: &Bitboard, piece: Piece, found: &Places<L>, locks: &mut Locks) {
    for &rotation in piece.distinct_rotations() {
        for x in 0..board.width() as i8 {
            let mut bits = found[rotation as usize].lane(x as usize);
            while bits != 0 {
                let (_, y) = take_lowest::<L>(&mut bits);
                locks.push((Placement { piece, rotation, x, y }, Spin::None));
            }
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn list_spins<L: Vector>(
    board: &Bitboard,
    found: &Places<L>,
    spins: &[[L; 3]; 4],
    locks: &mut Locks,
) {
    for rotation in Rotation::ALL {
        for x in 0..board.width() as i8 {
            let mut bits = found[rotation as usize].lane(x as usize);
            while bits != 0 {
                let (bit, y) = take_lowest::<L>(&mut bits);
                for spin in [Spin::None, Spin::Mini, Spin::Full] {
                    if spins[rotation as usize][spin as usize].lane(x as usize) & bit != 0 {
                        locks.push((Placement { piece: Piece::T, rotation, x, y }, spin));
                    }
                }
            }
        }
    }
}
