//! How far a move falls short of the best, in words that allow for the search's noise.

use serde::Serialize;

use crate::ai::first_rows::FirstRows;
use crate::ai::{Analysis, Candidate, Outcome};
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Chain, Move, Piece};

/// Gaps, as shares of the [`Scale`]. Under the first, two more pieces in sight often reverse
/// the order.
const NOISE: f64 = 0.12;
const SLIGHT: f64 = 0.65;
/// Single moves are scored exactly, and the good ones lie closer together than whole plans do.
const ONE_DEEP: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Best,
    /// The best line in another order.
    Same,
    AboutEqual,
    SlightlyWorse,
    Worse,
}

/// A gap that matters to some weights, whatever their size: that between the best and the worst
/// place for an L on an empty board, or a part of that one piece deep. It is the same all through a
/// game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale(pub f64);

impl Scale {
    pub fn of(Analysis { situation, weights, full_depth, .. }: &Analysis) -> Self {
        let rules = situation.rules;
        let empty = Bitboard::new(rules.width, rules.height);
        let (mut worst, mut best) = (f64::INFINITY, f64::NEG_INFINITY);
        for_each_placement(rules.set, &empty, Piece::L, |placement, spin| {
            let played = Move { hold: false, placement, spin };
            let outcome = Outcome::new(rules.set, &empty, Chain::default(), played);
            let score = weights.sum(weights.values(&outcome));
            (worst, best) = (worst.min(score), best.max(score));
        });
        // Some weights see nothing on an empty board.
        let largest = weights.terms().iter().map(|term| term.1.abs()).fold(0.0, f64::max);
        let spread = if best > worst { best - worst } else { largest.max(f64::MIN_POSITIVE) };
        Self(if *full_depth == 1 { ONE_DEEP * spread } else { spread })
    }

    pub fn verdict(self, analysis: &Analysis, candidate: &Candidate) -> Verdict {
        let Some(best) = analysis.best().filter(|best| best.played != candidate.played) else {
            return Verdict::Best;
        };
        let Some(gap) = analysis.gap(candidate).filter(|_| candidate.is_viable()) else {
            return Verdict::Worse;
        };
        // One piece deep, the scores are exact.
        let noise = if analysis.full_depth == 1 { 0.0 } else { NOISE };
        match -gap / self.0 {
            gap if gap <= noise && is_reordered(analysis, candidate, best) => Verdict::Same,
            gap if gap <= noise => Verdict::AboutEqual,
            ..SLIGHT => Verdict::SlightlyWorse,
            _ => Verdict::Worse,
        }
    }
}

/// Whether two lines put the same pieces on the same cells, as far as both are known.
fn is_reordered(analysis: &Analysis, one: &Candidate, other: &Candidate) -> bool {
    let length = 1 + one.continuation.len().min(other.continuation.len());
    let places = |candidate: &Candidate| {
        let mut rows = FirstRows::new(analysis.situation.board);
        let place = |played: &Move| {
            let mut cells = rows.play(played.placement);
            cells.sort_unstable();
            (played.placement.piece, cells)
        };
        Vec::from_iter(candidate.line()[..length].iter().map(place))
    };
    let (mut own, mut theirs) = (places(one), places(other));
    let starts_alike = own[0] == theirs[0];
    own.sort_unstable();
    theirs.sort_unstable();
    !starts_alike && own == theirs
}
