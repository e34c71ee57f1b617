//! All the lines of play of one length, with their features.

use std::ops::Range;

use crate::ai::beam::State;
use crate::ai::danger::Danger;
use crate::ai::features::Stage;
use crate::ai::{Measurer, Outcome, Situation};
use crate::rules::{Bitboard, Move, Piece, PieceSet};

/// A line that is followed up.
pub(super) struct Node {
    pub state: State,
    /// What the first unknown piece from here can be.
    bag: PieceSet,
    moves: Vec<Move>,
    lines: u32,
    attack: u32,
    /// For each column, the sum so far if it is a feature that is earned, and else 0.
    earned: Vec<f64>,
}

/// The ways on from one node, if one piece comes.
pub(super) struct Branch {
    pub node: usize,
    next: Piece,
    pub leaves: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub(super) branch: u32,
    /// The line's last.
    pub played: Move,
    /// After the first layer, such a leaf stands for a branch in which every move is fatal. It is
    /// its node's line, with no board to count.
    pub is_fatal: bool,
}

#[derive(Default)]
pub(crate) struct Layer {
    pub(super) nodes: Vec<Node>,
    pub(super) branches: Vec<Branch>,
    pub leaves: Vec<Leaf>,
    /// A row of features for each leaf.
    pub values: Vec<f64>,
}

impl Layer {
    /// Every move, fatal ones too, in the order of ties.
    pub fn first(situation: &Situation, measurer: &mut Measurer) -> Self {
        let ((state, queue), mut layer) = (State::start(situation), Self::default());
        let may_end = Danger::near_the_top(&situation.rules, &state.board, state.chain).is_some();
        for piece in situation.placeable() {
            let measured = measurer.measure((&state.board, state.chain), piece);
            measured.append_to(&mut layer.values);
            layer.leaves.extend(measured.moves().map(|played| {
                let is_fatal = may_end && situation.is_fatal(&situation.outcome(played));
                Leaf { branch: 0, played, is_fatal }
            }));
        }
        let (moves, earned) = (Vec::new(), Vec::new());
        layer.nodes.push(Node { state, bag: situation.bag, moves, lines: 0, attack: 0, earned });
        layer.branches.push(Branch { node: 0, next: queue[0], leaves: 0..layer.leaves.len() });
        layer
    }

    /// One more placement after each of `nodes`, when `known` comes or else any piece of the bag.
    pub(super) fn after(
        nodes: Vec<Node>,
        known: Option<Piece>,
        situation: &Situation,
        measurer: &mut Measurer,
    ) -> Self {
        let mut layer = Self::default();
        for (index, node) in nodes.iter().enumerate() {
            for next in node.bag.iter().filter(|_| known.is_none()).chain(known) {
                let first = layer.leaves.len();
                layer.add_leaves(node, next, situation, measurer);
                layer.branches.push(Branch {
                    node: index,
                    next,
                    leaves: first..layer.leaves.len(),
                });
            }
        }
        Self { nodes, ..layer }
    }

    fn add_leaves(
        &mut self,
        Node { state, moves, earned, .. }: &Node,
        next: Piece,
        situation: &Situation,
        measurer: &mut Measurer,
    ) {
        let (first, branch, width) = (self.leaves.len(), self.branches.len() as u32, earned.len());
        let danger = Danger::near_the_top(&situation.rules, &state.board, state.chain);
        let in_play = state.hand.spare_in_play().unwrap_or(next);
        for piece in state.hand.choices(next) {
            let measured = measurer.measure((&state.board, state.chain), (piece != in_play, piece));
            let start = self.values.len();
            measured.append_to(&mut self.values);
            for (row, played) in measured.moves().enumerate() {
                if danger.as_ref().is_none_or(|it| it.is_survived(played.placement, played.spin)) {
                    let (from, to) = (start + row * width, self.leaves.len() * width);
                    if from != to {
                        self.values.copy_within(from..from + width, to);
                    }
                    self.leaves.push(Leaf { branch, played, is_fatal: false });
                }
            }
            self.values.truncate(self.leaves.len() * width);
        }
        if self.leaves.len() == first {
            self.leaves.push(Leaf { branch, played: moves[moves.len() - 1], is_fatal: true });
            self.values.resize(self.values.len() + width, 0.0);
        }
        for (column, &sum) in earned.iter().enumerate().filter(|it| *it.1 != 0.0) {
            self.values[first * width + column..]
                .iter_mut()
                .step_by(width)
                .for_each(|it| *it += sum);
        }
    }

    /// `was_known` says whether this layer's piece was, or came out of the bag.
    pub(super) fn follow(
        &self,
        leaf: usize,
        was_known: bool,
        situation: &Situation,
        measurer: &Measurer,
    ) -> Node {
        let Leaf { branch, played, .. } = self.leaves[leaf];
        let (node, next) = (self.node_of(leaf), self.branches[branch as usize].next);
        let (features, (lines, attack)) = (measurer.features(), self.totals(leaf));
        let row = self.values[leaf * features.len()..].iter().zip(features);
        Node {
            state: node.state.after(next, played),
            bag: if was_known { node.bag } else { situation.bag_after(node.bag, next) },
            moves: self.moves(leaf),
            lines,
            attack,
            earned: row
                .map(|(&it, of)| if of.stage() == Stage::Placed { it } else { 0.0 })
                .collect(),
        }
    }

    fn node_of(&self, leaf: usize) -> &Node {
        &self.nodes[self.branches[self.leaves[leaf].branch as usize].node]
    }

    /// The leaf's own move, unless it stands for a branch with none.
    fn added_move(&self, leaf: usize) -> Option<Move> {
        let Leaf { played, is_fatal, .. } = self.leaves[leaf];
        (!is_fatal || self.node_of(leaf).moves.is_empty()).then_some(played)
    }

    fn outcome(&self, leaf: usize) -> Option<Outcome> {
        Some(self.node_of(leaf).state.outcome(self.added_move(leaf)?))
    }

    #[inline]
    pub(super) fn wins(&self, leaf: usize) -> bool {
        let is_won = |outcome: Outcome| self.node_of(leaf).state.is_won_by(outcome.cleared);
        self.nodes[0].state.can_be_won() && self.outcome(leaf).is_some_and(is_won)
    }

    pub fn moves(&self, leaf: usize) -> Vec<Move> {
        self.node_of(leaf).moves.iter().copied().chain(self.added_move(leaf)).collect()
    }

    /// The lines cleared and the rows sent, along the whole line.
    pub fn totals(&self, leaf: usize) -> (u32, u32) {
        let (lines, attack) = self.outcome(leaf).map_or((0, 0), |it| (it.lines(), it.award.attack));
        (self.node_of(leaf).lines + lines, self.node_of(leaf).attack + attack)
    }

    pub fn board(&self, leaf: usize) -> Bitboard {
        self.outcome(leaf).map_or(self.node_of(leaf).state.board, |outcome| outcome.after)
    }
}
