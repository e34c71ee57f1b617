//! A measurement in words: its table, and its warnings.

use std::fmt;

use indicatif::HumanCount;

use super::measurement::Measurement;
use crate::cli::output::{self, one_line};
use crate::game::Goal;
use crate::lab::{Conditions, GameEnd, Summary};
use crate::rules::PieceSet;

/// A score with as many digits as are worth reading.
pub(in crate::cli) fn figure(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    match value.abs() {
        size @ ..10.0 => format!("{sign}{size:.3}"),
        size @ ..1000.0 => format!("{sign}{size:.1}"),
        size => format!("{sign}{}", HumanCount(size.round() as u64)),
    }
}

fn summary_line(summary: Summary) -> String {
    let [mean, low, high, median] =
        [summary.mean, summary.ci95[0], summary.ci95[1], summary.median].map(figure);
    format!("mean {mean} (95% interval {low} to {high}), median {median}")
}

fn game_line(conditions: &Conditions) -> String {
    let Conditions { rules, mode, garbage, seed, .. } = *conditions;
    let mut parts = vec![format!("{:?} {} x {}", rules.set, rules.width, rules.height)];
    parts.extend((mode.goal != Goal::None).then(|| mode.name()));
    parts.push(format!("preview {}", rules.preview));
    parts.extend(rules.hold.then(|| "hold".into()));
    parts.extend((garbage > 0.0).then(|| format!("garbage {garbage}")));
    let mut text = parts.join(", ").to_lowercase();
    if rules.pieces != PieceSet::ALL {
        text += &format!(", pieces {}", String::from(rules.pieces));
    }
    format!("{text}, seed {seed}")
}

impl Measurement {
    /// Warns of what makes an outside bot's scores other than they seem.
    pub fn warn_of_conduct(&self) {
        let (Some(conduct), Some(allowed)) = (&self.conduct, self.options.think_ms) else { return };
        if conduct.overruns(allowed) {
            output::warn(format!(
                "the bot took {:.1} ms a move on average, though --think-ms allows {allowed}",
                conduct.ms_per_move
            ));
        }
        if let Some(reason) = &conduct.skipped_because {
            let (count, reason) = (HumanCount(conduct.skipped_suggestions), one_line(reason));
            output::warn(format!(
                "skipped {count} of the bot's suggestions as illegal; in one, {reason}"
            ));
        }
        if conduct.forfeits > 0 {
            let count = HumanCount(conduct.forfeits);
            output::warn(format!(
                "the bot forfeited {count} of its games by suggesting no move; each counts as a top-out"
            ));
        }
    }

    /// Such as `2 of 20 games played out`.
    pub(super) fn share_played(&self) -> String {
        format!(
            "{} of {} games played out",
            HumanCount(self.played_out()),
            HumanCount(self.games_asked)
        )
    }

    fn player(&self) -> String {
        let options = &self.options;
        let mut parts = vec![options.name()];
        parts.extend(options.depth.map(|depth| format!("depth {depth}")));
        parts.extend(options.nodes.map(|nodes| format!("{nodes} nodes")));
        parts.extend(options.think_ms.map(|allowed| match &self.conduct {
            Some(it) if it.moves > 0 => {
                format!("{:.1} ms a move ({allowed} allowed)", it.ms_per_move)
            }
            _ => format!("{allowed} ms a move"),
        }));
        parts.join(", ")
    }

    fn endings(&self) -> String {
        let cap = format!("capped at {} pieces", HumanCount(self.options.conditions().max_pieces));
        let named = [
            (GameEnd::Finished, "finished"),
            (GameEnd::ToppedOut, "topped out"),
            (GameEnd::Capped, &cap),
            (GameEnd::Interrupted, "interrupted"),
        ];
        let shown = named.into_iter().filter(|&(end, _)| {
            self.count(end) > 0 || matches!(end, GameEnd::ToppedOut | GameEnd::Capped)
        });
        let parts = shown.map(|(end, name)| format!("{} {name}", HumanCount(self.count(end))));
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions = self.options.conditions();
        let mut rows = vec![
            ("player", self.player()),
            ("game", game_line(&conditions)),
            ("games", format!("{}: {}", HumanCount(self.games.len() as u64), self.endings())),
        ];
        if self.is_cut_short() {
            rows.push(("", format!("cut short, with {}", self.share_played())));
        }
        rows.push(("lines", summary_line(self.lines())));
        let stopped = self.count(GameEnd::Capped) + self.count(GameEnd::Interrupted);
        if stopped > 0 && conditions.goal().is_none() {
            rows.push(("", "a lower bound, as games were stopped before they ended".into()));
        }
        if let Some(used) = self.pieces_used() {
            rows.push(("pieces", format!("{}, in the finished games", summary_line(used))));
        }
        if conditions.rules.set.attack.counts {
            rows.push(("attack", format!("{:.3} per piece", self.attack_per_piece())));
        }
        if let Some(conduct) = &self.conduct {
            let [skipped, forfeits] =
                [conduct.skipped_suggestions, conduct.forfeits].map(HumanCount);
            let slowest = format!("slowest move {:.1} ms", conduct.slowest_ms);
            rows.push((
                "bot",
                format!("{slowest}, {skipped} suggestions skipped, {forfeits} games forfeited"),
            ));
        }
        let (pieces, rate) = (HumanCount(self.pieces()), figure(self.pieces_per_second()));
        rows.push(("speed", format!("{pieces} pieces in {:.2} s, {rate} a second", self.seconds)));
        let lines: Vec<String> =
            rows.iter().map(|(name, text)| format!("{name:8}{text}")).collect();
        formatter.write_str(&lines.join("\n"))
    }
}
