//! Perfect clears for the beam to follow. Their boards on the way look bad, so it would cut them.

use crate::ai::Analysis;
use crate::ai::meter::{Limit, Meter};
use crate::ai::perfect_clear::{NODE_CAP, Wanted, solve};
use crate::rules::Move;

/// The solver may take one of this many shares of the budget. What it leaves goes to the layers.
const BUDGET_SHARES: u32 = 2;
/// Each takes the place of one of the beam's own lines.
const MOST_GUIDES: usize = 4;

/// For each candidate, its line to a perfect clear within `depth` placements, if it is among the
/// shortest few; otherwise no moves.
pub(super) async fn guides(
    analysis: &Analysis,
    depth: u8,
    meter: &mut Meter<'_>,
) -> Vec<Vec<Move>> {
    let viable = analysis.candidates.iter().filter(|candidate| candidate.is_viable());
    let firsts = Vec::from_iter(viable.map(|candidate| candidate.played));
    let wanted = Wanted { most_placements: depth.into(), lines: MOST_GUIDES };
    let (whole, share) = (meter.end, meter.share(BUDGET_SHARES));
    meter.end = Limit { nodes: share.nodes.min(meter.nodes + NODE_CAP), ..share };
    let answers = solve(&analysis.situation, &firsts, wanted, meter).await;
    meter.end = whole;
    let mut guides = vec![Vec::new(); analysis.candidates.len()];
    for line in answers.iter().filter_map(|answer| answer.line()) {
        if let Some(index) = analysis.index_of(line[0]) {
            guides[index] = line.to_vec();
        }
    }
    guides
}
