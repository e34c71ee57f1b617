//! An outside bot's own terms, as the table's columns.

use std::ops::Range;

use crate::app::inspector::second_opinion::SecondOpinion;
use crate::app::play::{Plan, explained_bot};
use crate::app::shared::UiView;
use crate::tbp::{Advice, AdvisedMove};

/// More do not fit the narrowest panel.
const MOST_COLUMNS: usize = 9;

pub(super) struct BotTerms<'a> {
    pub names: &'a [String],
    /// The terms with a column each. One more column adds up any others.
    pub shown: Range<usize>,
    /// For each candidate that the bot suggests, its place in the bot's order and its terms.
    rows: Vec<Option<(usize, &'a AdvisedMove)>>,
}

impl<'a> BotTerms<'a> {
    /// Of the bot that plays, or else of one that gives a second opinion, if it has any. Of many
    /// terms, `page` says which have columns.
    pub fn in_view(view: &UiView<'a>, plan: &Plan, page: usize) -> Option<Self> {
        let (analysis, bot) = (&plan.analysis, explained_bot(view.world()));
        let seated = bot.and_then(|bot| bot.advice(&analysis.situation));
        let has_terms = |advice: &&Advice| !advice.names.is_empty();
        let advice =
            seated.into_iter().chain(view.get::<SecondOpinion>().advice_for(plan)).find(has_terms);
        // While it thinks its last headings stay, or the table would flicker with each piece.
        let before = || bot?.latest_advice().filter(|it| seated.is_none() && has_terms(it));
        let names = &advice.or_else(before)?.names;
        let (count, each) = (names.len(), MOST_COLUMNS - 1);
        let first = page % count.div_ceil(each) * each;
        let shown = if count <= MOST_COLUMNS { 0..count } else { first..count.min(first + each) };
        let row = |played| advice?.moves.iter().enumerate().find(|it| it.1.played == played);
        Some(Self { names, shown, rows: analysis.moves().into_iter().map(row).collect() })
    }

    pub fn has_others(&self) -> bool {
        self.shown.len() < self.names.len()
    }

    /// A candidate's place in the bot's order; last if it has none.
    pub fn place(&self, index: usize) -> usize {
        self.rows[index].map_or(usize::MAX, |row| row.0)
    }

    pub fn candidate_at(&self, place: usize) -> Option<usize> {
        (0..self.rows.len()).find(|&index| self.place(index) == place)
    }

    pub fn sum(&self, index: usize, is_counted: impl Fn(usize) -> bool) -> Option<f64> {
        self.rows[index]?.1.sum_of(is_counted)
    }
}
