//! The table's switches, order and scrolling.

use std::sync::Arc;

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::bot_terms::BotTerms;
use super::columns::{Column, Columns};
use super::own_move::{OwnMove, own_move};
use super::{bot_bar, headings, row};
use crate::ai::explain::{Group, Verdict};
use crate::ai::features::Family;
use crate::ai::{Analysis, Situation};
use crate::app::inspector::perfect_clears::{self, PerfectClearSearch};
use crate::app::inspector::playing_out::PlayingOut;
use crate::app::inspector::second_opinion::SecondOpinion;
use crate::app::inspector::selection::{BoardShows, Scope, Selection, select_move};
use crate::app::play::{Plan, Planner, explained_game, search_in_full};
use crate::app::shared::widgets::{dim, strong};
use crate::app::shared::{UiView, edit, t, tf, theme};
use crate::rules::Move;

const SCROLL_BAR: f32 = 10.0;

#[derive(Default)]
pub(crate) struct CandidateTable {
    shows_raw_values: bool,
    /// The column, and whether its order is reversed.
    sort: Option<(Column, bool)>,
    opened: Option<Family>,
    /// Whether an outside bot's terms give way to ours, and which of many have columns.
    shows_our_terms: bool,
    page_of_bot_terms: usize,
    /// The analysis and row that the table last scrolled to.
    followed: Option<(Arc<Analysis>, Option<Move>)>,
    scroll: f32,
    /// Where the moves that only change the order of the best plan have been asked for.
    unfolded_at: Option<Situation>,
    /// Set by a click that asks to step through a line, until the panel has opened the tab for it.
    pub wants_steps: bool,
}

impl CandidateTable {
    pub fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let planner = view.get::<Planner>();
        let Some(plan) = planner.shown.as_ref().filter(|plan| !plan.analysis.candidates.is_empty())
        else {
            let has_piece =
                explained_game(view.world()).active.0.is_some() && planner.shown.is_none();
            ui.label(dim(if has_piece { t("Thinking…") } else { t("No piece is in play.") }));
            return;
        };
        let analysis = &plan.analysis;
        let own_move = own_move(view, plan);
        let watched = watched_moves(view, plan, own_move);
        let rough =
            watched.iter().find(|&&it| analysis.candidate(it).is_some_and(|it| it.is_rough));
        view.ask(rough.copied().map(search_in_full));
        let (scope, width) = (view.get::<Selection>().scope, ui.available_width() - SCROLL_BAR);
        let bot_terms = BotTerms::in_view(view, plan, self.page_of_bot_terms);
        let showed_our_terms = self.shows_our_terms;
        bot_bar::show(ui, view, plan, bot_terms.as_ref().map(|_| &mut self.shows_our_terms));
        let columns = match bot_terms.filter(|_| !self.shows_our_terms) {
            Some(terms) => Columns::of_bot(analysis, scope, terms, width),
            None => Columns::fit(
                analysis,
                scope,
                self.opened,
                view.get::<PlayingOut>().of(analysis),
                width,
            ),
        };
        if showed_our_terms != self.shows_our_terms {
            (self.sort, self.followed) = (None, None);
        }
        let selected = view.get::<Selection>().selected.and_then(|it| analysis.candidate(it));
        let subject = selected.or(planner.chosen()).map(|candidate| candidate.played);
        self.followed.take_if(|(of, row)| !Arc::ptr_eq(of, analysis) || *row != subject);
        let is_followed = self.followed.is_some();
        self.show_summary(ui, view, &columns, own_move);
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(clicked) = headings::show(ui, &columns, self.sort) {
            self.click_heading(clicked, &columns);
        }
        let (order, folded) = self.rows(&columns, &watched);
        let played = |&index: &usize| analysis.candidates[index].played;
        let moves = Vec::from_iter(order.iter().flatten().map(played));

        let mut area = ScrollArea::vertical().id_salt("candidates").auto_shrink(false);
        if !is_followed {
            let place =
                order.iter().position(|row| row.as_ref().map(played) == subject).unwrap_or(0);
            let top = place as f32 * row::HEIGHT;
            let least = top + row::HEIGHT + 4.0 - ui.available_height();
            area = area.vertical_scroll_offset(self.scroll.max(least).min(top));
            self.followed = Some((analysis.clone(), subject));
        }
        if moves != view.get::<Selection>().rows {
            view.ask(edit(|selection: &mut Selection| selection.rows = moves));
        }
        let (raw, bots_move) = (self.shows_raw_values, planner.bots_move());
        let rows = row::Rows { plan, columns: &columns, raw, own_move, bots_move };
        let shown = area.show_rows(ui, row::HEIGHT, order.len(), |ui, range| {
            for row in &order[range] {
                match row {
                    Some(index) => rows.show(ui, view, *index),
                    None if row::show_fold(ui, &folded) => {
                        self.unfolded_at = Some(analysis.situation.clone())
                    }
                    None => {}
                }
            }
        });
        self.scroll = shown.state.offset.y;
    }

    fn show_summary(
        &mut self,
        ui: &mut Ui,
        view: &mut UiView,
        columns: &Columns,
        own_move: Option<OwnMove>,
    ) {
        let analysis = columns.analysis;
        ui.horizontal(|ui| {
            let is_upright = theme::is_upright(ui);
            if !is_upright || analysis.full_depth == 1 {
                ui.label(strong(tf("{0} moves", &[&analysis.candidates.len()]), 13.0));
            }
            self.wants_steps |= offer_perfect_clear(ui, view, analysis);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if analysis.full_depth > 1 && columns.bot.is_none() {
                    for (scope, name) in
                        [(Scope::FirstMove, t("First move")), (Scope::WholeLine, t("Whole plan"))]
                    {
                        let switch = ui.selectable_label(columns.scope == scope, name);
                        view.on_click(switch, edit(move |it: &mut Selection| it.scope = scope));
                    }
                    ui.add_space(8.0);
                }
                if columns.compared().any(|it| matches!(it, Column::Part(Group::Feature(_)))) {
                    ui.selectable_value(&mut self.shows_raw_values, true, t("Counts"));
                    ui.selectable_value(&mut self.shows_raw_values, false, t("Points"));
                }
                if let Some(rank) = own_move.and_then(|own| own.rank_in_words(analysis)).map(dim) {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(rank).truncate())
                    });
                }
            });
        });
    }

    /// A family opens into its features or closes again; any other column sorts.
    fn click_heading(&mut self, column: Column, columns: &Columns) {
        self.followed = None;
        if let Column::Part(Group::Family(family)) = column {
            self.opened = Some(family).filter(|_| columns.opened.is_none());
            self.sort = None;
            return;
        }
        if column == Column::OtherBotTerms {
            self.page_of_bot_terms += 1;
            return;
        }
        let sort = (column, self.sort == Some((column, false)));
        let is_usual = sort == (Column::Rank, false) && columns.bot.is_none();
        self.sort = Some(sort).filter(|_| !is_usual);
    }

    /// The candidate of each row, with `None` for the row that stands for those that are folded.
    fn rows(&self, columns: &Columns, watched: &[Move]) -> (Vec<Option<usize>>, Vec<usize>) {
        let analysis = columns.analysis;
        let folds = self.sort.is_none()
            && columns.bot.is_none()
            && columns.scope == Scope::WholeLine
            && self.unfolded_at.as_ref() != Some(&analysis.situation);
        let is_folded = |&index: &usize| {
            let candidate = &analysis.candidates[index];
            folds
                && !watched.contains(&candidate.played)
                && columns.scale.verdict(analysis, candidate) == Verdict::Same
        };
        let (folded, shown): (Vec<_>, Vec<_>) =
            self.order(columns).into_iter().partition(is_folded);
        let mut rows = Vec::from_iter(shown.into_iter().map(Some));
        if !folded.is_empty() {
            rows.insert(1, None);
        }
        (rows, folded)
    }

    /// Best first; equal rows stay in the order of rank, and those with no score come last.
    fn order(&self, columns: &Columns) -> Vec<usize> {
        let candidates = &columns.analysis.candidates;
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        if let Some(bot) = &columns.bot {
            order.sort_by_key(|&index| bot.place(index));
        }
        let Some((column, reversed)) = self.sort else { return order };
        let number = |index: usize| {
            columns.number(column, index, self.shows_raw_values).unwrap_or(0.0) + 0.0
        };
        order.sort_by(|&a, &b| {
            let ordering = match column {
                Column::Rank => a.cmp(&b),
                Column::Move => candidates[a].played.cmp(&candidates[b].played),
                Column::Risk => number(a).total_cmp(&number(b)),
                _ => number(b).total_cmp(&number(a)),
            };
            let ordering = if reversed { ordering.reverse() } else { ordering };
            columns.is_comparable(b).cmp(&columns.is_comparable(a)).then(ordering)
        });
        order
    }
}

/// A button for the shortest one, since its row may be far down. True if it is clicked.
fn offer_perfect_clear(ui: &mut Ui, view: &mut UiView, analysis: &Analysis) -> bool {
    let viable = analysis.candidates.iter().filter(|candidate| candidate.is_viable());
    let ranked = Vec::from_iter(viable.map(|candidate| candidate.played));
    let clears = view.get::<PerfectClearSearch>().of(analysis);
    let Some(line) = clears.and_then(|clears| clears.shortest(&ranked)) else { return false };
    let button = ui.button(RichText::new(perfect_clears::label(line)).color(theme::BETTER));
    let is_clicked = button.on_hover_text(t("Step through the shortest perfect clear.")).clicked();
    if is_clicked {
        view.ask(select_move(Some(line[0])));
        view.ask(edit(|it: &mut Selection| it.follows_expected_moves = false));
        view.ask(BoardShows::Ahead(0));
    }
    is_clicked
}

/// The moves that a person is looking at. They are searched in full, and never folded.
fn watched_moves(view: &UiView, plan: &Plan, own_move: Option<OwnMove>) -> Vec<Move> {
    let moves = [
        view.get::<Selection>().selected,
        own_move.map(|own| own.played),
        view.get::<Planner>().bots_move(),
        view.get::<SecondOpinion>().answer_for(plan),
    ];
    moves.into_iter().flatten().collect()
}
