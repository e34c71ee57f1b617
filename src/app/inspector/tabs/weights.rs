//! The sliders that change the AI, and its weights files.

use std::path::PathBuf;

use egui::{
    Button, ComboBox, DragValue, Grid, RichText, Slider, SliderClamping, TextEdit, Ui, WidgetInfo,
    WidgetType,
};

use super::formula_editor::{FormulaEditor, examples};
use crate::ai::weights::MAX_WEIGHT;
use crate::ai::{DEPTHS, Feature, Weights};
use crate::app::inspector::panel::Tab;
use crate::app::inspector::weights_files::{open_weights, save_weights};
use crate::app::play::{
    ChooseWeights, EditWeights, MyWeights, Planner, delete_weights, pause_game, reset_weights,
    return_to_weights,
};
use crate::app::shared::{Notice, UiView, language, t, tf, theme};

/// The width that the buttons need to have the file beside them.
const ONE_ROW: f32 = 740.0;
/// In characters.
const LONGEST_NOUN: usize = 22;

pub(super) struct WeightsTab {
    path: String,
    editor: Option<FormulaEditor>,
    /// The weights that were last asked for, with the frame.
    asked: Option<(u64, Weights)>,
    /// The weights that Reset took away, and those that it brought back.
    last_reset: Option<[Weights; 2]>,
}

impl Default for WeightsTab {
    fn default() -> Self {
        Self { path: "my-weights.toml".into(), editor: None, asked: None, last_reset: None }
    }
}

impl Tab for WeightsTab {
    fn name(&self) -> &'static str {
        t("Weights")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let planner = view.get::<Planner>();
        let present = planner.sliders();
        // A pass that runs twice has not had its request carried out yet.
        let waiting = self.asked.take().filter(|asked| asked.0 == ui.ctx().cumulative_frame_nr());
        let mut weights = waiting.map_or_else(|| (**present).clone(), |asked| asked.1);
        let (has_room, mut to_save) = (ui.available_width() >= ONE_ROW, None);
        ui.horizontal_wrapped(|ui| {
            self.offer_reset(ui, view);
            add_feature(ui, &mut weights);
            self.add_formula(ui, view, &mut weights);
            let label = ui.label(t("Depth"));
            ui.add(DragValue::new(&mut weights.depth).range(DEPTHS).speed(0.05))
                .labelled_by(label.id);
            ui.push_id("delete", |ui| {
                if let Some(entry) = view.get::<MyWeights>().entry_of(present) {
                    let about = tf("Deletes “{0}” from the presets.", &[&entry.name]);
                    view.on_click(
                        ui.button(t("Delete")).on_hover_text(about),
                        delete_weights(entry.clone()),
                    );
                }
            });
            if has_room {
                to_save = self.show_file(ui, view);
            }
        });
        if !has_room {
            to_save = ui.horizontal(|ui| self.show_file(ui, view)).inner;
        }
        self.editor.take_if(|editor| {
            editor.feature(&weights).is_none() || !editor.show(ui, view, &mut weights)
        });
        self.show_terms(ui, view, &mut weights);
        if weights != **present {
            self.asked = Some((ui.ctx().cumulative_frame_nr(), weights.clone()));
            view.ask(EditWeights(weights));
        }
        // Last, since the same click may have left a formula's name, and so changed it.
        if let Some(path) = to_save {
            view.ask(save_weights(path));
        }
    }
}

impl WeightsTab {
    fn offer_reset(&mut self, ui: &mut Ui, view: &mut UiView) {
        let planner = view.get::<Planner>();
        let (present, loaded) = (&**planner.sliders(), planner.loaded());
        if let Some([before, _]) = self.last_reset.as_ref().filter(|it| it[1] == *present) {
            view.on_click(ui.button(t("Undo reset")), return_to_weights(before.clone()));
        } else if ui.add_enabled(present != loaded, Button::new(t("Reset"))).clicked() {
            self.last_reset = Some([present.clone(), loaded.clone()]);
            view.ask(reset_weights);
        }
    }

    fn add_formula(&mut self, ui: &mut Ui, view: &mut UiView, weights: &mut Weights) {
        let menu = ComboBox::from_id_salt("add formula").width(0.0).selected_text(t("New formula"));
        menu.show_ui(ui, |ui| {
            for (title, example, is_welcome) in examples() {
                let entry = ui.selectable_label(false, title);
                let hint = format!("{}\n{}", example.meaning, example.formula);
                let entry =
                    if example.meaning.is_empty() { entry } else { entry.on_hover_text(hint) };
                if entry.clicked() {
                    match FormulaEditor::add(weights, example, is_welcome) {
                        Ok(editor) => self.open(view, editor),
                        Err(fault) => view.ask(Notice::warning(fault)),
                    }
                }
            }
        });
    }

    fn open(&mut self, view: &mut UiView, editor: FormulaEditor) {
        self.editor = Some(editor);
        view.ask(pause_game);
    }

    /// The formula that is being edited comes first, right below its editor.
    fn show_terms(&mut self, ui: &mut Ui, view: &mut UiView, weights: &mut Weights) {
        let edited = self.editor.as_ref().and_then(|editor| editor.feature(weights));
        let loaded = view.get::<Planner>().loaded();
        let mut terms = weights.terms().to_vec();
        terms.sort_by_key(|term| Some(term.0) != edited);
        ui.spacing_mut().slider_width = (ui.available_width() - 280.0).max(100.0);
        Grid::new("weights").min_col_width(20.0).spacing([8.0, 2.0]).show(ui, |ui| {
            for (feature, weight) in terms {
                self.show_name(ui, view, weights, feature);
                show_weight(ui, weights, feature, weight, reach(loaded, feature));
                ui.end_row();
            }
        });
    }

    fn show_name(&mut self, ui: &mut Ui, view: &mut UiView, weights: &Weights, feature: Feature) {
        let mut noun = t(&feature.noun()).to_owned();
        if let Some((end, _)) = noun.char_indices().nth(LONGEST_NOUN) {
            noun.replace_range(end.., "…");
        }
        let name = if feature.is_formula() {
            let name = ui.link(RichText::new(&noun).color(theme::BETTER));
            name.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Link, true, tf("Edit {0}", &[&noun]))
            });
            name
        } else {
            ui.label(&noun)
        };
        if name.hovered() {
            view.pointing.feature = Some(feature);
        }
        if name.on_hover_text(feature.description(language())).clicked()
            && let Some(text) =
                weights.glossary().texts().into_iter().find(|it| it.name == feature.name())
        {
            self.open(view, FormulaEditor::of(text));
        }
    }

    /// Returns the file that is to be saved, if any is.
    fn show_file(&mut self, ui: &mut Ui, view: &mut UiView) -> Option<PathBuf> {
        let field =
            TextEdit::singleline(&mut self.path).desired_width(ui.available_width() - 150.0);
        ui.add(field.hint_text(t("Weights file")).char_limit(1024));
        let path = PathBuf::from(self.path.trim());
        #[cfg(target_family = "wasm")]
        view.ask(
            crate::app::shared::pick_file(ui, t("Load"))
                .map(|it| open_weights(it.into(), ChooseWeights)),
        );
        #[cfg(not(target_family = "wasm"))]
        if ui.button(t("Load")).clicked() {
            view.ask(open_weights(path.clone(), ChooseWeights));
        }
        ui.button(t("Save")).clicked().then_some(path)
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
    let menu = ComboBox::from_id_salt("add feature").width(0.0).selected_text(t("Add feature"));
    menu.show_ui(ui, |ui| {
        let unused = weights.glossary().features().filter(|&it| weights.get(it).is_none());
        for feature in Vec::from_iter(unused) {
            let entry = ui.selectable_label(false, t(&feature.noun()));
            if entry.on_hover_text(feature.description(language())).clicked() {
                weights.set(feature, 0.0);
            }
        }
    });
}

fn show_weight(ui: &mut Ui, weights: &mut Weights, feature: Feature, mut weight: f64, reach: f64) {
    let noun = t(&feature.noun()).to_owned();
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
        weights.forget(feature);
    }
}
