//! The known values of the `ppt` rules, which are those of the battletris referee.

use crate::ai::Situation;
use crate::game::duel::{self, RoundEnd};
use crate::game::{Ending, Event, Game, Input, Lock, Setup};
use crate::player::{self, Bot, Choice, Driver, Level, Pacing, PlayerError, Script, Seat, Side};
use crate::position::Position;
use crate::rules::inbox::{Inbox, Packet};
use crate::rules::{Board, Chain, Piece, Rules, Spin};

const DOUBLE: &[&str] = &["####......", "###...####", "####.#####"];
/// An I goes down the right wall, and one cell stays.
const FOUR: &[&str] = &["#.........", "#########.", "#########.", "#########.", "#########."];

fn setup(rows: &[&str], queue: &str) -> Setup {
    let position =
        Position::new(Board::from_rows(10, 20, rows).unwrap(), Piece::parse_all(queue).unwrap());
    let [setup, _] = duel::setups(Rules::ppt(), 1, 0);
    Setup { position: Some(position), ..setup }
}

/// Plays what sends most, then what clears most, and then the leftmost; never holds.
struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError> {
        let situation = Situation::of_position(rules, position).unwrap();
        let merit = |&played: &_| {
            let outcome = situation.outcome(played);
            (outcome.award.attack, outcome.lines())
        };
        let moves = situation.moves().into_iter().rev().filter(|played| !played.hold);
        Ok(Choice::Place(moves.max_by_key(merit).unwrap()))
    }
}

/// Plays one move, with attacks that arrive after the ticks given. Gives the ticks in which the
/// piece landed, garbage rose and the next piece came in.
fn timed(
    game: &mut Game,
    pacing: Pacing,
    attacks: &[(u64, u32)],
) -> ((u64, Option<u64>, u64), Lock) {
    let (mut seat, mut landed, mut rose) = (Seat::default(), 0, None);
    loop {
        let now = game.scoreboard.ticks;
        for attack in attacks.iter().filter(|attack| attack.0 == now) {
            game.play().receive(attack.1, &mut Vec::new());
        }
        let risen = inbox(game).traffic.risen;
        let driver = Driver::Bot(&mut Greedy, Some(pacing));
        assert!(player::tick(&mut [Side { game: game.play(), seat: &mut seat, driver }]).unwrap());
        let events = &seat.events;
        if events.iter().any(|event| matches!(event, Event::Landed(_))) {
            landed = now + 1;
        }
        rose = rose.or((inbox(game).traffic.risen > risen).then_some(now + 1));
        if let Some(lock) = events.iter().find_map(Event::lock) {
            return ((landed, rose, now + 1), lock);
        }
    }
}

fn inbox(game: &Game) -> &Inbox {
    game.queue.garbage.inbox().unwrap()
}

fn one_move(
    rows: &[&str],
    piece: &str,
    attacks: &[(u64, u32)],
) -> ((u64, Option<u64>, u64), Lock, Game) {
    let mut game = Game::new(setup(rows, piece));
    let (ticks, lock) = timed(&mut game, Pacing::new(Rules::ppt().set, Level::FULL), attacks);
    (ticks, lock, game)
}

#[test]
fn a_move_takes_its_inputs_then_its_clear_then_the_spawn() {
    let ticks = |rows, piece| one_move(rows, piece, &[]).0;
    // The answer is read at tick 1. Four shifts bring an O to the left wall.
    assert_eq!(ticks(&[], "O"), (9, None, 16));
    let well = ["#.........", "####.#####", "####.#####", "####.#####", "####.#####"];
    for (lines, delay) in [(2, 41), (3, 41), (4, 46)] {
        // One turn, and the hard drop is free.
        assert_eq!(ticks(&well[..=lines], "I"), (3, None, 3 + delay + 7));
    }
    assert_eq!(ticks(&["#.........", "###....###"], "I"), (1, None, 1 + 36 + 7));
    assert_eq!(ticks(&["###....###"], "I"), (1, None, 1 + 1 + 7));
    // Two turns, and 18 rows of soft drop before the second.
    assert_eq!(ticks(DOUBLE, "T"), (41, None, 41 + 41 + 7));
}

#[test]
fn clears_send_what_the_table_says() {
    let sent = |combo, chain, lines: u32, spin, empties| {
        Rules::ppt().set.award(Chain::new(combo, chain), (1 << lines) - 1, spin, empties).attack
    };
    assert_eq!([1, 2, 3, 4].map(|lines| sent(0, 0, lines, Spin::None, false)), [0, 1, 2, 4]);
    assert_eq!([1, 2].map(|lines| sent(0, 0, lines, Spin::Mini, false)), [0, 1]);
    assert_eq!([1, 2, 3].map(|lines| sent(0, 0, lines, Spin::Full, false)), [2, 4, 6]);
    assert_eq!(
        [(4, Spin::None), (1, Spin::Mini), (3, Spin::None)].map(|it| sent(0, 5, it.0, it.1, false)),
        [5, 1, 2]
    );
    let combos = Vec::from_iter((0..13).map(|combo| sent(combo, 0, 1, Spin::None, false)));
    assert_eq!(combos, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]);
    assert_eq!(sent(6, 1, 4, Spin::None, true), 10);
}

#[test]
fn an_attack_cancels_the_oldest_rows_ripe_or_not_and_the_rest_is_sent() {
    // The I lands at tick 11, and rows may rise at tick 57.
    let (_, lock, game) = one_move(FOUR, "I", &[(10, 3)]);
    assert_eq!((lock.cancelled, inbox(&game).traffic.sent, lock.risen), (3, 1, 0));
    let (ticks, lock, game) = one_move(FOUR, "I", &[(1, 3), (2, 3), (40, 5)]);
    assert_eq!((ticks, lock.cancelled, lock.risen), ((11, Some(57), 64), 4, 2));
    assert_eq!((inbox(&game).traffic.sent, inbox(&game).queued()), (0, 5));
    // One that comes after the piece has landed is too late to be cancelled.
    assert_eq!(one_move(FOUR, "I", &[(11, 3)]).1.cancelled, 0);
}

#[test]
fn rows_rise_thirty_ticks_after_they_were_sent_all_at_once_and_even_after_a_clear() {
    let risen = |tick| one_move(FOUR, "I", &[(tick, 13)]).1.risen;
    assert_eq!([risen(27), risen(28)], [13, 0]);
}

#[test]
fn each_attack_moves_the_gap_and_so_do_three_in_ten_of_its_later_rows() {
    let (rules, mut inbox) = (Rules::ppt(), Inbox::new(&Rules::ppt(), 1, 0));
    let attack = |_| {
        inbox.receive(Packet::new(3, 30));
        inbox.take_ripe(&rules, 30, false)
    };
    let gaps = Vec::from_iter((0..5000).flat_map(attack));
    let moves =
        |row: usize| (1..5000).filter(|it| gaps[3 * it + row] != gaps[3 * it + row - 1]).count();
    assert_eq!(moves(0), 4999);
    assert!([1, 2].map(moves).iter().all(|moves| (1400..1600).contains(moves)));
    assert!((0..10).all(|x| (1300..1700).contains(&gaps.iter().filter(|&&it| it == x).count())));
}

#[test]
fn a_game_is_lost_only_when_both_spawn_rows_are_blocked() {
    let ending = |rows: &[&str]| Game::new(setup(rows, "I")).scoreboard.ending;
    let tower = ["....#....."; 21];
    assert_eq!([ending(&tower[1..]), ending(&tower)], [None, Some(Ending::ToppedOut)]);
    assert_eq!(ending(&[&["....#.....", ".........."], &tower[2..]].concat()), None);
    // An O that locks wholly above the board, at the wall.
    let mut game = Game::new(setup(&["#####....."; 20], "OO"));
    let moves = Situation::of_game(&game).unwrap().moves();
    game.play().place(moves.into_iter().find(|it| it.placement.bottom() == 20).unwrap());
    assert_eq!(game.scoreboard.ending, None);
}

#[test]
fn attacks_of_one_tick_cross_and_a_top_out_wins_for_the_other_side() {
    let mut games = [0, 1].map(|_| Game::new(setup(&["###....###"], "I")));
    drop_at_once(&mut games, [true, true]);
    assert_eq!(games.each_ref().map(|game| inbox(game).queued()), [10, 10]);
    let end = |games: &[Game; 2]| RoundEnd::of(games.each_ref().map(|it| it.scoreboard.ending));
    while end(&games).is_none() {
        drop_at_once(&mut games, [true, false]);
    }
    assert_eq!(end(&games), Some(RoundEnd::Won(1)));
}

/// Hard drops in every tick, or never.
struct Drops(bool);

impl Script for Drops {
    fn inputs(&self, _: u64) -> std::collections::VecDeque<Input> {
        self.0.then_some(Input::HardDrop).into_iter().collect()
    }

    fn is_weightless(&self, _: u64) -> bool {
        true
    }

    fn play_opponent(&self, _: &mut crate::game::Play<'_>, _: &mut Vec<Event>) {}
}

/// One tick of both sides.
pub(super) fn drop_at_once(games: &mut [Game; 2], drops: [bool; 2]) {
    let (drops, mut seats) = (drops.map(Drops), [Seat::default(), Seat::default()]);
    let sides = games.iter_mut().zip(&mut seats).zip(&drops);
    let sides = sides.map(|((game, seat), it)| Side {
        game: game.play(),
        seat,
        driver: Driver::Inputs(it),
    });
    assert!(player::tick(&mut Vec::from_iter(sides)).unwrap());
}

#[test]
fn with_no_delays_a_bot_keeps_to_its_cap_and_its_hesitation() {
    let first_lock = |pacing| {
        let mut game = Game::new(Setup { rules: Rules::modern(), ..setup(DOUBLE, "T") });
        let (ticks, lock) = timed(&mut game, pacing, &[]);
        assert_eq!(lock.played.spin, Spin::Full);
        ticks.2
    };
    let usual = Pacing::new(Rules::modern().set, Level::FULL);
    assert_eq!(
        [usual, Pacing { level: Level::new(7).unwrap(), ..usual }].map(first_lock),
        [24, 40]
    );
}
