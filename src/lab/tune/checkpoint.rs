//! A tuning run as text, from which it goes on exactly as if it had never stopped.

use serde::{Deserialize, Serialize};

use super::{Tuner, TuningError};

/// Format 1 had no formulas, 2 no opponent, 3 no estimates, and 4 no self-play. They read as if
/// those were left out.
const FORMAT: u32 = 5;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckpointError {
    #[error("not a sound checkpoint: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("format {0} needs another version of stacklens")]
    Format(u32),
    #[error(transparent)]
    Plan(#[from] TuningError),
    #[error("not a sound checkpoint: its state does not fit its features")]
    State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    format: u32,
    /// How many generations the run is to have.
    pub generations: usize,
    /// How many games are to score the result.
    pub held_out: u64,
    pub tuner: Tuner,
}

impl Checkpoint {
    pub fn new(tuner: Tuner, generations: usize, held_out: u64) -> Self {
        Self { format: FORMAT, generations, held_out, tuner }
    }

    pub fn is_finished(&self) -> bool {
        self.tuner.history.len() >= self.generations
    }

    pub fn parse(text: &str) -> Result<Self, CheckpointError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let Header { format } = serde_json::from_str(text)?;
        if !(1..=FORMAT).contains(&format) {
            return Err(CheckpointError::Format(format));
        }
        let checkpoint = Self { format: FORMAT, ..serde_json::from_str(text)? };
        let Tuner { plan, strategy, average, .. } = &checkpoint.tuner;
        plan.check()?;
        if !strategy.has_dimensions(plan.dimensions()) || average.len() != plan.dimensions() {
            return Err(CheckpointError::State);
        }
        Ok(checkpoint)
    }
}
