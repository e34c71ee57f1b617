//! Several players' reports side by side: as text, JSON, CSV and a plot.

use std::fmt::Display;

use serde::Serialize;
use serde_json::json;

use super::compared::{Compared, Difference};
use crate::ai::export::{csv_field, inert};
use crate::chart::{Chart, describe};
use crate::cli::lab::report::{Report, figure, game_line};
use crate::cli::{Failure, output};
use crate::lab::statistics::interval_in_words;
use crate::lab::{Estimate, Objective, Verdict};
use crate::lang::Language;

const ENGLISH: Language = Language::ENGLISH;

pub(super) enum Layout {
    /// Two whole reports, and a verdict.
    Pair,
    Table,
    /// A table over the weights of this feature.
    Sweep(String),
}

pub(super) struct Results<C: Compared> {
    pub reports: Vec<Report<C>>,
    pub objective: Objective,
    pub layout: Layout,
}

#[derive(Serialize)]
struct Row<'a, R> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
    score: Estimate,
    /// From the first row.
    difference: Option<Difference>,
    verdict: Option<Verdict>,
    #[serde(flatten)]
    report: &'a R,
}

/// Of a pair or a table.
#[derive(Serialize)]
struct Written<T> {
    #[serde(flatten)]
    players: T,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut_short: bool,
    objective: Objective,
}

impl<C: Compared> Results<C>
where
    Report<C>: Serialize + Display,
{
    fn pair(&self) -> [&Report<C>; 2] {
        [&self.reports[0], &self.reports[1]]
    }

    fn swept(&self) -> Option<&str> {
        if let Layout::Sweep(feature) = &self.layout { Some(feature) } else { None }
    }

    fn rows(&self) -> Vec<Row<'_, Report<C>>> {
        let mut rows = Vec::new();
        for report in &self.reports {
            let difference = (!rows.is_empty())
                .then(|| C::difference([report, &self.reports[0]], self.objective));
            let options = &report.players[0].options;
            rows.push(Row {
                name: &options.name,
                weight: self.swept().and_then(|feature| options.terms.get(feature)?.as_f64()),
                score: C::score(report, self.objective),
                difference,
                verdict: difference.map(|it| it.verdict),
                report,
            });
        }
        rows
    }

    pub fn print(&self, json: bool, csv: bool) -> Result<(), Failure> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Players<'a, R> {
            Pair { a: &'a R, b: &'a R, difference: Difference, verdict: Verdict },
            Table { sweep: Option<&'a str>, rows: Vec<Row<'a, R>> },
        }
        let (objective, cut_short) =
            (self.objective, self.reports.iter().any(|it| it.cut_short().is_some()));
        let print_json = |players| output::print_json(&Written { players, cut_short, objective });
        match self.layout {
            _ if csv => output::print_csv(self.csv()),
            Layout::Pair if json => {
                let ([a, b], difference) = (self.pair(), C::difference(self.pair(), objective));
                print_json(Players::Pair { a, b, difference, verdict: difference.verdict })
            }
            Layout::Pair => output::print(format!(
                "A\n{}\n\nB\n{}\n\n{}",
                self.reports[0],
                self.reports[1],
                self.verdict()
            )),
            _ if json => print_json(Players::Table { sweep: self.swept(), rows: self.rows() }),
            _ => output::print(self.table()),
        }
    }

    fn verdict(&self) -> String {
        let (pair @ [a, b], objective) = (self.pair(), self.objective);
        let Difference { estimate, verdict, .. } = C::difference(pair, objective);
        let names =
            [format!("A ({})", a.players[0].name()), format!("B ({})", b.players[0].name())];
        let words = verdict.in_words(&names, ENGLISH) + &C::caveat(pair, objective, verdict);
        if !estimate.mean.is_finite() {
            return words;
        }
        let interval = interval_in_words(estimate.ci95, figure, ENGLISH);
        format!("A - B   {} {} ({interval})\n{words}", figure(estimate.mean), objective.unit())
    }

    fn table(&self) -> String {
        let (rows, first) = (self.rows(), &self.reports[0]);
        let cells = |row: &Row<Report<C>>| {
            let known = |value: f64| if value.is_finite() { figure(value) } else { "?".into() };
            let times = Some(row.score.mean / rows[0].score.mean).filter(|it| it.is_finite());
            let verdict = match row.verdict {
                None => "",
                Some(Verdict::FirstIsBetter) => "better",
                Some(Verdict::SecondIsBetter) => "worse",
                Some(Verdict::HiddenByCap) => "hidden by the cap",
                Some(Verdict::SameScores) => "the same",
                Some(Verdict::CannotTellYet) => "cannot tell yet",
            };
            let [low, high] = row.score.ci95.map(known);
            let times = times.map_or(String::new(), |times| format!("x {times:.2}"));
            [
                output::one_line(row.name),
                known(row.score.mean),
                format!("{low} to {high}"),
                times,
                verdict.into(),
            ]
        };
        let headings =
            ["player", self.objective.unit(), "95% interval", "of the first", ""].map(String::from);
        let mut heading = vec![("game", game_line(first.conditions.games()))];
        heading
            .extend((!C::IS_ESTIMATED).then(|| ("games", format!("{} each", first.games.len()))));
        heading.extend(self.reports.iter().find_map(Report::cut_short).map(|text| ("", text)));
        let table = output::table([headings].into_iter().chain(rows.iter().map(cells)), &[0, 4]);
        let caveats = rows
            .iter()
            .filter_map(|row| Some(C::caveat([row.report, first], self.objective, row.verdict?)));
        let caveat = caveats.max_by_key(String::len).unwrap_or_default();
        format!("{}\n\n{table}\n\n{}", output::headed_lines(&heading), caveat.trim())
            .trim_end()
            .into()
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let cells = |row: Row<Report<C>>| {
            let row = json!({"weight": row.weight, "score": row.score, "difference": row.difference, "verdict": row.verdict, "name": inert(row.name), "games": row.report.games.len()});
            let parts = |it: &serde_json::Value| {
                [it["mean"].clone(), it["ci95"][0].clone(), it["ci95"][1].clone()]
            };
            let fields = ["name", "weight", "games"].map(|key| row[key].clone()).into_iter();
            let fields = fields.chain(parts(&row["score"])).chain(parts(&row["difference"]));
            fields.chain([row["verdict"].clone()]).map(|field| csv_field(&field)).collect()
        };
        let headings =
            "name weight games mean low high difference difference_low difference_high verdict";
        [headings.split(' ').map(String::from).collect()]
            .into_iter()
            .chain(self.rows().into_iter().map(cells))
            .collect()
    }

    pub fn chart(&self) -> Chart {
        let (rows, unit) = (self.rows(), self.objective.unit());
        let mut notes =
            vec![describe(self.reports[0].conditions.games(), C::IS_ESTIMATED, ENGLISH)];
        if let Layout::Pair = self.layout {
            notes.push(self.verdict().replace('\n', ". "));
            if let Some(chart) = C::chart(self.pair(), self.objective) {
                return Chart { notes, ..chart };
            }
        }
        let chart = match self.swept() {
            Some(feature) => {
                let scores =
                    Vec::from_iter(rows.iter().filter_map(|row| Some((row.weight?, row.score))));
                Chart::of_sweep(feature, &scores, unit)
            }
            None => Chart::of_players(
                &Vec::from_iter(rows.iter().map(|row| (output::one_line(row.name), row.score))),
                unit,
                ENGLISH,
            ),
        };
        Chart { title: format!("Mean {unit}, with 95% intervals"), notes, ..chart }
    }
}
