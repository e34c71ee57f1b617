//! `--bot`: its options, and what an outside bot's answer adds to an analysis.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::table::describe_move;
use crate::ai::{Analysis, Situation, explain, export};
use crate::cli::options::{check_bot, within};
use crate::cli::{Failure, output};
use crate::host::bots::ONE_PIECE;
use crate::host::bots::{BotError, Invocation};
use crate::lang::Language;
use crate::rules::{Move, Rules};
use crate::tbp::{Advice, AdvisedMove};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Outside bot")]
pub(in crate::cli) struct BotOptions {
    /// A program that speaks the Tetris Bot Protocol, with its arguments; we rank its moves
    #[arg(long, value_name = "COMMAND")]
    bot: Option<String>,
    /// Milliseconds that the bot may think about a move, 1 to 60000
    #[arg(long, value_name = "N", requires = "bot", value_parser = within(1..=60_000_u64))]
    #[arg(default_value = "50")]
    think_ms: u64,
    /// Copy the bot's standard error to ours
    #[arg(long, requires = "bot")]
    bot_stderr: bool,
}

impl BotOptions {
    pub fn resolve(&self, rules: &Rules) -> Result<Option<Invocation>, Failure> {
        let Some(command) = self.bot.clone() else { return Ok(None) };
        check_bot("--bot", &command, rules)?;
        let think = Duration::from_millis(self.think_ms);
        Ok(Some(Invocation { command, think, shows_errors: self.bot_stderr }))
    }
}

pub(super) struct BotOpinion {
    name: String,
    advice: Advice,
}

impl BotOpinion {
    /// Prints any warnings.
    pub fn ask(invocation: &Invocation, situation: &Situation) -> Result<Self, Failure> {
        let failed = |error: BotError| Failure::Other(error.to_string());
        let mut bot = invocation.launch().map_err(failed)?;
        let advice = bot.advise(situation).map_err(failed)?;
        if advice.choice().is_none() && situation.previews.is_empty() {
            output::warn(format_args!("the bot has no move; {ONE_PIECE}"));
        }
        if let Some(reason) = &advice.skipped {
            output::warn(format_args!("the bot's first move is illegal, and is skipped: {reason}"));
        }
        if let Some(reason) = &advice.bad_terms {
            output::warn(format_args!("some of the bot's terms are left out: {reason}"));
        }
        Ok(Self { name: bot.name.clone(), advice })
    }

    pub fn choice(&self) -> Option<Move> {
        self.advice.choice().map(|it| it.played)
    }

    fn terms<'a>(&'a self, advised: &'a AdvisedMove) -> impl Iterator<Item = (&'a String, f64)> {
        advised.terms.iter().map(|&(place, number)| (&self.advice.names[place], number))
    }

    fn terms_json(&self, played: Move) -> Option<Map<String, Value>> {
        let advised = self.advice.of(played).filter(|it| !it.terms.is_empty())?;
        Some(self.terms(advised).map(|(name, number)| (name.clone(), json!(number))).collect())
    }

    fn rank_of(&self, played: Move) -> Option<usize> {
        self.advice.place_of(played).map(|place| place + 1)
    }

    pub fn add_to_json(&self, report: &mut Value, analysis: &Analysis) {
        for (index, played) in analysis.moves().into_iter().enumerate() {
            report["candidates"][index]["bot_rank"] = json!(self.rank_of(played));
            report["candidates"][index]["bot_terms"] = json!(self.terms_json(played));
        }
        let index = self.choice().and_then(|played| analysis.index_of(played));
        let candidate = index.map(|index| &analysis.candidates[index]);
        let mut bot = json!({
            "name": self.name,
            "rank": index.map(|index| index + 1),
            "gap": candidate.and_then(|it| analysis.gap(it)),
        });
        for field in ["piece", "hold", "cells", "spin", "why"] {
            bot[field] = json!(index.map(|index| &report["candidates"][index][field]));
        }
        bot["terms"] = json!(self.choice().and_then(|played| self.terms_json(played)));
        report["bot"] = bot;
    }

    /// The prefix keeps a spreadsheet from taking a term's name for a formula.
    pub fn add_to_table(&self, rows: &mut [Vec<String>], analysis: &Analysis) {
        let terms = self.advice.names.iter().map(|name| format!("bot_term_{name}"));
        export::add_headings(&mut rows[0], ["bot_rank".into()].into_iter().chain(terms));
        for (row, played) in rows[1..].iter_mut().zip(analysis.moves()) {
            row.push(export::csv_field(&json!(self.rank_of(played))));
            let term = |place| self.advice.of(played)?.sum_of(|it| it == place);
            row.extend((0..self.advice.names.len()).map(|it| export::csv_field(&json!(term(it)))));
        }
    }

    /// With no second picture, so that the output still reads back as a position.
    pub fn describe(&self, analysis: &Analysis) -> Vec<String> {
        let name = output::one_line(&self.name);
        let Some(index) = self.choice().and_then(|played| analysis.index_of(played)) else {
            return vec![format!("\nThe bot ({name}) suggests no move.")];
        };
        let (theirs, ours) = (&analysis.candidates[index], &analysis.candidates[0]);
        let gap = analysis.gap(theirs).filter(|_| index > 0);
        let mut lines = vec![format!(
            "\nThe bot ({name}) plays {}: rank {} of {}{}.",
            describe_move(theirs.played),
            index + 1,
            analysis.candidates.len(),
            gap.map(|gap| format!(", gap {gap:.2}")).unwrap_or_default(),
        )];
        if index > 0 {
            lines.push(explain::why_not(analysis, theirs, Language::ENGLISH));
        }
        lines.extend(self.describe_terms("its move", theirs.played));
        lines.extend(self.describe_terms("rank 1", ours.played).filter(|_| index > 0));
        lines
    }

    fn describe_terms(&self, what: &str, played: Move) -> Option<String> {
        let advised = self.advice.of(played)?;
        let term = |(name, number)| format!("{} {number:+.2}", output::one_line(name));
        let terms = Vec::from_iter(self.terms(advised).map(term)).join(", ");
        Some(format!("Its own terms for {what}: {terms}; in all {:+.2}.", advised.total()?))
    }
}
