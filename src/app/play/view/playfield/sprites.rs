//! Drawing the game with a pool of sprites.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use egui::Color32;

use super::burst::throw_confetti;
use super::canvas::{Canvas, Quad};
use super::effects::{self, Effects, OpponentEffects};
use super::scene::{Playfield, StandIn};
use super::tiles::{Sheet, Tile};
use crate::app::play::game::GameParts;
use crate::app::play::planner::Planner;
use crate::app::play::versus::MatchInPlay;
use crate::app::shared::theme;
use crate::game::GameRef;
use crate::host::storage::Settings;
use crate::rules::Cell;

pub(crate) fn sprites_plugin(app: &mut App) {
    app.insert_resource(ClearColor(to_bevy(theme::BACKDROP)))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, compose.pipe(show).after(effects::age));
}

fn to_bevy(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn compose(
    game: GameParts,
    playfield: Res<Playfield>,
    settings: Res<Settings>,
    effects: Res<Effects>,
    opponents_effects: Res<OpponentEffects>,
    in_play: Res<MatchInPlay>,
    planner: Res<Planner>,
) -> Vec<Quad> {
    let mut quads = Vec::new();
    let mut draw = |layout, game, effects, is_opponent| {
        let is_explained = planner.explains_opponent == is_opponent;
        let stand_in = playfield.stand_in.as_ref().filter(|_| is_explained);
        let mut canvas = Canvas { quads: &mut quads, layout, settings: &settings };
        let has_ghost = settings.ghost && !(is_explained && playfield.hides_ghost);
        draw_game(&mut canvas, game, stand_in, effects, has_ghost);
    };
    if let Some((versus, layout)) = in_play.get().zip(playfield.opponents_layout.as_ref()) {
        draw(layout, versus.opponents_game(), &opponents_effects.0, true);
    }
    if let Some(layout) = &playfield.layout {
        draw(layout, game.view(), &effects, false);
    }
    quads
}

fn draw_game(
    canvas: &mut Canvas,
    game: GameRef,
    stand_in: Option<&StandIn>,
    effects: &Effects,
    has_ghost: bool,
) {
    // Confetti must not hide the board or the previews, since the next piece is already in play.
    if let Some(big) = effects.burst.filter(|_| !canvas.settings.reduced_motion) {
        throw_confetti(canvas, big);
    }
    canvas.sides(game);
    if let Some(stand_in) = stand_in {
        canvas.well(&stand_in.board);
        if let Some(placement) = stand_in.piece {
            let cell = Cell::Piece(placement.piece);
            canvas.piece(placement, Tile::Block(cell), canvas.colour(cell));
        }
        return;
    }
    canvas.well(game.board);
    if let Some(falling) = game.active.0 {
        let cell = Cell::Piece(falling.placement.piece);
        let colour = canvas.colour(cell);
        if has_ghost {
            let landed = game.board.bits().dropped(falling.placement);
            canvas.piece(landed, Tile::Ghost, colour.gamma_multiply(0.7));
        }
        let nearness_of_lock =
            f32::from(falling.lock_ticks) / f32::from(game.setup.rules.set.timing.lock_ticks);
        let colour = colour
            .lerp_to_gamma(Color32::WHITE, 0.15)
            .lerp_to_gamma(theme::WELL, 0.4 * nearness_of_lock);
        canvas.piece(falling.placement, Tile::Block(cell), colour);
    }
    effects.draw(canvas);
}

/// Gives each rectangle a sprite from a pool that only grows.
fn show(
    In(quads): In<Vec<Quad>>,
    (playfield, settings): (Res<Playfield>, Res<Settings>),
    window: Single<&Window, With<PrimaryWindow>>,
    mut sheet: Local<Option<(Sheet, Handle<Image>)>>,
    mut images: ResMut<Assets<Image>>,
    mut pool: Query<(&mut Sprite, &mut Transform, &mut Visibility)>,
    mut commands: Commands,
) {
    let (pixels_per_point, cell) =
        playfield.layout.map_or((1.0, 16.0), |it| (it.pixels_per_point, it.cell));
    let pixels = ((cell * pixels_per_point).round() as u32).clamp(4, 200);
    let wanted = Sheet { pixels, bold_emblems: settings.colour_blind };
    sheet.take_if(|(drawn, _)| *drawn != wanted);
    let (sheet, image) = sheet.get_or_insert_with(|| (wanted, images.add(wanted.draw())));
    let scale = pixels_per_point / window.scale_factor();
    let mut dressed = quads.into_iter().enumerate().map(|(index, (rect, tile, colour))| {
        let sprite = Sprite {
            image: image.clone(),
            rect: Some(sheet.rect(tile)),
            color: to_bevy(colour),
            custom_size: Some(Vec2::new(rect.width(), rect.height()) * scale),
            ..default()
        };
        let centre = Vec2::new(rect.center().x, rect.center().y) * scale - window.size() / 2.0;
        (sprite, Transform::from_xyz(centre.x, -centre.y, index as f32 * 0.1))
    });
    for (mut sprite, mut transform, mut visibility) in &mut pool {
        if let Some(next) = dressed.next() {
            (*sprite, *transform) = next;
            visibility.set_if_neq(Visibility::Visible);
        } else {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
    commands.spawn_batch(Vec::from_iter(dressed));
}
