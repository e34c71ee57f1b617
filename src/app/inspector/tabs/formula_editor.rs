//! Typing a formula. Whatever is sound goes onto the sliders at once, so there is nothing to apply.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Layout, Response, RichText, Stroke, TextBuffer, TextEdit, TextStyle, Ui};

use crate::ai::explain::amount;
use crate::ai::features::{FormulaText, Stage};
use crate::ai::formula::{FormulaFault, MAX_LENGTH, MAX_MEANING, MAX_NAME};
use crate::ai::{Feature, Weights};
use crate::app::play::is_inspecting;
use crate::app::shared::widgets::{self, dim, primary};
use crate::app::shared::{Pointing, UiView, language, t, tf, theme};

pub(super) struct FormulaEditor {
    /// As it is on the sliders.
    applied: FormulaText,
    typed: FormulaText,
    /// With the formula that has it, which may be one that names this one.
    fault: Option<(FormulaText, FormulaFault)>,
    wants_focus: bool,
}

/// Each with a title, and whether more of it is welcome.
pub(super) fn examples() -> [(&'static str, FormulaText, bool); 6] {
    let odd = "columns(top(x) % 2)";
    let shafts = "cells(not filled(x, y) and filled(x - 1, y) and filled(x + 1, y))";
    let flats = "columns(x < width - 1 and top(x) == top(x + 1))";
    let tall = "columns(max(0, top(x) - height / 2))";
    let examples = [
        (t("Blank"), "my_feature", "0", "", false),
        (t("Odd columns"), "odd_columns", odd, t("Columns of odd height."), false),
        (t("Shafts"), "shafts", shafts, t("Empty cells between two filled ones."), false),
        (t("Flat places"), "flat_places", flats, t("Neighbouring columns of equal height."), true),
        (t("Upper half"), "upper_half", tall, t("How far the columns reach past half way."), false),
        (t("Many holes"), "many_holes", "max(0, holes - 3)", t("Holes past the third."), false),
    ];
    examples.map(|(title, name, formula, meaning, is_welcome)| {
        let [name, formula, meaning] = [name, formula, meaning].map(String::from);
        (title, FormulaText { name, formula, meaning, ..FormulaText::default() }, is_welcome)
    })
}

impl FormulaEditor {
    /// Adds `example` under a name that is free, with a weight that makes itself felt.
    pub fn add(
        weights: &mut Weights,
        mut example: FormulaText,
        is_welcome: bool,
    ) -> Result<Self, String> {
        let names = (2..).map(|number| format!("{}_{number}", example.name));
        let mut names = [example.name.clone()].into_iter().chain(names);
        example.name = names.find(|it| weights.glossary().named(it).is_err()).unwrap_or_default();
        let mut glossary = weights.glossary().clone();
        let feature =
            glossary.define(example.clone()).map_err(|it| it.problem.in_words(language()))?;
        weights.set(feature, modest_weight(weights) * if is_welcome { 1.0 } else { -1.0 });
        let mut editor = Self::of(example);
        editor.typed.formula.retain(|_| editor.applied.formula != "0");
        Ok(editor)
    }

    pub fn of(text: FormulaText) -> Self {
        Self { applied: text.clone(), typed: text, fault: None, wants_focus: true }
    }

    /// `None` once other weights have taken the place of those that were being edited.
    pub fn feature(&self, weights: &Weights) -> Option<Feature> {
        let is_there = weights.glossary().texts().contains(&self.applied);
        weights.glossary().named(&self.applied.name).ok().filter(|_| is_there)
    }

    /// Returns whether it is to stay open.
    pub fn show(&mut self, ui: &mut Ui, view: &mut UiView, weights: &mut Weights) -> bool {
        let card = widgets::card().fill(theme::BACKDROP).corner_radius(6).inner_margin(8);
        let shown = card.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let is_done = ui.horizontal(|ui| self.show_labels(ui, weights)).inner;
            if self.show_formula(ui).changed() {
                let formula = self.typed.formula.clone();
                self.apply(weights, FormulaText { formula, ..self.applied.clone() });
            }
            self.show_state(ui, view, weights);
            !is_done
        });
        // A game that runs has the board first, and so has anything else that is pointed at.
        if is_inspecting(view.world()) {
            view.pointing.feature = view.pointing.feature.or(self.feature(weights));
        }
        shown.inner
    }

    fn apply(&mut self, weights: &mut Weights, text: FormulaText) {
        match weights.with_formula(&self.applied.name, text.clone()) {
            Ok(changed) => (*weights, self.applied, self.fault) = (changed, text, None),
            Err(fault) => self.fault = Some(*fault),
        }
    }

    /// Names and meanings are kept for good, so they count only when their field is left.
    fn show_labels(&mut self, ui: &mut Ui, weights: &mut Weights) -> bool {
        let name = TextEdit::singleline(&mut self.typed.name).font(TextStyle::Monospace);
        let label = ui.label(t("Name"));
        let name = ui.add(name.char_limit(MAX_NAME).desired_width(120.0)).labelled_by(label.id);
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let done = ui.add(primary(t("Done")));
            ui.menu_button(t("Help"), show_help);
            let meaning = TextEdit::singleline(&mut self.typed.meaning).char_limit(MAX_MEANING);
            let meaning = meaning.hint_text(dim(t("What it counts, in your words")));
            let meaning = ui.add(meaning.desired_width(ui.available_width() - 8.0));
            name_for_readers(ui, &meaning, t("Meaning"));
            (done.clicked(), meaning.lost_focus())
        });
        let (is_done, has_left_meaning) = row.inner;
        if name.lost_focus() || has_left_meaning || is_done {
            self.typed.name = self.typed.name.trim().to_lowercase().replace([' ', '-'], "_");
            let sound = FormulaText { formula: self.applied.formula.clone(), ..self.typed.clone() };
            self.apply(weights, sound);
            if self.fault.is_none() && !self.typed.formula.is_empty() {
                self.apply(weights, self.typed.clone());
            }
        }
        is_done && self.fault.is_none()
    }

    fn show_formula(&mut self, ui: &mut Ui) -> Response {
        let own = self.fault.as_ref().filter(|(text, _)| text.formula == self.typed.formula);
        let at = own.and_then(|(_, fault)| fault.at.clone()).unwrap_or_default();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let plain = TextFormat::simple(egui::FontId::monospace(13.0), theme::TEXT);
            let faulty = TextFormat {
                background: theme::WORSE.gamma_multiply(0.35),
                underline: Stroke::new(1.5, theme::WORSE),
                ..plain.clone()
            };
            let (mut job, text) = (LayoutJob::default(), text.as_str());
            let byte = |index| text.char_indices().nth(index).map_or(text.len(), |it| it.0);
            let (start, end) = (byte(at.start), byte(at.end));
            job.append(&text[..start], 0.0, plain.clone());
            job.append(&text[start..end], 0.0, faulty);
            job.append(&text[end..], 0.0, plain);
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        // One more than is allowed, so that a long paste gets a fault and is not cut short unseen.
        let field = TextEdit::multiline(&mut self.typed.formula).char_limit(MAX_LENGTH + 1);
        // The rows above change as the weights do, and the field must stay the same one.
        let field = field.id(egui::Id::new("formula"));
        let field = field.hint_text(dim(t("Type a formula, such as columns(top(x) % 2)")));
        let field =
            ui.add(field.desired_rows(2).desired_width(f32::INFINITY).layouter(&mut layouter));
        name_for_readers(ui, &field, t("Formula"));
        if self.wants_focus {
            // Until it holds: the click that opened the editor can take the focus away again.
            self.wants_focus = !field.has_focus() || ui.input(|it| it.pointer.any_released());
            field.request_focus();
            ui.scroll_to_rect(ui.min_rect().expand(60.0), None);
        }
        field
    }

    fn show_state(&self, ui: &mut Ui, view: &UiView, weights: &Weights) {
        if let Some((text, fault)) = &self.fault {
            let message = fault_in_words(text, fault, text.formula == self.typed.formula);
            ui.label(RichText::new(message).size(12.0).color(theme::WORSE));
        } else if let Some(feature) = self.feature(weights) {
            let kind = match feature.stage() {
                Stage::Placed => t("It is earned by each move of a plan."),
                Stage::Cleared => t("It is a shape: only the last board of a plan counts."),
            };
            let value = value_on_show(view, feature).map(amount);
            let value = value.map(|it| tf("{0} for the move on the board.", &[&it]));
            ui.label(dim(format!("{} {kind}", value.unwrap_or_default()).trim()));
        }
    }
}

pub(super) fn name_for_readers(ui: &Ui, field: &Response, name: &str) {
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
}

/// A quarter of the middle weight's size, in two digits.
fn modest_weight(weights: &Weights) -> f64 {
    let mut sizes =
        Vec::from_iter(weights.terms().iter().map(|it| it.1.abs()).filter(|&it| it > 0.0));
    sizes.sort_by(f64::total_cmp);
    let Some(middle) = sizes.get(sizes.len() / 2) else { return 1.0 };
    format!("{:.1e}", middle / 4.0).parse().unwrap_or(1.0)
}

/// The board is drawn after the panel, so this is of the frame before.
fn value_on_show(view: &UiView, feature: Feature) -> Option<f64> {
    let pointing = view.get::<Pointing>();
    pointing.marked_value.filter(|_| pointing.feature == Some(feature))
}

fn fault_in_words(text: &FormulaText, fault: &FormulaFault, is_own: bool) -> String {
    let problem = fault.problem.in_words(language());
    let Some(at) = &fault.at else { return tf("Not taken: {0}.", &[&problem]) };
    if !is_own {
        return tf("That would break `{0}`: {1}.", &[&text.name, &problem]);
    }
    let before: String = text.formula.chars().take(at.start).collect();
    let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
    tf("Line {0}, column {1}: {2}.", &[&before.split('\n').count(), &column, &problem])
}

fn show_help(ui: &mut Ui) {
    egui::Grid::new("formula help").show(ui, |ui| {
        for (part, meaning) in [
            ("filled(x, y)", t("1 for a filled cell, a wall or the floor")),
            ("top(x)", t("the height of a column")),
            ("columns(e) rows(e) cells(e)", t("e, added up over every x, every y, or both")),
            ("width height", t("the size of the board")),
            ("+ - * / % abs min max", t("arithmetic")),
            ("< <= == != >= > not and or", t("1 if true, else 0")),
            ("holes wells ...", t("the value of another feature")),
        ] {
            ui.monospace(part);
            ui.add(egui::Label::new(meaning).extend());
            ui.end_row();
        }
    });
}
