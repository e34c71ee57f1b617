use std::collections::VecDeque;

use crate::game::{Ending, Event, Game, Input, Setup};
use crate::rules::Rules;

#[test]
fn a_classic_game_in_time_ends_as_soon_as_garbage_leaves_a_piece_no_drop() {
    // The first piece lies flat on the stack, and four rows rise after it.
    let last_event = |stack: u8| {
        let rules = Rules { height: 10, pieces: "I".parse().unwrap(), ..Rules::classic() };
        let mut game = Game::new(Setup { garbage: 4.0, ..Setup::new(rules, 0) });
        (0..stack).for_each(|row| assert!(game.board.raise(row % 2)));
        let mut events = Vec::new();
        game.play().tick(&mut VecDeque::from([Input::HardDrop]), &mut events);
        events.pop().unwrap()
    };
    assert!(matches!(last_event(7), Event::Locked(_)));
    assert_eq!(last_event(9), Event::Ended(Ending::ToppedOut));
}
