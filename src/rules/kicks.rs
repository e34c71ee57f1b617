//! The shifts that a turn tries. All have y pointing up.

use serde::Deserialize;

use super::{Piece, Rotation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

pub(super) type Shift = (i8, i8);
/// How the centre moves in each try: clockwise and anticlockwise, from each rotation.
pub(super) type QuarterTurns = [[[Shift; 5]; 4]; 2];

/// The farthest that the move generator can follow a centre: a kick of three cells, and the one
/// by which the centre of I moves in its box.
const FARTHEST: i8 = 4;
/// Where the centre cell of I lies in its box, which is what stays still in a turn.
pub(super) const I_CENTRES: [Shift; 4] = [(0, 0), (1, 0), (1, -1), (0, -1)];

/// What must be added to a kick to give the shift of the centre.
pub(super) const fn centre_shift(is_i: bool, from: usize, turn: Turn) -> Shift {
    let (start, end) = (I_CENTRES[from], I_CENTRES[(from + turn as usize) % 4]);
    if is_i { (end.0 - start.0, end.1 - start.1) } else { (0, 0) }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTable {
    clockwise: Vec<Vec<Shift>>,
    anticlockwise: Vec<Vec<Shift>>,
    half: Vec<Vec<Shift>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenKicks {
    others: WrittenTable,
    #[serde(rename = "I")]
    i: Option<WrittenTable>,
}

/// The turns of one kind of piece.
pub(super) struct KickTable {
    pub quarter: QuarterTurns,
    pub half: [Vec<Shift>; 4],
}

#[derive(Deserialize)]
#[serde(try_from = "WrittenKicks")]
pub(crate) struct Kicks([KickTable; 2]);

impl TryFrom<WrittenKicks> for Kicks {
    type Error = &'static str;

    fn try_from(WrittenKicks { others, i }: WrittenKicks) -> Result<Self, Self::Error> {
        Ok(Self([others.read(false)?, i.as_ref().unwrap_or(&others).read(true)?]))
    }
}

impl WrittenTable {
    fn read(&self, is_i: bool) -> Result<KickTable, &'static str> {
        let tries = |lists: &[Vec<Shift>], turn: Turn| {
            if ![1, 4].contains(&lists.len()) || lists.iter().any(Vec::is_empty) {
                return Err("a turn needs one list of shifts, or one for each of four rotations");
            }
            Ok([0, 1, 2, 3].map(|from| {
                let (dx, dy) = centre_shift(is_i, from, turn);
                let centred = |&(x, y): &Shift| (x.saturating_add(dx), y.saturating_add(dy));
                lists[from % lists.len()].iter().map(centred).collect::<Vec<_>>()
            }))
        };
        let quarter = [
            tries(&self.clockwise, Turn::Clockwise)?,
            tries(&self.anticlockwise, Turn::Anticlockwise)?,
        ];
        let is_near = |&(x, y): &Shift| [x, y].iter().all(|by| (-FARTHEST..=FARTHEST).contains(by));
        if !quarter.iter().flatten().all(|list| list.len() <= 5 && list.iter().all(is_near)) {
            return Err("a quarter turn has five shifts at most, of three cells at most");
        }
        let half = tries(&self.half, Turn::Half)?;
        if !half.iter().all(|list| list.len() <= 12 && list.iter().all(is_near)) {
            return Err("a half turn has twelve shifts at most, of three cells at most");
        }
        // A try that has failed once fails again, so it can fill the list.
        let filled = |list: Vec<Shift>| std::array::from_fn(|at| *list.get(at).unwrap_or(&list[0]));
        let quarter = quarter.map(|lists| lists.map(filled));
        Ok(KickTable { quarter, half })
    }
}

impl Kicks {
    #[inline]
    pub(super) fn of(&self, piece: Piece) -> &KickTable {
        &self.0[usize::from(piece == Piece::I)]
    }

    /// How the centre moves in each try of a turn, in order.
    #[inline]
    pub(super) fn shifts(&self, piece: Piece, from: Rotation, turn: Turn) -> &[Shift] {
        let table = self.of(piece);
        match turn {
            Turn::Clockwise => &table.quarter[0][from as usize],
            Turn::Anticlockwise => &table.quarter[1][from as usize],
            Turn::Half => &table.half[from as usize],
        }
    }
}
