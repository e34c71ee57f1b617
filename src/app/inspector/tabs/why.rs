//! "Why not this one?": a move against the best, and what would change the AI's mind.

use std::sync::Arc;

use egui::{Align, Button, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::ai::explain::{amount, tipping_weight, why_not};
use crate::ai::{Analysis, Candidate, Feature, Weights};
use crate::app::inspector::panel::Tab;
use crate::app::inspector::selection::{BoardShows, PlaySelected, Selection};
use crate::app::inspector::terms;
use crate::app::play::{EditWeights, Pause, Planner};
use crate::app::shared::widgets::{dim, primary, strong};
use crate::app::shared::{UiView, language, names, t, tf, theme};
use crate::rules::Move;

const TIPPING: f32 = 118.0;

#[derive(Default)]
pub(super) struct WhyTab {
    tipping: Option<Tipping>,
}

/// The tipping weights of one move, kept until the move or the analysis changes.
struct Tipping {
    analysis: Arc<Analysis>,
    played: Move,
    weights: Vec<(Feature, Option<f64>)>,
}

impl Tab for WhyTab {
    fn name(&self) -> &'static str {
        t("Why")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let planner = view.get::<Planner>();
        let (Some(plan), Some(subject)) =
            (planner.shown(), view.get::<Selection>().subject(planner))
        else {
            return;
        };
        let analysis = &plan.analysis;
        let best = &analysis.candidates[0];
        let index = analysis.index_of(subject.played).unwrap_or(0);
        // The best move is explained by what the runner-up lacks.
        let other = analysis.candidates.get(index.max(1)).unwrap_or(best);
        ui.horizontal(|ui| {
            let title = if index == 0 {
                t("Why not the runner-up?").into()
            } else {
                tf("Why not move {0}?", &[&(index + 1)])
            };
            ui.label(strong(title, 13.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                show_buttons(ui, view, subject)
            });
        });
        // The same room whatever its length, so that the chart stands still while the AI plays.
        let height = if analysis.weights.depth > 1 && !view.get::<Pause>().is_paused() {
            48.0
        } else {
            32.0
        };
        ui.allocate_ui(vec2(ui.available_width() - 10.0, height), |ui| {
            ui.set_min_height(height);
            ui.label(why_not(analysis, other, language()));
        });
        if view.get::<Selection>().selected().is_some() && subject.reachable {
            ui.add(Label::new(dim(tf("Route: {0}", &[&names::route(&subject.route)]))).truncate());
        }
        let mut bars = terms::compare(analysis, other, best);
        if view.get::<Selection>().selected().is_none() || index == 0 {
            return terms::chart(ui, view, &bars, 0.0, |_, view, _, row| {
                if row.hovered() {
                    view.pointing.row = Some(other.played);
                }
            });
        }
        let tipping = self.tipping(analysis, other);
        if tipping.iter().any(|&(feature, value)| value == analysis.weights.get(feature)) {
            ui.horizontal(|ui| {
                ui.label(dim(t("One piece deep, this move is the best as it is.")));
                if ui.small_button(t("Search one piece deep")).clicked() {
                    view.ask(one_piece_deep((*analysis.weights).clone()));
                }
            });
            return terms::chart(ui, view, &bars, 0.0, |_, _, _, _| {});
        }
        for bar in &mut bars {
            bar.is_idle &= !tipping
                .iter()
                .any(|&(feature, value)| Some(feature) == bar.feature && value.is_some());
        }
        ui.horizontal(|ui| {
            ui.set_height(14.0);
            ui.label(dim(t("This move against the best")));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(10.0);
                ui.label(dim(t("Best, one piece deep, if the weight were")));
            });
        });
        terms::chart(ui, view, &bars, TIPPING, |ui, view, bar, row| {
            if let Some(&(feature, value)) =
                tipping.iter().find(|entry| Some(entry.0) == bar.feature)
            {
                let place = Rect::from_min_size(
                    row.rect.right_top() + vec2(2.0, 1.0),
                    vec2(TIPPING, terms::ROW - 2.0),
                );
                let within = UiBuilder::new()
                    .id_salt(feature)
                    .max_rect(place)
                    .layout(Layout::right_to_left(Align::Center));
                show_tipping(&mut ui.new_child(within), view, analysis, feature, value);
            }
        });
    }
}

impl WhyTab {
    fn tipping(
        &mut self,
        analysis: &Arc<Analysis>,
        candidate: &Candidate,
    ) -> &[(Feature, Option<f64>)] {
        self.tipping.take_if(|known| {
            !Arc::ptr_eq(&known.analysis, analysis) || known.played != candidate.played
        });
        let known = self.tipping.get_or_insert_with(|| {
            let terms = analysis.weights.terms().iter().enumerate();
            let weights = terms
                .map(|(term, &(feature, _))| (feature, tipping_weight(analysis, candidate, term)));
            Tipping {
                analysis: analysis.clone(),
                played: candidate.played,
                weights: weights.collect(),
            }
        });
        &known.weights
    }
}

fn show_buttons(ui: &mut Ui, view: &mut UiView, subject: &Candidate) {
    ui.add_space(10.0);
    if view.get::<Selection>().selected().is_none() {
        ui.label(dim(t("Click a row to ask about that move")));
        return;
    }
    let can_play = subject.reachable && view.get::<Planner>().current().is_some();
    if ui.add_enabled(can_play, primary(t("Play this one"))).clicked() {
        view.ask(PlaySelected);
    }
    for (shows, name) in [(BoardShows::After, t("Board after")), (BoardShows::Route, t("Route"))] {
        if ui.selectable_label(view.get::<Selection>().board_shows() == shows, name).clicked() {
            view.ask(shows);
        }
    }
}

fn show_tipping(
    ui: &mut Ui,
    view: &mut UiView,
    analysis: &Analysis,
    feature: Feature,
    value: Option<f64>,
) {
    let Some(value) = value else {
        ui.label(dim(t("no value does")).color(theme::FAINT));
        return;
    };
    let weight = analysis.weights.get(feature).unwrap_or_default();
    let text = format!("{} → {value}", amount(weight));
    let meaning = tf("Set {0} to {1}, and search one piece deep", &[&t(&feature.noun()), &value]);
    let response = ui.add(Button::new(RichText::new(text).size(11.5)).small());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &meaning));
    if response.on_hover_text(&meaning).clicked() {
        let mut weights = (*analysis.weights).clone();
        weights.set(feature, value);
        view.ask(one_piece_deep(weights));
    }
}

fn one_piece_deep(mut weights: Weights) -> EditWeights {
    weights.depth = 1;
    EditWeights(weights)
}
