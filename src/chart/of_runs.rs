//! What the lab's results look like.

use egui::Color32;
use egui_plot::Bar;

use super::drawing::{Chart, Series, SeriesMarks};
use crate::lab::{Conditions, Estimate, Tuner};
use crate::lang::Language;
use crate::numbers::count;
use crate::theme;

pub(crate) const COLOURS: [Color32; 2] = [theme::BETTER, theme::WORSE];
const BINS: usize = 20;

/// A note on the games that a chart is of.
pub(crate) fn describe(conditions: &Conditions, is_estimated: bool, language: Language) -> String {
    let Conditions { rules, mode, max_pieces, .. } = conditions;
    let (title, mode) = (language.t(&rules.set.title), language.t(mode.title));
    if is_estimated {
        return language.tf(
            "{0} rules, {1} × {2}, estimated from near-deaths.",
            &[&title, &rules.width, &rules.height],
        );
    }
    language.tf(
        "{0} rules, {1} × {2}, {3}, up to {4} pieces a game.",
        &[&title, &rules.width, &rules.height, &mode, &count(*max_pieces)],
    )
}

fn unnamed(colour: Color32, marks: SeriesMarks) -> Series {
    Series { name: String::new(), detail: String::new(), colour, marks }
}

fn is_bounded(score: &Estimate) -> bool {
    score.ci95.iter().all(|end| end.is_finite())
}

impl Chart {
    /// How many games had each score, for one player or two. Each series has yet to be named.
    pub fn of_scores(scores: &[Vec<f64>], unit: &str, language: Language) -> Self {
        let all = || scores.iter().flatten().copied();
        let low = all().reduce(f64::min).unwrap_or(0.0);
        let width = ((all().fold(low, f64::max) - low) / BINS as f64).max(0.005);
        let share = 0.84 / scores.len() as f64;
        let series = |(side, (scores, colour)): (usize, (&Vec<f64>, Color32))| {
            let mut counts = [0.0; BINS];
            for score in scores {
                counts[(((score - low) / width) as usize).min(BINS - 1)] += 1.0;
            }
            let bar = |(bin, count): (usize, f64)| {
                let centre = low + width * (bin as f64 + 0.08 + share * (side as f64 + 0.5));
                Bar::new(centre, count).width(width * share).fill(colour).stroke((0.0, colour))
            };
            unnamed(colour, SeriesMarks::Bars(counts.into_iter().enumerate().map(bar).collect()))
        };
        let series = scores.iter().zip(COLOURS).enumerate().map(series).collect();
        Self {
            x_label: language.t(unit).into(),
            y_label: language.t("games").into(),
            series,
            ..Self::default()
        }
    }

    /// A bar for each player, with its interval.
    pub fn of_players(players: &[(String, Estimate)], unit: &str, language: Language) -> Self {
        let rows = || (0..).map(|row| -f64::from(row)).zip(players.iter().map(|player| player.1));
        let bar = |(y, score): (f64, Estimate)| {
            Bar::new(y, score.mean)
                .horizontal()
                .width(0.6)
                .fill(theme::ACCENT)
                .stroke((0.0, theme::ACCENT))
        };
        let bars = rows().filter(|row| row.1.mean.is_finite()).map(bar).collect();
        let intervals =
            rows().filter(|row| is_bounded(&row.1)).map(|(y, it)| it.ci95.map(|x| [x, y]));
        Self {
            x_label: language.t(unit).into(),
            rows: players.iter().map(|player| player.0.chars().take(32).collect()).collect(),
            series: vec![
                unnamed(theme::ACCENT, SeriesMarks::Bars(bars)),
                unnamed(theme::TEXT, SeriesMarks::Strokes(intervals.collect())),
            ],
            ..Self::default()
        }
    }

    /// The score at each value of one weight, with its interval.
    pub fn of_sweep(feature: &str, scores: &[(f64, Estimate)], unit: &str) -> Self {
        let points = scores.iter().filter(|it| it.1.mean.is_finite()).map(|&(x, it)| [x, it.mean]);
        let intervals =
            scores.iter().filter(|it| is_bounded(&it.1)).map(|&(x, it)| it.ci95.map(|y| [x, y]));
        let series = vec![
            unnamed(theme::BETTER, SeriesMarks::Curve { points: points.collect(), width: 2.0 }),
            unnamed(theme::TEXT, SeriesMarks::Strokes(intervals.collect())),
        ];
        Self { x_label: feature.into(), y_label: unit.into(), series, ..Self::default() }
    }

    /// The learning curve.
    pub fn of_tuning(tuner: &Tuner, name: &str, language: Language) -> Self {
        let curve = |name: &str, values: Vec<f64>, colour, width| {
            let points = (1..).zip(values).map(|(x, y)| [f64::from(x), y]).collect();
            Series { name: name.into(), ..unnamed(colour, SeriesMarks::Curve { points, width }) }
        };
        let (means, bests) = tuner.history.iter().map(|it| (it.score, it.best)).unzip();
        Self {
            title: language.tf("Tuning {0}", &[&name]),
            notes: vec![describe(&tuner.plan.conditions, tuner.plan.estimate, language)],
            x_label: language.t("generation").into(),
            y_label: language.t(tuner.plan.objective.unit()).into(),
            rows: Vec::new(),
            series: vec![
                curve(language.t("best of a generation"), bests, theme::DIM, 1.5),
                curve(language.t("mean of a generation"), means, theme::CHOSEN, 2.0),
            ],
        }
    }
}
