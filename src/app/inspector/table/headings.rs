//! The table's headings, and what they say under the pointer.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Rangef, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::columns::{Column, Columns};
use crate::ai::explain::{Group, amount};
use crate::app::inspector::playing_out::Risks;
use crate::app::inspector::selection::Scope;
use crate::app::shared::widgets::{Pen, dim, strong};
use crate::app::shared::{language, t, tf, theme};

const LEAST_HEIGHT: f32 = 28.0;
/// A bot's names may be of any length, so they are cut short rather than shrunk past this.
const LEAST_SIZE_OF_A_NAME: f32 = 6.0;

/// `sort` is the column that sorts, and whether it is reversed. Returns the heading clicked.
pub(super) fn show(ui: &mut Ui, columns: &Columns, sort: Option<(Column, bool)>) -> Option<Column> {
    let lay_out = |&(column, span): &(Column, Rangef)| {
        let heading = match column {
            Column::Part(Group::Family(_)) if columns.opened.is_some() => {
                format!("‹ {}", columns.heading(column))
            }
            Column::Part(Group::Family(_)) | Column::OtherBotTerms if !theme::is_upright(ui) => {
                format!("{}\u{a0}›", columns.heading(column))
            }
            Column::BotTerm(_) => columns.heading(column).replace('_', " "),
            _ => columns.heading(column),
        };
        let room = span.span() - 5.0;
        let is_bots = matches!(column, Column::BotTerm(_));
        let least = if is_bots { LEAST_SIZE_OF_A_NAME } else { 0.0 };
        let font = theme::regular(size_to_fit_words(ui, &heading, room).max(least));
        let mut job = LayoutJob::simple(heading, font, Color32::PLACEHOLDER, room);
        if is_bots {
            job.wrap.max_rows = 3;
        }
        job.halign = if column == Column::Move { Align::Min } else { Align::Max };
        ui.painter().layout_job(job)
    };
    let galleys = Vec::from_iter(columns.spans.iter().map(lay_out));
    let height = galleys.iter().map(|galley| galley.size().y + 2.0).fold(LEAST_HEIGHT, f32::max);
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().hline(strip.x_range(), strip.bottom() - 0.5, (1.0, theme::WALL));
    let mut clicked = None;
    for ((column, rect), galley) in columns.cells(strip).zip(galleys) {
        let response = ui.interact(rect, ui.id().with(column), Sense::CLICK);
        response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, action(column, columns)));
        let reversed = sort.filter(|sort| sort.0 == column).map(|sort| sort.1);
        let colour =
            if reversed.is_some() || response.hovered() { theme::TEXT } else { theme::DIM };
        let x = if column == Column::Move { rect.left() + 4.0 } else { rect.right() - 3.0 };
        ui.painter().galley(pos2(x, rect.bottom() - 2.0 - galley.size().y), galley, colour);
        if let Some(reversed) = reversed {
            let arrow = if reversed { "▲" } else { "▼" };
            let pen = Pen::regular(8.0, theme::CHOSEN);
            pen.write(ui.painter(), rect.left_top(), Align2::LEFT_TOP, arrow);
            ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (2.0, theme::CHOSEN));
        }
        clicked = clicked.or(response.clicked().then_some(column));
        response.on_hover_ui(|ui| explain(ui, columns, column));
    }
    clicked
}

fn action(column: Column, columns: &Columns) -> String {
    match column {
        Column::Part(Group::Family(_)) if columns.opened.is_some() => {
            t("Back to the families").into()
        }
        Column::Part(Group::Family(_)) => {
            tf("Open the features of {0}", &[&columns.heading(column)])
        }
        Column::OtherBotTerms => t("Show the bot's next terms").into(),
        _ => tf("Sort by {0}", &[&columns.heading(column)]),
    }
}

/// A heading may wrap between words, but not inside one.
fn size_to_fit_words(ui: &Ui, heading: &str, room: f32) -> f32 {
    const FULL_SIZE: f32 = 10.5;
    const FIRST_IDEOGRAPH: char = '\u{2e80}';
    let width = |word: &str| {
        ui.painter().layout_no_wrap(word.into(), theme::regular(FULL_SIZE), theme::DIM).size().x
    };
    let is_unbreakable = |word: &&str| word.chars().all(|letter| letter < FIRST_IDEOGRAPH);
    let widest = heading.split(' ').filter(is_unbreakable).map(width).fold(1.0, f32::max);
    ((2.0 * FULL_SIZE * (room - 1.0) / widest).floor() / 2.0).min(FULL_SIZE)
}

fn explain(ui: &mut Ui, columns: &Columns, column: Column) {
    let weights = &columns.analysis.weights;
    let is_line = columns.analysis.full_depth > 1 && columns.scope == Scope::WholeLine;
    let text = match column {
        Column::Rank => t("Rank: moves in reach first, then safe ones, then by score."),
        Column::Move => t("Where the piece lands, and what it does there."),
        Column::Part(group @ Group::Feature(feature)) => {
            let weight = amount(weights.get(feature).unwrap_or_default());
            ui.label(strong(tf("{0} × {1}", &[&group.name(language()), &weight]), 13.0));
            &feature.description(language())
        }
        Column::Part(family @ Group::Family(_)) => {
            let own = weights.terms().iter().filter(|term| family.holds(Some(term.0)));
            let names = Vec::from_iter(own.map(|term| Group::Feature(term.0).name(language())));
            ui.label(strong(action(column, columns), 13.0));
            ui.label(dim(names.join(t(", "))));
            t("These features, weighted and added up.")
        }
        Column::Part(Group::TopOut) => {
            t("What the chance of losing the game during the plan costs.")
        }
        Column::Total if is_line => t(
            "What the best plan that starts with this move earns, plus the shape of its last board. Higher is better. A score with ~ comes of a short search, and may be too low.",
        ),
        Column::Total => t("The weighted terms of this one move, added up. Higher is better."),
        Column::Risk => &columns.risks.map(Risks::in_words).unwrap_or_default(),
        Column::Gap => t("How many points it falls short of the best."),
        Column::BotTerm(_) => {
            ui.label(strong(columns.heading(column), 13.0));
            t("One of the bot's own terms, as it sent it.")
        }
        Column::OtherBotTerms => {
            ui.label(strong(action(column, columns), 13.0));
            t("The bot's terms that have no column, added up.")
        }
        Column::BotTotal => {
            t("The bot's terms, added up. The rows are in its order, and # is our rank.")
        }
    };
    ui.label(text);
}
