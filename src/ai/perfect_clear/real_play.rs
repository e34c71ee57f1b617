//! `attacker` and the perfect clears on offer.

use super::tests::solved;
use crate::ai::{Feature, Question, Situation, think};
use crate::measurements::perfect_clear::{SET_UPS, attacker, position, taken_from};
use crate::rules::{Piece, Rules};

#[test]
fn attacker_takes_the_perfect_clears_of_common_set_ups() {
    let each = SET_UPS.map(|rows| taken_from(rows, 5, 0));
    let (taken, offered) = each.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    assert!(offered >= 12 && taken * 100 >= offered * 95, "{each:?}");
}

#[test]
fn the_reasons_count_a_perfect_clear_whose_last_piece_is_the_one_left_over() {
    let position = position(SET_UPS[3], &Piece::parse_all("TLJSZO").unwrap());
    let situation = Situation::of_position(Rules::modern(), &position).unwrap();
    assert_eq!(solved(&situation).line().map(<[_]>::len), Some(6));
    let question = Question::new(situation, attacker(), None);
    let shared = think(question.clone()).finish().candidates.remove(0);
    let best = think(Question { lines: 1, ..question }).finish().candidates.remove(0);
    let reasons = &best.forecast.as_ref().unwrap().reasons;
    let clears = reasons.iter().find(|it| it.feature == Feature::named("perfect_clears").ok());
    assert_eq!(clears.unwrap().value, 1.0);
    assert!(best.total() > shared.total() - 1e-3);
}
