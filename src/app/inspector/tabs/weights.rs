//! The sliders that change the AI, and its weights files.

use std::path::PathBuf;

use egui::{
    Button, ComboBox, DragValue, Grid, Slider, SliderClamping, TextEdit, Ui, WidgetInfo, WidgetType,
};

use crate::ai::weights::MAX_WEIGHT;
use crate::ai::{DEPTHS, Feature, Weights};
use crate::app::inspector::panel::Tab;
use crate::app::inspector::weights_files::{OpenWeights, SaveWeights, WouldReplace};
use crate::app::play::{EditWeights, Planner};
use crate::app::shared::{UiView, t, tf};

pub(super) struct WeightsTab {
    path: String,
}

impl Default for WeightsTab {
    fn default() -> Self {
        Self { path: "my-weights.toml".into() }
    }
}

impl Tab for WeightsTab {
    fn name(&self) -> &'static str {
        t("Weights")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let planner = view.get::<Planner>();
        let mut weights = (**planner.weights()).clone();
        ui.horizontal(|ui| {
            if ui.add_enabled(weights != *planner.loaded(), Button::new(t("Reset"))).clicked() {
                weights = planner.loaded().clone();
            }
            add_feature(ui, &mut weights);
            let label = ui.label(t("Depth"));
            ui.add(DragValue::new(&mut weights.depth).range(DEPTHS).speed(0.05))
                .labelled_by(label.id);
            self.show_file(ui, view);
        });
        ui.spacing_mut().slider_width = ui.available_width() - 280.0;
        Grid::new("weights").min_col_width(20.0).spacing([8.0, 2.0]).show(ui, |ui| {
            for &(feature, weight) in planner.weights().terms() {
                show_term(ui, &mut weights, feature, weight, reach(planner.loaded(), feature));
                ui.end_row();
            }
        });
        if weights != **planner.weights() {
            view.ask(EditWeights(weights));
        }
    }
}

impl WeightsTab {
    fn show_file(&mut self, ui: &mut Ui, view: &mut UiView) {
        let field =
            TextEdit::singleline(&mut self.path).desired_width(ui.available_width() - 150.0);
        ui.add(field.hint_text(t("Weights file")).char_limit(1024));
        let path = PathBuf::from(self.path.trim());
        if ui.button(t("Load")).clicked() {
            view.ask(OpenWeights(path.clone()));
        }
        let is_confirmed = view.get::<WouldReplace>().0.as_ref() == Some(&path);
        if ui.button(if is_confirmed { t("Replace?") } else { t("Save") }).clicked() {
            view.ask(SaveWeights(path));
        }
    }
}

/// How far a slider goes either way. It follows the loaded weights, so it stays put in a drag.
fn reach(loaded: &Weights, feature: Feature) -> f64 {
    let sizes = loaded.terms().iter().map(|term| term.1.abs());
    let typical = sizes.sum::<f64>() / loaded.terms().len().max(1) as f64;
    let own = loaded.get(feature).map_or(typical, f64::abs);
    let reach = (3.0 * own).max(typical / 2.0).min(MAX_WEIGHT);
    if reach > 0.0 { reach } else { 10.0 }
}

fn add_feature(ui: &mut Ui, weights: &mut Weights) {
    ComboBox::from_id_salt("add feature").width(110.0).selected_text(t("Add feature")).show_ui(
        ui,
        |ui| {
            for feature in Feature::all() {
                if weights.get(feature).is_none()
                    && ui
                        .selectable_label(false, t(&feature.noun()))
                        .on_hover_text(t(feature.meaning()))
                        .clicked()
                {
                    weights.set(feature, 0.0);
                }
            }
        },
    );
}

fn show_term(ui: &mut Ui, weights: &mut Weights, feature: Feature, mut weight: f64, reach: f64) {
    let noun = t(&feature.noun()).to_owned();
    ui.label(&noun).on_hover_text(t(feature.meaning()));
    let slider =
        Slider::new(&mut weight, -reach..=reach).clamping(SliderClamping::Never).show_value(false);
    let slider = ui.add(slider);
    slider.widget_info(|| WidgetInfo::slider(true, weight, tf("Weight of {0}", &[&noun])));
    let field = DragValue::new(&mut weight)
        .range(-MAX_WEIGHT..=MAX_WEIGHT)
        .speed(reach / 300.0)
        .max_decimals(4);
    if (slider | ui.add_sized([66.0, 20.0], field)).changed() && weight.is_finite() {
        weights.set(feature, weight);
    }
    let remove = ui.small_button("×");
    let meaning = tf("Remove {0}", &[&noun]);
    remove.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &meaning));
    if remove.on_hover_text(&meaning).clicked() {
        weights.remove(feature);
    }
}
