//! Habits, of games whose faults are known.

use super::*;
use crate::game::Ending;
use crate::measurements::coach::preset_game;

fn graded(date: u64, careless: Option<u32>) -> GradedGame {
    let moves = preset_game(Setup::new(Rules::modern(), date), "stacker", 30, careless);
    let faulted =
        moves.iter().zip(review_of(&moves, None).moves).filter(|it| it.1.verdict.kind().is_some());
    let puzzle = |(turn, mistake): (&PlayedMove, ReviewedMove)| {
        Puzzle {
            id: PuzzleId::of(&mistake.choice),
            game: turn.before.clone(),
            mistake,
            defeat: None,
        }
        .into()
    };
    GradedGame { date, moves: moves.len(), faults: faulted.map(puzzle).collect(), defeat: None }
}

#[test]
fn a_player_who_stops_misdropping_sees_that_habit_shrink() {
    let mut games = Vec::from_iter((0..6).rev().map(|date| graded(date, (date < 3).then_some(5))));
    games[5].defeat = Some(Defeat::LateHole);
    let habits = Habits::of(&games);
    let Trend { habit, over_time, .. } = &habits.faults[0];
    assert_eq!((*habit, over_time.len()), (Habit::Fault(FaultKind::Holes), 2));
    assert!(over_time[0] > 3.0 * over_time[1], "{over_time:?}");
    assert_eq!((habits.periods[0].to, habits.periods[1].from), (2, 3));
    assert_eq!(habits.defeats[0].over_time, [1.0 / 3.0, 0.0]);
}

#[test]
fn a_defeat_is_told_by_the_last_moves() {
    // Os, dropped where they come in, make no hole on a flat floor.
    let lost = |queue: &str, floor: usize, incoming: u32| {
        let text = format!(
            "queue: {}\nincoming: {incoming}\n{}",
            queue.repeat(12),
            "#########.\n".repeat(floor)
        );
        let position = Some(position::parse(&text, "test").unwrap().remove(0).position);
        let setup = Setup { mode: Mode::Versus, position, ..Setup::new(Rules::modern(), 0) };
        let (mut game, mut moves) = (Game::new(setup), Vec::new());
        while let Some(falling) = game.active.0 {
            let placement = game.board.bits().dropped(falling.placement);
            let played = Move { hold: false, placement, spin: crate::rules::Spin::None };
            moves.push(PlayedMove { before: game.clone(), played });
            game.play().place(played);
        }
        assert_eq!(game.scoreboard.ending, Some(Ending::ToppedOut));
        Defeat::of(&review_of(&moves, None).moves).unwrap()
    };
    assert_eq!(lost("O", 1, 0), Defeat::OwnStack);
    assert_eq!(lost("O", 1, 16), Defeat::Burst);
    assert_eq!(lost("O", 15, 0), Defeat::UndugGarbage);
    assert_eq!(lost("OI", 1, 0), Defeat::LateHole);
}
