//! Playing the sounds. With no audio device Bevy plays nothing, and the game goes on.

use bevy::audio::Volume;
use bevy::prelude::*;

use super::sounds::Sound;
use crate::app::play::seat::PlayerSeat;
use crate::app::play::tick::GameEvent;
use crate::host::storage::Settings;

/// At a faster clock the sounds would run together into a buzz.
const FASTEST_CLOCK: f64 = 1.5;

#[derive(Resource)]
struct Sounds([Handle<AudioSource>; Sound::ALL.len()]);

/// Without a device a sound never finishes, so each is removed by its age.
#[derive(Component)]
struct Expires(Timer);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, compute_sounds).add_systems(Update, (play, remove_old));
}

fn compute_sounds(mut sources: ResMut<Assets<AudioSource>>, mut commands: Commands) {
    commands.insert_resource(Sounds(
        Sound::ALL.map(|sound| sources.add(AudioSource { bytes: sound.wav().into() })),
    ));
}

fn play(
    mut events: MessageReader<GameEvent>,
    sounds: Res<Sounds>,
    settings: Res<Settings>,
    seat: Res<PlayerSeat>,
    mut commands: Commands,
) {
    let own = events.read().filter(|it| !it.is_opponents);
    let heard: Vec<Sound> = own.filter_map(|it| Sound::of(it.event)).collect();
    if settings.volume == 0 || seat.speed() > FASTEST_CLOCK {
        return;
    }
    let volume = Volume::Linear((f32::from(settings.volume) / 100.0).powi(2));
    for sound in Sound::ALL.into_iter().filter(|sound| heard.contains(sound)) {
        commands.spawn((
            AudioPlayer(sounds.0[sound as usize].clone()),
            PlaybackSettings::ONCE.with_volume(volume),
            Expires(Timer::from_seconds(2.0, TimerMode::Once)),
        ));
    }
}

fn remove_old(
    time: Res<Time<Real>>,
    mut playing: Query<(Entity, &mut Expires)>,
    mut commands: Commands,
) {
    for (entity, mut expires) in &mut playing {
        if expires.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
