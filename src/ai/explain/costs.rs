//! What counts most against a move, and how to say that of a single move's terms.

use std::cmp::Ordering;

use super::numbers::amount;
use super::phrases::phrase;
use super::{Difference, Group};
use crate::ai::features::{Topic, View};
use crate::ai::{Feature, Outcome, Weights};
use crate::lang::Language;

/// A group of reasons that counts against a move.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub group: Group,
    /// Below zero.
    pub points: f64,
    /// The reason that speaks for the group.
    pub lead: Difference,
}

/// The weightiest first.
pub(super) fn costs(groups: Vec<Group>, differences: &[Difference]) -> Vec<Cost> {
    let cost = |group: Group| {
        let own = Vec::from_iter(differences.iter().copied().filter(|it| group.holds(it.feature)));
        let points = own.iter().map(|it| it.contribution).sum();
        (points < 0.0).then_some(Cost { group, points, lead: lead(&own)? })
    };
    let mut costs = Vec::from_iter(groups.into_iter().chain([Group::TopOut]).filter_map(cost));
    costs.sort_by(|a, b| a.points.total_cmp(&b.points));
    costs
}

/// The family of each weighted feature.
pub(super) fn families(weights: &Weights) -> Vec<Group> {
    let family = |term: &(Feature, f64)| Group::Family(term.0.topic().family());
    let mut families = Vec::from_iter(weights.terms().iter().map(family));
    families.sort_unstable();
    families.dedup();
    families
}

/// The costliest reason of the topic that costs most once its features are netted. Topics that a
/// player would also count against the move come first.
fn lead(differences: &[Difference]) -> Option<Difference> {
    let topic = |it: &Difference| it.feature.map(Feature::topic);
    let net = |of: &Difference| -> f64 {
        differences.iter().filter(|it| topic(it) == topic(of)).map(|it| it.contribution).sum()
    };
    let order = |it: &Difference| {
        let is_odd = topic(it).is_some_and(|topic| (it.own > it.other) == topic.is_welcome());
        (is_odd, net(it), it.contribution)
    };
    let costs = differences.iter().filter(|it| it.contribution < 0.0 && net(it) < 0.0);
    costs.min_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(Ordering::Equal)).copied()
}

impl Cost {
    pub fn topic(&self) -> Option<Topic> {
        self.lead.feature.map(Feature::topic)
    }

    /// For a move that is not followed up. `outcomes` are its own and the best move's.
    pub fn phrase(&self, outcomes: [&Outcome; 2], language: Language) -> Option<String> {
        let Difference { feature, own, other, .. } = self.lead;
        let (feature, has_more) = (feature?, own > other);
        let (topic, name) = (feature.topic(), Group::Feature(feature).name(language));
        let said = phrase(topic, has_more, language).replace("{0}", &name);
        let counts = [own, other].map(amount);
        // Such a feature counts on the board as it will be after a T-spin, which is not on show.
        let is_hidden = feature.view() == View::Survey
            && !feature.is_formula()
            && outcomes.iter().any(|outcome| outcome.has_a_ready_spin());
        let text = match &counts {
            [own, other] if own == other || is_hidden => said,
            [own, other] if feature.is_formula() || topic.is_a_count() => {
                language.tf("{0} ({1} against {2})", &[&said, own, other])
            }
            [own, other] => language.tf("{0} ({3}: {1} against {2})", &[&said, own, other, &name]),
        };
        Some(if has_more == topic.is_welcome() && !feature.is_formula() {
            language.tf("{0}, which these weights count as a cost", &[&text])
        } else {
            text
        })
    }
}
