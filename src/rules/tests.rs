use proptest::prelude::*;

use super::dealer::{Dealer, Dice, Stream};
use super::garbage::Garbage;
use super::movegen::{for_each_placement, perft};
use super::strategies::{piece, rules_and_board, seeded};
use super::*;

#[test]
fn every_piece_has_the_right_width_and_height_in_each_rotation() {
    for piece in Piece::ALL {
        let flat = match piece {
            Piece::I => (4, 1),
            Piece::O => (2, 2),
            _ => (3, 2),
        };
        for rotation in Rotation::ALL {
            let (xs, ys): (Vec<i8>, Vec<i8>) = piece.offsets(rotation).into_iter().unzip();
            let span = |at: &[i8]| at.iter().max().unwrap() - at.iter().min().unwrap() + 1;
            let upright = matches!(rotation, Rotation::East | Rotation::West);
            let expected = if upright { (flat.1, flat.0) } else { flat };
            assert_eq!((span(&xs), span(&ys)), expected, "{piece} {rotation:?}");
        }
    }
}

#[test]
fn a_canonical_placement_covers_the_same_cells() {
    for piece in Piece::ALL {
        for rotation in Rotation::ALL {
            let placement = Placement { piece, rotation, x: 5, y: 5 };
            let (mut cells, mut same) = (placement.cells(), placement.canonical().cells());
            cells.sort_unstable();
            same.sort_unstable();
            assert_eq!(cells, same);
            assert!(piece.distinct_rotations().contains(&placement.canonical().rotation));
        }
    }
}

#[test]
fn move_counts_match_the_published_ones() {
    for (queue, leaves) in
        [("IOL", 5_266), ("IOLJ", 188_374), ("ZSTT", 392_417), ("IOLJS", 3_497_187)]
    {
        let queue = Piece::parse_all(queue).unwrap();
        assert_eq!(perft(Rules::modern().set, &Bitboard::new(10, 20), &queue), leaves);
    }
}

fn dealt(rules: &Rules, seed: u64, game: u64, count: usize) -> String {
    let mut dealer = Dealer::new(rules, seed, game);
    (0..count).map(|_| dealer.deal().letter()).collect()
}

#[test]
fn the_dealt_sequence_never_changes() {
    assert_eq!(dealt(&Rules::modern(), 1, 0, 21), "STOJIZLZSTLIJOZTOILSJ");
    assert_eq!(dealt(&Rules::classic(), 1, 2, 21), "TSJIOJJLITOSJJTOIZJTJ");
}

#[test]
fn a_bag_holds_one_of_each_chosen_piece() {
    for letters in ["IJLOSTZ", "SZ"] {
        let rules = Rules { pieces: letters.parse().unwrap(), ..Rules::modern() };
        for bag in dealt(&rules, 9, 0, 140).into_bytes().chunks_mut(letters.len()) {
            bag.sort_unstable();
            assert_eq!(bag, letters.as_bytes());
        }
    }
}

#[test]
fn classic_pieces_are_uniform_and_independent() {
    let pieces = dealt(&Rules::classic(), 3, 0, 49_001).into_bytes();
    for first in "IOTLJSZ".bytes() {
        for second in "IOTLJSZ".bytes() {
            let pairs = pieces.windows(2).filter(|pair| *pair == [first, second]).count();
            assert!((870..1130).contains(&pairs), "{pairs}");
        }
    }
}

#[test]
fn clears_earn_the_points_and_attack_of_the_table() {
    let chain = |combo, back_to_back: bool| Chain::new(combo, back_to_back.into());
    let modern = Rules::modern().set;
    for (before, lines, spin, perfect, earned, after) in [
        (chain(3, true), 0, Spin::None, false, (0, 0), chain(0, true)),
        (chain(0, true), 1, Spin::None, false, (100, 0), chain(1, false)),
        (chain(0, false), 2, Spin::None, false, (300, 1), chain(1, false)),
        (chain(0, false), 3, Spin::None, false, (500, 2), chain(1, false)),
        (chain(0, false), 4, Spin::None, false, (800, 4), chain(1, true)),
        (chain(0, true), 4, Spin::None, false, (1200, 5), chain(1, true)),
        (chain(0, false), 0, Spin::Mini, false, (100, 0), chain(0, false)),
        (chain(0, true), 1, Spin::Mini, false, (300, 1), chain(1, true)),
        (chain(0, false), 2, Spin::Mini, false, (400, 1), chain(1, true)),
        (chain(0, true), 0, Spin::Full, false, (400, 0), chain(0, true)),
        (chain(0, false), 1, Spin::Full, false, (800, 2), chain(1, true)),
        (chain(2, true), 2, Spin::Full, false, (1900, 6), chain(3, true)),
        (chain(0, false), 3, Spin::Full, false, (1600, 6), chain(1, true)),
        (chain(10, false), 1, Spin::None, false, (600, 4), chain(11, false)),
        (chain(14, false), 1, Spin::None, false, (800, 5), chain(15, false)),
        (chain(0, false), 2, Spin::None, true, (1500, 10), chain(1, false)),
        (chain(0, false), 4, Spin::None, true, (2800, 10), chain(1, true)),
        (chain(0, true), 4, Spin::None, true, (4400, 10), chain(1, true)),
    ] {
        let award = modern.award(before, (1 << lines) - 1, spin, perfect);
        assert_eq!(
            ((award.points, award.attack), modern.attack.simplified(award.chain)),
            (earned, after)
        );
    }
    let long = Chain::new(0, 7);
    assert_eq!(modern.award(long, 0b1111, Spin::None, false).chain.back_to_back, 8);
}

#[test]
fn cheese_refills_to_nine_or_four_and_never_repeats_a_gap() {
    let mut cheese = Garbage::cheese(Dice::new(1, 0, Stream::Garbage), 0, 100);
    let mut gaps = cheese.at_start(10);
    assert_eq!(gaps.len(), 9);
    assert!(cheese.after_piece(&Rules::modern(), 0b1111 << 5, 0).is_empty());
    gaps.extend(cheese.after_piece(&Rules::modern(), 0b111 << 2, 0));
    assert_eq!(cheese.cheese_on_board(), 4);
    gaps.extend(cheese.after_piece(&Rules::modern(), 0, 0));
    assert_eq!((cheese.cheese_on_board(), cheese.cheese_left()), (9, Some(93)));
    while cheese.cheese_left() != Some(0) {
        gaps.extend(cheese.after_piece(&Rules::modern(), 1, 0));
    }
    assert_eq!(gaps.len(), 100);
    assert!(gaps.windows(2).all(|pair| pair[0] != pair[1] && pair[1] < 10));
}

#[test]
fn steady_garbage_waits_for_four_rows_and_a_piece_that_clears_nothing() {
    let mut garbage = Garbage::steady(Dice::new(1, 0, Stream::Garbage), 0.4, 4);
    assert!((0..9).all(|_| garbage.after_piece(&Rules::modern(), 0, 0).is_empty()));
    assert!(garbage.after_piece(&Rules::modern(), 1, 0).is_empty());
    let gaps = garbage.after_piece(&Rules::modern(), 0, 0);
    assert_eq!(gaps, [gaps[0]; 4]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_lock_adds_four_cells_and_a_line_removes_a_row((rules, board) in rules_and_board(), piece in piece()) {
        for_each_placement(rules.set, board.bits(), piece, |placement, _| {
            let mut after = board.clone();
            after.fill(placement);
            assert_eq!(after.filled().count(), board.filled().count() + 4);
            let mut kept = after.to_rows();
            kept.retain(|row| row.contains('.'));
            let lines = after.clear_full_rows().count_ones() as usize;
            assert_eq!(after.filled().count() + lines * usize::from(rules.width), board.filled().count() + 4);
            assert_eq!(Some(after), Board::from_rows(rules.width, rules.height, &kept));
        });
    }
}
