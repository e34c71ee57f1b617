//! The frame of every plot.

use egui::{Sense, Ui};
use egui_plot::GridMark;

use crate::theme;

/// A plot that shows all of its data and cannot be moved.
pub(crate) fn fixed_plot(ui: &Ui, id: &str, height: f32) -> egui_plot::Plot<'static> {
    egui_plot::Plot::new(id)
        // The last label of the axis sticks out.
        .width(ui.available_width() - 24.0)
        .height(height)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .sense(Sense::hover())
        .grid_color(theme::LINE)
        .include_y(0.0)
}

/// At most `most` steps of 1, 2 or 5 times a power of ten. The default grid may label only one line.
pub(crate) fn round_marks((low, high): (f64, f64), most: f64) -> Vec<GridMark> {
    let least = (high - low) / most;
    let power = 10_f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power);
    let step = steps.into_iter().find(|&step| step >= least && step.is_normal());
    step.map_or(Vec::new(), |step| marks(low, high, step))
}

pub(crate) fn marks(low: f64, high: f64, step_size: f64) -> Vec<GridMark> {
    let steps = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    steps.map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
}
