use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::rules::srs::{self, Turn};
use crate::rules::strategies::{board, piece, seeded};
use crate::rules::{HEIGHTS, WIDTHS};

/// The same list, found one position at a time with the game's own moves and turns.
fn searched(board: &Bitboard, piece: Piece) -> Vec<(Placement, Spin)> {
    let spawn = srs::spawn(RuleSet::Modern, board, piece);
    let mut pending = Vec::from_iter(spawn.map(|spawn| (spawn, Spin::None)));
    let (mut seen, mut locks) = (BTreeSet::new(), BTreeSet::new());
    while let Some((at, spin)) = pending.pop() {
        if !seen.insert((at, spin)) {
            continue;
        }
        if board.drop_distance(at) == 0 {
            locks.insert((at.canonical(), spin));
        }
        let slides = [(-1, 0), (1, 0), (0, -1)].map(|(dx, dy)| at.shifted(dx, dy));
        pending.extend(slides.into_iter().filter(|&to| board.fits(to)).map(|to| (to, Spin::None)));
        for turn in [Turn::Clockwise, Turn::Anticlockwise] {
            let turned = srs::turn(RuleSet::Modern, board, at, turn);
            pending.extend(turned.map(|turned| (turned.placement, turned.spin)));
        }
    }
    locks.into_iter().collect()
}

/// A stack up to the ceiling, thinned out so that pieces can wander through it.
fn caves() -> impl Strategy<Value = Bitboard> {
    (WIDTHS, HEIGHTS, 0..=20u8, any::<[[u64; 2]; 16]>(), any::<bool>()).prop_flat_map(
        |(width, height, above, noise, thin)| {
            board(width, (height + above).min(40)).prop_map(move |stack| {
                let mut caves = Bitboard::new(width, height);
                for (x, y, _) in stack.filled() {
                    caves.set(x, y, !thin || (noise[x][0] & noise[x][1]) >> y & 1 == 1);
                }
                caves
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_flood_finds_what_a_search_of_single_positions_finds(
        board in caves(), piece in prop_oneof![piece(), Just(Piece::T)],
    ) {
        let (mut listed, mut expected) = (Vec::new(), searched(&board, piece));
        list_modern(&board, piece, &mut listed);
        prop_assert_eq!(&listed, &expected);
        expected.dedup_by_key(|lock| lock.0);
        prop_assert_eq!(perft(&board, &[piece]), expected.len() as u64);
    }
}
