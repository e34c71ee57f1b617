use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::rules::strategies::{board, piece, seeded};
use crate::rules::{
    Bitboard, HEIGHTS, Piece, Placement, RuleSet, Rules, Spin, Turn, WIDTHS, movement,
};

/// The same list, found one position at a time with the game's own moves and turns.
fn searched(set: RuleSet, board: &Bitboard, piece: Piece) -> Vec<(Placement, Spin)> {
    let spawn = movement::spawn(set, board, piece);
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
        let half = set.movement.half_turns.then_some(Turn::Half);
        for turn in [Turn::Clockwise, Turn::Anticlockwise].into_iter().chain(half) {
            let turned = movement::turn(set, board, at, turn);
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

/// The built-in sets with free movement, and three whose kicks are not compiled in.
fn free_sets() -> Vec<RuleSet> {
    let modern = include_str!("../../../assets/rules/modern.toml");
    let other = modern.replace("[-1, 1], [0, -2]", "[0, 1]").replace("[2, 0]", "[2, -1]");
    let other = RuleSet::parse(&other.replace("spawn_row = 0", "spawn_row = 1")).unwrap();
    assert_eq!(other.is_srs, [false; 2]);
    let all_full = modern.replace("stuck_others = \"none\"", "stuck_others = \"full\"");
    let all_full = RuleSet::parse(&all_full.replace("[-1, 1], [0, -2]", "[0, 1]")).unwrap();
    let far = "[[[0, 0], [3, 0], [-3, 0], [0, 3], [0, -3]]]";
    let far = format!("[kicks.I]\nclockwise = {far}\nanticlockwise = {far}\nhalf = {far}");
    let far = RuleSet::from_text(&format!("based_on = 'tetrio'\n{far}"), "far").unwrap();
    RuleSet::all()
        .iter()
        .copied()
        .filter(|set| set.movement.free)
        .chain([other, all_full, far])
        .collect()
}

#[test]
fn the_modern_kicks_are_those_that_are_compiled_in() {
    assert_eq!(Rules::modern().set.is_srs, [true; 2]);
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn the_flood_finds_what_a_search_of_single_positions_finds(
        set in prop::sample::select(free_sets()), board in caves(), piece in prop_oneof![piece(), Just(Piece::T)],
    ) {
        let (mut listed, mut expected) = (Vec::new(), searched(set, &board, piece));
        list_placements(set, &board, piece, &mut listed);
        prop_assert_eq!(&listed, &expected);
        expected.dedup_by_key(|lock| lock.0);
        prop_assert_eq!(perft(set, &board, &[piece]), expected.len() as u64);
    }
}
