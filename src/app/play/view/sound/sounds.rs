//! Each sound, computed from a few notes.

use std::f32::consts::TAU;

use crate::game::{Ending, Event, Input};
use crate::rules::Spin;

const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sound {
    Move,
    Turn,
    Lock,
    Clear,
    BigClear,
    Spin,
    GameOver,
    Finish,
}

impl Sound {
    pub const ALL: [Self; 8] = [
        Self::Move,
        Self::Turn,
        Self::Lock,
        Self::Clear,
        Self::BigClear,
        Self::Spin,
        Self::GameOver,
        Self::Finish,
    ];

    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Applied(Input::Left | Input::Right) => Self::Move,
            Event::Applied(Input::Cw | Input::Ccw | Input::Half | Input::Hold) => Self::Turn,
            Event::Applied(_) | Event::Received(_) => return None,
            Event::Landed(lock) => return Self::of(Event::Locked(lock)),
            Event::Locked(lock) if lock.played.spin != Spin::None => Self::Spin,
            Event::Locked(lock) if lock.cleared.count_ones() == 4 || lock.award.perfect => {
                Self::BigClear
            }
            Event::Locked(lock) if lock.cleared != 0 => Self::Clear,
            Event::Locked(_) => Self::Lock,
            Event::Ended(Ending::ToppedOut) => Self::GameOver,
            Event::Ended(Ending::Finished) => Self::Finish,
        })
    }

    /// MIDI notes, the seconds between them, the seconds that each rings, and the loudness.
    fn score(self) -> (&'static [u8], f32, f32, f32) {
        match self {
            Self::Move => (&[79], 0.0, 0.03, 0.12),
            Self::Turn => (&[72, 79], 0.015, 0.05, 0.14),
            Self::Lock => (&[50, 43], 0.012, 0.11, 0.4),
            Self::Clear => (&[72, 76, 79], 0.04, 0.25, 0.25),
            Self::BigClear => (&[72, 76, 79, 84, 88], 0.045, 0.4, 0.25),
            Self::Spin => (&[69, 81, 76, 88], 0.035, 0.3, 0.25),
            Self::GameOver => (&[64, 60, 57, 52, 45], 0.13, 0.5, 0.3),
            Self::Finish => (&[67, 72, 76, 79, 84], 0.1, 0.7, 0.25),
        }
    }

    /// Plucked tones, between -1 and 1.
    fn samples(self) -> Vec<f32> {
        let (notes, spacing, ring, loudness) = self.score();
        let tone = |note: u8, age: f32| {
            let phase = TAU * 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2() * age;
            // The short attack keeps the start from clicking.
            let envelope =
                (age / 0.003).clamp(0.0, 1.0) * (1.0 - age / ring).clamp(0.0, 1.0).powi(3);
            envelope * (phase.sin() + 0.3 * (2.0 * phase).sin() + 0.1 * (3.0 * phase).sin())
        };
        let sample = |index: u32| {
            let time = index as f32 / SAMPLE_RATE as f32;
            let tones = notes
                .iter()
                .enumerate()
                .map(|(number, &note)| tone(note, time - spacing * number as f32));
            loudness * tones.sum::<f32>()
        };
        let seconds = spacing * (notes.len() - 1) as f32 + ring;
        (0..(seconds * SAMPLE_RATE as f32) as u32).map(sample).collect()
    }

    /// As a mono WAV file of 16-bit samples.
    pub fn wav(self) -> Vec<u8> {
        let data: Vec<u8> = self
            .samples()
            .iter()
            .flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes())
            .collect();
        let word = u32::to_le_bytes;
        let size = data.len() as u32;
        let pcm_mono = [1, 0, 1, 0];
        let two_bytes_a_sample = [2, 0, 16, 0];
        let format =
            [word(16), pcm_mono, word(SAMPLE_RATE), word(2 * SAMPLE_RATE), two_bytes_a_sample]
                .concat();
        [b"RIFF", &word(36 + size)[..], b"WAVEfmt ", &format, b"data", &word(size), &data].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Setup};
    use crate::rules::Rules;

    #[test]
    fn every_sound_is_audible_unclipped_and_fades_out() {
        for sound in Sound::ALL {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.05..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-3);
            assert_eq!(sound.wav().len(), 44 + 2 * samples.len());
        }
    }

    #[test]
    fn a_move_a_turn_and_a_lock_each_have_their_sound() {
        let mut events = Vec::new();
        let mut inputs = [Input::Left, Input::Cw, Input::Down, Input::HardDrop].into();
        Game::new(Setup::new(Rules::modern(), 1)).play().tick(&mut inputs, &mut events);
        let sounds: Vec<Sound> = events.into_iter().filter_map(Sound::of).collect();
        assert_eq!(sounds, [Sound::Move, Sound::Turn, Sound::Lock]);
    }
}
