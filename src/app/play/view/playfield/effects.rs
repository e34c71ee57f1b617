//! Short flashes when a piece locks and lines clear.

use bevy::prelude::*;
use egui::{Color32, Rect, Vec2, vec2};

use super::burst::{self, BURST_SECONDS, big_clear_colour};
use super::canvas::Canvas;
use crate::app::play::game::PutInPlay;
use crate::app::play::tick::GameEvent;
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
    pub(super) burst: Option<(Lock, f32)>,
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
    (mut own, mut theirs): (ResMut<Effects>, ResMut<OpponentEffects>),
) {
    own.grow_older(time.delta_secs());
    theirs.0.grow_older(time.delta_secs());
    for &GameEvent { event, is_opponents } in events.read() {
        let (Event::Landed(lock) | Event::Locked(lock)) = event else { continue };
        if is_opponents { theirs.0.start(lock) } else { own.start(lock) }
    }
}

impl Effects {
    fn grow_older(&mut self, seconds: f32) {
        for (effect, life) in [
            (&mut self.lock, FLASH_SECONDS),
            (&mut self.clear, CLEAR_SECONDS),
            (&mut self.burst, BURST_SECONDS),
            (&mut self.callout, CALLOUT_SECONDS),
            (&mut self.attack, CALLOUT_SECONDS),
        ] {
            *effect = effect.map(|(lock, age)| (lock, age + seconds)).filter(|it| it.1 < life);
        }
    }

    fn start(&mut self, lock: Lock) {
        let (fresh, award, lines) = (Some((lock, 0.0)), lock.award, lock.cleared.count_ones());
        if award.attack > 0 {
            self.attack = fresh;
        }
        self.lock = if lines == 0 && lock.risen == 0 { fresh } else { None };
        if lines > 0 {
            self.clear = self.clear.or(fresh);
        }
        if big_clear_colour(&lock, false).is_some() {
            self.burst = self.burst.or(fresh);
        }
        if lines > 1 || lock.played.spin != Spin::None || award.perfect || award.chain.combo > 2 {
            self.callout = fresh;
        } else if lines > 0 {
            // The last one's name would be taken for this one's.
            self.callout = None;
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (layout, reduced_motion) = (canvas.layout, canvas.settings.reduced_motion);
        let white = |opacity: f32| Color32::from_white_alpha((opacity * 255.0) as u8);
        if let Some((lock, age)) = self.lock.filter(|_| !reduced_motion) {
            for (x, y) in lock.played.placement.cells() {
                canvas.fill(layout.cell_rect(x, y), white(0.4 * (1.0 - age / FLASH_SECONDS)));
            }
        }
        if let Some(big) = self.burst {
            burst::light_walls(canvas, big);
        }
        let Some((lock, age)) = self.clear else { return };
        let left = 1.0 - age / CLEAR_SECONDS;
        let gone = 1.0 - left * left;
        for y in ones(lock.cleared) {
            let row = layout.row_rect(y);
            if reduced_motion {
                canvas.fill(row, white(0.08 * left));
                continue;
            }
            canvas.fill(row.shrink2(vec2(0.0, row.height() / 2.0 * gone)), white(0.8 * left));
            for spark in 0..14 {
                let scatter = |salt: u32| ((spark * salt + y * 29) % 17) as f32 / 16.0;
                let across = (spark as f32 + 0.5) / 14.0;
                let drift = vec2(across - 0.5, scatter(7) - 0.8) * layout.cell * 3.0 * gone;
                let size = Vec2::splat(layout.cell * (0.1 + 0.2 * scatter(5)) * left);
                let spark = Rect::from_center_size(row.lerp_inside([across, 0.5]) + drift, size);
                canvas.fill(spark, white(left));
            }
        }
    }
}
