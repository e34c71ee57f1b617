//! "Why not this one?": a move against the best, and what would change the AI's mind.

use egui::{Align, Align2, Button, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use crate::ai::explain::{Group, Scale, WeightChange, amount, why_not};
use crate::ai::features::Family;
use crate::ai::{Analysis, Candidate};
use crate::app::inspector::line::{self, PlayedLine, terms_of};
use crate::app::inspector::panel::Tab;
use crate::app::inspector::selection::{BoardShows, Scope, Selection, play_selected};
use crate::app::inspector::terms;
use crate::app::inspector::weight_changes::WeightChanges;
use crate::app::play::{EditWeights, Planner, is_inspecting};
use crate::app::shared::widgets::{Pen, dim, primary, strong};
use crate::app::shared::{UiView, language, names, t, tf, theme};

/// The room beside a bar for its weight's change.
const CHANGE: f32 = 118.0;
/// The share of the tab's width that the two last boards take, and their greatest height.
const BOARDS_SHARE: f32 = 0.4;
const BOARDS_HEIGHT: f32 = 190.0;

#[derive(Default)]
pub(super) struct WhyTab {
    opened: Option<Family>,
}

impl Tab for WhyTab {
    fn name(&self) -> &'static str {
        t("Why")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let Some(plan) = &view.get::<Planner>().shown else { return };
        let (analysis, selection) = (&*plan.analysis, view.get::<Selection>());
        let Some(contender) = selection.contender(analysis) else { return };
        let selected = selection.selected.and_then(|played| analysis.index_of(played));
        show_verdict(ui, view, analysis, selected, contender);
        let candidates = &analysis.candidates;
        let scope = selection.scope;
        let [own, other] = [contender, 0].map(|it| terms_of(analysis, &candidates[it], scope));
        let bars = terms::compare(&analysis.weights, &own, &other, self.opened);

        // An outside bot's move is selected in play too, when no changes are looked for.
        let is_questioned = selected == Some(contender)
            && candidates[contender].is_viable()
            && is_inspecting(view.world());
        let changes = view.get::<WeightChanges>().of(analysis, candidates[contender].played);
        let is_beside_bars = analysis.full_depth == 1
            && !theme::is_upright(ui)
            && matches!(bars.first().map(|it| it.group), Some(Group::Feature(_)));
        if is_questioned && !is_beside_bars {
            show_changes(ui, view, analysis, changes);
        }
        let beside = changes.filter(|_| is_questioned && is_beside_bars);
        show_chart_heading(ui, contender, beside);

        let whole = ui.available_rect_before_wrap();
        let shows_boards =
            analysis.full_depth > 1 && scope == Scope::WholeLine && !theme::is_upright(ui);
        let chart_width = whole.width() * if shows_boards { 1.0 - BOARDS_SHARE } else { 1.0 };
        let chart = UiBuilder::new().max_rect(whole.with_max_x(whole.left() + chart_width));
        let spare = if beside.is_some() { CHANGE } else { 0.0 };
        let show_chart = |ui: &mut Ui| terms::chart(ui, view, &bars, Scale::of(analysis), spare);
        for (group, row) in ui.scope_builder(chart, show_chart).inner {
            if row.hovered() && selected != Some(contender) {
                view.pointing.row = Some(candidates[contender].played);
            }
            match (group, beside) {
                (Group::Family(family), _) if row.clicked() => {
                    self.opened = Some(family).filter(|&family| self.opened != Some(family));
                }
                (Group::Feature(feature), Some(changes)) => {
                    let corner = row.rect.right_top() + vec2(2.0, 1.0);
                    let place = Rect::from_min_size(corner, vec2(CHANGE, terms::ROW - 2.0));
                    let within = UiBuilder::new().id_salt(feature).max_rect(place);
                    let ui = &mut ui.new_child(within.layout(Layout::right_to_left(Align::Center)));
                    if let Some(&change) = changes.iter().find(|change| change.feature == feature) {
                        show_change(ui, view, analysis, change, false);
                    }
                }
                _ => {}
            }
        }
        if shows_boards {
            // They stay in sight while a long chart scrolls.
            let top = whole.top().max(ui.clip_rect().top());
            let height = (ui.clip_rect().bottom() - top - 4.0).clamp(96.0, BOARDS_HEIGHT);
            let across = whole.left() + chart_width..=whole.right() - 10.0;
            let place = Rect::from_x_y_ranges(across, top..=top + height);
            ui.allocate_rect(place, Sense::hover());
            show_last_boards(ui, view, analysis, contender, place);
        }
    }
}

/// The heading, the sentence, and the controls of the selected move and of no other.
fn show_verdict(
    ui: &mut Ui,
    view: &mut UiView,
    analysis: &Analysis,
    selected: Option<usize>,
    contender: usize,
) {
    let bots_move = view.get::<Planner>().bots_move().and_then(|played| analysis.index_of(played));
    let title = match selected {
        Some(0) if selected == bots_move => t("The bot agrees with us.").into(),
        Some(_) if selected == bots_move => t("Why not the bot's move?").into(),
        Some(0) => t("#1 is the best move").into(),
        _ => tf("Why not #{0}?", &[&(contender + 1)]),
    };
    let selected_move = selected.map(|index| &analysis.candidates[index]);
    ui.horizontal(|ui| {
        ui.label(strong(title, 13.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            show_buttons(ui, view, selected_move)
        });
    });
    let mut sentence = why_not(analysis, &analysis.candidates[contender], language());
    if selected == Some(0) {
        sentence = tf("{0} {1}", &[&tf("Why not #{0}?", &[&(contender + 1)]), &sentence]);
    }
    // The same room whatever its length, so that the chart stands still while the AI plays.
    ui.allocate_ui(vec2(ui.available_width() - 10.0, 32.0), |ui| {
        ui.set_min_height(32.0);
        ui.label(sentence);
    });
}

/// Says whose numbers come first, and what the colours mean.
fn show_chart_heading(ui: &mut Ui, contender: usize, changes: Option<&[WeightChange]>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 10.0, 12.0), Sense::hover());
    let heading = tf("#{0} against #{1}, in points:", &[&(contender + 1), &1]);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &heading));
    let mut at = rect.left_center() + vec2(3.0, 0.0);
    for (text, colour) in
        [(&*heading, theme::DIM), (t("◀ loses"), theme::WORSE), (t("gains ▶"), theme::BETTER)]
    {
        at.x =
            ui.painter().text(at, Align2::LEFT_CENTER, text, theme::regular(11.0), colour).right()
                + 8.0;
    }
    if let Some(changes) = changes {
        let text = match changes {
            [] => t("No one weight would make it the best"),
            _ => t("Best if the weight were"),
        };
        let pen = Pen::regular(11.0, theme::DIM);
        pen.write(ui.painter(), rect.right_center(), Align2::RIGHT_CENTER, text);
    }
}

fn show_buttons(ui: &mut Ui, view: &mut UiView, selected: Option<&Candidate>) {
    ui.add_space(10.0);
    let Some(selected) = selected else {
        ui.label(dim(t("Click any move to ask about it")));
        return;
    };
    let can_play = selected.reachable && view.get::<Planner>().current().is_some();
    view.on_click(ui.add_enabled(can_play, primary(t("Play this one"))), play_selected);
    let shows = view.get::<Selection>().board_shows;
    view.on_click(
        ui.selectable_label(shows == BoardShows::After, t("Board after")),
        BoardShows::After,
    );
    let route = ui.selectable_label(shows == BoardShows::Route, t("Route"));
    let route =
        if selected.reachable { route.on_hover_text(names::route(&selected.route)) } else { route };
    view.on_click(route, BoardShows::Route);
}

fn show_last_boards(ui: &Ui, view: &UiView, analysis: &Analysis, contender: usize, place: Rect) {
    let played = |index: usize| {
        let forecast = analysis.candidates[index].forecast.as_deref()?;
        Some((index, PlayedLine::in_view(view, analysis, forecast, usize::MAX)))
    };
    let lines = Vec::from_iter([0, contender].into_iter().filter_map(played));
    let top = lines.iter().map(|(_, (line, _))| line.top()).max().unwrap_or(0);
    let (left, right) = place.split_left_right_at_fraction(0.5);
    for ((index, (line, step)), half) in lines.iter().zip([left, right]) {
        let (painter, room) = (ui.painter(), half.width() - 6.0);
        let pen = Pen::bold(11.0, if *index == 0 { theme::CHOSEN } else { theme::TEXT });
        pen.fit(painter, half.center_top(), Align2::CENTER_TOP, &line::title(*index), room);
        let moves = line.outcomes.len();
        let when = match &line.ending.dealt[..] {
            _ if *step < moves => String::new(),
            [] => tf("after {0} moves", &[&moves]),
            _ => tf("maybe, after {0} moves", &[&moves]),
        };
        let pen = Pen::regular(10.0, theme::DIM);
        pen.fit(painter, half.center_top() + vec2(0.0, 14.0), Align2::CENTER_TOP, &when, room);
        let board = half.shrink2(vec2(4.0, 17.0)).with_min_y(half.top() + 28.0);
        line.paint(painter, view, board, top, *step, view.pointing.feature);
        let caption = if *step < line.outcomes.len() { line.deed(*step) } else { line.totals() };
        let pen = Pen::regular(11.0, theme::DIM);
        pen.fit(painter, half.center_bottom(), Align2::CENTER_BOTTOM, &caption, room);
    }
}

fn show_changes(
    ui: &mut Ui,
    view: &mut UiView,
    analysis: &Analysis,
    changes: Option<&[WeightChange]>,
) {
    ui.horizontal_wrapped(|ui| {
        if changes.is_none() {
            ui.add(egui::Spinner::new().size(12.0));
        }
        ui.label(dim(match changes {
            None => t("Looking for a weight that would make it the best…"),
            Some([]) => t("No change of one weight was found that makes it the best."),
            Some(_) => t("Best with"),
        }));
        for &change in changes.unwrap_or_default() {
            show_change(ui, view, analysis, change, true);
        }
    });
}

fn show_change(
    ui: &mut Ui,
    view: &mut UiView,
    analysis: &Analysis,
    change: WeightChange,
    is_named: bool,
) {
    let WeightChange { feature, weight } = change;
    let now = amount(analysis.weights.get(feature).unwrap_or_default());
    let name = Group::Feature(feature).name(language());
    let shown = if is_named { name.as_str() } else { "" };
    let text = RichText::new(format!("{shown} {now} → {weight}").trim_start()).size(11.5);
    let meaning = tf("Set the weight of {0} to {1}", &[&name, &weight]);
    let button = Button::new(text).small().wrap_mode(egui::TextWrapMode::Extend);
    // It would put the weights of that time in place of the present ones.
    let response = ui.add_enabled(!view.get::<Planner>().has_past_weights(), button);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &meaning));
    if response.on_hover_text(&meaning).clicked() {
        let mut weights = (*analysis.weights).clone();
        weights.set(feature, weight);
        view.ask(EditWeights(weights));
    }
}
