//! Where the board, hold, previews and figures go, in the interface's points.

use egui::{Pos2, Rect, pos2, vec2};

use crate::rules::{Bitboard, Piece, Rules, movement};

/// Rows shown above the board.
pub(super) const HEADROOM: u8 = 4;
/// In points. A lower area, as above the panel on a phone, shows no more of those than it must.
const CRAMPED: f32 = 340.0;
const SIDE: f32 = 4.4;
const SIDE_HEIGHT: f32 = 19.0;
const GAP: f32 = 0.5;
pub(crate) const CAPTION: f32 = 1.1;
pub(super) const SLOT: f32 = 2.5;
const FIGURES: f32 = 14.8;
/// In points, on each side of a board that fills the window: for the keys, and the coach's cards.
const MARGIN: f32 = 216.0;

/// In points, above and below each board of a match: for its name, and for its rates.
pub(crate) const MATCH_HEADER: f32 = 28.0;
const MATCH_FOOTER: f32 = 38.0;
/// In units, with the gap beside it.
const METER: f32 = 0.8;

/// A long queue closes up, to leave room under it for the counters.
pub(super) fn preview_slot(rules: &Rules) -> f32 {
    SLOT.min(15.0 / f32::from(rules.preview.max(1)))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoardLayout {
    /// The visible rows.
    pub board: Rect,
    pub cell: f32,
    /// The measure of the side columns, which keep their size whatever the board's.
    pub unit: f32,
    pub hold: Rect,
    pub next: Rect,
    pub figures: Rect,
    pub pixels_per_point: f32,
}

impl BoardLayout {
    pub fn fit(area: Rect, rules: &Rules, pixels_per_point: f32) -> Self {
        let (headroom, units) = if area.height() < CRAMPED {
            (Self::entry_rows(rules), SIDE_HEIGHT + 0.5)
        } else {
            (HEADROOM.into(), 24.5)
        };
        let unit = (area.height() / units).min(area.width() / (10.6 + 2.0 * (SIDE + GAP)));
        Self::new(area, rules, headroom, unit.max(1.0), pixels_per_point)
    }

    /// As tall as the window, with only the rows in which a piece comes in sure to show above it.
    pub fn fill(window: Rect, rules: &Rules, pixels_per_point: f32) -> Self {
        let area = window.shrink2(vec2(MARGIN, 0.0));
        let headroom = Self::entry_rows(rules);
        // In a narrow window the side columns give way before the board does.
        let unit = (area.height() / 22.5).min(area.width() / 24.0).max(1.0);
        let layout = Self::new(area, rules, headroom, unit, pixels_per_point);
        let figures = layout.figures.with_min_x(layout.figures.left() - 1.6 * unit);
        Self { figures, ..layout }
    }

    /// The rows above the board in which a piece comes in.
    pub fn entry_rows(rules: &Rules) -> f32 {
        let entry = movement::spawn(rules.set, &Bitboard::new(rules.width, rules.height), Piece::T);
        entry.map_or(0, |it| it.top() + 1 - rules.height as i8).max(2).into()
    }

    fn new(area: Rect, rules: &Rules, headroom: f32, unit: f32, pixels_per_point: f32) -> Self {
        let columns = f32::from(rules.width);
        let rows = f32::from(rules.height);
        let room = area.size() - vec2(2.0 * (SIDE + GAP) + 0.6, 0.5) * unit;
        let cell = (room.x / columns).min(room.y / (rows + headroom)).min(2.0 * unit);
        let snap = |points: f32| (points * pixels_per_point).floor() / pixels_per_point;
        let cell = snap(cell).max(4.0 / pixels_per_point);
        let size = vec2(columns, rows) * cell;
        let sides = size.y.max(SIDE_HEIGHT * unit);
        let floor = area.center().y + (size.y + headroom * cell).max(sides) / 2.0;
        let corner = pos2(snap(area.center().x - size.x / 2.0), snap(floor - size.y));
        Self::around(Rect::from_min_size(corner, size), rules, cell, unit, pixels_per_point)
    }

    /// Puts the side columns beside `board`.
    fn around(board: Rect, rules: &Rules, cell: f32, unit: f32, pixels_per_point: f32) -> Self {
        let column = |left: f32, top: f32, units: f32| {
            Rect::from_min_size(pos2(left, top), vec2(SIDE, units) * unit)
        };
        let (left, right) = (board.left() - (SIDE + GAP) * unit, board.right() + GAP * unit);
        let top = board.top().min(board.bottom() - SIDE_HEIGHT * unit);
        let hold = column(left, top, CAPTION + SLOT + 0.3);
        let next =
            column(right, top, CAPTION + preview_slot(rules) * f32::from(rules.preview) + 0.3);
        let figures = column(left, top + (CAPTION + SLOT + 0.6) * unit, FIGURES);
        Self { board, cell, unit, hold, next, figures, pixels_per_point }
    }

    /// The left and right boards of a match.
    pub fn pair(area: Rect, rules: &Rules, pixels_per_point: f32) -> [Self; 2] {
        const UNITS_BESIDE: f32 = 2.0 * (SIDE + GAP) + METER + 0.8;
        let (columns, rows) = (f32::from(rules.width), f32::from(rules.height));
        let headroom = Self::entry_rows(rules);
        let room = vec2(area.width() / 2.0, area.height() - MATCH_HEADER - MATCH_FOOTER);
        let snap = |points: f32| (points * pixels_per_point).floor() / pixels_per_point;
        // Beside the panel the side columns give way before the boards do.
        let unit = (room.y / 24.5).min(room.x / (UNITS_BESIDE + 16.0)).max(1.0);
        let cell = ((room.x - UNITS_BESIDE * unit) / columns).min(room.y / (rows + headroom));
        let cell = snap(cell.min(2.0 * unit)).max(4.0 / pixels_per_point);
        let size = vec2(columns, rows) * cell;
        let floor = area.top() + MATCH_HEADER + (room.y + size.y + headroom * cell) / 2.0;
        let width = room.x.min(size.x + (UNITS_BESIDE + 3.0) * unit);
        [-0.5, 0.5].map(|along| {
            let left = area.center().x + along * width + (METER * unit - size.x) / 2.0;
            let board = Rect::from_min_size(pos2(snap(left), snap(floor - size.y)), size);
            let alone = Self::around(board, rules, cell, unit, pixels_per_point);
            let figures = Rect::from_center_size(
                board.center_bottom() + vec2(0.0, MATCH_FOOTER / 2.0 + 2.0),
                vec2(size.x.max(170.0), MATCH_FOOTER - 6.0),
            );
            Self { hold: alone.hold.translate(vec2(-METER * unit, 0.0)), figures, ..alone }
        })
    }

    /// In a match, for the garbage that is on its way.
    pub fn meter(&self) -> Rect {
        let right = self.board.left() - 0.3 * self.unit;
        self.board.with_min_x(right - (METER - 0.1) * self.unit).with_max_x(right)
    }

    /// The bottom left corner of a cell.
    pub fn corner(&self, x: f32, y: f32) -> Pos2 {
        self.board.left_bottom() + vec2(x, -y) * self.cell
    }

    pub fn cell_rect(&self, x: impl Into<f64>, y: impl Into<f64>) -> Rect {
        let (x, y) = (x.into() as f32, y.into() as f32);
        Rect::from_two_pos(self.corner(x, y), self.corner(x + 1.0, y + 1.0))
    }

    pub fn row_rect(&self, y: u32) -> Rect {
        self.cell_rect(0, y).with_max_x(self.board.right())
    }

    pub fn cell_at(&self, point: Pos2) -> (i32, i32) {
        let from_corner = (point - self.board.left_bottom()) / self.cell;
        (from_corner.x.floor() as i32, (-from_corner.y).floor() as i32)
    }

    /// The board with the rows shown above it.
    pub fn field(&self) -> Rect {
        self.board.with_min_y(self.board.top() - f32::from(HEADROOM) * self.cell)
    }
}
