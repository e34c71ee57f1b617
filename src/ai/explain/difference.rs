//! Two lines, reason by reason.

use crate::ai::features::{Family, TOP_OUT};
use crate::ai::{Feature, Forecast, Reason, Weights};
use crate::lang::Language;

/// Weights with more features than this are shown by family.
const MOST_UNGROUPED: usize = 9;
/// Even then, so many formulas with no family each stand alone.
const MOST_LONE_FORMULAS: usize = 3;

/// Reasons that are shown, and spoken of, as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Group {
    Family(Family),
    Feature(Feature),
    TopOut,
}

impl Group {
    /// The group of a reason's feature.
    pub fn of(weights: &Weights, feature: Option<Feature>) -> Self {
        let is_lone = |feature: Feature| feature.topic().family() == Family::Formulas;
        let lone = || weights.terms().iter().filter(|term| is_lone(term.0)).count();
        match feature {
            Some(feature) if is_lone(feature) && lone() <= MOST_LONE_FORMULAS => {
                Self::Feature(feature)
            }
            Some(feature) if weights.terms().len() > MOST_UNGROUPED => {
                Self::Family(feature.topic().family())
            }
            Some(feature) => Self::Feature(feature),
            None => Self::TopOut,
        }
    }

    /// Those of all the weighted features, in a fixed order.
    pub fn all(weights: &Weights) -> Vec<Self> {
        let mut groups =
            Vec::from_iter(weights.terms().iter().map(|term| Self::of(weights, Some(term.0))));
        groups.sort_unstable();
        groups.dedup();
        groups
    }

    /// Whether the reason for `feature` is part of this.
    pub fn holds(self, feature: Option<Feature>) -> bool {
        match self {
            Self::Family(family) => feature.is_some_and(|it| it.topic().family() == family),
            Self::Feature(own) => feature == Some(own),
            Self::TopOut => feature.is_none(),
        }
    }

    pub fn contribution(self, reasons: &[Reason]) -> f64 {
        let own = reasons.iter().filter(|reason| self.holds(reason.feature));
        own.fold(0.0, |sum, reason| sum + reason.contribution())
    }

    /// As files and JSON spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Family(family) => family.key(),
            Self::Feature(feature) => feature.name(),
            Self::TopOut => TOP_OUT,
        }
    }

    pub fn name(self, language: Language) -> String {
        match self {
            Self::Feature(feature) => return language.t(&feature.noun()).into(),
            Self::Family(Family::Attack) => language.t("attack"),
            Self::Family(Family::SpinSetups) => language.t("T-spin set-ups"),
            Self::Family(Family::Holes) => language.t("holes"),
            Self::Family(Family::Surface) => language.t("surface"),
            Self::Family(Family::Height) => language.t("height"),
            Self::Family(Family::Well) => language.t("well"),
            Self::Family(Family::Time) => language.t("time"),
            Self::Family(Family::Formulas) => language.t("formulas"),
            Self::TopOut => language.t("top-out"),
        }
        .into()
    }
}

/// How one reason of a line differs from the same reason of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difference {
    /// `None` for topping out.
    pub feature: Option<Feature>,
    /// The values of the line and of the other.
    pub own: f64,
    pub other: f64,
    /// What the line gains on the other by it.
    pub contribution: f64,
}

/// In the order of the reasons. The contributions add up to the gap between the totals.
pub(crate) fn differences(line: &Forecast, other: &Forecast) -> Vec<Difference> {
    let longer = if line.reasons.len() < other.reasons.len() { other } else { line };
    let difference = |(index, reason): (usize, &Reason)| {
        let absent = Reason { value: 0.0, ..*reason };
        let [own, other] = [line, other].map(|it| it.reasons.get(index).copied().unwrap_or(absent));
        let contribution = own.contribution() - other.contribution();
        Difference { feature: reason.feature, own: own.value, other: other.value, contribution }
    };
    longer.reasons.iter().enumerate().map(difference).collect()
}
