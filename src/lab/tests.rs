use super::tune::checkpoint::Checkpoint;
use super::*;
use crate::ai::{Weights, presets};
use crate::game::{Mode, Scoreboard};
use crate::host::Threads;
use crate::rules::Rules;
use crate::rules::dealer::{Dice, Stream};

fn low_board() -> Conditions {
    Conditions::new(Rules { height: 6, ..Rules::classic() }, Mode::Endless)
}

fn exponential(dice: &mut Dice, mean: f64) -> f64 {
    -mean * libm::log((f64::from(dice.roll(u32::MAX)) + 0.5) / f64::from(u32::MAX))
}

fn games(end: GameEnd, lines: impl IntoIterator<Item = u64>) -> Vec<GameRecord> {
    let game = |(lines, number)| {
        GameRecord::new(number, end, &Scoreboard { lines, ..Scoreboard::default() })
    };
    lines.into_iter().zip(0..).map(game).collect()
}

fn verdict(a: &[GameRecord], b: &[GameRecord]) -> Verdict {
    Comparison::of([a, b], Objective::Lines, &low_board()).verdict
}

#[test]
fn the_interval_holds_the_true_mean_of_skewed_scores_19_times_in_20() {
    let mut dice = Dice::new(1, 0, Stream::Pieces);
    for count in [1, 3, 10, 30, 200] {
        let covers = |_: &u32| {
            let played =
                games(GameEnd::ToppedOut, (0..count).map(|_| exponential(&mut dice, 5e4) as u64));
            let [low, high] = Objective::Lines.summary(played.iter(), &low_board()).ci95;
            (low..high).contains(&5e4)
        };
        let share = (0..4_000).filter(covers).count() as f64 / 4_000.0;
        assert!((0.925..0.975).contains(&share), "{share} with {count} games");
    }
}

#[test]
fn a_summary_has_the_mean_and_the_median() {
    let summary = Summary::of([9.0, 1.0, 4.0, 2.0]);
    assert_eq!((summary.mean, summary.median), (4.0, 3.0));
    assert_eq!(Summary::of([7.0, 7.0]).ci95, statistics::NO_INTERVAL);
}

#[test]
fn the_interval_of_a_rare_top_out_holds_its_rate() {
    let mut dice = Dice::new(3, 0, Stream::Pieces);
    for percent in [2, 3, 5] {
        let covers = |_: &u32| {
            let end =
                |_| if dice.roll(100) < percent { GameEnd::ToppedOut } else { GameEnd::Capped };
            let played = Vec::from_iter((0..20).map(end).flat_map(|end| games(end, [0])));
            let [low, high] = top_out_rate(&played).ci95;
            (low..high).contains(&(f64::from(percent) / 100.0))
        };
        let covered = (0..2_000).filter(covers).count();
        assert!(covered > 1_800, "{covered} at {percent}%");
    }
}

#[test]
fn equal_players_are_seldom_called_different_and_unequal_ones_are() {
    let mut dice = Dice::new(2, 0, Stream::Pieces);
    let mut called = |count: u32, second_mean: f64| {
        let differs = |_: &u32| {
            let [a, b] = [1_000.0, second_mean].map(|mean| {
                games(GameEnd::ToppedOut, (0..count).map(|_| exponential(&mut dice, mean) as u64))
            });
            verdict(&a, &b) != Verdict::CannotTellYet
        };
        (0..1_000).filter(differs).count()
    };
    assert!(called(8, 1_000.0) < 65);
    assert!(called(100, 1_000.0) < 65);
    assert!(called(100, 2_000.0) > 950);
}

#[test]
fn a_verdict_names_the_winner_and_is_not_fooled_by_the_cap_or_by_few_games() {
    let ended = |lines: u64, count: u64| games(GameEnd::ToppedOut, lines..lines + count);
    assert_eq!(verdict(&ended(9, 6), &ended(5, 6)), Verdict::FirstIsBetter);
    assert_eq!(verdict(&ended(5, 6), &ended(9, 7)), Verdict::SecondIsBetter);
    assert_eq!(verdict(&ended(9, 5), &ended(5, 5)), Verdict::CannotTellYet);
    assert_eq!(verdict(&ended(9, 6), &ended(9, 6)), Verdict::SameScores);
    assert_eq!(verdict(&[], &ended(9, 6)), Verdict::CannotTellYet);
    let capped = |lines| games(GameEnd::Capped, [lines; 20]);
    assert_eq!(verdict(&capped(399), &capped(398)), Verdict::HiddenByCap);
    assert_eq!(verdict(&capped(399), &ended(100, 20)), Verdict::FirstIsBetter);
}

#[test]
fn a_race_is_scored_by_its_pace_and_a_top_out_is_no_shortcut() {
    let dig = Conditions::new(Rules::modern(), Mode::Dig);
    let score = |end, pieces, rows_left| {
        Objective::Dig.score(&GameRecord { pieces, rows_left, ..games(end, [0])[0] }, &dig)
    };
    assert_eq!(score(GameEnd::Finished, 300, 0), 300.0);
    assert_eq!(score(GameEnd::Capped, 60, 80), 300.0);
    assert!(score(GameEnd::ToppedOut, 20, 95) > 1_000.0);
}

#[test]
fn a_cancelled_run_keeps_what_was_played_and_has_no_gaps() {
    let conditions = Conditions { max_pieces: u64::MAX, rules: Rules::classic(), ..low_board() };
    let players = vec![presets::named("dt-20").unwrap().into()];
    let (run, progress) = (Run { conditions, players, games: 7..99 }, Progress::default());
    let played = std::thread::scope(|scope| {
        let playing = scope.spawn(|| run.play(&Threads(2), &progress));
        while progress.pieces() == 0 {
            std::thread::yield_now();
        }
        progress.cancel();
        playing.join().unwrap().unwrap().remove(0)
    });
    assert!(played.iter().zip(7..).all(|(game, number)| game.number == number));
    assert!(played.iter().all(|game| game.end == GameEnd::Interrupted));
    assert_eq!(played.iter().map(|game| game.pieces).sum::<u64>(), progress.pieces());
}

#[test]
fn a_failure_ends_the_run_and_leaves_the_games_before_it() {
    let absent = crate::player::Player::guest("absent", || Err("no show".into()));
    let conditions = Conditions { rules: Rules::classic(), max_pieces: 50_000, ..low_board() };
    let players = vec![presets::named("dt-20").unwrap().into(), absent];
    for threads in [1, 4] {
        let (run, progress) =
            (Run { conditions, players: players.clone(), games: 3..99 }, Progress::default());
        let RunResult { games, fault, .. } =
            run.play_with(&Threads(threads), &progress, None, |_, _| {});
        assert_eq!(fault.unwrap().to_string(), "game 3: no show");
        let ends = Vec::from_iter(games.concat().iter().map(|game| (game.number, game.end)));
        assert_eq!(ends, [(3, GameEnd::Capped)]);
        assert!(!progress.is_cancelled());
    }
}

fn zero_tuner() -> Tuner {
    let published = presets::named("dellacherie").unwrap();
    let zero = Weights::new("zero", published.terms().iter().map(|term| (term.0, 0.0)));
    Tuner::new(TuningPlan { games: 3, ..TuningPlan::new(low_board(), Objective::Lines, &zero) })
        .unwrap()
}

#[test]
fn tuning_from_zero_reaches_the_weights_set_by_hand() {
    let (mut tuner, progress) = (zero_tuner(), Progress::default());
    for _ in 0..25 {
        tuner.step(&Threads(2), &progress).unwrap().unwrap();
    }
    let players = vec![tuner.weights().into(), presets::named("dellacherie").unwrap().into()];
    let run = Run { conditions: low_board(), players, games: 0..1_000 };
    let played = run.play(&Threads(2), &progress).unwrap();
    let [tuned, by_hand] =
        [0, 1].map(|side| played[side].iter().map(|game| game.lines).sum::<u64>());
    assert!(tuned * 100 > by_hand * 95, "{tuned} lines against {by_hand}");
}

#[test]
fn a_cancelled_generation_changes_nothing() {
    let (mut tuner, progress) = (zero_tuner(), Progress::default());
    progress.cancel();
    assert_eq!(tuner.step(&Threads(1), &progress).unwrap(), None);
    assert_eq!(tuner, zero_tuner());
}

#[test]
fn a_checkpoint_of_format_1_goes_on_as_on_the_machine_that_wrote_it() {
    let text = include_str!("../../tests/formats/checkpoint-1.json");
    let mut stored = Checkpoint::parse(text).unwrap().tuner;
    let mut fresh = Tuner::new(stored.plan.clone()).unwrap();
    for _ in 0..=stored.history.len() {
        fresh.step(&Threads(1), &Progress::default()).unwrap();
    }
    stored.step(&Threads(2), &Progress::default()).unwrap();
    assert_eq!(stored, fresh);
    assert!(Checkpoint::parse(&text.replace("\"format\":1", "\"format\":6")).is_err());
    assert_eq!(serde_json::json!(Checkpoint::parse(text).unwrap())["format"], 5);
    assert!(Checkpoint::parse(&text.replace("\"average\":[", "\"average\":[0,")).is_err());
}
