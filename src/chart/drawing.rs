//! A plot as plain data, which the tab shows and a picture is made of.

use egui::{Color32, RichText, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart, GridMark, Line, PlotUi};

use super::axes::{fixed_plot, marks, round_marks};
use crate::theme;

#[derive(Clone, Default)]
pub(crate) struct Chart {
    pub title: String,
    /// What was played, and what came of it.
    pub notes: Vec<String>,
    pub x_label: String,
    pub y_label: String,
    /// If there are any, they name 0, -1 and so on down the side, in place of numbers.
    pub rows: Vec<String>,
    pub series: Vec<Series>,
}

#[derive(Clone)]
pub(crate) struct Series {
    /// With none, it is left out of the legend.
    pub name: String,
    /// Follows the name in the legend.
    pub detail: String,
    pub colour: Color32,
    pub marks: SeriesMarks,
}

#[derive(Clone)]
pub(crate) enum SeriesMarks {
    Curve {
        points: Vec<[f64; 2]>,
        width: f32,
    },
    Bars(Vec<Bar>),
    /// Each from one point to another.
    Strokes(Vec<[[f64; 2]; 2]>),
}

impl Series {
    pub fn draw(self, plot: &mut PlotUi) {
        match self.marks {
            SeriesMarks::Curve { points, width } => {
                plot.line(Line::new(self.name, points).color(self.colour).width(width));
            }
            SeriesMarks::Bars(bars) => plot.bar_chart(BarChart::new(self.name, bars)),
            SeriesMarks::Strokes(strokes) => {
                for ends in strokes {
                    plot.line(Line::new("", Vec::from(ends)).color(self.colour).width(1.5));
                }
            }
        }
    }
}

impl Chart {
    /// With all that a reader needs who has not seen the tab. The legend covers no data.
    pub fn show_in_full(&self, ui: &mut Ui) {
        let strong = |text: &str, size| RichText::new(text).font(theme::bold(size));
        ui.label(strong(&self.title, 18.0));
        self.notes.iter().for_each(|note| _ = ui.label(note));
        for series in self.series.iter().filter(|series| !series.name.is_empty()) {
            ui.horizontal_wrapped(|ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(18.0, 9.0), Sense::hover());
                ui.painter().rect_filled(swatch, 2.0, series.colour);
                ui.label(strong(&series.name, 13.0));
                ui.colored_label(theme::DIM, &series.detail);
            });
        }
        ui.add_space(6.0);
        self.show_plot(ui, ui.available_height());
    }

    pub fn show_plot(&self, ui: &mut Ui, height: f32) {
        let last_row = self.rows.len() as f64 - 1.0;
        let row_name = |mark: GridMark| self.rows.get(-mark.value as usize).cloned();
        fixed_plot(ui, &self.y_label, height)
            .grid_color(theme::WALL)
            .x_grid_spacer(|input| round_marks(input.bounds, 8.0))
            .y_grid_spacer(|input| match self.rows.len() {
                0 => round_marks(input.bounds, (height / 40.0).into()),
                // egui hides labels that it takes to be close together.
                _ => Vec::from_iter(
                    marks(-last_row, 0.0, 1.0)
                        .into_iter()
                        .map(|it| GridMark { step_size: 1e3, ..it }),
                ),
            })
            .x_axis_formatter(|mark, _| label(mark))
            .y_axis_formatter(|mark, _| row_name(mark).unwrap_or_else(|| label(mark)))
            .x_axis_label(&self.x_label)
            .y_axis_label(&self.y_label)
            .y_axis_min_width(48.0)
            .show(ui, |plot| self.series.iter().cloned().for_each(|series| series.draw(plot)));
    }
}

fn label(mark: GridMark) -> String {
    // egui leaves out a label that is wider than a step.
    if mark.step_size >= 1e5 && mark.value != 0.0 {
        let (unit, letter) = if mark.step_size < 1e8 { (1e6, 'M') } else { (1e9, 'B') };
        return format!("{}{letter}", mark.value / unit);
    }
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
        assert_eq!(labels((0.0, 2.4e6)), "0 0.5M 1M 1.5M 2M");
        assert_eq!(labels((1.0, 1.0)), "");
    }
}
