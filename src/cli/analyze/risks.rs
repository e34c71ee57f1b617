//! `analyze --playouts`: each candidate's chance of topping out.

use serde_json::{Value, json};

use crate::ai::risk::{HORIZONS, PLAYOUTS, Playouts};
use crate::ai::{Analysis, export};
use crate::cli::Failure;
use crate::cli::lab::options::ThreadOptions;
use crate::cli::lab::watch;
use crate::cli::options::within;
use crate::lab::Estimate;
use crate::lab::run::in_order;

/// The games are shared out in so many parts at most.
const PARTS: u64 = 200;

#[derive(clap::Args)]
#[command(next_help_heading = "Risk", mut_arg("threads", |threads| threads.requires("playouts")))]
pub(super) struct RiskOptions {
    /// Play on from each move in this many games, 1 to 1000000, and give the share that top out
    #[arg(long, value_name = "N", value_parser = within(PLAYOUTS))]
    playouts: Option<u64>,
    /// The pieces that each of those games goes on for, 0 to 100000 [default: 40 classic, 20 modern]
    #[arg(long, value_name = "H", value_parser = within(HORIZONS), requires = "playouts")]
    horizon: Option<u32>,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub(super) struct Risks {
    /// In the order of the candidates.
    pub each: Vec<Estimate>,
    pub playouts: u64,
    pub horizon: u32,
}

impl RiskOptions {
    pub fn measure(&self, analysis: &Analysis) -> Result<Option<Risks>, Failure> {
        let Some(playouts) = self.playouts else { return Ok(None) };
        let mut question = Playouts::new(analysis);
        question.horizon = self.horizon.unwrap_or(question.horizon);
        let (parts, mut sums) = (PARTS.min(playouts), vec![0; analysis.candidates.len()]);
        watch::with_bar((0, ""), |progress| {
            progress.set_share(Some(0.0));
            let play = |part: u64, is_wanted: &dyn Fn() -> bool| {
                let numbers = playouts * part / parts..playouts * (part + 1) / parts;
                (true, question.clone().top_outs(numbers).finish_while(is_wanted))
            };
            in_order(parts, &self.threads.pool(), progress, play, |part, top_outs| {
                sums.iter_mut()
                    .zip(top_outs.unwrap_or_default())
                    .for_each(|(sum, count)| *sum += count);
                progress.set_share(Some((part + 1) as f64 / parts as f64));
                true
            });
        });
        if !watch::goes_on() {
            return Err(Failure::Other(
                "interrupted; fewer --playouts or --nodes are faster".into(),
            ));
        }
        let each = sums.into_iter().map(|count| Estimate::of_share(count as f64, playouts));
        Ok(Some(Risks { each: each.collect(), playouts, horizon: question.horizon }))
    }
}

impl Risks {
    pub fn add_to_json(&self, report: &mut Value) {
        (report["playouts"], report["horizon"]) = (self.playouts.into(), self.horizon.into());
        for (index, risk) in self.each.iter().enumerate() {
            report["candidates"][index]["risk"] = json!(risk);
        }
    }

    pub fn add_to_table(&self, rows: &mut [Vec<String>]) {
        export::add_headings(&mut rows[0], ["risk", "risk_low", "risk_high"].map(String::from));
        for (row, Estimate { mean, ci95: [low, high] }) in rows[1..].iter_mut().zip(&self.each) {
            row.extend([mean, low, high].map(f64::to_string));
        }
    }
}
