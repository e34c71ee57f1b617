use proptest::prelude::*;

use super::solver::{Wanted, solve};
use super::{NODE_CAP, PerfectClear, shortest, shortest_starting_with};
use crate::ai::meter::Meter;
use crate::ai::{Situation, Thought};
use crate::measurements::perfect_clear::{OPENER, position};
use crate::rules::strategies::{piece, seeded};
use crate::rules::{Bitboard, Move, Piece, Rules, Spin};

fn situation(rows: &[&str], queue: &str) -> Situation {
    let position = position(rows, &Piece::parse_all(queue).unwrap());
    Situation::of_position(Rules::modern(), &position).unwrap()
}

fn thought(situation: &Situation, cap: u64) -> Thought<PerfectClear> {
    let situation = situation.clone();
    Thought::new(|allowance| async move { shortest(&situation, cap, &allowance).await })
}

pub(super) fn solved(situation: &Situation) -> PerfectClear {
    thought(situation, NODE_CAP).finish()
}

fn length(situation: &Situation) -> Option<usize> {
    solved(situation).line().map(<[Move]>::len)
}

/// Every queue of `length` different pieces.
fn queues(length: usize) -> Vec<Vec<Piece>> {
    let longer = |queue: &Vec<Piece>| {
        let unused = Piece::ALL.into_iter().filter(|piece| !queue.contains(piece));
        Vec::from_iter(unused.map(|piece| [&queue[..], &[piece]].concat()))
    };
    (0..length).fold(vec![Vec::new()], |queues, _| queues.iter().flat_map(longer).collect())
}

/// The figure is that of knewjade's solution-finder.
#[test]
fn the_usual_opener_clears_for_514_of_840_queues() {
    let clears = |queue: &&Vec<Piece>| {
        let situation = Situation::of_position(Rules::modern(), &position(&OPENER, queue));
        length(&situation.unwrap()) == Some(3)
    };
    assert_eq!((queues(4).iter().filter(clears).count(), queues(4).len()), (514, 840));
}

#[test]
fn the_piece_left_in_hold_is_played_last() {
    let mut situation = situation(&["####..####", "####..####", "####..####", "####..####"], "O");
    assert_eq!(solved(&situation), PerfectClear::Impossible);
    situation.held = Some(Piece::O);
    let holds = Vec::from_iter(solved(&situation).line().unwrap().iter().map(|it| it.hold));
    assert_eq!(holds, [false, true]);
}

#[test]
fn six_rows_are_the_most_and_straight_drops_have_none() {
    assert_eq!(length(&situation(&["########.."; 6], "OOOO")), Some(3));
    assert_eq!(length(&situation(&["########.."; 8], "OOOO")), None);
    assert_eq!(length(&situation(&[], "OOOOO")), Some(5));
    let classic = Situation { rules: Rules::classic(), ..situation(&["########.."; 2], "O") };
    assert_eq!(solved(&classic), PerfectClear::Impossible);
}

#[test]
fn a_line_may_need_a_spin_and_a_clear_on_the_way() {
    let answer = solved(&situation(&["####....##", "###...####", "####.#####"], "TI"));
    let line = answer.line().unwrap();
    assert_eq!((line.len(), line[0].spin, line[1].placement.y), (2, Spin::Full, 0));
}

#[test]
fn it_stops_at_its_cap_and_comes_to_the_same_in_any_portions() {
    let mut situation = situation(&["####......", "####......", "####......"], "TLJSZO");
    situation.held = Some(Piece::I);
    assert_eq!(thought(&situation, 50).finish(), PerfectClear::Unknown);
    let (mut in_slices, mut slices) = (thought(&situation, NODE_CAP), 0);
    let sliced = std::iter::repeat_with(|| in_slices.advance(20)).inspect(|_| slices += 1);
    assert_eq!(sliced.flatten().next(), Some(solved(&situation)));
    assert!(slices > 5 && length(&situation) == Some(7), "{slices}");
}

/// The game after `played`, as far as it is known; `None` if it is over or no piece is left.
fn next_turn(now: &Situation, played: Move) -> Option<(Situation, bool)> {
    let mut next = Situation { board: now.outcome(played).after, ..now.clone() };
    if played.hold && next.held.replace(now.current).is_none() {
        next.previews.remove(0);
    }
    next.can_hold = now.rules.hold;
    let is_last = next.previews.is_empty();
    next.current = if is_last { next.held.take()? } else { next.previews.remove(0) };
    (!now.is_fatal(&now.outcome(played))).then_some((next, is_last))
}

/// The fewest placements from `played` on, by trying every move of the game.
fn plain_search(now: &Situation, played: Move, rows: u32) -> Option<usize> {
    let outcome = now.outcome(played);
    let rows = rows.checked_sub(outcome.lines())?;
    if outcome.after.is_empty() {
        return (!now.rules.locks_out(played.placement)).then_some(1);
    }
    let (next, _) = next_turn(now, played)?;
    let later = next.moves().into_iter().filter_map(|played| plain_search(&next, played, rows));
    Some(1 + later.min()?)
}

fn assert_playable(start: &Situation, line: &[Move]) {
    let (mut now, mut is_swapped_in) = (start.clone(), false);
    for (number, &played) in (1..).zip(line) {
        let played = Move { hold: played.hold != is_swapped_in, ..played };
        assert!(now.moves().contains(&played), "{line:?}");
        if number == line.len() {
            return assert!(now.outcome(played).after.is_empty());
        }
        (now, is_swapped_in) = next_turn(&now, played).unwrap();
    }
}

/// Full rows with pieces cut out of them, so that many can be cleared, and some float.
fn nearly_clear() -> impl Strategy<Value = Situation> {
    let cuts = prop::collection::vec((piece(), any::<u16>()), 1..=3);
    let rules = (4..=6u8, prop::sample::select(&[4, 5, 20, 20][..]), prop::bool::weighted(0.8));
    let extras = (prop::option::of(piece()), 0..3u8, 0..12usize);
    (rules, 1..=6usize, cuts.prop_shuffle(), extras).prop_map(|(rules, rows, cuts, extras)| {
        let ((width, height, hold), (extra, holding, gap)) = (rules, extras);
        let rules = Rules { width, height, hold, ..Rules::modern() };
        // The pieces are played backwards: each is taken out of rows that are full, or put back full.
        let mut stack: Vec<u16> = Vec::new();
        let full = (1 << width) - 1;
        for &(piece, luck) in &cuts {
            let luck = usize::from(luck);
            for attempt in 0..200 {
                let (mut rows_now, luck) = (stack.clone(), luck + 7919 * attempt);
                for added in 0..(luck % 4).min(rows - stack.len()) {
                    rows_now.insert((luck / 4 + added) % (rows_now.len() + 1), full);
                }
                let (x, y) = (luck / 64 % usize::from(width), luck / 512 % 6);
                let cells = piece.offsets(crate::rules::Rotation::ALL[luck / 16 % 4]);
                let cut = cells.iter().all(|&(dx, dy)| {
                    let (x, y) = (x as i8 + dx, y as i8 + dy);
                    let row =
                        rows_now.get_mut(y as usize).filter(|row| x >= 0 && **row >> x & 1 == 1);
                    row.map(|row| *row ^= 1 << x).is_some()
                });
                if cut && !rows_now.contains(&full) {
                    stack = rows_now;
                    break;
                }
            }
        }
        if gap < stack.len().min(2) {
            stack.insert(gap, 0);
        }
        let mut board = Bitboard::new(width, height);
        for (y, row) in stack.into_iter().enumerate() {
            (0..width.into()).for_each(|x| board.set(x, y, row >> x & 1 == 1));
        }
        let mut queue = Vec::from_iter(cuts.iter().rev().map(|cut| cut.0));
        queue.splice(gap % 2..gap % 2, extra.filter(|_| hold));
        let held =
            (hold && holding > 0 && queue.len() > 1).then(|| queue.remove(gap % queue.len()));
        let can_hold = hold && (held.is_none() || holding == 1);
        let (current, previews) = (queue[0], queue[1..].to_vec());
        Situation { rules, board, current, held, can_hold, previews, ..situation(&[], "I") }
    })
}

#[test]
fn it_agrees_with_a_plain_search_on_every_first_move() {
    let lengths = std::cell::RefCell::new([0; 5]);
    proptest!(seeded(300), |(situation in nearly_clear())| {
        let asked = situation.clone();
        let answers = Thought::new(|allowance| async move {
            let meter = &mut Meter::new(Some(NODE_CAP), None, &allowance);
            let together = solve(&asked, &asked.moves(), Wanted::ALL, meter).await;
            let mut answers = Vec::new();
            for (first, answer) in asked.moves().into_iter().zip(together) {
                let alone = shortest_starting_with(&asked, first, NODE_CAP, &allowance).await;
                answers.extend([(first, answer), (first, alone)]);
            }
            answers
        });
        let mut fewest = None;
        for pair in answers.finish().chunks(2) {
            let expected = plain_search(&situation, pair[0].0, 6);
            for (first, answer) in pair {
                prop_assert_ne!(answer, &PerfectClear::Unknown);
                prop_assert_eq!(answer.line().map(<[Move]>::len), expected, "{:?}", first);
                answer.line().inspect(|line| assert_playable(&situation, line));
            }
            fewest = fewest.into_iter().chain(expected).min();
        }
        prop_assert_eq!(length(&situation), fewest);
        lengths.borrow_mut()[fewest.unwrap_or(0)] += 1;
    });
    assert!(lengths.borrow()[..4].iter().all(|&cases| cases >= 10), "{lengths:?}");
}
