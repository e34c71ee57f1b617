//! Short flashes when a piece locks and lines clear.

use bevy::prelude::*;
use egui::{Color32, vec2};

use super::burst::{self, BURST_SECONDS, big_clear_colour};
use super::canvas::Canvas;
use super::layout::BoardLayout;
use super::tiles::Tile;
use crate::app::play::game::PutInPlay;
use crate::app::play::tick::{GameEvent, OpponentEvent};
use crate::game::{Event, Lock};
use crate::rules::Spin;
use crate::rules::bitboard::ones;

const FLASH_SECONDS: f32 = 0.16;
const CLEAR_SECONDS: f32 = 0.34;
pub(crate) const CALLOUT_SECONDS: f32 = 1.6;

/// The latest locks, each with its age in seconds. Only the latest, so that a fast AI is no strobe.
#[derive(Resource, Default)]
pub(crate) struct Effects {
    lock: Option<(Lock, f32)>,
    clear: Option<(Lock, f32)>,
    burst: Option<(Lock, f32)>,
    /// A lock worth naming.
    pub callout: Option<(Lock, f32)>,
    /// A lock that cancelled or sent garbage.
    pub attack: Option<(Lock, f32)>,
}

#[derive(Resource, Default)]
pub(crate) struct OpponentEffects(pub Effects);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Effects>().init_resource::<OpponentEffects>().add_systems(Update, age);
    app.add_observer(
        |_: On<PutInPlay>, mut own: ResMut<Effects>, mut theirs: ResMut<OpponentEffects>| {
            *own = default();
            *theirs = default();
        },
    );
}

pub(super) fn age(
    time: Res<Time<Real>>,
    mut events: MessageReader<GameEvent>,
    mut opponents_events: MessageReader<OpponentEvent>,
    mut effects: ResMut<Effects>,
    mut opponents_effects: ResMut<OpponentEffects>,
) {
    follow(&mut effects, time.delta_secs(), events.read().map(|event| event.0));
    follow(&mut opponents_effects.0, time.delta_secs(), opponents_events.read().map(|it| it.0));
}

fn follow(effects: &mut Effects, seconds: f32, events: impl Iterator<Item = Event>) {
    let Effects { lock, clear, burst, callout, attack } = effects;
    for (effect, life) in [
        (&mut *lock, FLASH_SECONDS),
        (&mut *clear, CLEAR_SECONDS),
        (&mut *burst, BURST_SECONDS),
        (&mut *callout, CALLOUT_SECONDS),
        (&mut *attack, CALLOUT_SECONDS),
    ] {
        *effect = effect.map(|(lock, age)| (lock, age + seconds)).filter(|effect| effect.1 < life);
    }
    for event in events {
        let (Event::Landed(locked) | Event::Locked(locked)) = event else { continue };
        if locked.award.attack > 0 {
            *attack = Some((locked, 0.0));
        }
        *lock = (locked.cleared == 0 && locked.risen == 0).then_some((locked, 0.0));
        if locked.cleared != 0 {
            clear.get_or_insert((locked, 0.0));
        }
        if big_clear_colour(&locked, false).is_some() {
            burst.get_or_insert((locked, 0.0));
        }
        let award = locked.award;
        if locked.cleared.count_ones() > 1
            || locked.played.spin != Spin::None
            || award.perfect
            || award.chain.combo > 2
        {
            *callout = Some((locked, 0.0));
        } else if locked.cleared != 0 {
            // The last one's name would be taken for this one's.
            *callout = None;
        }
    }
}

impl Effects {
    /// What must not hide the board or the previews, since the next piece is already in play.
    pub(super) fn draw_behind(
        &self,
        canvas: &mut Canvas,
        layout: &BoardLayout,
        reduced_motion: bool,
    ) {
        if let Some(big) = self.burst.filter(|_| !reduced_motion) {
            burst::throw_confetti(canvas, layout, big);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, layout: &BoardLayout, reduced_motion: bool) {
        let white = |opacity: f32| Color32::from_white_alpha((opacity * 255.0) as u8);
        if let Some((lock, age)) = self.lock.filter(|_| !reduced_motion) {
            for (x, y) in lock.played.placement.cells() {
                canvas.put(
                    layout.cell_rect(x, y),
                    Tile::Flat,
                    white(0.4 * (1.0 - age / FLASH_SECONDS)),
                );
            }
        }
        if let Some(big) = self.burst {
            burst::light_walls(canvas, layout, big);
        }
        let Some((lock, age)) = self.clear else { return };
        let left = 1.0 - age / CLEAR_SECONDS;
        for y in ones(lock.cleared) {
            let row = layout.row_rect(y);
            if reduced_motion {
                canvas.put(row, Tile::Flat, white(0.08 * left));
                continue;
            }
            canvas.put(
                row.shrink2(vec2(0.0, row.height() / 2.0 * (1.0 - left * left))),
                Tile::Flat,
                white(0.8 * left),
            );
            for spark in 0..14 {
                let scatter = |salt: u32| ((spark * salt + y * 29) % 17) as f32 / 16.0;
                let across = (spark as f32 + 0.5) / 14.0;
                let drift =
                    vec2(across - 0.5, scatter(7) - 0.8) * layout.cell * 3.0 * (1.0 - left * left);
                let size = egui::Vec2::splat(layout.cell * (0.1 + 0.2 * scatter(5)) * left);
                let spark =
                    egui::Rect::from_center_size(row.lerp_inside([across, 0.5]) + drift, size);
                canvas.put(spark, Tile::Flat, white(left));
            }
        }
    }
}
