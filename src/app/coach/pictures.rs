//! How the coach shows a move: its board, the better line, and its grade.

use egui::{Align2, Color32, Painter, Rect, Sense, Ui, Vec2, pos2, vec2};

use crate::ai::stack::CellSet;
use crate::app::shared::mini_board::{MiniBoard, mark_hole, paint_piece};
use crate::app::shared::widgets::Pen;
use crate::app::shared::{names, t, tf, theme};
use crate::coach::{Choice, Grade};
use crate::game::Game;
use crate::rules::{Cell, Move, Piece};

pub(super) const FINESSE: Color32 = theme::SECOND_OPINION;
const BLUNDER: Color32 = Color32::from_rgb(0xff, 0x5c, 0x8a);
/// The width of the boxes for hold and the queue.
const SIDE: f32 = 52.0;
const CAPTION: f32 = 18.0;

pub(super) fn grade_colour(grade: Grade) -> Color32 {
    match grade {
        Grade::Good => theme::BETTER,
        Grade::Inaccuracy => theme::CHOSEN,
        Grade::Mistake => theme::WORSE,
        Grade::Blunder => BLUNDER,
    }
}

pub(super) fn loss_text(loss: f64) -> String {
    tf("costs {0} lines", &[&format!("{loss:.1}")])
}

/// The move played in its colour, and any better one outlined.
pub(super) fn show_comparison(
    ui: &mut Ui,
    size: Vec2,
    (choice, better): (&Choice, Option<Move>),
    colour_blind: bool,
) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let (board, played) = (&choice.situation.board, choice.played.placement);
    let better = better.map(|it| it.placement);
    let other = better.unwrap_or(played);
    let span = played.top().max(other.top()) - played.bottom().min(other.bottom());
    let mini = MiniBoard::around(ui.painter(), rect, board, (span + 4).max(8), &[played, other]);
    mini.paint(ui.painter(), board, played, colour_blind);
    better.inspect(|&better| mini.outline(ui.painter(), better, (2.0, theme::CHOSEN)));
}

/// The position as the player saw it, with hold, the queue and incoming garbage. `played` stands out from the stack.
pub(super) fn paint_position(
    painter: &Painter,
    within: Rect,
    (game, played): (&Game, Option<Move>),
    colour_blind: bool,
) {
    let (board, queue) = (&game.board, &game.queue);

    let top = played.map_or(0, |it| it.placement.top() + 1).max(board.bits().stack_height() as i8);
    let middle = within.shrink2(vec2(SIDE + 4.0, 0.0));
    let mini = MiniBoard::up_to(painter, middle, board.bits(), top + 1);
    mini.paint_cells(painter, |x, y| {
        let colour = |cell| theme::cell_colour(cell, colour_blind);
        match (played, board.get(x as usize, y as usize)) {
            (Some(it), _) if it.placement.cells().contains(&(x, y)) => {
                Some(colour(Cell::Piece(it.placement.piece)))
            }
            (_, Cell::Empty) => None,
            (_, cell) => Some(theme::WALL.lerp_to_gamma(colour(cell), 0.22)),
        }
    });
    played.inspect(|played| mini.outline(painter, played.placement, (1.5, theme::TEXT)));
    let holes = played.map(|it| CellSet::covered_by(board.bits(), it.placement));
    for rect in holes.unwrap_or_default().iter().map(|(x, y)| mini.cell_rect(x, y)) {
        if mini.rect.contains_rect(rect) {
            mark_hole(painter, rect);
        }
    }
    let incoming = game.view().position().incoming;
    for (rows, colour) in [(incoming.rows, theme::CHOSEN), (incoming.ready, theme::WORSE)] {
        let height = (mini.cell_rect(0, 0).height() * rows as f32).min(mini.rect.height());
        let foot = mini.rect.left_bottom();
        let meter = Rect::from_min_max(foot - vec2(5.0, height), foot - vec2(1.0, 0.0));
        painter.rect_filled(meter, 0.0, colour);
    }
    let paint_box = |x: f32, y: f32, caption: &str, pieces: &[Piece]| {
        let at = pos2(x, mini.rect.top() + y);
        Pen::bold(10.0, theme::DIM).fit(painter, at, Align2::CENTER_TOP, caption, SIDE);
        let step = ((mini.rect.height() - CAPTION) / pieces.len() as f32).min(30.0);
        for (place, &piece) in pieces.iter().enumerate() {
            let centre = at + vec2(0.0, CAPTION + step * (place as f32 + 0.4));
            paint_piece(painter, centre, (step / 3.0).floor(), piece, colour_blind);
        }
    };
    let (left, right) = (mini.rect.left() - SIDE / 2.0 - 4.0, mini.rect.right() + SIDE / 2.0 + 4.0);
    paint_box(left, 0.0, t("PIECE"), game.active.0.map(|it| it.placement.piece).as_slice());
    if game.setup.rules.hold {
        paint_box(left, 56.0, t("HOLD"), queue.held.as_slice());
    }
    if game.setup.rules.preview > 0 {
        paint_box(right, 0.0, t("NEXT"), &Vec::from_iter(queue.previews()));
    }
}

/// A small board for each move of the better line, from left to right.
pub(super) fn show_line(
    ui: &mut Ui,
    size: Vec2,
    (choice, line): (&Choice, &[Move]),
    colour_blind: bool,
) {
    const GAP: f32 = 10.0;
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter();
    let width = (whole.width() + GAP) / line.len().max(4) as f32 - GAP;
    let placements = Vec::from_iter(line.iter().map(|it| it.placement));
    let low = placements.iter().map(|it| it.bottom()).min().unwrap_or(0);
    let high = placements.iter().map(|it| it.top()).max().unwrap_or(0);
    for (step, (board, played)) in choice.boards_along(line).iter().zip(line).enumerate() {
        let corner = whole.min + vec2(step as f32 * (width + GAP), 0.0);
        let rect = Rect::from_min_size(corner, vec2(width, whole.height() - CAPTION));
        let mini = MiniBoard::around(painter, rect, board, (high - low + 3).max(8), &placements);
        mini.paint(painter, board, played.placement, colour_blind);
        let mut filled = *board;
        filled.fill(played.placement);
        let mut words = names::deeds(*played, filled.full_rows().count_ones());
        let number = format!("{}.", step + 1);
        words.insert(0, &number);
        let colour = if step == 0 { theme::CHOSEN } else { theme::DIM };
        let under = mini.rect.center_bottom() + vec2(0.0, 3.0);
        Pen::bold(11.0, colour).fit(painter, under, Align2::CENTER_TOP, &words.join(" "), width);
    }
}
