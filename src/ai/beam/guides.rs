//! Perfect clears for the beam to follow. Their boards on the way look bad, so it would cut them.

use crate::ai::Analysis;
use crate::ai::meter::{Limit, Meter};
use crate::ai::perfect_clear::{NODE_CAP, Wanted, solve};
use crate::rules::Move;

/// The solver may take one of this many shares of the budget. What it leaves goes to the layers.
const BUDGET_SHARES: f64 = 2.0;

/// A candidate's move and those after it.
pub(in crate::ai) type Guide = Vec<Move>;

/// The shortest perfect clears, one for each of some viable candidates.
pub(in crate::ai) async fn perfect_clears(
    analysis: &Analysis,
    wanted: Wanted,
    meter: &mut Meter<'_>,
) -> Vec<Guide> {
    let viable = analysis.candidates.iter().filter(|candidate| candidate.is_viable());
    let firsts = Vec::from_iter(viable.map(|candidate| candidate.played));
    let (whole, share) = (meter.end, meter.share(BUDGET_SHARES));
    meter.end = Limit { nodes: share.nodes.min(meter.nodes + NODE_CAP), ..share };
    let answers = solve(&analysis.situation, &firsts, wanted, meter).await;
    meter.end = whole;
    answers.iter().filter_map(|answer| Some(answer.line()?.to_vec())).collect()
}
