//! The playfield, as sprites. It only reads the game.

pub(super) mod effects;
pub(super) mod layout;
mod tiles;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use egui::{Color32, vec2};

use super::parts::GameView;
use super::ui::theme;
use crate::game::falling::LOCK_TICKS;
use crate::rules::{Board, Cell, Piece, Placement, Rotation};
use crate::storage::Settings;
use effects::Effects;
pub(super) use layout::Layout;
use layout::{CAPTION, HEADROOM, SLOT};
use tiles::{Sheet, Tile};

/// What the interface leaves to the playfield, and asks it to show.
#[derive(Resource, Default)]
pub(super) struct Stage {
    /// `None` while a menu fills the window.
    pub layout: Option<Layout>,
    /// Shown in place of the game's board and piece.
    pub preview: Option<Preview>,
}

pub(super) struct Preview {
    pub board: Board,
    /// Where the piece is now, if it is to be seen.
    pub piece: Option<Placement>,
}

#[derive(Component)]
struct Pooled(usize);

/// One frame's rectangles, back to front.
struct Canvas {
    quads: Vec<(egui::Rect, Tile, Color32)>,
    colour_blind: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(to_bevy(theme::BACKDROP)))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, (effects::age, compose.pipe(show)).chain());
}

fn to_bevy(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

impl Canvas {
    fn put(&mut self, rect: egui::Rect, tile: Tile, colour: Color32) {
        self.quads.push((rect, tile, colour));
    }

    fn colour(&self, cell: Cell) -> Color32 {
        theme::cell_colour(cell, self.colour_blind)
    }

    fn piece(&mut self, layout: &Layout, placement: Placement, tile: Tile, colour: Color32) {
        for (x, y) in placement.cells() {
            let rect = layout.cell_rect(x, y);
            if layout.field().contains(rect.center()) {
                self.put(rect, tile, colour);
            }
        }
    }

    /// A piece in slot number `slot` of the hold or next box.
    fn boxed_piece(
        &mut self,
        layout: &Layout,
        within: egui::Rect,
        slot: usize,
        piece: Piece,
        colour: Color32,
    ) {
        let snap =
            |points: f32| (points * layout.pixels_per_point).round() / layout.pixels_per_point;
        let size = snap(layout.unit * 0.85);
        let cells =
            piece.offsets(Rotation::North).map(|(x, y)| egui::pos2(x.into(), -f32::from(y)));
        let middle = egui::Rect::from_points(&cells).center() + vec2(0.5, 0.5);
        let centre =
            within.center_top() + vec2(0.0, CAPTION + SLOT * (slot as f32 + 0.5)) * layout.unit;
        let origin = centre - middle.to_vec2() * size;
        for cell in cells {
            let corner = egui::pos2(snap(origin.x), snap(origin.y)) + cell.to_vec2() * size;
            self.put(
                egui::Rect::from_min_size(corner, vec2(size, size)),
                Tile::Block(Cell::Piece(piece)),
                colour,
            );
        }
    }

    fn well(&mut self, layout: &Layout, board: &Board) {
        let (bits, pixel) = (board.bits(), 1.0 / layout.pixels_per_point);
        let in_danger = bits.stack_height() * 5 > u32::from(bits.height()) * 4;
        let wall = (layout.unit * 0.12 / pixel).round().max(1.0) * pixel;
        let frame = layout.board.expand(wall).with_min_y(layout.board.top());
        self.put(frame, Tile::Flat, if in_danger { theme::WORSE } else { theme::WALL });
        self.put(layout.board, Tile::Flat, theme::WELL);
        for x in 1..bits.width() {
            let left = layout.corner(x.into(), 0.0).x;
            self.put(
                layout.board.with_min_x(left).with_max_x(left + pixel),
                Tile::Flat,
                theme::GRID,
            );
        }
        for y in 1..=bits.height() {
            let top = layout.corner(0.0, y.into()).y;
            self.put(layout.board.with_min_y(top).with_max_y(top + pixel), Tile::Flat, theme::GRID);
        }
        for (x, y, cell) in
            board.filled().filter(|cell| cell.1 < usize::from(bits.height() + HEADROOM))
        {
            self.put(layout.cell_rect(x as u32, y as u32), Tile::Block(cell), self.colour(cell));
        }
    }

    fn sides(&mut self, layout: &Layout, game: &GameView) {
        if game.setup.rules.hold {
            self.put(layout.hold, Tile::Flat, theme::PANEL);
        }
        if let Some(piece) = game.queue.held {
            let shown = if game.queue.hold_spent { Cell::Garbage } else { Cell::Piece(piece) };
            self.boxed_piece(layout, layout.hold, 0, piece, self.colour(shown));
        }
        if game.setup.rules.preview > 0 {
            self.put(layout.next, Tile::Flat, theme::PANEL);
        }
        for (slot, piece) in game.queue.previews().enumerate() {
            self.boxed_piece(layout, layout.next, slot, piece, self.colour(Cell::Piece(piece)));
        }
    }
}

fn compose(
    game: GameView,
    stage: Res<Stage>,
    settings: Res<Settings>,
    effects: Res<Effects>,
) -> Canvas {
    let mut canvas = Canvas { quads: Vec::new(), colour_blind: settings.colour_blind };
    let Some(layout) = &stage.layout else { return canvas };
    canvas.sides(layout, &game);
    if let Some(preview) = &stage.preview {
        canvas.well(layout, &preview.board);
        if let Some(placement) = preview.piece {
            let cell = Cell::Piece(placement.piece);
            canvas.piece(layout, placement, Tile::Block(cell), canvas.colour(cell));
        }
        return canvas;
    }
    canvas.well(layout, &game.board);
    if let Some(falling) = game.active.0 {
        let cell = Cell::Piece(falling.placement.piece);
        let colour = canvas.colour(cell);
        if settings.ghost {
            canvas.piece(
                layout,
                game.board.bits().dropped(falling.placement),
                Tile::Ghost,
                colour.gamma_multiply(0.7),
            );
        }
        let nearness_of_lock = f32::from(falling.lock_ticks) / f32::from(LOCK_TICKS);
        let colour = colour
            .lerp_to_gamma(Color32::WHITE, 0.15)
            .lerp_to_gamma(theme::WELL, 0.4 * nearness_of_lock);
        canvas.piece(layout, falling.placement, Tile::Block(cell), colour);
    }
    effects.draw(&mut canvas, layout, settings.reduced_motion);
    canvas
}

/// Gives each rectangle a sprite from a pool that only grows.
fn show(
    In(canvas): In<Canvas>,
    (stage, window): (Res<Stage>, Single<&Window, With<PrimaryWindow>>),
    mut sheet: Local<Option<(Sheet, Handle<Image>)>>,
    mut images: ResMut<Assets<Image>>,
    mut pool: Query<(&Pooled, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut commands: Commands,
) {
    let (pixels_per_point, cell) =
        stage.layout.map_or((1.0, 16.0), |it| (it.pixels_per_point, it.cell));
    let pixels = ((cell * pixels_per_point).round() as u32).clamp(4, 200);
    let wanted = Sheet { pixels, bold_emblems: canvas.colour_blind };
    sheet.take_if(|(drawn, _)| *drawn != wanted);
    let (sheet, image) = sheet.get_or_insert_with(|| (wanted, images.add(wanted.draw())));
    let scale = pixels_per_point / window.scale_factor();
    let dress = |index: usize| {
        let &(rect, tile, colour) = canvas.quads.get(index)?;
        let sprite = Sprite {
            image: image.clone(),
            rect: Some(sheet.rect(tile)),
            color: to_bevy(colour),
            custom_size: Some(Vec2::new(rect.width(), rect.height()) * scale),
            ..default()
        };
        let centre = Vec2::new(rect.center().x, rect.center().y) * scale - window.size() / 2.0;
        Some((sprite, Transform::from_xyz(centre.x, -centre.y, index as f32 * 0.1)))
    };
    for (pooled, mut sprite, mut transform, mut visibility) in &mut pool {
        let dressed = dress(pooled.0);
        visibility.set_if_neq(if dressed.is_some() {
            Visibility::Visible
        } else {
            Visibility::Hidden
        });
        if let Some(dressed) = dressed {
            (*sprite, *transform) = dressed;
        }
    }
    for index in pool.iter().len()..canvas.quads.len() {
        if let Some(dressed) = dress(index) {
            commands.spawn((Pooled(index), dressed));
        }
    }
}
