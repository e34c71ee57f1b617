//! The known values of the `tetrio` rules.

use crate::ai::{Situation, route};
use crate::game::{Ending, Game, Input, Mode, Setup};
use crate::position::{Position, letters};
use crate::rules::dealer::Dealer;
use crate::rules::inbox::{Inbox, Packet};
use crate::rules::scoring::Award;
use crate::rules::{Board, Chain, Move, Piece, Rules, Spin};

fn game(rows: &[&str], queue: &str) -> Game {
    let position =
        Position::new(Board::from_rows(10, 20, rows).unwrap(), Piece::parse_all(queue).unwrap());
    Game::new(Setup {
        mode: Mode::Versus,
        position: Some(position),
        ..Setup::new(Rules::tetrio(), 1)
    })
}

fn award(chain: Chain, lines: u32, spin: Spin) -> Award {
    Rules::tetrio().set.award(chain, (1 << lines) - 1, spin, false)
}

fn biggest_clear(game: &Game) -> (Move, u32) {
    let situation = Situation::of_game(game).unwrap();
    let moves = situation.moves().into_iter().filter(|it| !it.hold);
    moves.map(|it| (it, situation.outcome(it).lines())).max_by_key(|it| (it.1, it.0.spin)).unwrap()
}

#[test]
fn a_seed_deals_what_it_deals_there() {
    for (seed, expected) in
        [(1, "OJILSTZTOLJSIZ"), (42, "OTILJSZIJZLOST"), (1_532_151_903, "JZSITOLSTOZJIL")]
    {
        let mut dealer = Dealer::new(&Rules::tetrio(), seed, 0);
        assert_eq!(letters(&[(); 14].map(|()| dealer.deal())), expected);
    }
}

#[test]
fn a_combo_multiplies_the_attack() {
    for (chain, lines, spin, expected) in [
        (0, 1, Spin::None, [0, 0, 1, 1, 1, 1, 2, 2, 2]),
        (0, 2, Spin::None, [1, 1, 1, 1, 2, 2, 2, 2, 3]),
        (1, 1, Spin::Mini, [1, 1, 1, 1, 2, 2, 2, 2, 3]),
        (0, 4, Spin::None, [4, 5, 6, 7, 8, 9, 10, 11, 12]),
        (1, 2, Spin::Full, [5, 6, 7, 8, 10, 11, 12, 13, 15]),
        (9, 3, Spin::Full, [7, 8, 10, 12, 14, 15, 17, 19, 21]),
    ] {
        assert_eq!(
            std::array::from_fn(|combo| award(Chain::new(combo as u32, chain), lines, spin).attack),
            expected
        );
    }
}

#[test]
fn surges_empty_boards_digging_and_time_add_to_it() {
    let broken = |chain| award(Chain::new(0, chain), 2, Spin::None).packets();
    assert_eq!([4, 5, 9].map(broken), [[0, 0, 0, 1, 0], [1, 1, 2, 1, 0], [3, 3, 2, 1, 0]]);
    let emptied = Rules::tetrio().set.award(Chain::new(0, 6), 0b11, Spin::None, true);
    assert_eq!((emptied.packets(), emptied.chain.back_to_back), ([0, 0, 0, 2, 5], 7));
    let digging = Chain { garbage_rows: 3, ..Chain::default() };
    let dug =
        [(4, Spin::None), (3, Spin::None), (1, Spin::Mini)].map(|it| award(digging, it.0, it.1));
    assert_eq!(dug.map(|it| (it.attack, it.chain.garbage_rows)), [(5, 0), (2, 0), (1, 2)]);
    // 65 seconds after the third minute the multiplier is 1.52, and the bonus is not multiplied.
    let late_ticks = Rules::tetrio().set.attack.late_ticks(10_800 + 65 * 60);
    assert_eq!(award(Chain { late_ticks, ..digging }, 4, Spin::None).attack, 7);
}

#[test]
fn any_piece_that_turns_to_where_it_is_stuck_is_a_mini() {
    let (played, lines) = biggest_clear(&game(&["####..####", "###..#####"], "S"));
    assert_eq!((played.spin, lines), (Spin::Mini, 2));
    assert_eq!(biggest_clear(&game(&["####..####", "####..####"], "O")).0.spin, Spin::None);
}

#[test]
fn routes_use_half_turns() {
    let situation = Situation::of_game(&game(&[], "T")).unwrap();
    let routes = route::shortest(&situation, &situation.moves());
    assert!(routes.contains(&vec![Input::Half, Input::HardDrop]));
    assert!(!routes.iter().any(|route| route.windows(2).any(|pair| pair == [Input::Cw; 2])));
}

#[test]
fn a_blocked_piece_moves_up_only_just_after_a_clear() {
    let ending = |combo| {
        let mut setup = game(&["....#....."; 23], "T").setup;
        setup.position.as_mut().unwrap().chain.combo = combo;
        let game = Game::new(setup);
        (game.scoreboard.ending, game.active.0.map(|falling| falling.placement.y))
    };
    assert_eq!([ending(0), ending(1)], [(Some(Ending::ToppedOut), None), (None, Some(23))]);
    assert_eq!(game(&[], "T").active.0.unwrap().placement.y, 21);
}

#[test]
fn an_opener_cancels_double_and_a_clear_holds_garbage_back() {
    let rules = Rules::tetrio();
    let after_a_quad = |pieces, queued| {
        let mut inbox = Inbox::new(&rules, 1, 0);
        inbox.receive(Packet::new(queued, 0));
        let (cancelled, sent) =
            inbox.counter(&rules, &award(Chain::default(), 4, Spin::None), pieces, 1);
        assert!(inbox.take_ripe(&rules, 1, true).is_empty());
        (cancelled, sent, inbox.take_ripe(&rules, 1, false).len())
    };
    assert_eq!([after_a_quad(13, 10), after_a_quad(14, 10)], [(8, 0, 2), (4, 0, 6)]);
    assert_eq!([after_a_quad(0, 3), after_a_quad(20, 30)], [(3, 1, 0), (4, 0, 8)]);
}

#[test]
fn attacks_of_one_tick_cancel_each_other() {
    let side = |combo| {
        let mut setup = game(&["###....###"], "I").setup;
        setup.position.as_mut().unwrap().chain.combo = combo;
        setup
    };
    let mut games = [side(0), side(6)].map(Game::new);
    super::duel::drop_at_once(&mut games, [true, true]);
    assert_eq!(
        games.map(|game| (game.scoreboard.attack, game.queue.garbage.incoming())),
        [(5, 2), (7, 0)]
    );
}
