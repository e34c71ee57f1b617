//! The straight drops of some pieces, laid out one in each lane.

use std::ops::Range;

use crate::rules::lanes::LANES;
use crate::rules::{Piece, Placement};

/// One rotation of a piece over one column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    /// With its lowest cell in row 0.
    pub on_floor: Placement,
    /// Its cells, from its lowest row up.
    pub rows: [u16; 4],
    pub height: usize,
}

/// Up to [`LANES`] slots, field by field.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct SlotGroup {
    pub rows: [[u16; LANES]; 4],
    /// For each of the four cells, its column and its height within the piece.
    pub cell_x: [[u16; LANES]; 4],
    pub cell_y: [[u16; LANES]; 4],
    pub heights: [u16; LANES],
    pub tallest: u16,
    /// Whether it has at most two slots, as the last group of most pieces has at width 10.
    pub lone: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SlotTable {
    /// By piece, then in the order of ties.
    pub slots: Vec<Slot>,
    pub groups: Vec<SlotGroup>,
    /// Where each piece's slots are.
    pub pieces: Vec<Range<usize>>,
}

impl Slot {
    fn new(centred: Placement, width: u8) -> Option<Self> {
        let on_floor = centred.shifted(0, -centred.bottom());
        let mut rows = [0; 4];
        for (x, y) in on_floor.cells() {
            rows[y as usize] |= (0..width as i8).contains(&x).then(|| 1 << x)?;
        }
        Some(Self { on_floor, rows, height: on_floor.top() as usize + 1 })
    }
}

impl SlotGroup {
    fn new(slots: &[Slot]) -> Self {
        let (blank, heights) = ([[0; LANES]; 4], [0; LANES]);
        let tallest = slots.iter().map(|slot| slot.height as u16).max().unwrap_or(0);
        let lone = slots.len() <= 2;
        let mut group = Self { rows: blank, cell_x: blank, cell_y: blank, heights, tallest, lone };
        // Spare lanes repeat the slots, and lose every tie to them.
        for (lane, slot) in slots.iter().cycle().take(LANES).enumerate() {
            group.heights[lane] = slot.height as u16;
            for (index, (x, y)) in slot.on_floor.cells().into_iter().enumerate() {
                group.rows[index][lane] = slot.rows[index];
                (group.cell_x[index][lane], group.cell_y[index][lane]) = (x as u16, y as u16);
            }
        }
        group
    }
}

impl SlotTable {
    pub fn new(pieces: impl IntoIterator<Item = Piece>, width: u8) -> Self {
        let mut table = Self::default();
        for piece in pieces {
            let first = table.slots.len();
            for &rotation in piece.distinct_rotations() {
                let slot = |x| Slot::new(Placement { piece, rotation, x, y: 0 }, width);
                table.slots.extend((0..width as i8).filter_map(slot));
            }
            table.pieces.push(first..table.slots.len());
        }
        table.groups = table.slots.chunks(LANES).map(SlotGroup::new).collect();
        table
    }
}
