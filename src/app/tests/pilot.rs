use super::*;
use crate::ai::Weights;
use crate::app::play::{Driver, GameTick, PlayerSeat, Step, Tick, TickEvents, advance};
use crate::game::{Event, Queue};

#[derive(Resource, Default)]
struct Audit {
    locks: u64,
    misdrops: u64,
    most_inputs_in_a_tick: usize,
}

/// Holds each lock against the row that the panel marks as chosen.
fn audit(events: Res<TickEvents>, planner: Res<Planner>, mut audit: ResMut<Audit>) {
    let inputs = events.0.iter().filter(|event| matches!(event, Event::Applied(_))).count();
    audit.most_inputs_in_a_tick = audit.most_inputs_in_a_tick.max(inputs);
    if let Some(lock) = events.0.iter().find_map(Event::lock) {
        audit.locks += 1;
        audit.misdrops +=
            u64::from(planner.chosen().map(|chosen| chosen.played) != Some(lock.played));
    }
}

fn audited(launch: Launch) -> Rig {
    Rig::with(launch, 60, None, |app| {
        app.init_resource::<Audit>().add_systems(GameTick, audit.in_set(Tick::Watch));
    })
}

fn assert_no_misdrops(weights: Weights, level: u8, pieces: u64) {
    let preset = weights.name.clone();
    let setup = Setup { level, ..modern(level.into()) };
    let mut rig =
        audited(Launch { ai: true, pace: Some(1000.0), weights: Some(weights), ..launch(setup) });
    while rig.get::<Audit>().locks < pieces {
        let next_stop = pieces.min(rig.get::<Audit>().locks + 500);
        rig.until(|rig| rig.totals().ending.is_some() || rig.get::<Audit>().locks >= next_stop);
        if rig.totals().ending.is_some() {
            rig.tap(&[KeyCode::KeyR]);
        }
    }
    let audit = rig.get::<Audit>();
    assert_eq!((audit.misdrops, audit.most_inputs_in_a_tick), (0, 1), "{preset} at level {level}");
}

#[test]
fn the_ai_plays_10_000_pieces_with_no_misdrop_at_levels_1_15_and_20() {
    for level in [1, 15, 20] {
        assert_no_misdrops(presets::named("el-tetris").unwrap(), level, 10_000);
    }
}

#[test]
fn the_searching_ai_never_misdrops_either() {
    for level in [15, 20] {
        assert_no_misdrops(presets::named("attacker").unwrap(), level, 100);
    }
}

#[test]
fn the_default_preset_plays_2_000_pieces_at_20g_with_no_misdrop() {
    assert_no_misdrops(presets::plain(), 20, 2000);
}

#[test]
#[ignore = "takes minutes"]
fn no_misdrop_at_20g_on_the_whole_budget() {
    assert_no_misdrops(presets::named("attacker").unwrap(), 20, 2000);
}

#[test]
fn one_seed_gives_one_game_at_any_frame_rate_and_pace() {
    for (preset, pieces) in [("el-tetris", 120), ("attacker", 12)] {
        let play = |frames_a_second, pace| {
            let game = launch(Setup { level: 12, ..modern(5) });
            let game = Launch {
                ai: true,
                pace: Some(pace),
                max_pieces: Some(pieces),
                weights: presets::named(preset),
                ..game
            };
            let mut rig = Rig::new(game, frames_a_second);
            rig.until(|rig| rig.totals().pieces == pieces);
            rig.game()
        };
        let reference = play(60, 30.0);
        for (frames_a_second, pace) in [(15, 30.0), (240, 30.0), (15, 2.5), (60, 800.0)] {
            assert_eq!(play(frames_a_second, pace), reference);
        }
    }
}

#[test]
fn the_pace_is_in_pieces_a_second() {
    for (pace, expected) in [(None, 45..56), (Some(200.0), 3800..4200)] {
        let mut rig = Rig::new(Launch { ai: true, pace, ..launch(modern(2)) }, 60);
        rig.frames(20 * 60);
        assert!(expected.contains(&rig.totals().pieces), "{} pieces", rig.totals().pieces);
    }
}

#[test]
fn the_pace_is_the_seats_and_leaves_the_apps_clock_at_60_steps_a_second() {
    let mut rig = Rig::new(Launch { ai: true, pace: Some(1000.0), ..launch(modern(2)) }, 60);
    rig.frames(120);
    assert!((1900..2100).contains(&rig.totals().pieces), "{} pieces", rig.totals().pieces);
    assert!((rig.get::<Time<Fixed>>().elapsed_secs() - 2.0).abs() < 0.02);
    rig.tap(&[KeyCode::Tab]);
    let ticks = rig.totals().ticks;
    rig.frames(60);
    assert_eq!(rig.totals().ticks - ticks, 60);
}

#[test]
fn the_window_and_direct_placement_play_the_same_game() {
    for rules in [Rules::modern(), Rules::classic()] {
        let setup = Setup::new(rules, 8);
        let mut rig = Rig::new(
            Launch { ai: true, pace: Some(500.0), max_pieces: Some(300), ..launch(setup.clone()) },
            60,
        );
        rig.until(|rig| rig.totals().pieces == 300);
        let (mut game, weights) = (Game::new(setup), rig.get::<Planner>().weights().clone());
        for _ in 0..300 {
            let situation = crate::ai::Situation::of_game(&game).unwrap();
            game.play()
                .place(crate::ai::Analysis::new(situation, weights.clone()).candidates[0].played);
        }
        assert_eq!(rig.rows(), game.board.to_rows());
    }
}

#[test]
fn switched_on_in_mid_fall_the_ai_plans_from_where_the_piece_is() {
    let mut rig = audited(launch(Setup { level: 8, ..from_position(&[".......#.."; 12], "OO") }));
    assert_eq!(rig.get::<Planner>().chosen().unwrap().played.placement.x, 8);
    rig.until(|rig| rig.get::<ActivePiece>().0.unwrap().placement.y < 8);
    rig.tap(&[KeyCode::Tab]);
    rig.until(|rig| rig.totals().pieces == 1);
    assert_eq!(rig.get::<Audit>().misdrops, 0);
    assert_eq!(rig.rows().last().unwrap(), "OO.....#..");
}

#[test]
fn switched_off_in_mid_route_the_ai_leaves_the_piece_to_the_person() {
    let mut rig = Rig::new(Launch { ai: true, ..launch(zen(&[], "OO")) }, 60);
    rig.until(|rig| rig.column() == 3);
    rig.tap(&[KeyCode::Tab]);
    rig.frames(120);
    assert_eq!(
        (rig.get::<PlayerSeat>().driver(), rig.column(), rig.totals().pieces),
        (Driver::Person, 3, 0)
    );
}

#[test]
fn the_ai_neither_holds_nor_peeks_when_the_rules_forbid_it() {
    let rules = Rules { hold: false, preview: 0, ..Rules::modern() };
    let mut rig =
        Rig::new(Launch { ai: true, pace: Some(500.0), ..launch(Setup::new(rules, 3)) }, 60);
    rig.until(|rig| rig.totals().pieces > 100);
    assert_eq!(rig.get::<Queue>().held, None);
    assert!(rig.get::<Planner>().shown.as_ref().unwrap().analysis.situation.previews.is_empty());
}

#[test]
fn a_paused_game_steps_by_input_or_by_piece() {
    let mut rig = Rig::new(launch(from_position(&[], "OO")), 60);
    rig.act(advance(Step::Input));
    rig.frames(60);
    assert_eq!((rig.column(), rig.totals().pieces), (3, 0));
    rig.tap(&[KeyCode::KeyN]);
    rig.frames(120);
    assert_eq!(
        (rig.rows(), rig.get::<Pause>().is_paused),
        (vec!["OO........".to_owned(); 2], true)
    );
}

#[test]
fn a_search_of_a_few_frames_does_not_slow_the_pace() {
    let mut weights = presets::named("sprinter").unwrap();
    weights.nodes = Some(2000);
    let pieces_in_20_seconds = |frames_to_think: u32| {
        let launch = Launch { ai: true, weights: Some(weights.clone()), ..launch(modern(2)) };
        let (mut rig, mut frames) = (Rig::new(launch, 60), 0);
        while frames < 1200 {
            let before = rig.totals().pieces;
            rig.frames(1);
            frames += 1;
            if rig.totals().pieces > before {
                for _ in 0..frames_to_think {
                    rig.app.world_mut().resource_mut::<Planner>().forget_plan();
                    rig.frames(1);
                    frames += 1;
                }
            }
            // No time passes for the game while the search really runs.
            while rig.get::<Planner>().is_thinking() {
                rig.slow_frame(Duration::ZERO);
            }
        }
        rig.totals().pieces
    };
    let (prompt, slow) = (pieces_in_20_seconds(0), pieces_in_20_seconds(12));
    assert!(prompt >= 44 && slow + 2 >= prompt, "{slow} against {prompt}");
}
