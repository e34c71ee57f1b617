//! A tuning run as text, from which it goes on exactly as if it had never stopped.

use serde::{Deserialize, Serialize};

use super::Tuner;

const FORMAT: u32 = 1;
/// A program that knows no formulas would take one that hides a built-in feature for that feature.
const FORMAT_WITH_FORMULAS: u32 = 2;
const FORMAT_WITH_AN_OPPONENT: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    format: u32,
    /// How many generations the run is to have.
    pub generations: usize,
    /// How many games are to score the result.
    pub held_out: u64,
    pub tuner: Tuner,
}

fn format_of(tuner: &Tuner) -> u32 {
    match &tuner.plan {
        plan if plan.opponent.is_some() => FORMAT_WITH_AN_OPPONENT,
        plan if plan.formulas.is_empty() => FORMAT,
        _ => FORMAT_WITH_FORMULAS,
    }
}

impl Checkpoint {
    pub fn new(tuner: Tuner, generations: usize, held_out: u64) -> Self {
        Self { format: format_of(&tuner), generations, held_out, tuner }
    }

    pub fn is_finished(&self) -> bool {
        self.tuner.history.len() >= self.generations
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let damaged = |error: serde_json::Error| format!("not a sound checkpoint: {error}");
        let Header { format } = serde_json::from_str(text).map_err(damaged)?;
        if !(FORMAT..=FORMAT_WITH_AN_OPPONENT).contains(&format) {
            return Err(format!("format {format} needs another version of stacklens"));
        }
        let checkpoint: Self = serde_json::from_str(text).map_err(damaged)?;
        if format != format_of(&checkpoint.tuner) {
            return Err(format!(
                "not a sound checkpoint: format {format} does not fit its features"
            ));
        }
        let Tuner { plan, strategy, average, .. } = &checkpoint.tuner;
        plan.check()?;
        if !strategy.has_dimensions(plan.dimensions()) || average.len() != plan.dimensions() {
            return Err("not a sound checkpoint: its state does not fit its features".into());
        }
        Ok(checkpoint)
    }
}
