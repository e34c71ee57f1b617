//! Random inputs for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Board, Cell, Piece, RuleSet, Rules};

/// Seeded, so that a failure repeats on every machine.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn piece() -> impl Strategy<Value = Piece> {
    prop::sample::select(&Piece::ALL[..])
}

/// A ragged stack with holes and overhangs, and no full row.
pub fn board(width: u8, height: u8) -> impl Strategy<Value = Board> {
    let column = (0..4usize, any::<u64>(), any::<u64>(), any::<u64>());
    let columns = prop::collection::vec(column, usize::from(width));
    (0..=usize::from(height), columns).prop_map(move |(top, columns)| {
        let mut board = Board::new(width, height);
        for (x, (dip, a, b, c)) in columns.into_iter().enumerate() {
            let filled = if top % 2 == 0 { a | b } else { a | b | c };
            for y in (0..top.saturating_sub(dip)).filter(|y| filled >> y & 1 == 1) {
                board.set(x, y, Cell::Garbage);
            }
        }
        for y in super::bitboard::ones(board.bits().full_rows()) {
            board.set(top % usize::from(width), y as usize, Cell::Empty);
        }
        board
    })
}

/// Any rule set at any allowed size, with a board of that size.
pub fn rules_and_board() -> impl Strategy<Value = (Rules, Board)> {
    let set = prop_oneof![Just(Rules::modern().set), prop::sample::select(RuleSet::all())];
    (set, super::WIDTHS, super::HEIGHTS).prop_flat_map(|(set, width, height)| {
        (Just(Rules { width, height, ..Rules::of(set) }), board(width, height))
    })
}
