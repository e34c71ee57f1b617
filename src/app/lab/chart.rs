//! A plot as plain data, which the tab shows and a picture is made of.

use egui::{Color32, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart, GridMark, Line, PlotUi};

use crate::app::shared::widgets::{fixed_plot, round_marks, strong};
use crate::app::shared::{t, tf, theme};
use crate::lab::Conditions;

pub(super) struct Chart {
    pub title: String,
    /// What was played, and what came of it.
    pub notes: Vec<String>,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
}

#[derive(Clone)]
pub(super) struct Series {
    pub name: String,
    /// Follows the name in the legend.
    pub detail: String,
    pub colour: Color32,
    pub marks: SeriesMarks,
}

#[derive(Clone)]
pub(super) enum SeriesMarks {
    Curve { points: Vec<[f64; 2]>, width: f32 },
    Bars(Vec<Bar>),
}

/// A note on the games that a chart is of.
pub(super) fn describe(conditions: &Conditions) -> String {
    let Conditions { rules, mode, max_pieces, .. } = conditions;
    tf(
        "{0} rules, {1} × {2}, {3}, up to {4} pieces a game.",
        &[&t(&rules.set.title), &rules.width, &rules.height, &t(mode.title), max_pieces],
    )
}

impl Series {
    pub fn draw(self, plot: &mut PlotUi) {
        match self.marks {
            SeriesMarks::Curve { points, width } => {
                plot.line(Line::new(self.name, points).color(self.colour).width(width));
            }
            SeriesMarks::Bars(bars) => plot.bar_chart(BarChart::new(self.name, bars)),
        }
    }
}

impl Chart {
    /// With all that a reader needs who has not seen the tab. The legend covers no data.
    pub fn show_in_full(&self, ui: &mut Ui) {
        ui.label(strong(&self.title, 18.0));
        self.notes.iter().for_each(|note| _ = ui.label(note));
        for series in &self.series {
            ui.horizontal_wrapped(|ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(18.0, 9.0), Sense::hover());
                ui.painter().rect_filled(swatch, 2.0, series.colour);
                ui.label(strong(&series.name, 13.0));
                ui.colored_label(theme::DIM, &series.detail);
            });
        }
        ui.add_space(6.0);
        fixed_plot(ui, "picture", ui.available_height())
            .grid_color(theme::WALL)
            .x_grid_spacer(|input| round_marks(input.bounds, 8.0))
            .y_grid_spacer(|input| round_marks(input.bounds, 8.0))
            .x_axis_formatter(|mark, _| label(mark))
            .y_axis_formatter(|mark, _| label(mark))
            .x_axis_label(&self.x_label)
            .y_axis_label(&self.y_label)
            .y_axis_min_width(48.0)
            .show(ui, |plot| self.series.iter().cloned().for_each(|series| series.draw(plot)));
    }
}

fn label(mark: GridMark) -> String {
    let decimals = (-mark.step_size.log10() - 1e-9).ceil().max(0.0) as usize;
    format!("{:.decimals$}", mark.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_a_few_round_labels() {
        let labels = |bounds| {
            let marks = round_marks(bounds, 8.0);
            Vec::from_iter(marks.into_iter().map(label)).join(" ")
        };
        assert_eq!(labels((-10.0, 230.0)), "0 50 100 150 200");
        assert_eq!(labels((0.9, 3.1)), "1.0 1.5 2.0 2.5 3.0");
        assert_eq!(labels((0.595, 0.645)), "0.60 0.61 0.62 0.63 0.64");
        assert_eq!(labels((1.0, 1.0)), "");
    }
}
