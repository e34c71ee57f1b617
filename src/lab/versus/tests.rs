use super::*;
use crate::ai::{Situation, Weights, presets};
use crate::game::{Mode, Position};
use crate::host::Threads;
use crate::lab::{Cause, Conditions, Estimate, GameReplays, Progress, ReplayStore, Run};
use crate::measurements::scripted::Script;
use crate::measurements::versus::script_against_level_one;
use crate::player::{Bot, Choice, Player, PlayerError};
use crate::replay::{MatchReplay, Playback, Recorded, stable_hash};
use crate::rules::dealer::{Dice, Stream};
use crate::rules::{Move, Rules};

fn preset(name: &str, depth: u8) -> Player {
    let mut weights: Weights = presets::named(name).unwrap();
    (weights.depth, weights.nodes) = (depth, Some(500));
    weights.into()
}

fn outsider<B: Bot + 'static>(start: impl Fn() -> B + Send + Sync + 'static) -> Player {
    Player::guest("other", move || Ok(Box::new(start()) as _))
}

fn run(rules: Rules, players: [Player; 2], games: u64) -> Run<MatchConditions> {
    let conditions = MatchConditions::new(Conditions::new(rules, Mode::Endless)).unwrap();
    Run { conditions, players: players.into(), games: 0..games }
}

fn records(run: &Run<MatchConditions>, threads: usize) -> Vec<MatchRecord> {
    run.play(&Threads(threads), &Progress::default()).unwrap().remove(0)
}

impl ReplayStore for Vec<GameReplays> {
    fn date(&self) -> u64 {
        0
    }

    fn save(&mut self, _: u64, replays: GameReplays) -> Result<(), Cause> {
        self.push(replays);
        Ok(())
    }
}

fn recorded(run: &Run<MatchConditions>) -> (Vec<MatchRecord>, Vec<GameReplays>) {
    let mut replays: Vec<GameReplays> = Vec::new();
    let played = run.play_with(&Threads(2), &Progress::default(), Some(&mut replays), |_, _| {});
    (played.games.concat(), replays)
}

fn reopened(replays: &GameReplays) -> MatchReplay {
    let Ok(Recorded::Match(replay)) = Recorded::from_json(&replays.from_start) else { panic!() };
    assert_eq!((replay.check_ending(), &replay.to_json()), (Ok(()), &replays.from_start));
    replay
}

fn standing<'a>(games: impl IntoIterator<Item = &'a MatchRecord>) -> WinCount {
    let conditions = MatchConditions::new(Conditions::new(Rules::ppt(), Mode::Endless)).unwrap();
    conditions.standing(&Vec::from_iter(games.into_iter().copied()))
}

/// Plays any move at all for one piece in six, so that games are short, messy and full of attacks.
struct Careless;

impl Bot for Careless {
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError> {
        let situation = Situation::of_position(rules, position).unwrap();
        let (moves, weights) = (situation.moves(), presets::named("lee").unwrap());
        let mut dice = Dice::new(stable_hash(position.to_text().bytes()), 0, Stream::Garbage);
        let score = |&played: &Move| {
            let outcome = situation.outcome(played);
            (100.0 * weights.sum(weights.values(&outcome))) as i64
                + 300 * i64::from(outcome.award.attack)
        };
        let any = moves[dice.roll(moves.len() as u32) as usize];
        Ok(Choice::Place(if dice.roll(6) == 0 {
            any
        } else {
            moves.into_iter().max_by_key(score).unwrap()
        }))
    }
}

#[test]
fn a_thousand_random_matches_keep_every_row_and_replay_exactly() {
    let mut met = [0; 3];
    for rules in [Rules::ppt(), Rules::modern()] {
        let (records, replays) =
            recorded(&run(rules, [outsider(|| Careless), outsider(|| Careless)], 500));
        assert_eq!((records.len(), replays.len()), (500, 500));
        for (record, replay) in records.iter().zip(replays.iter().map(reopened)) {
            let games = replay.rounds[0].each_ref().map(|side| Playback::new(side).finish());
            let inboxes = games.each_ref().map(|game| game.queue.garbage.inbox().unwrap());
            for side in 0..2 {
                let (own, theirs) = (inboxes[side].traffic, inboxes[1 - side].traffic);
                let queued = u64::from(inboxes[side].queued());
                assert_eq!(theirs.sent, own.cancelled + own.risen + queued);
                assert_eq!(record.attack[side], own.cancelled + own.sent);
                assert_eq!(record.pieces[side], games[side].scoreboard.pieces);
                met = [met[0] + own.cancelled, met[1] + own.risen, met[2] + queued];
            }
        }
    }
    assert!(met.iter().all(|&rows| rows > 20), "{met:?}");
}

#[test]
fn matches_under_tetrio_replay_exactly() {
    let players = [preset("spinner", 3), preset("duelist", 3)];
    let (_, replays) = recorded(&run(Rules::tetrio(), players, 10));
    assert_eq!(Vec::from_iter(replays.iter().map(reopened)).len(), 10);
}

#[test]
fn two_sides_of_different_games_are_no_match() {
    let players = [preset("duelist", 2), preset("attacker", 2)];
    let (_, replays) = recorded(&run(Rules::ppt(), players, 3));
    let mut replays = Vec::from_iter(replays.iter().map(reopened));
    replays[0].rounds[0][1] = replays[2].rounds[0][1].clone();
    assert!(replays[0].check_ending().unwrap_err().to_string().contains("did not play each other"));
}

#[test]
fn equal_players_split_within_the_interval_and_swap_sides() {
    let games = records(&run(Rules::ppt(), [preset("duelist", 1), preset("duelist", 1)], 200), 2);
    for pair in games.chunks(2) {
        assert_eq!(pair[0].winner.map(|side| 1 - side), pair[1].winner);
        assert_eq!(pair[0].attack, [pair[1].attack[1], pair[1].attack[0]]);
    }
    // Swapping evens out any bias, so look for one among the games on one side.
    let [low, high] = standing(games.iter().step_by(2)).elo().unwrap().ci95;
    assert!(low < 0.0 && 0.0 < high, "{low} to {high}");
}

#[test]
fn any_thread_count_stops_a_sequential_test_at_the_same_game() {
    let sprt = Sprt { elo0: 0.0, elo1: 100.0 };
    let players = [preset("duelist", 3), preset("lee", 1)];
    let mut run = run(Rules::ppt(), players, 1000);
    run.conditions.sprt = Some(sprt);
    let alone = records(&run, 1);
    assert_eq!(sprt.result(standing(&alone)), SprtResult::Elo1);
    assert_eq!(sprt.result(standing(&alone[..alone.len() - 2])), SprtResult::Undecided);
    assert_eq!([records(&run, 2), records(&run, 7)], [alone.clone(), alone]);
}

#[test]
fn the_cap_draws_and_giving_up_loses() {
    struct Quitter;
    impl Bot for Quitter {
        fn choose(&mut self, _: Rules, _: &Position) -> Result<Choice, PlayerError> {
            Ok(Choice::Resign)
        }
    }
    let mut capped = run(Rules::modern(), [preset("lee", 1), preset("lee", 1)], 1);
    capped.conditions.max_pieces = 10;
    let drawn = records(&capped, 1)[0];
    assert_eq!((drawn.winner, drawn.pieces, drawn.ticks), (None, [10, 10], 240));
    let (games, replays) =
        recorded(&run(Rules::ppt(), [outsider(|| Quitter), preset("lee", 1)], 1));
    assert_eq!((games[0].winner, reopened(&replays[0]).wins()), (Some(1), [0, 1]));
}

/// Of so many pairs with each count of half points.
fn of_pairs(pairs: [u64; 5]) -> WinCount {
    let (lost, won) = (Some(1), Some(0));
    let kinds = [[lost, lost], [lost, None], [won, lost], [None, won], [won, won]];
    let each = kinds.into_iter().zip(pairs).flat_map(|(kind, count)| kind.repeat(count as usize));
    let mut standing = WinCount::default();
    (0..).zip(each).for_each(|(number, winner)| standing.add(number, winner));
    assert_eq!(standing.pairs, pairs);
    standing
}

#[test]
fn elo_and_its_interval_have_their_known_values() {
    let rounded = |pairs| {
        let Estimate { mean, ci95: [low, high] } = of_pairs(pairs).elo().unwrap();
        [mean, low, high].map(f64::round)
    };
    // These vary as unrelated games do, and Wilson's interval for 140 of 200 is 0.6332 to 0.7593.
    assert_eq!(rounded([9, 0, 42, 0, 49]), [147.0, 95.0, 200.0]);
    assert_eq!(rounded([5, 0, 0, 0, 0]), [-529.0, -2000.0, -166.0]);
    let [close, far] = [[0, 0, 60, 0, 40], [30, 0, 0, 0, 70]].map(rounded);
    assert!(close[0] == far[0] && far[1] < 80.0 && close[1] > 100.0, "{close:?} {far:?}");
}

#[test]
fn only_the_two_games_of_one_deal_are_a_pair() {
    let mut standing = WinCount::default();
    [1, 2, 3, 4, 7].into_iter().for_each(|number| standing.add(number, Some(0)));
    assert_eq!((standing.games(), standing.pairs), (5, [0, 0, 0, 0, 1]));
}

#[test]
fn where_a_pair_is_won_or_lost_whole_the_evidence_is_that_of_one_game() {
    // 100 Elo is a share of 0.640: 300 ln(0.640 / 0.5) + 200 ln(0.360 / 0.5) = 8.35.
    let evidence = Sprt { elo0: 0.0, elo1: 100.0 }.evidence(of_pairs([200, 0, 0, 0, 300]));
    assert!((evidence - 8.35).abs() < 0.01, "{evidence}");
}

#[test]
fn with_equal_players_a_sequential_test_errs_at_most_one_time_in_twenty() {
    let (test, mut dice) = (Sprt { elo0: 0.0, elo1: 100.0 }, Dice::new(1, 0, Stream::Pieces));
    // How often the second game of a deal goes to the winner of the first, in quarters.
    for repeats in 1..=4 {
        let is_wrong = |_: &u32| {
            let mut standing = WinCount::default();
            while test.result(standing) == SprtResult::Undecided {
                let (number, winner) = (standing.games(), dice.roll(2) as usize);
                standing.add(number, Some(winner));
                standing.add(number + 1, Some(winner ^ usize::from(dice.roll(4) >= repeats)));
            }
            test.result(standing) == SprtResult::Elo1
        };
        let wrong = (0..2000).filter(is_wrong).count();
        assert!((20..=100).contains(&wrong), "{wrong} with {repeats}");
    }
}

#[test]
fn a_scripted_player_beats_level_one() {
    assert!(script_against_level_one(Script::FourLines, 4).wins[0] >= 3);
}

#[test]
fn a_bot_is_told_of_just_the_rows_that_will_rise_after_its_move() {
    let mut compared = 0;
    for rules in [Rules::modern(), Rules::tetrio()] {
        let players = [preset("spinner", 3), preset("duelist", 3)];
        for replay in recorded(&run(rules, players.clone(), 4)).1.iter().map(reopened) {
            for piece in Playback::new(&replay.rounds[0][0]).keyed_moves() {
                let (rules, position) = players[0].look(piece.before.view());
                let foreseen =
                    Situation::of_position(rules, &position).unwrap().outcome(piece.lock.played);
                assert_eq!(foreseen.risen(), piece.lock.risen as u32, "{}", position.to_text());
                compared += foreseen.risen();
            }
        }
    }
    assert!(compared > 100, "{compared}");
}
