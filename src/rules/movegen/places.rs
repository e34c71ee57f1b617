//! Sets of positions of a piece, and what can be done to all of them at once.
//!
//! A set has a lane for each column. Rows run from the highest bit down, so that falling is the
//! carry of one addition. Lanes are as narrow as the stack allows.

use crate::rules::bitboard::rows_below;
use crate::rules::kicks::{QuarterTurns, Shift};
use crate::rules::lanes::{LANES, Vector};
use crate::rules::{Bitboard, Piece, Placement, Rotation, RuleSet, Spin, movement};

/// Centres of one piece, for each rotation.
pub(super) type Places<L> = [L; 4];
/// For each rotation, the places with no spin, with a mini and with a full one.
pub(super) type Spins<L> = [[L; 3]; 4];
pub(super) type Locks = Vec<(Placement, Spin)>;

/// A loop that is always unrolled, with a constant for its counter.
macro_rules! unrolled {
    ($counter:ident in [$($value:literal),*] $body:block) => {
        $({ const $counter: usize = $value; $body })*
    };
}
pub(super) use unrolled;

/// Where a piece can be on one board.
pub(super) struct Terrain<L> {
    pub empty: L,
    pub free: Places<L>,
    /// Those that it is known to reach with no turn at the end.
    pub start: Places<L>,
    pub resting: Places<L>,
}

/// How many rows the lanes need, and whether every position that is open to the sky is in reach.
#[cfg_attr(optimised, inline(always))]
pub(super) fn room(set: RuleSet, board: &Bitboard) -> (u32, bool) {
    let (stack, height) = (board.stack_height(), u32::from(board.height()));
    // Three rows are enough to turn in.
    let roomy = stack + 3 <= height;
    let top = if roomy { stack } else { stack.max(height + 1 + u32::from(set.movement.spawn_row)) };
    // Four more rows hold any centre that touches the stack, and any kick from there.
    (top + 4, roomy)
}

impl<L: Vector> Terrain<L> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(set: RuleSet, board: &Bitboard, piece: Piece, none: L, roomy: bool) -> Self {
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

        Self { empty, free, start, resting }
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
pub(super) fn moved<L: Vector>(places: L, dx: i8, dy: i8) -> L {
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
pub(super) fn slide<L: Vector>(places: L, free: L) -> L {
    fall((places | places.slid(1) | places.slid(-1)) & free, free)
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn slide_freely<L: Vector>(mut places: L, free: L) -> L {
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
pub(super) fn turn<L: Vector>(from: L, free: L, shifts: &[Shift; 5]) -> (L, L) {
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
pub(super) fn turn_into<L: Vector, const R: usize>(
    reached: &Places<L>,
    free: L,
    turns: &QuarterTurns,
) -> (L, L) {
    let (before, after) = ((R + 3) % 4, (R + 1) % 4);
    let one = turn(reached[before], free, &turns[0][before]);
    let other = turn(reached[after], free, &turns[1][after]);
    (one.0 | other.0, one.1 | other.1)
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn half_turn<L: Vector>(from: L, free: L, shifts: &[Shift]) -> L {
    let (mut unturned, mut turned) = (from, from.constant(0));
    for &(dx, dy) in shifts {
        turned = turned | moved(unturned, dx, dy);
        unturned = unturned & !moved(free, -dx, -dy);
    }
    turned & free
}

/// The lanes' form of [`Placement::canonical`].
#[cfg_attr(optimised, inline(always))]
pub(super) fn canonical<L: Vector>(places: Places<L>, piece: Piece) -> Places<L> {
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
pub(super) fn corners<L: Vector>(empty: L) -> [L; 4] {
    let mut filled = [empty; 4];
    unrolled!(CORNER in [0, 1, 2, 3] {
        filled[CORNER] = !empty_at(empty, const { movement::CORNERS[CORNER] });
    });
    filled
}

/// The centres with three corners filled.
#[cfg_attr(optimised, inline(always))]
pub(super) fn tight<L: Vector>(empty: L) -> L {
    let [a, b, c, d] = corners(empty);
    a & b & (c | d) | c & d & (a | b)
}

/// Appends each place in `found` once for each of its `spins`, lowest row first.
#[cfg_attr(optimised, inline(always))]
pub(super) fn list<L: Vector>(
    board: &Bitboard,
    piece: Piece,
    found: &Places<L>,
    spins: Option<&Spins<L>>,
    locks: &mut Locks,
) {
    for &rotation in piece.distinct_rotations() {
        for x in 0..board.width() as i8 {
            let mut bits = found[rotation as usize].lane(x as usize);
            while bits != 0 {
                let index = bits.ilog2();
                bits ^= 1 << index;
                let placement = Placement { piece, rotation, x, y: (L::BITS - 1 - index) as i8 };
                let Some(spins) = spins else {
                    locks.push((placement, Spin::None));
                    continue;
                };
                for spin in [Spin::None, Spin::Mini, Spin::Full] {
                    if spins[rotation as usize][spin as usize].lane(x as usize) & 1 << index != 0 {
                        locks.push((placement, spin));
                    }
                }
            }
        }
    }
}
