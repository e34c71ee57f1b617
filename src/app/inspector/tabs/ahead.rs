//! The best line and the selected one side by side, stepped together.

use std::sync::Arc;

use egui::{Align2, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use crate::ai::{Analysis, Forecast};
use crate::app::inspector::line::{self, PlayedLine};
use crate::app::inspector::panel::Tab;
use crate::app::inspector::perfect_clears::{self, PerfectClearSearch};
use crate::app::inspector::playing_out::offer_playing_out;
use crate::app::inspector::selection::{BoardShows, Selection};
use crate::app::play::{Planner, pause_game};
use crate::app::shared::widgets::{Pen, dim, strong};
use crate::app::shared::{UiView, edit, t, tf, theme};
use crate::rules::Piece;

const TEXT_ROW: f32 = 15.0;
/// Of a longer line, the moves around the one on show are listed.
const LISTED_STEPS: usize = 8;
const ENDING_HEIGHT: f32 = 50.0;

#[derive(Default)]
pub(super) struct AheadTab;

/// One half of the tab.
struct ShownLine {
    /// Of its candidate.
    index: usize,
    forecast: Arc<Forecast>,
    is_perfect_clear: bool,
}

impl ShownLine {
    fn of(view: &UiView, analysis: &Analysis, index: usize) -> Option<Self> {
        let candidate = analysis.candidates.get(index)?;
        let clear = line::perfect_clear_of(view, analysis, candidate);
        let is_perfect_clear = clear.is_some();
        Some(Self { index, forecast: clear.or(candidate.forecast.clone())?, is_perfect_clear })
    }

    fn title(&self) -> String {
        if !self.is_perfect_clear {
            return line::title(self.index);
        }
        format!("#{} · {}", self.index + 1, perfect_clears::label(&self.forecast.moves))
    }
}

impl Tab for AheadTab {
    fn name(&self) -> &'static str {
        t("Ahead")
    }

    fn has_steps(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let Some(plan) = &view.get::<Planner>().shown else { return };
        let (analysis, selection) = (&*plan.analysis, view.get::<Selection>());
        offer_playing_out(ui, view, analysis);
        let rows = || [Some(0), selection.contender(analysis)].into_iter().flatten();
        let lines = Vec::from_iter(rows().filter_map(|index| ShownLine::of(view, analysis, index)));
        let played =
            lines.iter().map(|it| PlayedLine::new(analysis, &it.forecast, &selection.supposed));
        let played = Vec::from_iter(played);
        let Some(length) = played.iter().map(|line| line.outcomes.len()).max() else { return };
        let top = played.iter().map(PlayedLine::top).max().unwrap_or(0);
        let shows_a_clear = lines.iter().any(|line| line.is_perfect_clear);
        let step = match selection.board_shows {
            BoardShows::Ahead(step) => step.min(length),
            // Its last board has nothing to show.
            _ if shows_a_clear => 0,
            _ => length,
        };
        let search = view.get::<PerfectClearSearch>();
        let mut firsts = rows().filter_map(|index| analysis.candidates.get(index));
        let has_a_clear = firsts.any(|first| search.line(analysis, first.played).is_some());
        show_steps(ui, view, has_a_clear, step, length);
        ui.columns(2, |halves| {
            for (line, ui) in lines.iter().zip(halves) {
                show_line(ui, view, analysis, line, top, step);
                show_endings(ui, view, analysis, &line.forecast, top);
            }
        });
        if analysis.full_depth == 1 && !shows_a_clear {
            ui.label(dim(t(
                "These weights look at one piece. To see further, click Look ahead, or raise the depth in the Weights tab.",
            )));
        }
    }
}

fn show_steps(ui: &mut Ui, view: &mut UiView, has_a_clear: bool, step: usize, length: usize) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if has_a_clear {
            for (expected, name) in [(true, t("Expected moves")), (false, t("Perfect clear"))] {
                let is_on = view.get::<Selection>().follows_expected_moves == expected;
                let follow = edit(move |it: &mut Selection| it.follows_expected_moves = expected);
                view.on_click(ui.selectable_label(is_on, name), follow);
            }
            ui.separator();
        } else {
            ui.label(strong(t("Expected moves"), 13.0));
            ui.add_space(6.0);
        }
        for number in 0..=length {
            let name =
                if number < length { (number + 1).to_string() } else { t("Last board").into() };
            let response = ui.selectable_label(number == step, name);
            view.on_click(response, (BoardShows::Ahead(number), pause_game));
        }
    });
}

fn show_line(
    ui: &mut Ui,
    view: &mut UiView,
    analysis: &Analysis,
    shown: &ShownLine,
    top: i8,
    step: usize,
) {
    let index = shown.index;
    let (line, step) = PlayedLine::in_view(view, analysis, &shown.forecast, step);
    let size = vec2(ui.available_width() - 8.0, TEXT_ROW * (LISTED_STEPS + 1) as f32 + 4.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let heading = format!("{} · {}", shown.title(), line.totals());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &heading));
    let pen = Pen::bold(12.0, if index == 0 { theme::CHOSEN } else { theme::TEXT });
    pen.fit(ui.painter(), rect.left_top(), Align2::LEFT_TOP, &heading, rect.width());
    let (board, list) =
        rect.with_min_y(rect.top() + TEXT_ROW + 4.0).split_left_right_at_fraction(0.38);
    line.paint(ui.painter(), view, board, top, step, view.pointing.feature);
    let first = step
        .saturating_sub(LISTED_STEPS / 2)
        .min((line.outcomes.len() + 1).saturating_sub(LISTED_STEPS));
    for (row, number) in (first..=line.outcomes.len()).take(LISTED_STEPS).enumerate() {
        let corner = list.left_top() + vec2(4.0, TEXT_ROW * row as f32);
        let place = Rect::from_min_size(corner, vec2(list.width() - 4.0, TEXT_ROW));
        if number == step {
            ui.painter().rect_filled(place, 3.0, theme::RAISED);
        }
        let clears = line.outcomes.get(number).is_some_and(|outcome| outcome.lines() > 0);
        let pen =
            Pen::regular(11.0, if clears || number == step { theme::TEXT } else { theme::DIM });
        let (at, text) = (place.left_center() + vec2(3.0, 0.0), line.deed(number));
        pen.fit(ui.painter(), at, Align2::LEFT_CENTER, &text, place.width() - 4.0);
        let response = ui.interact(place, ui.id().with(("step", index, number)), Sense::CLICK);
        view.on_click(response, (BoardShows::Ahead(number), pause_game));
    }
}

/// For each piece that is not known yet, a row of the boards that the line may end on.
fn show_endings(ui: &mut Ui, view: &mut UiView, analysis: &Analysis, forecast: &Forecast, top: i8) {
    let shown = PlayedLine::new(analysis, forecast, &view.get::<Selection>().supposed).ending;
    let share = |dealt: &[Piece]| -> f64 {
        forecast.endings.iter().filter(|it| it.dealt.starts_with(dealt)).map(|it| it.share).sum()
    };
    for (level, &shown_piece) in shown.dealt.iter().enumerate() {
        ui.label(dim(if level == 0 {
            t("If the next unseen piece is")
        } else {
            t("and the one after it")
        }));
        let (strip, _) =
            ui.allocate_exact_size(vec2(ui.available_width() - 8.0, ENDING_HEIGHT), Sense::hover());
        let runs = Piece::ALL.map(|piece| [&shown.dealt[..level], &[piece]].concat());
        for (column, dealt) in runs.into_iter().filter(|dealt| share(dealt) > 0.0).enumerate() {
            let size = vec2(strip.width() / 7.0, ENDING_HEIGHT);
            let place =
                Rect::from_min_size(strip.left_top() + vec2(size.x * column as f32, 0.0), size);
            let (piece, line) = (dealt[level], PlayedLine::new(analysis, forecast, &dealt));
            let board = place.with_max_y(place.bottom() - 13.0).shrink(2.0);
            line.paint(ui.painter(), view, board, top, line.outcomes.len(), None);
            let percent = (100.0 * share(&dealt) / share(&dealt[..level])).round();
            let ink = if line.ending.top_out.is_some() { theme::WORSE } else { theme::DIM };
            let (at, text) =
                (place.center_bottom() - vec2(0.0, 1.0), format!("{piece} {percent}%"));
            Pen::regular(10.0, ink).fit(
                ui.painter(),
                at,
                Align2::CENTER_BOTTOM,
                &text,
                size.x - 2.0,
            );
            if piece == shown_piece {
                ui.painter().rect_stroke(place, 3.0, (1.0, theme::TEXT), StrokeKind::Inside);
            }
            let response =
                ui.interact(place, ui.id().with((forecast.moves[0], level, piece)), Sense::CLICK);
            let meaning = tf("If {0} comes ({1}%)", &[&piece, &percent]);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &meaning));
            let response = response.on_hover_text(format!("{meaning}\n{}", line.totals()));
            let suppose = edit(|selection: &mut Selection| selection.supposed = dealt);
            view.on_click(response, (pause_game, suppose));
        }
    }
}
