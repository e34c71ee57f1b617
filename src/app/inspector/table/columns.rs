//! Which columns the table has, and the number in each.

use std::sync::Arc;

use egui::{Rangef, Rect};

use super::bot_terms::BotTerms;
use crate::ai::explain::{Group, Scale};
use crate::ai::features::Family;
use crate::ai::{Analysis, Feature, Forecast};
use crate::app::inspector::line::terms_of;
use crate::app::inspector::playing_out::Risks;
use crate::app::inspector::selection::{Scope, runner_up};
use crate::app::shared::{language, t};

const RANK: f32 = 30.0;
/// The picture of a move and the note beside it, which gives way to many columns.
const PICTURE_AND_NOTE: Rangef = Rangef { min: 100.0, max: 150.0 };
const ROOMY: f32 = 58.0;
/// A narrower table, as on a phone, leaves out the gap.
const NARROW: f32 = 480.0;
const NARROW_PICTURE_AND_NOTE: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Rank,
    Move,
    Part(Group),
    Total,
    Gap,
    Risk,
    /// By its place among the bot's.
    BotTerm(usize),
    OtherBotTerms,
    BotTotal,
}

pub(super) struct Columns<'a> {
    pub analysis: &'a Analysis,
    pub scope: Scope,
    /// The family whose features stand in place of all the others.
    pub opened: Option<Family>,
    /// An outside bot's terms, if they stand in place of ours.
    pub bot: Option<BotTerms<'a>>,
    /// Once the moves are played out.
    pub risks: Option<&'a Risks>,
    /// With the span of each, measured from the table's left edge.
    pub spans: Vec<(Column, Rangef)>,
    /// What a cell's shade is measured against.
    pub scale: Scale,
    runner_up: Option<usize>,
    /// Of each candidate.
    terms: Vec<Arc<Forecast>>,
}

impl<'a> Columns<'a> {
    pub fn fit(
        analysis: &'a Analysis,
        scope: Scope,
        opened: Option<Family>,
        risks: Option<&'a Risks>,
        width: f32,
    ) -> Self {
        let terms =
            Vec::from_iter(analysis.candidates.iter().map(|it| terms_of(analysis, it, scope)));
        let reasons = || terms.iter().flat_map(|it| &it.reasons);
        let counts = |feature| reasons().any(|it| it.feature == feature && it.value != 0.0);
        let mut groups = Group::all(&analysis.weights);
        let opened = opened.filter(|&family| groups.contains(&Group::Family(family)));
        if let Some(family) = opened.map(Group::Family) {
            let features = analysis.weights.terms().iter().map(|term| term.0);
            let own = features.filter(|&it| family.holds(Some(it)) && counts(Some(it)));
            groups = [family].into_iter().chain(own.map(Group::Feature)).collect();
        } else if counts(None) {
            groups.push(Group::TopOut);
        }
        // The risk takes the place of the gap, so that no column gets narrower.
        let last = risks.map(|_| Column::Risk).or((width >= NARROW).then_some(Column::Gap));
        let numbers = groups.into_iter().map(Column::Part).chain([Column::Total]).chain(last);
        let (spans, scale) = (spans(numbers.collect(), width), Scale::of(analysis));
        Self {
            analysis,
            scope,
            opened,
            bot: None,
            risks,
            spans,
            scale,
            runner_up: runner_up(analysis),
            terms,
        }
    }

    pub fn of_bot(analysis: &'a Analysis, scope: Scope, bot: BotTerms<'a>, width: f32) -> Self {
        let others = bot.has_others().then_some(Column::OtherBotTerms);
        let numbers =
            bot.shown.clone().map(Column::BotTerm).chain(others).chain([Column::BotTotal]);
        let spans = spans(numbers.collect(), width);
        Self {
            analysis,
            scope,
            opened: None,
            bot: Some(bot),
            risks: None,
            spans,
            scale: Scale(0.0),
            runner_up: None,
            terms: Vec::new(),
        }
    }

    /// Each column with its part of `row`.
    pub fn cells(&self, row: Rect) -> impl Iterator<Item = (Column, Rect)> {
        let cell = move |span: Rangef| {
            row.with_min_x(row.left() + span.min).with_max_x(row.left() + span.max)
        };
        self.spans.iter().map(move |&(column, span)| (column, cell(span)))
    }

    pub fn heading(&self, column: Column) -> String {
        match column {
            Column::Rank => "#",
            Column::Move => t("move"),
            Column::Part(group) => return group.name(language()),
            Column::Total => t("score"),
            Column::Gap => t("gap"),
            Column::Risk => t("risk"),
            Column::BotTerm(place) => self.bot.as_ref().map_or("", |bot| &bot.names[place]),
            Column::OtherBotTerms => t("others"),
            Column::BotTotal => t("its score"),
        }
        .into()
    }

    /// Whether a candidate is the first of whoever's terms these are, and the one that it is held
    /// against: the first, or for that the runner-up.
    pub fn standing(&self, index: usize) -> (bool, usize) {
        let at = |place: usize| match &self.bot {
            Some(bot) => bot.candidate_at(place),
            None if place == 0 => Some(0),
            None => self.runner_up,
        };
        let is_first = at(0) == Some(index);
        (is_first, at(usize::from(is_first)).unwrap_or(index))
    }

    /// False for a move that a bot gives no terms for, and for a fatal one beside whole plans.
    pub fn is_comparable(&self, index: usize) -> bool {
        if let Some(bot) = &self.bot {
            return bot.sum(index, |_| true).is_some();
        }
        let is_one_move = self.scope == Scope::FirstMove || self.analysis.full_depth == 1;
        is_one_move || self.analysis.candidates[index].forecast.is_some()
    }

    /// The parts that are set against each other; an opened family is only the sum of the rest.
    pub fn compared(&self) -> impl Iterator<Item = Column> + '_ {
        let is_part = |column: &Column| match *column {
            Column::Part(group) => Some(group) != self.opened.map(Group::Family),
            other => matches!(other, Column::BotTerm(_) | Column::OtherBotTerms),
        };
        self.spans.iter().map(|span| span.0).filter(is_part)
    }

    /// A cell's number: for a part what it contributes, or with `raw` a feature's value.
    pub fn number(&self, column: Column, index: usize, raw: bool) -> Option<f64> {
        let (terms, bot) = (self.terms.get(index), self.bot.as_ref());
        match column {
            Column::Rank | Column::Move => None,
            Column::Part(Group::Feature(feature)) if raw => {
                terms?.reasons.iter().find(|it| it.feature == Some(feature)).map(|it| it.value)
            }
            Column::Part(group) => Some(group.contribution(&terms?.reasons)),
            Column::Total => terms.filter(|_| self.is_comparable(index)).map(|it| it.total()),
            Column::Gap => self.analysis.gap(&self.analysis.candidates[index]),
            Column::Risk => self.risks?.of(self.analysis.candidates[index].played),
            Column::BotTerm(place) => bot?.sum(index, |it| it == place),
            Column::OtherBotTerms => {
                bot.and_then(|bot| bot.sum(index, |it| !bot.shown.contains(&it)))
            }
            Column::BotTotal => bot?.sum(index, |_| true),
        }
    }

    /// The feature to mark for a cell: of a family, the one that contributes most.
    pub fn feature_at(&self, group: Group, index: usize) -> Option<Feature> {
        let own = self.terms[index].reasons.iter().filter(|it| group.holds(it.feature));
        own.max_by(|a, b| a.contribution().abs().total_cmp(&b.contribution().abs()))?.feature
    }
}

/// The rank and the move, and then these columns of numbers.
fn spans(numbers: Vec<Column>, width: f32) -> Vec<(Column, Rangef)> {
    let roomy = PICTURE_AND_NOTE.clamp(width - RANK - ROOMY * numbers.len() as f32);
    let picture = if width < NARROW { NARROW_PICTURE_AND_NOTE } else { roomy };
    let each = (width - RANK - picture) / numbers.len() as f32;
    let widths = [(Column::Rank, RANK), (Column::Move, picture)].into_iter();
    let mut left = 0.0;
    let span = |(column, width)| {
        left += width;
        (column, Rangef::new(left - width, left))
    };
    widths.chain(numbers.into_iter().map(|column| (column, each))).map(span).collect()
}
