//! The figures of solo games, and their report in words.

use serde_json::json;
use std::fmt;

use crate::ai::export::csv_field;
use crate::chart::{Chart, describe};
use crate::cli::lab::report::{PlayerReport, Report, figure, game_line, with_interval};
use crate::cli::output;
use crate::lab::{Conditions, Estimate, GameEnd, GameRecord, Objective, Summary, top_out_rate};
use crate::lang::Language;
use crate::numbers;

fn summary_line(Summary { mean, median, ci95 }: Summary) -> String {
    format!("mean {}, median {}", with_interval(Estimate { mean, ci95 }, figure), figure(median))
}

/// The scores of one player's games, or of two.
pub(in crate::cli) fn chart(reports: &[&Report<Conditions>], objective: Objective) -> Chart {
    let (conditions, english) = (&reports[0].conditions, Language::ENGLISH);
    let scores = |report: &&Report<Conditions>| {
        report.games.iter().map(|game| objective.score(game, conditions)).collect()
    };
    let mut chart =
        Chart::of_scores(&Vec::from_iter(reports.iter().map(scores)), objective.unit(), english);
    for (series, report) in chart.series.iter_mut().zip(reports) {
        series.name = report.player().name();
        series.detail = summary_line(objective.summary(report.games.iter(), conditions));
    }
    let names = Vec::from_iter(reports.iter().map(|report| report.player().name()));
    let title = format!(
        "{}, {} games",
        names.join(" against "),
        numbers::count(reports[0].games.len() as u64)
    );
    Chart { title, notes: vec![describe(conditions, false, english)], ..chart }
}

impl Report<Conditions> {
    /// A row for each game, under headings.
    pub fn table(&self) -> impl Iterator<Item = Vec<String>> {
        let row = |game: &GameRecord| {
            let fields = [
                json!(game.number),
                json!(game.end),
                json!(game.pieces),
                json!(game.lines),
                json!(game.attack),
            ];
            fields.iter().map(csv_field).collect()
        };
        let headings = ["game", "end", "pieces", "lines", "attack"].map(String::from);
        [headings.into()].into_iter().chain(self.games.iter().map(row))
    }

    pub fn player(&self) -> &PlayerReport {
        &self.players[0]
    }

    pub fn count(&self, end: GameEnd) -> u64 {
        self.total(|game| u64::from(game.end == end))
    }

    pub fn pieces(&self) -> u64 {
        self.total(|game| game.pieces)
    }

    pub fn lines(&self) -> Summary {
        Objective::Lines.summary(self.games.iter(), &self.conditions)
    }

    fn stopped(&self) -> u64 {
        self.count(GameEnd::Capped) + self.count(GameEnd::Interrupted)
    }

    /// How long a game would be with no cap, if some were stopped and some topped out.
    pub fn lines_per_top_out(&self) -> Option<Estimate> {
        let (lines, top_outs) = (self.total(|game| game.lines), self.count(GameEnd::ToppedOut));
        (self.stopped() > 0 && top_outs > 0 && self.conditions.goal().is_none())
            .then(|| Estimate::per_event(lines as f64, top_outs))
    }

    /// Over the games that met their goal, if any did.
    pub fn pieces_used(&self) -> Option<Summary> {
        let finished = self.games.iter().filter(|game| game.end == GameEnd::Finished);
        (self.count(GameEnd::Finished) > 0)
            .then(|| Summary::of(finished.map(|game| game.pieces as f64)))
    }

    pub fn attack_per_piece(&self) -> f64 {
        self.total(|game| game.attack) as f64 / self.pieces().max(1) as f64
    }

    fn endings(&self) -> String {
        let cap = format!("capped at {} pieces", numbers::count(self.conditions.max_pieces));
        let named = [
            (GameEnd::Finished, "finished"),
            (GameEnd::ToppedOut, "topped out"),
            (GameEnd::Capped, &cap),
            (GameEnd::Interrupted, "interrupted"),
        ];
        let shown = named.into_iter().filter(|&(end, _)| {
            self.count(end) > 0 || matches!(end, GameEnd::ToppedOut | GameEnd::Capped)
        });
        let parts = shown.map(|(end, name)| format!("{} {name}", numbers::count(self.count(end))));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// Those that topped out, the shortest first.
    fn lost_games(&self) -> Vec<u64> {
        let mut lost =
            Vec::from_iter(self.games.iter().filter(|game| game.end == GameEnd::ToppedOut));
        lost.sort_by_key(|game| game.pieces);
        lost.iter().map(|game| game.number).collect()
    }
}

impl fmt::Display for Report<Conditions> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (conditions, PlayerReport { bot, .. }) = (self.conditions, self.player());
        let mut rows = vec![
            ("player", self.player().description()),
            ("game", game_line(&conditions)),
            ("games", format!("{}: {}", numbers::count(self.games.len() as u64), self.endings())),
        ];
        rows.extend(self.cut_short().map(|text| ("", text)));
        rows.push(("lines", summary_line(self.lines())));
        if self.stopped() > 0 && conditions.goal().is_none() {
            rows.push(("", "a lower bound, as games were stopped before they ended".into()));
            if self.count(GameEnd::Capped) > 0 && bot.is_none() {
                rows.push((
                    "",
                    "`stacklens estimate` measures a life that is longer than the cap".into(),
                ));
            }
        }
        if let Some(lines) = self.lines_per_top_out() {
            rows.push(("", format!("for each top-out, {}", with_interval(lines, figure))));
        }
        if let Some(used) = self.pieces_used() {
            rows.push(("pieces", format!("{}, in the finished games", summary_line(used))));
        }
        if conditions.rules.set.attack.counts {
            rows.push(("attack", format!("{:.3} per piece", self.attack_per_piece())));
            let rate = with_interval(top_out_rate(&self.games), numbers::percent);
            rows.push(("", format!("with top-outs in {rate} of the games")));
        }
        if let Some(conduct) = bot {
            let slowest = format!("slowest move {:.1} ms", conduct.slowest_ms);
            let skipped =
                format!("{} suggestions skipped", numbers::count(conduct.skipped_suggestions));
            let forfeits = numbers::count(conduct.forfeits);
            rows.push(("bot", format!("{slowest}, {skipped}, {forfeits} games forfeited")));
        }
        rows.push(("speed", self.player().speed(self.pieces())));
        rows.extend(self.replays_row());
        rows.extend(self.lost_rows("lost", &self.lost_games(), ""));
        formatter.write_str(&output::headed_lines(&rows))
    }
}
