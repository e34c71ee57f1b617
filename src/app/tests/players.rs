//! The panel explains the player and the position that were really there.

use super::versus::{bots_match, terms, versus};
use super::*;
use crate::ai::{Analysis, Feature, Weights};
use crate::app::inspector::{fragment_on_show, paste, paste_position, weights_name};
use crate::app::play::{
    EditWeights, History, MatchTerms, StartGame, TogglePause, explain_side, go_to, is_over,
    next_round, pause_game, restart_game, toggle_ai, toggle_panel,
};
use crate::app::replays::open;
use crate::game::Gravity;
use crate::host::Threads;
use crate::lab::versus::MatchConditions;
use crate::lab::{Conditions, Progress, Run};
use crate::player::{Level, Player};
use crate::replay::test_games::{Table, play_match};
use crate::replay::{MatchReplay, MatchSide, Playback};

const RESUME: TogglePause = TogglePause { wants_menu: false };

fn searching(name: &str, nodes: u64) -> Weights {
    let mut weights = presets::named(name).unwrap();
    weights.nodes = Some(nodes);
    weights
}

fn edited_duelist() -> Weights {
    let mut weights = searching("duelist", 900);
    weights.set(Feature::named("holes").unwrap(), -0.25);
    weights
}

fn table(rig: &mut Rig) -> Analysis {
    rig.frames(2);
    rig.until(|rig| {
        rig.get::<Planner>().current().is_some() && !rig.get::<Planner>().is_thinking()
    });
    Analysis::clone(&rig.get::<Planner>().current().unwrap().analysis)
}

fn watching(replay: Recorded) -> Launch {
    let replay = Recorded::from_json(&replay.to_json()).unwrap();
    Launch { replay: Some(replay), weights: None, ..launch(modern(1)) }
}

#[test]
fn each_level_plays_the_same_game_in_the_window_as_in_a_match_of_the_lab() {
    for level in Level::NUMBERS {
        let rules = Rules { height: 8, ..[Rules::modern(), Rules::ppt()][usize::from(level % 2)] };
        let (left, right) = (searching("attacker", 600), searching("duelist", 6000));
        let terms = MatchTerms { opponent: Some(right.into()), ..terms(level, 1) };
        let players = [left.clone().into(), terms.opponent_under(rules.set)];
        let solo = Conditions { seed: 1, ..Conditions::new(rules, Mode::Endless) };
        let conditions = MatchConditions::new(solo).unwrap();
        let run = Run { conditions, players: players.to_vec(), games: 0..1 };
        let measured = run.play(&Threads(1), &Progress::default()).unwrap()[0][0];

        let launch =
            Launch { ai: true, weights: Some(left), pace: Some(1000.0), ..versus(rules, terms) };
        let mut rig = Rig::new(launch, 20);
        rig.until(|rig| is_over(rig.app.world()));
        let totals = [rig.totals(), rig.theirs()];
        assert_eq!(
            (totals[0].ticks, totals.map(|it| it.pieces), totals.map(|it| it.attack)),
            (measured.ticks, measured.pieces, measured.attack),
            "level {level}"
        );
        for (shown, alone) in
            rig.match_replay().rounds[0].iter().zip(play_match(rules, 1, &players))
        {
            let moves = |replay| Playback::new(replay).map(|turn| turn.played);
            assert!(moves(shown).zip(moves(&alone)).all(|(a, b)| a == b), "level {level}");
        }
    }
}

#[test]
fn a_matchs_replay_is_scored_by_the_weights_that_played_and_its_first_row_is_the_move() {
    let level = Level::new(7).unwrap();
    let players = [Player { level, ..edited_duelist().into() }, searching("duelist", 900).into()];
    let side = MatchSide { name: Some("duelist".into()), level: Some(7) };
    let rounds = vec![play_match(Rules::modern(), 1, &players)];
    let replay = MatchReplay { sides: [side.clone(), side], first_to: 1, rounds };
    let mut ui = UiRig::new(Rig::new(watching(Recorded::Match(replay)), 60), theme::SMALLEST);
    let mut overtaken = 0;
    for piece in 0..20 {
        ui.rig().act(go_to(piece));
        let analysis = table(ui.rig());
        assert_eq!(*analysis.weights, level.weights(&edited_duelist()));
        assert_eq!(Some(analysis.candidates[0].played), ui.get::<History>().now().played);
        overtaken += u32::from(analysis.candidates[1].total() > analysis.candidates[0].total());
    }
    ui.settle();
    assert!(ui.shows("with its own weights"));
    assert!(overtaken > 0);
    assert_eq!(weights_name(ui.get()), "duelist, edited");
}

#[test]
fn an_old_matchs_replay_says_whose_weights_stand_in() {
    let replay = Recorded::from_json(include_str!("../../../tests/formats/replay-3.json")).unwrap();
    let mut ui = UiRig::new(Rig::new(watching(replay), 60), theme::SMALLEST);
    ui.wait_for("This replay holds no weights");
}

#[test]
fn a_replay_of_one_player_follows_a_change_of_weights() {
    let mut rig = Rig::new(Launch { ai: true, pace: Some(20.0), ..launch(modern(2)) }, 60);
    rig.until(|rig| rig.totals().pieces >= 3);
    rig.act(EditWeights(presets::named("lee").unwrap()));
    rig.until(|rig| rig.totals().pieces >= 9);
    let mut rig = Rig::new(watching(Recorded::Solo(rig.replay().unwrap())), 60);
    let names = [1, 7].map(|piece| {
        rig.act(go_to(piece));
        table(&mut rig).weights.name.clone()
    });
    assert_eq!(names, ["el-tetris", "lee"]);
}

#[test]
fn a_long_chain_sends_its_surge_in_the_window() {
    let mut rig = Rig::new(launch(Setup::new(Rules::tetrio(), 1)), 60);
    rig.act((paste_position(include_str!("../../../tests/cases/long-chain.txt").into()), RESUME));
    rig.tap(&[KeyCode::KeyD, KeyCode::KeyD, KeyCode::KeyD, KeyCode::Space]);
    assert_eq!((rig.totals().lines, rig.totals().attack), (1, 6));
    assert_eq!(rig.replay().unwrap().check_ending(), Ok(()));
}

/// The link of what `sender` shows, in another app.
fn opened(sender: &Rig) -> Rig {
    let mut rig = Rig::new(Launch { skips_menu: false, ..launch(modern(99)) }, 60);
    rig.act(paste(format!("https://example.org/#{}", fragment_on_show(sender.app.world()))));
    rig.finish_jobs();
    rig
}

/// All of a table but the routes, which start wherever the piece happens to be.
fn without_routes(mut analysis: Analysis) -> Analysis {
    analysis.candidates.iter_mut().for_each(|candidate| candidate.route.clear());
    analysis
}

#[test]
fn a_link_opens_with_the_senders_table() {
    let attacker = |setup| Launch { weights: Some(searching("attacker", 3000)), ..launch(setup) };
    let tower = ["..#......."; 15];
    let senders: [(Launch, Act); 5] = [
        (attacker(modern(3)), |rig| (0..3).for_each(|_| rig.tap(&[KeyCode::Space]))),
        (attacker(from_position(&["###...####"], "TI")), |_| {}),
        (attacker(modern(3)), |rig| rig.tap(&[KeyCode::KeyC])),
        // The piece falls past the tower, and can no longer get behind it.
        (attacker(from_position(&tower, "OI")), |rig| rig.frames(500)),
        (versus(Rules::modern(), terms(3, 1)), |rig| {
            rig.act((toggle_panel, explain_side(1)));
            rig.until(|rig| rig.theirs().pieces == 4);
        }),
    ];
    for (number, (launch, play)) in senders.into_iter().enumerate() {
        let mut sender = Rig::new(launch, 60);
        play(&mut sender);
        sender.act(pause_game);
        let sent = without_routes(table(&mut sender));
        assert_eq!(sent.candidates.iter().any(|it| !it.reachable), number == 3);
        assert_eq!(without_routes(table(&mut opened(&sender))), sent, "sender {number}");
    }
}

#[test]
fn a_link_with_edited_weights_opens_as_edited() {
    let mut sender = Rig::new(launch(modern(1)), 60);
    let mut deeper = presets::named("el-tetris").unwrap();
    deeper.depth = 2;
    sender.act(EditWeights(deeper));
    assert_eq!(weights_name(opened(&sender).get()), "el-tetris, edited");
}

#[test]
fn a_side_that_is_taken_over_has_gravity_from_then_on() {
    let import = crate::import::tests::imported(&crate::import::tests::sample());
    for replay in [bots_match(Rules::modern(), 1, 1000.0), import] {
        let launch = Launch { replay_side: Some((0, 0)), ..watching(Recorded::Match(replay)) };
        let mut rig = Rig::new(launch, 60);
        rig.act(go_to(2));
        assert_eq!(rig.game().view().gravity(), Gravity::None);
        let row = |rig: &Rig| rig.get::<ActivePiece>().0.unwrap().placement.y;
        let before = row(&rig);
        rig.act((toggle_ai, RESUME));
        rig.frames(130);
        assert!(row(&rig) <= before - 2);
        rig.top_out();
        rig.match_replay();
    }
}

#[test]
fn a_match_that_is_taken_over_keeps_its_terms_and_deals_new_pieces() {
    let replay = bots_match(Rules::modern(), 2, 1000.0);
    let launch = Launch { terms: terms(7, 5), ..watching(Recorded::Match(replay.clone())) };
    let mut rig = Rig::new(launch, 60);
    let mut deals = Vec::from_iter(replay.rounds.iter().map(|round| round[0].setup.game));
    rig.act(toggle_ai);
    rig.top_out();
    for next in [true, false] {
        if next {
            rig.act(next_round)
        } else {
            rig.act(restart_game)
        }
        assert_eq!((rig.versus().round(), rig.versus().first_to), (next.into(), 2));
        assert_eq!(rig.versus().sides[1], replay.sides[1]);
        assert!(!deals.contains(&rig.get::<Setup>().game));
        deals.push(rig.get::<Setup>().game);
    }
}

#[test]
fn a_rematch_that_the_ai_began_is_yours_once_you_play() {
    let mut rig = Rig::new(versus(Rules::modern(), terms(1, 1)), 60);
    rig.act((toggle_ai, restart_game));
    rig.until(|rig| rig.totals().pieces == 1);
    assert_eq!(rig.match_replay().sides[0].name.as_deref(), Some("el-tetris"));
    rig.act(toggle_ai);
    rig.tap(&[KeyCode::Space]);
    assert_eq!(rig.match_replay().sides[0].name, None);
}

#[test]
#[cfg(unix)]
fn an_outside_bot_at_a_level_sees_fewer_previews_and_forfeits_as_in_the_lab() {
    use crate::host::bots::Invocation;
    let log = tempfile::NamedTempFile::new().unwrap();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mock-bot.sh");
    let command = shell_words::join(["sh", mock, log.path().to_str().unwrap(), "1", "resign"]);
    let bot = Invocation { command, think: Duration::ZERO, shows_errors: false }.player(default());
    let rules = Rules { pieces: "O".parse().unwrap(), ..Rules::modern() };
    let launch = versus(rules, MatchTerms { opponent: Some(bot), ..terms(3, 1) });
    let mut rig = Rig::new(Launch { ai: true, pace: Some(100.0), ..launch }, 60);
    rig.until(|rig| is_over(rig.app.world()));
    assert_eq!((rig.wins(), rig.theirs().pieces), ([1, 0], 1));
    assert!(std::fs::read_to_string(log.path()).unwrap().contains(r#""queue":["O","O","O"]"#));
}

#[test]
fn the_panel_never_shows_the_table_of_an_earlier_game() {
    let replay = Table::new(modern(1)).play_best(5).replay();
    let mut rig = Rig::new(Launch { weights: None, ..launch(modern(1)) }, 60);
    rig.act(open(Recorded::Solo(replay), None));
    table(&mut rig);
    let slow = Some(searching("attacker", 100_000_000));
    rig.act(StartGame { setup: modern(2), weights: slow, is_ai_on: false });
    assert!(rig.get::<Planner>().shown.is_none());

    let sprint = Setup { mode: Mode::Sprint, ..modern(2) };
    rig.act(StartGame { setup: sprint, weights: presets::named("lee"), is_ai_on: false });
    rig.tap(&[KeyCode::KeyH]);
    table(&mut rig);
    rig.top_out();
    rig.act(toggle_panel);
    assert!(rig.get::<Planner>().shown.is_none());
}

#[test]
fn inspect_sees_the_garbage_that_a_persons_move_faced() {
    let replay = crate::replay::test_games::topped_out_by_late_garbage();
    let mut ui = UiRig::new(Rig::new(watching(Recorded::Solo(replay)), 60), theme::SMALLEST);
    ui.rig().act((pause_game, crate::app::coach::start_review));
    ui.wait_for("This move tops out.");
    ui.click("Inspect");
    ui.wait_for("The garbage that rises after this move ends the game.");
}
