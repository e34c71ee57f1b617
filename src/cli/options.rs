//! The options that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;

use super::{Failure, advice};
use crate::ai::{DEPTHS, NODES, Weights};
use crate::host::bots::{BotError, Invocation};
use crate::host::bots::{OutsideBot, command};
use crate::host::{rules_files, weights_files};
use crate::rules::{HEIGHTS, PREVIEWS, PieceSet, RuleSet, Rules, WIDTHS};

/// A parser for a number in `range`, which `nan` never is.
pub(super) fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

/// Refuses a bot that could not be started, or not told these rules. `option` is such as `--bot`.
pub(super) fn check_bot(option: &str, command: &str, rules: &Rules) -> Result<(), Failure> {
    let refuse = |_| Failure::Usage(format!("{option} needs a command, with its quotes closed"));
    command::words(command).map_err(refuse)?;
    if OutsideBot::needs_no_extension(rules) {
        return Ok(());
    }
    // Only the bot can say which features it has.
    match (Invocation { command: command.into(), think: Duration::ZERO, shows_errors: false })
        .launch()
    {
        Ok(bot) => bot.check(rules).map_err(Failure::usage),
        Err(fault) => Err(Failure::Usage(format!("{fault}; {}", BotError::OtherRules))),
    }
}

fn rules_help() -> String {
    let sets = RuleSet::all().iter().map(|set| format!("\n- {}: {}", set.name, set.about));
    format!("A rules file, or one of these:{}", String::from_iter(sets))
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleOptions {
    /// modern, classic, ppt, tetrio, or a rules file
    #[arg(long, value_name = "NAME|FILE", value_parser = rules_files::load, long_help = rules_help())]
    pub rules: Option<RuleSet>,
    /// Columns, 4 to 16
    #[arg(long, value_name = "N", value_parser = within(WIDTHS))]
    pub width: Option<u8>,
    /// Visible rows, 4 to 40
    #[arg(long, value_name = "N", value_parser = within(HEIGHTS))]
    pub height: Option<u8>,
    /// Pieces shown ahead, 0 to 7 [default: 5 under modern rules, 0 under classic]
    #[arg(long, value_name = "N", value_parser = within(PREVIEWS))]
    pub preview: Option<u8>,
    /// Turn hold off
    #[arg(long)]
    pub no_hold: bool,
    /// Deal only these pieces, such as SZ
    #[arg(long, value_name = "LETTERS")]
    pub pieces: Option<PieceSet>,
}

impl RuleOptions {
    /// The rules asked for; with no `--rules`, changes to `default`.
    pub fn resolve(&self, default: Rules) -> Rules {
        let base = self.rules.map_or(default, Rules::of);
        Rules {
            set: base.set,
            width: self.width.unwrap_or(base.width),
            height: self.height.unwrap_or(base.height),
            preview: self.preview.unwrap_or(base.preview),
            hold: base.hold && !self.no_hold,
            pieces: self.pieces.unwrap_or(base.pieces),
        }
    }
}

#[derive(Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(next_help_heading = "AI")]
pub(super) struct SearchOptions {
    /// Placements searched, 1 to 32 [default: what the weights name, else 1]
    #[arg(long, value_name = "N", value_parser = within(DEPTHS))]
    pub depth: Option<u8>,
    /// Search budget for each move, 1 to 100000000
    #[arg(long, value_name = "N", value_parser = within(NODES))]
    pub nodes: Option<u64>,
}

impl SearchOptions {
    /// `weights`, with the depth and budget that were asked for. Warns of a budget with no use.
    pub fn apply(&self, mut weights: Weights) -> Weights {
        weights.depth = self.depth.unwrap_or(weights.depth);
        weights.nodes = self.nodes.or(weights.nodes);
        if self.nodes.is_some() {
            advice::warn_of_an_unused_budget(&weights);
        }
        weights
    }
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "AI")]
pub(super) struct AiOptions {
    /// A preset, such as el-tetris or lattice, or a weights file
    #[arg(long, value_name = "NAME|FILE")]
    pub weights: Option<String>,
    #[command(flatten)]
    pub search: SearchOptions,
}

impl AiOptions {
    /// The weights asked for; with no `--weights`, changes to `default`.
    pub fn resolve(&self, default: Weights) -> Result<Weights, Failure> {
        let named = self.weights.as_deref().map(weights_files::load).transpose()?;
        Ok(self.search.apply(named.unwrap_or(default)))
    }
}
