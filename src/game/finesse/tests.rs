use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::search::{Gesture, TICKS_PER_PRESS};
use super::*;
use crate::game::handling::{Button, ButtonEvent, Controller, Handling};
use crate::game::{Event, Game, Input, Mode, Setup};
use crate::lang::Language;
use crate::position::Position;
use crate::rules::movegen::for_each_placement;
use crate::rules::{Board, Move, Piece, Placement, Rules, Spin};

/// A game with a person's hands on it, one tick a frame.
#[derive(Clone)]
struct Keyboard {
    game: Game,
    controller: Controller,
    handling: Handling,
    /// For the next tick.
    keys: Vec<ButtonEvent>,
}

impl Keyboard {
    /// Just after the hard drop of the piece before.
    fn new(game: Game, handling: Handling) -> Self {
        let mut controller = Controller::default();
        let drop = ButtonEvent::Press(Button::Once(Input::HardDrop));
        controller.tick(&handling, None, [drop], &mut VecDeque::new());
        Self { game, controller, handling, keys: Vec::new() }
    }

    /// The move, if the piece locks.
    fn tick(&mut self) -> Option<Move> {
        let (mut inputs, mut events) = (VecDeque::new(), Vec::new());
        let keys = self.keys.drain(..);
        self.controller.begin_frame();
        self.controller.tick(&self.handling, Some(self.game.view().gravity()), keys, &mut inputs);
        self.game.play().tick(&mut inputs, &mut events);
        events.iter().find_map(Event::lock).map(|lock| lock.played)
    }

    /// `None` if the piece locks meanwhile.
    fn after(&self, gesture: Gesture) -> Option<Self> {
        let (button, held_towards) = match gesture {
            Gesture::Tap(Input::Left) => (Button::Left, None),
            Gesture::Tap(Input::Right) => (Button::Right, None),
            Gesture::Hold(Input::Left) => (Button::Left, Some(-1)),
            Gesture::Hold(_) => (Button::Right, Some(1)),
            Gesture::Tap(turn) => (Button::Once(turn), None),
        };
        let mut next = self.clone();
        next.keys.push(ButtonEvent::Press(button));
        let (mut is_down, mut ticks) = (true, 0);
        while is_down || ticks < TICKS_PER_PRESS {
            if next.tick().is_some() {
                return None;
            }
            ticks += 1;
            let piece = next.game.active.0?.placement;
            let can_go_on = |dx| next.game.board.bits().fits(piece.shifted(dx, 0));
            if is_down && !held_towards.is_some_and(can_go_on) {
                is_down = false;
                next.keys.push(ButtonEvent::Release(button));
            }
        }
        Some(next)
    }

    fn dropped(mut self) -> Move {
        self.keys.push(ButtonEvent::Press(Button::Once(Input::HardDrop)));
        self.tick().unwrap()
    }

    /// Tries every run of up to `most` presses, and notes the shortest to each move.
    fn try_all(self, keys: &[Gesture], made: u32, most: u32, fewest: &mut BTreeMap<Move, u32>) {
        for next in keys.iter().filter(|_| made < most).filter_map(|&key| self.after(key)) {
            next.try_all(keys, made + 1, most, fewest);
        }
        let known = fewest.entry(self.dropped()).or_insert(made);
        *known = made.min(*known);
    }
}

fn game(setup: &Setup, rows: &[&str], piece: Piece) -> Game {
    let board = Board::from_rows(setup.rules.width, setup.rules.height, rows).unwrap();
    Game::new(Setup { position: Some(Position::new(board, vec![piece])), ..setup.clone() })
}

fn modern(level: u8) -> Setup {
    Setup { level, ..Setup::new(Rules::modern(), 1) }
}

fn hands(delay: u32, rate: u32, pause: u32, [cw, ccw, half]: [bool; 3]) -> Hands {
    let handling = Handling {
        repeat_delay_ms: delay,
        repeat_rate_ms: rate,
        repeat_pause_ms: pause,
        ..Handling::default()
    };
    Hands { handling, turn_keys: TurnKeys { cw, ccw, half } }
}

fn plain_moves(game: &Game, piece: Piece) -> BTreeSet<Move> {
    let mut moves = BTreeSet::new();
    for_each_placement(game.setup.rules.set, game.board.bits(), piece, |placement, _| {
        moves.insert(Move { hold: false, placement: placement.canonical(), spin: Spin::None });
    });
    moves
}

/// How many places the plain search reaches within `most` presses, all of which must agree.
fn compare(setup: &Setup, rows: &[&str], hands: Hands, most: u32) -> usize {
    use Gesture::{Hold, Tap};
    use Input::{Ccw, Cw, Half, Left, Right};
    let TurnKeys { cw, ccw, half } = hands.turn_keys;
    let mut keys = vec![Tap(Left), Tap(Right), Hold(Left), Hold(Right)];
    let turns = [cw.then_some(Cw), ccw.then_some(Ccw), half.then_some(Half)];
    keys.extend(turns.into_iter().flatten().map(Tap));
    let mut reached = 0;
    for piece in Piece::parse_all("IOTLJSZ").unwrap() {
        let game = game(setup, rows, piece);
        let keyboard = Keyboard::new(game.clone(), hands.handling);
        let mut fewest = BTreeMap::new();
        keyboard.clone().try_all(&keys, 0, most, &mut fewest);
        for played in plain_moves(&game, piece) {
            let finesse = Finesse::of(&game, played, &[], hands);
            let needed = finesse.as_ref().map(Finesse::needed).filter(|&needed| needed <= most);
            assert_eq!(needed, fewest.get(&played).copied(), "{played:?} {hands:?}");
            reached += usize::from(needed.is_some());
            if let Some(Finesse { way, .. }) = finesse {
                let end = way.iter().try_fold(keyboard.clone(), |at, &key| at.after(key));
                assert_eq!(end.map(Keyboard::dropped), Some(played), "{way:?}");
            }
        }
    }
    reached
}

/// On ten columns: 9 for O, 17 each for I, S and Z, and 34 each for T, L and J.
const EVERY_PLACE: usize = 162;
const BOTH_TURNS: [bool; 3] = [true, true, false];

#[test]
fn every_piece_column_and_rotation_needs_what_a_plain_search_over_presses_finds() {
    assert_eq!(compare(&modern(1), &[], Hands::default(), 4), EVERY_PLACE);
}

#[test]
fn so_it_does_with_a_half_turn_and_instant_repeat_or_with_one_key_to_turn() {
    assert_eq!(compare(&modern(1), &[], hands(83, 0, 50, [true; 3]), 3), EVERY_PLACE);
    assert_eq!(compare(&modern(1), &[], hands(17, 17, 0, [true, false, false]), 5), EVERY_PLACE);
}

#[test]
fn so_it_does_with_no_gravity_and_under_classic_rules() {
    for setup in [Setup { mode: Mode::Zen, ..modern(1) }, Setup::new(Rules::classic(), 1)] {
        assert_eq!(compare(&setup, &[], Hands::default(), 4), EVERY_PLACE);
    }
}

#[test]
fn so_it_does_where_gravity_and_the_stack_close_some_ways() {
    let rows = [["..#....#.."; 5].as_slice(), &["#.##..###."; 4]].concat();
    for (level, hands) in [(12, hands(200, 50, 300, BOTH_TURNS)), (20, Hands::default())] {
        let reached = compare(&modern(level), &rows, hands, 4);
        assert!((30..EVERY_PLACE).contains(&reached), "{reached}");
    }
}

fn covering(game: &Game, piece: Piece, mut cells: [(i8, i8); 4]) -> Move {
    cells.sort();
    let covers = |placement: Placement| {
        let mut own = placement.cells();
        own.sort();
        own == cells
    };
    plain_moves(game, piece).into_iter().find(|played| covers(played.placement)).unwrap()
}

#[test]
fn the_shorter_way_is_told_in_words() {
    let words = |piece, cells, hands| {
        let game = game(&modern(1), &[], piece);
        let finesse = Finesse::of(&game, covering(&game, piece, cells), &[], hands);
        finesse.unwrap().way_in_words(Language::ENGLISH)
    };
    let (usual, with_half) = (Hands::default(), hands(167, 33, 0, [true; 3]));
    let square = |x| [(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)];
    assert_eq!(words(Piece::O, square(4), usual), "just drop it");
    assert_eq!(words(Piece::O, square(2), usual), "tap left ×2");
    assert_eq!(words(Piece::O, square(1), usual), "hold left, tap right");
    assert_eq!(words(Piece::T, [(1, 0), (1, 1), (1, 2), (2, 1)], usual), "hold left, turn right");
    let pointing_down = [(3, 1), (4, 1), (5, 1), (4, 0)];
    assert_eq!(words(Piece::T, pointing_down, usual), "turn right ×2");
    assert_eq!(words(Piece::T, pointing_down, with_half), "half turn");
}

#[test]
fn a_repeat_too_slow_to_clear_the_stack_needs_a_tap_first() {
    let game = game(&modern(9), &["..#......."; 12], Piece::O);
    let played = covering(&game, Piece::O, [(0, 0), (1, 0), (0, 1), (1, 1)]);
    let needed = |hands| Finesse::of(&game, played, &[], hands).map(|it| it.needed());
    assert_eq!(needed(hands(100, 0, 0, BOTH_TURNS)), Some(1));
    assert_eq!(needed(hands(900, 200, 0, BOTH_TURNS)), Some(2));
}

#[test]
fn drops_and_what_came_before_a_hold_do_not_count_and_tucks_spins_and_the_ai_are_not_judged() {
    use KeyPress::*;
    let game = game(&modern(1), &["#.........", ".........."], Piece::T);
    let judge =
        |played, presses: &[KeyPress]| Finesse::of(&game, played, presses, Hands::default());
    let at_the_wall = covering(&game, Piece::T, [(7, 0), (8, 0), (9, 0), (8, 1)]);
    let made = |played, presses| judge(played, presses).map(|it| (it.made, it.is_fault()));
    assert_eq!(made(at_the_wall, &[Right, SoftDrop, HardDrop]), Some((1, false)));
    assert_eq!(made(at_the_wall, &[Right, Right, Right, Right, HardDrop]), Some((4, true)));
    assert_eq!(made(at_the_wall, &[HardDrop]), Some((0, false)));
    let held = Move { hold: true, ..at_the_wall };
    assert_eq!(made(held, &[Left, Cw, Hold, Right, Hold, HardDrop]), Some((1, false)));
    assert_eq!(judge(at_the_wall, &[Right, ByAi]), None);
    assert_eq!(judge(Move { spin: Spin::Mini, ..at_the_wall }, &[]), None);
    assert_eq!(judge(covering(&game, Piece::T, [(0, 0), (1, 0), (2, 0), (1, 1)]), &[]), None);
}
