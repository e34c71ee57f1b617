//! Which columns the table has, and the number in each.

use std::sync::Arc;

use egui::Rangef;

use crate::ai::explain::Group;
use crate::ai::features::Family;
use crate::ai::{Analysis, Feature, Forecast};
use crate::app::inspector::line::terms_of;
use crate::app::inspector::selection::Scope;
use crate::app::shared::{language, t};

const RANK: f32 = 30.0;
/// The picture of a move and the note beside it, which gives way to many columns.
const PICTURE_AND_NOTE: Rangef = Rangef { min: 100.0, max: 150.0 };
const ROOMY: f32 = 58.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Rank,
    Move,
    Part(Group),
    Total,
    Gap,
}

impl Column {
    pub fn heading(self) -> String {
        match self {
            Self::Rank => "#",
            Self::Move => t("move"),
            Self::Part(group) => return group.name(language()),
            Self::Total => t("score"),
            Self::Gap => t("gap"),
        }
        .into()
    }
}

pub(super) struct Columns<'a> {
    pub analysis: &'a Analysis,
    pub scope: Scope,
    /// The family whose features stand in place of all the others.
    pub opened: Option<Family>,
    /// With the span of each, measured from the table's left edge.
    pub spans: Vec<(Column, Rangef)>,
    /// Of each candidate.
    terms: Vec<Arc<Forecast>>,
}

impl<'a> Columns<'a> {
    pub fn fit(analysis: &'a Analysis, scope: Scope, opened: Option<Family>, width: f32) -> Self {
        let terms =
            Vec::from_iter(analysis.candidates.iter().map(|it| terms_of(analysis, it, scope)));
        let counts = |feature: Option<Feature>| {
            terms
                .iter()
                .flat_map(|it| &it.reasons)
                .any(|it| it.feature == feature && it.value != 0.0)
        };
        let mut groups = Group::all(&analysis.weights);
        let opened = opened.filter(|&family| groups.contains(&Group::Family(family)));
        if let Some(family) = opened.map(Group::Family) {
            let features = analysis.weights.terms().iter().map(|term| term.0);
            let own = features.filter(|&it| family.holds(Some(it)) && counts(Some(it)));
            groups = [family].into_iter().chain(own.map(Group::Feature)).collect();
        } else if counts(None) {
            groups.push(Group::TopOut);
        }
        let numbers = Vec::from_iter(
            groups.into_iter().map(Column::Part).chain([Column::Total, Column::Gap]),
        );
        let picture = PICTURE_AND_NOTE.clamp(width - RANK - ROOMY * numbers.len() as f32);
        let each = (width - RANK - picture) / numbers.len() as f32;
        let widths = [(Column::Rank, RANK), (Column::Move, picture)].into_iter();
        let mut left = 0.0;
        let spans = widths.chain(numbers.into_iter().map(|column| (column, each))).map(
            |(column, width)| {
                left += width;
                (column, Rangef::new(left - width, left))
            },
        );
        Self { analysis, scope, opened, spans: spans.collect(), terms }
    }

    /// False for a row that has only its first move's terms to set beside whole lines.
    pub fn is_comparable(&self, index: usize) -> bool {
        let is_one_move = self.scope == Scope::FirstMove || self.analysis.full_depth == 1;
        is_one_move || self.analysis.candidates[index].forecast.is_some()
    }

    /// The parts that are set against each other; an opened family is only the sum of the rest.
    pub fn compared(&self) -> impl Iterator<Item = Column> + '_ {
        let is_part = |column: &Column| matches!(*column, Column::Part(group) if Some(group) != self.opened.map(Group::Family));
        self.spans.iter().map(|span| span.0).filter(is_part)
    }

    /// A cell's number: for a part what it contributes, or with `raw` a feature's value.
    pub fn number(&self, column: Column, index: usize, raw: bool) -> Option<f64> {
        let terms = &self.terms[index];
        match column {
            Column::Rank | Column::Move => None,
            Column::Part(Group::Feature(feature)) if raw => {
                terms.reasons.iter().find(|it| it.feature == Some(feature)).map(|it| it.value)
            }
            Column::Part(group) => Some(group.contribution(&terms.reasons)),
            Column::Total => self.is_comparable(index).then(|| terms.total()),
            Column::Gap => self.analysis.gap(&self.analysis.candidates[index]),
        }
    }

    /// The feature to mark for a cell: of a family, the one that contributes most.
    pub fn feature_at(&self, group: Group, index: usize) -> Option<Feature> {
        let own = self.terms[index].reasons.iter().filter(|it| group.holds(it.feature));
        own.max_by(|a, b| a.contribution().abs().total_cmp(&b.contribution().abs()))?.feature
    }
}
