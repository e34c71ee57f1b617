use super::faults::{StagedFault, with_fault};
use super::games::{ScriptedGame, scripted_game};
use super::grid::PlainGrid;
use super::habits::{Habits, count_covered, habits};
use super::measure::{GraderFigures, Judged, OutOf};
use super::player::Script;
use super::reach::moves_in_reach;
use crate::game::{Game, Mode, Setup};
use crate::replay::PlayedMove;
use crate::rules::movegen::for_each_placement;
use crate::rules::{Board, Rules};

fn habits_in_clean_sprints(script: Script) -> Habits {
    let games = [0, 3].map(|seed| scripted_game(script, Mode::Sprint, seed));
    assert!(games.iter().all(ScriptedGame::is_clean));
    habits(&games)
}

fn grid(rows: &[&str]) -> PlainGrid {
    PlainGrid::of(Board::from_rows(10, 20, rows).unwrap().bits())
}

#[test]
fn only_the_roof_of_an_open_slot_is_clean() {
    assert!(grid(&["GG........", "G...GGGGGG", "GG.GGGGGGG"]).is_clean());
    assert!(!grid(&["GG.G......", "G...GGGGGG", "GG.GGGGGGG"]).is_clean());
    assert!(!grid(&["GG........", "G...GGGGGG", "GGGGGGGGG."]).is_clean());
    assert!(!grid(&["GG........", "G...GGGGGG", "GG.GGGG.GG"]).is_clean());
}

#[test]
fn the_four_line_player_clears_most_lines_in_fours() {
    let habits = habits_in_clean_sprints(Script::FourLines);
    assert!(habits.share_in_fours >= 0.7, "{habits:?}");
}

#[test]
fn the_t_spin_player_spins_doubles() {
    let habits = habits_in_clean_sprints(Script::TSpins);
    assert!(habits.doubles_in_100 >= 5.0, "{habits:?}");
}

#[test]
fn the_safe_player_stays_low() {
    let habits = habits_in_clean_sprints(Script::LowAndSafe);
    assert!(habits.mean_height < 4.5 && habits.share_in_fours < 0.2, "{habits:?}");
}

#[test]
fn an_ultra_is_240_legal_moves() {
    let game = scripted_game(Script::TSpins, Mode::Ultra, 1);
    assert_eq!(game.moves.len(), 240);
    for PlayedMove { before, played } in &game.moves {
        let mut is_legal = false;
        let (set, board) = (before.setup.rules.set, before.board.bits());
        for_each_placement(set, board, played.placement.piece, |placement, spin| {
            is_legal |= (placement, spin) == (played.placement, played.spin);
        });
        assert!(is_legal, "{played:?}");
    }
}

#[test]
fn fast_gravity_keeps_a_piece_from_crossing_a_tower() {
    let crosses = |level| {
        let mut game = Game::new(Setup { level, ..Setup::new(Rules::modern(), 0) });
        game.board = Board::from_rows(10, 20, &[".G........"; 12]).unwrap();
        moves_in_reach(&game).iter().any(|it| it.placement.cells().iter().any(|cell| cell.0 == 0))
    };
    assert!(crosses(1) && !crosses(15));
}

#[test]
fn a_fault_replaces_one_move_and_the_game_goes_on() {
    let game = scripted_game(Script::FourLines, Mode::Sprint, 0);
    for fault in [StagedFault::Misdrop, StagedFault::BlockedWell] {
        let faulty = with_fault(&game, fault).unwrap();
        assert_eq!(faulty.moves[..faulty.at], game.moves[..faulty.at]);
        assert_eq!(faulty.moves.len(), faulty.at + 4);
        assert!(count_covered(&faulty.moves)[faulty.at].loss >= 2.0);
    }
    assert!(with_fault(&game, StagedFault::MissedDouble).is_none());
}

#[test]
fn the_measure_shows_what_a_grader_misses() {
    let game = scripted_game(Script::TSpins, Mode::Sprint, 0);
    let (found, missed) = (OutOf { count: 1, of: 1 }, OutOf { count: 0, of: 1 });
    let mut by_holes = GraderFigures::default();
    by_holes.add(&game, count_covered);
    assert_eq!((by_holes.misdrops, by_holes.missed_doubles), (found, missed));
    assert!((0.04..0.2).contains(&by_holes.false_alarms.share()), "{by_holes:?}");

    let mut harsh = GraderFigures::default();
    harsh.add(&game, |moves| vec![Judged { loss: 1.0, is_mistake: true }; moves.len()]);
    assert_eq!((harsh.misdrops, harsh.missed_doubles), (missed, found));
    assert_eq!(harsh.false_alarms.share(), 1.0);
}
