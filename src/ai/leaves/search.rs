//! Choosing which lines go on to the next layer, and what the first moves are then worth.
//!
//! It follows the lines that our own two searches do, so a function that sums weights plays as
//! those weights.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;

use super::layer::{Layer, Node};
use crate::ai::beam::{FOLLOWED, State};
use crate::ai::budget::DEFAULT_NODES;
use crate::ai::{Budget, Measurer, Situation, drops};
use crate::rules::{Move, Piece};

/// Under rules for the beam, each layer past these would be fourteen times as large again.
const MOST_UNKNOWN_PIECES: usize = 2;

pub(crate) struct RankedMove {
    pub played: Move,
    /// The leaves whose scores make its own, each as its layer, its row and its chance. None if it
    /// was not followed as far as the best move.
    pub leaves: Vec<(usize, usize, f64)>,
}

/// A function's scores have no scale, so no score makes up for a greater risk.
#[derive(Clone, Copy)]
struct Worth {
    /// The placements that top-outs are expected to cut off the line. Below zero for a win.
    risk: f64,
    score: f64,
}

impl Worth {
    /// `Less` if this one is better.
    fn rank_against(&self, other: &Self) -> Ordering {
        let by_risk = Some(self.risk - other.risk).filter(|gap| gap.abs() > 1e-9);
        by_risk.unwrap_or(other.score - self.score).partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }
}

/// A layer, with what has been found out about it.
struct Ply {
    layer: Arc<Layer>,
    scores: Vec<f64>,
    /// The leaves that are the next layer's nodes, in their order.
    followed: Vec<usize>,
    /// Each leaf's; `None` if its line was given up.
    worths: Vec<Option<Worth>>,
}

impl Ply {
    fn by_score(&self, leaves: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut leaves = Vec::from_iter(leaves);
        leaves.sort_by(|&a, &b| (self.scores[b] + 0.0).total_cmp(&(self.scores[a] + 0.0)));
        leaves
    }

    /// Those of `leaves` whose lines go on, best first.
    fn open(&self, leaves: impl Iterator<Item = usize>) -> Vec<usize> {
        self.by_score(leaves.filter(|&it| !self.layer.leaves[it].is_fatal && !self.layer.wins(it)))
    }

    /// For each piece that can come after a node, the best leaf.
    fn replies(&self, node: usize) -> impl Iterator<Item = Option<(usize, Worth)>> {
        let branches = &self.layer.branches;
        let [first, end] = [node, node + 1].map(|it| branches.partition_point(|of| of.node < it));
        branches[first..end].iter().map(|branch| {
            let valued = branch.leaves.clone().filter_map(|it| Some((it, self.worths[it]?)));
            valued.min_by(|a, b| a.1.rank_against(&b.1))
        })
    }

    fn mean_worth(&self, node: usize) -> Option<Worth> {
        let (mut risk, mut score, mut count) = (0.0, 0.0, 0.0);
        for reply in self.replies(node) {
            let worth = reply?.1;
            (risk, score, count) = (risk + worth.risk, score + worth.score, count + 1.0);
        }
        Some(Worth { risk: risk / count, score: score / count })
    }
}

pub(crate) struct LeafSearch<'a> {
    pub situation: &'a Situation,
    pub measurer: &'a mut Measurer,
    pub budget: Budget,
    /// Whether every first move is followed, and given its leaves. The best stays the same.
    pub explains: bool,
}

impl LeafSearch<'_> {
    /// Every move, best first. `score` gives a number for each leaf, higher for better.
    pub fn run<E>(
        self,
        mut score: impl FnMut(Arc<Layer>) -> Result<Vec<f64>, E>,
    ) -> Result<Vec<RankedMove>, E> {
        let queue = State::start(self.situation).1;
        let depth = match drops::suits(&self.situation.rules) {
            true => drops::affordable_depth(self.situation, self.budget).into(),
            false => usize::from(self.budget.depth).min(queue.len() + MOST_UNKNOWN_PIECES),
        };
        let (mut plies, mut layer) = (Vec::new(), Layer::first(self.situation, self.measurer));
        loop {
            let shared = Arc::new(layer);
            let scores = score(shared.clone())?;
            plies.push(Ply { layer: shared, scores, followed: Vec::new(), worths: Vec::new() });
            let done = plies.len();
            let nodes = if done < depth { self.choose(&mut plies, &queue, depth) } else { vec![] };
            if nodes.is_empty() {
                break;
            }
            layer = Layer::after(nodes, queue.get(done).copied(), self.situation, self.measurer);
        }
        back_up(&mut plies);
        Ok(self.rank(&plies, &queue))
    }

    /// How many replies to one piece are followed after `done` layers; `None` where the best lines
    /// of the whole layer are.
    fn breadth(&self, done: usize, queue: &[Piece]) -> Option<usize> {
        if drops::suits(&self.situation.rules) {
            return Some(drops::breadth(queue.get(done..).unwrap_or_default()));
        }
        (done > queue.len()).then_some(FOLLOWED)
    }

    /// The lines of the last ply that go on.
    fn choose(&self, plies: &mut [Ply], queue: &[Piece], depth: usize) -> Vec<Node> {
        let (done, most) = (plies.len(), self.lines_to_keep(plies, queue, depth));
        let ply = &mut plies[done - 1];
        let follow =
            |leaf| ply.layer.follow(leaf, done <= queue.len(), self.situation, self.measurer);
        let chosen: Vec<(usize, Node)> = match self.breadth(done, queue) {
            Some(breadth) => {
                let breadth = if self.explains && done == 1 { usize::MAX } else { breadth };
                let branches = ply.layer.branches.iter();
                let best =
                    branches.flat_map(|it| ply.open(it.leaves.clone()).into_iter().take(breadth));
                best.map(|leaf| (leaf, follow(leaf))).collect()
            }
            None => {
                let mut seen = HashSet::new();
                let mut is_new = |Node { state, .. }: &Node| {
                    done == 1 || seen.insert((state.board, state.chain, state.hand.spare))
                };
                let lines = ply.open(0..ply.scores.len()).into_iter().map(|it| (it, follow(it)));
                lines.filter(|line| is_new(&line.1)).take(most).collect()
            }
        };
        let (followed, nodes) = chosen.into_iter().unzip();
        ply.followed = followed;
        nodes
    }

    /// As many as the budget can take to the full depth, if each has as many moves as the start.
    fn lines_to_keep(&self, plies: &[Ply], queue: &[Piece], depth: usize) -> usize {
        let spent: usize = plies.iter().map(|ply| ply.scores.len()).sum();
        let left = (self.budget.nodes.unwrap_or(DEFAULT_NODES) as usize).saturating_sub(spent);
        let (moves, pieces) = (plies[0].scores.len(), self.situation.rules.pieces.len() as usize);
        let known = queue.len().min(depth).saturating_sub(plies.len());
        let unknown = (0..depth.saturating_sub(queue.len()))
            .map(|layer| pieces * (FOLLOWED * pieces).pow(layer as u32));
        // Each known layer gets a share, and the unknown ones get one together.
        let shares = known + usize::from(depth > queue.len());
        let each = moves * if known > 0 { 1 } else { unknown.sum() };
        (left / shares / each.max(1)).max(1)
    }

    fn rank(&self, plies: &[Ply], queue: &[Piece]) -> Vec<RankedMove> {
        let first = &plies[0];
        let by_worth = |&a: &usize, &b: &usize| match (first.worths[a], first.worths[b]) {
            (Some(own), Some(other)) => own.rank_against(&other).then(a.cmp(&b)),
            (own, other) => other.is_some().cmp(&own.is_some()),
        };
        let is_fatal = |leaf: &usize| first.layer.leaves[*leaf].is_fatal;
        let mut order = first.by_score(0..first.scores.len());
        order.sort_by(|a, b| is_fatal(a).cmp(&is_fatal(b)).then_with(|| by_worth(a, b)));
        let breadth = self.breadth(1, queue).unwrap_or(usize::MAX);
        let only_explained = first.followed.get(breadth..).unwrap_or_default();
        if let Some(best) = order.iter().position(|it| !only_explained.contains(it)) {
            order[..=best].rotate_right(1);
        }
        let ranked = |leaf: usize| {
            let mut leaves = Vec::new();
            if self.explains && first.worths[leaf].is_some() {
                trace(plies, (0, leaf, 1.0), &mut leaves);
            }
            RankedMove { played: first.layer.leaves[leaf].played, leaves }
        };
        order.into_iter().map(ranked).collect()
    }
}

/// Gives each leaf its worth, from the last layer to the first.
fn back_up(plies: &mut [Ply]) {
    for index in (0..plies.len()).rev() {
        let left = (plies.len() - index) as f64;
        let [ply, later @ ..] = &mut plies[index..] else { continue };
        let own = |(leaf, &score): (usize, &f64)| match ply.layer.leaves[leaf].is_fatal {
            true => Some(Worth { risk: left, score }),
            false if index + later.len() > 0 && ply.layer.wins(leaf) => {
                Some(Worth { risk: -left, score })
            }
            false => later.is_empty().then_some(Worth { risk: 0.0, score }),
        };
        ply.worths = ply.scores.iter().enumerate().map(own).collect();
        for (node, &leaf) in ply.followed.iter().enumerate() {
            ply.worths[leaf] = later[0].mean_worth(node);
        }
    }
}

/// Adds the leaves at which the best play from this one ends.
fn trace(plies: &[Ply], from: (usize, usize, f64), leaves: &mut Vec<(usize, usize, f64)>) {
    let (index, leaf, chance) = from;
    let Some(node) = plies[index].followed.iter().position(|&it| it == leaf) else {
        return leaves.push(from);
    };
    let replies = Vec::from_iter(plies[index + 1].replies(node).flatten());
    for &(reply, _) in &replies {
        trace(plies, (index + 1, reply, chance / replies.len() as f64), leaves);
    }
}
