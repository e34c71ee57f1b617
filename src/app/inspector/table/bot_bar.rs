//! The line above the table that speaks of an outside bot.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::ai::explain::points;
use crate::app::play::{BotPlayer, Plan, Planner, explained_bot, seat_bot};
use crate::app::shared::widgets::dim;
use crate::app::shared::{UiView, t, tf, theme};

/// `shows_our_terms` is the switch between its columns and ours, if it has any.
pub(super) fn show(
    ui: &mut Ui,
    view: &mut UiView,
    plan: &Plan,
    shows_our_terms: Option<&mut bool>,
) {
    let bot = explained_bot(view.world());
    if bot.is_none() && shows_our_terms.is_none() {
        return;
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if let Some(bot) = bot.filter(|_| !view.get::<Planner>().explains_opponent) {
                show_buttons(ui, view, bot);
            }
            if let Some(shows_ours) = shows_our_terms {
                ui.selectable_value(shows_ours, true, t("Our terms"));
                ui.selectable_value(shows_ours, false, t("Its terms"));
            }
            let Some(bot) = bot else { return };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let label = ui.add(Label::new(standing(bot, plan)).truncate());
                bot.fault
                    .as_ref()
                    .map(|fault| label.on_hover_text(RichText::new(fault).monospace()));
            });
        });
    });
}

fn show_buttons(ui: &mut Ui, view: &mut UiView, bot: &BotPlayer) {
    let remove = ui.small_button(t("Remove"));
    view.on_click(remove.on_hover_text(t("End the bot; our AI takes its seat.")), seat_bot(None));
    let about = t("Run the bot's command again, as after changing its code.");
    let reload = ui.small_button(t("Reload")).on_hover_text(about);
    view.on_click(reload, seat_bot(Some(bot.invocation.clone())));
    ui.add_space(8.0);
}

fn standing(bot: &BotPlayer, plan: &Plan) -> RichText {
    let analysis = &plan.analysis;
    let Some(advice) = bot.advice(&analysis.situation) else {
        return match bot.fault {
            Some(_) => RichText::new(t("The bot has stopped.")).color(theme::WORSE),
            None if bot.is_overdue() => dim(t("Waiting for the bot…")),
            None => dim(""),
        };
    };
    let Some(index) = advice.choice().and_then(|it| analysis.index_of(it.played)) else {
        return dim(t("It suggests no move."));
    };
    let text = match analysis.gap(&analysis.candidates[index]).filter(|_| index > 0) {
        Some(gap) => tf("The bot's move ranks {0} ({1})", &[&(index + 1), &points(gap)]),
        None => tf("The bot's move ranks {0}", &[&(index + 1)]),
    };
    RichText::new(text).color(theme::SECOND_OPINION)
}
