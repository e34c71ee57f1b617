//! Two moves, term by term.

use crate::ai::{Analysis, Candidate, Feature};

/// How one term of a move differs from the same term of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difference {
    pub feature: Feature,
    pub value: f64,
    pub contribution: f64,
}

/// `candidate` less `reference`, term by term, in the order of the weights.
pub(crate) fn differences(
    analysis: &Analysis,
    candidate: &Candidate,
    reference: &Candidate,
) -> Vec<Difference> {
    let values = candidate.values.iter().zip(&reference.values).map(|(own, other)| own - other);
    let difference = |(&(feature, weight), value): (&(Feature, f64), f64)| Difference {
        feature,
        value,
        contribution: weight * value + 0.0,
    };
    analysis.weights.terms().iter().zip(values).map(difference).collect()
}
