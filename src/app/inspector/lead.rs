//! The first thing in the panel: what the best move does, in one sentence.

use egui::text::LayoutJob;
use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::selection::select_move;
use crate::ai::explain::plan;
use crate::app::play::{Driver, Planner, PlayerSeat, explained_bot};
use crate::app::shared::mini_board::MiniBoard;
use crate::app::shared::widgets::{Pen, show_if_slow};
use crate::app::shared::{UiView, language, t, theme};

/// The same whatever the sentence's length, so that the table stands still while the AI plays.
const HEIGHT: f32 = 58.0;
const PICTURE: f32 = 80.0;
const CAPTION: f32 = 17.0;
const TEXT_SIZES: [f32; 4] = [14.0, 13.0, 12.0, 11.0];

pub(super) fn show_lead(ui: &mut Ui, view: &mut UiView) {
    let (card, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    let (painter, planner) = (ui.painter(), view.get::<Planner>());
    painter.rect_filled(card, 6.0, theme::CHOSEN.gamma_multiply(0.1));
    let spinner = Rect::from_center_size(card.right_top() + vec2(-12.0, 11.0), vec2(12.0, 12.0));
    let is_slow = show_if_slow(ui, spinner, planner.is_thinking());
    let (picture, words) = card.shrink(4.0).split_left_right_at_x(card.left() + 4.0 + PICTURE);
    let words = words.shrink2(vec2(8.0, 0.0));
    let analysis = planner.shown.as_ref().map(|plan| &plan.analysis);
    let best = analysis.and_then(|analysis| Some((analysis, analysis.best()?)));
    let plays =
        view.get::<PlayerSeat>().driver() == Driver::Ai && explained_bot(view.world()).is_none();
    let caption = match best {
        _ if is_slow && planner.current().is_none() => t("Thinking…"),
        None => return,
        Some(_) if plays => t("The AI's move (#1)"),
        Some(_) => t("What the AI would do (#1)"),
    };
    Pen::bold(11.0, theme::CHOSEN).write(painter, words.left_top(), Align2::LEFT_TOP, caption);
    let Some((analysis, best)) = best else { return };

    let (board, placement) = (&analysis.situation.board, best.played.placement);
    let mini = MiniBoard::around(painter, picture, board, 6, &[placement]);
    mini.paint(painter, board, placement, view.colour_blind());
    mini.outline(painter, placement, (1.0, theme::CHOSEN));

    let sentence = plan(analysis, best, language());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &sentence));
    let lay_out = |size: f32| {
        let font = theme::regular(size);
        painter.layout_job(LayoutJob::simple(sentence.clone(), font, theme::TEXT, words.width()))
    };
    let room = words.height() - CAPTION + 3.0;
    let fitting = TEXT_SIZES.into_iter().map(lay_out).find(|text| text.size().y <= room);
    let text = fitting.unwrap_or_else(|| lay_out(10.0));
    let top = words.top() + CAPTION - 2.0 + (room - text.size().y).max(0.0) / 2.0;
    painter.galley(pos2(words.left(), top), text, theme::TEXT);
    if response.hovered() {
        view.pointing.row = Some(best.played);
    }
    view.on_click(response, select_move(Some(best.played)));
}
