//! Which columns the table has, and the number in each.

use std::collections::HashMap;

use egui::Rangef;

use crate::ai::{Analysis, Candidate, Feature};
use crate::app::shared::t;

const RANK: f32 = 30.0;
const PICTURE_AND_NOTE: f32 = 118.0;
const NARROWEST: f32 = 46.0;
/// Terms are ranked by how far they set this many of the best moves apart.
const CONTENDERS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Rank,
    Move,
    Term(Feature),
    /// The terms that have no room for a column of their own.
    Other,
    Ahead,
    Score,
    Gap,
}

impl Column {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Rank => "#",
            Self::Move => t("move"),
            Self::Term(feature) => t(feature.heading()),
            Self::Other => t("other"),
            Self::Ahead => t("look ahead"),
            Self::Score => t("score"),
            Self::Gap => t("gap"),
        }
    }

    /// Whether it is one of the parts that add up to the score.
    pub fn is_part(self) -> bool {
        matches!(self, Self::Term(_) | Self::Other | Self::Ahead)
    }
}

/// How much each feature has lately decided. It changes slowly, so the columns do not flicker.
#[derive(Default)]
pub(super) struct Importance(HashMap<Feature, f64>);

impl Importance {
    /// In a paused game nothing can flicker, so only the piece in play counts.
    pub fn learn(&mut self, analysis: &Analysis, is_paused: bool) {
        let Some(best) = analysis.best() else { return };
        self.0.retain(|&feature, _| analysis.weights.get(feature).is_some());
        for (term, &(feature, weight)) in analysis.weights.terms().iter().enumerate() {
            let distance =
                |other: &Candidate| (weight * (other.values[term] - best.values[term])).abs();
            let spread: f64 = analysis.candidates.iter().take(CONTENDERS).map(distance).sum();
            let mean = self.0.entry(feature).or_insert(spread);
            *mean += (spread - *mean) / if is_paused { 1.0 } else { 20.0 };
        }
    }
}

pub(super) struct Columns<'a> {
    analysis: &'a Analysis,
    /// With the span of each, measured from the table's left edge.
    pub spans: Vec<(Column, Rangef)>,
    /// The numbers of the terms in [`Column::Other`].
    pub folded: Vec<usize>,
}

impl<'a> Columns<'a> {
    pub fn fit(analysis: &'a Analysis, importance: &Importance, width: f32) -> Self {
        let terms = analysis.weights.terms();
        let mut last = vec![Column::Score, Column::Gap];
        if analysis.weights.depth > 1 {
            last.insert(0, Column::Ahead);
        }
        let for_numbers = width - RANK - PICTURE_AND_NOTE;
        let room = ((for_numbers / NARROWEST) as usize).saturating_sub(last.len()).max(2);
        let mut by_importance: Vec<usize> = (0..terms.len()).collect();
        let of = |term: usize| importance.0.get(&terms[term].0).copied().unwrap_or(0.0);
        by_importance.sort_by(|&a, &b| of(b).total_cmp(&of(a)));
        let folded =
            if terms.len() > room { by_importance.split_off(room - 1) } else { Vec::new() };
        by_importance.sort_unstable();
        let own = by_importance.into_iter().map(|term| Column::Term(terms[term].0));
        let numbers: Vec<Column> =
            own.chain((!folded.is_empty()).then_some(Column::Other)).chain(last).collect();
        let each = for_numbers / numbers.len() as f32;
        let widths = [(Column::Rank, RANK), (Column::Move, PICTURE_AND_NOTE)].into_iter();
        let mut left = 0.0;
        let spans = widths.chain(numbers.into_iter().map(|column| (column, each))).map(
            |(column, width)| {
                left += width;
                (column, Rangef::new(left - width, left))
            },
        );
        Self { analysis, spans: spans.collect(), folded }
    }

    /// A cell's number: for a term its contribution, or with `raw` its value.
    pub fn number(&self, column: Column, candidate: &Candidate, raw: bool) -> f64 {
        let terms = self.analysis.weights.terms();
        let contribution = |term: usize| terms[term].1 * candidate.values[term];
        match column {
            Column::Rank | Column::Move => 0.0,
            Column::Term(feature) => match terms.iter().position(|term| term.0 == feature) {
                Some(term) if raw => candidate.values[term],
                Some(term) => contribution(term),
                None => 0.0,
            },
            Column::Other => self.folded.iter().map(|&term| contribution(term)).sum(),
            Column::Ahead => candidate.lookahead,
            Column::Score => candidate.total(),
            Column::Gap => candidate.total() - self.analysis.candidates[0].total(),
        }
    }
}
