//! Drawing the game with a pool of sprites.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use egui::Color32;

use super::canvas::Canvas;
use super::effects::{self, Effects, OpponentEffects};
use super::layout::BoardLayout;
use super::scene::{Playfield, StandIn};
use super::tiles::{Sheet, Tile};
use crate::app::play::game::GameParts;
use crate::app::play::planner::Planner;
use crate::app::play::versus::MatchInPlay;
use crate::app::shared::theme;
use crate::game::GameRef;
use crate::host::storage::Settings;
use crate::rules::Cell;

#[derive(Component)]
struct Pooled(usize);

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
) -> Canvas {
    let mut canvas = Canvas { quads: Vec::new(), colour_blind: settings.colour_blind };
    let Some(layout) = &playfield.layout else { return canvas };
    let stand_in = |is_opponent| {
        playfield.stand_in.as_ref().filter(|_| planner.explains_opponent() == is_opponent)
    };
    if let Some((versus, layout)) = in_play.get().zip(playfield.opponents_layout.as_ref()) {
        let game = versus.opponents_game();
        draw_game(&mut canvas, layout, game, stand_in(true), &opponents_effects.0, &settings);
    }
    draw_game(&mut canvas, layout, game.view(), stand_in(false), &effects, &settings);
    canvas
}

fn draw_game(
    canvas: &mut Canvas,
    layout: &BoardLayout,
    game: GameRef<'_>,
    stand_in: Option<&StandIn>,
    effects: &Effects,
    settings: &Settings,
) {
    effects.draw_behind(canvas, layout, settings.reduced_motion);
    canvas.sides(layout, game);
    if let Some(stand_in) = stand_in {
        canvas.well(layout, &stand_in.board);
        if let Some(placement) = stand_in.piece {
            let cell = Cell::Piece(placement.piece);
            canvas.piece(layout, placement, Tile::Block(cell), canvas.colour(cell));
        }
        return;
    }
    canvas.well(layout, game.board);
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
        let nearness_of_lock =
            f32::from(falling.lock_ticks) / f32::from(game.setup.rules.set.timing.lock_ticks);
        let colour = colour
            .lerp_to_gamma(Color32::WHITE, 0.15)
            .lerp_to_gamma(theme::WELL, 0.4 * nearness_of_lock);
        canvas.piece(layout, falling.placement, Tile::Block(cell), colour);
    }
    effects.draw(canvas, layout, settings.reduced_motion);
}

/// Gives each rectangle a sprite from a pool that only grows.
fn show(
    In(canvas): In<Canvas>,
    playfield: Res<Playfield>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut sheet: Local<Option<(Sheet, Handle<Image>)>>,
    mut images: ResMut<Assets<Image>>,
    mut pool: Query<(&Pooled, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut commands: Commands,
) {
    let (pixels_per_point, cell) =
        playfield.layout.map_or((1.0, 16.0), |it| (it.pixels_per_point, it.cell));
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
            *sprite = dressed.0;
            *transform = dressed.1;
        }
    }
    for index in pool.iter().len()..canvas.quads.len() {
        if let Some(dressed) = dress(index) {
            commands.spawn((Pooled(index), dressed));
        }
    }
}
