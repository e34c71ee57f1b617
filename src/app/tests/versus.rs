//! Matches: playing one, explaining either side, and its replay.

use super::*;
use crate::ai::Situation;
use crate::app::coach::{Reviewing, start_retry, start_review};
use crate::app::inspector::paste_position;
use crate::app::play::{
    Countdown, Driver, Effects, History, Match, MatchInPlay, MatchTerms, PlayerSeat, TogglePause,
    come_back, explain_side, go_to, is_over, next_round, pause_game, toggle_ai, toggle_panel,
    turn_to_round, undo,
};
#[cfg(unix)]
use crate::host::bots::Invocation;
use crate::player::{Level, Pacing};
use crate::replay::{MatchReplay, Playback};

pub(super) fn terms(level: u8, first_to: u32) -> MatchTerms {
    MatchTerms { level: Level::new(level).unwrap(), first_to, ..default() }
}

pub(super) fn versus(rules: Rules, terms: MatchTerms) -> Launch {
    Launch { terms, ..launch(Setup { mode: Mode::Versus, ..Setup::new(rules, 1) }) }
}

/// A quick bot against level 1, on a low board so that a round is short.
fn two_bots(rules: Rules, first_to: u32, pace: f64) -> Launch {
    let weights = presets::named("duelist").map(|it| Level::new(3).unwrap().weights(&it));
    let rules = Rules { height: 8, ..rules };
    Launch { ai: true, weights, pace: Some(pace), ..versus(rules, terms(1, first_to)) }
}

impl Rig {
    pub(super) fn versus(&self) -> &Match {
        self.get::<MatchInPlay>().get().unwrap()
    }

    pub(super) fn theirs(&self) -> Scoreboard {
        *self.versus().opponents_game().scoreboard
    }

    pub(super) fn wins(&self) -> [u32; 2] {
        self.versus().wins(self.get())
    }

    pub(super) fn wait_out_countdown(&mut self) {
        self.until(|rig| !rig.get::<Countdown>().is_running());
    }

    pub(super) fn top_out(&mut self) {
        self.wait_out_countdown();
        while !is_over(self.app.world()) {
            self.tap(&[KeyCode::Space]);
        }
    }

    /// Through its file, and checked as one is.
    pub(super) fn match_replay(&self) -> MatchReplay {
        let text = draft_of_game(self.app.world()).unwrap().finish().to_json();
        let Ok(Recorded::Match(replay)) = Recorded::from_json(&text) else { panic!("{text}") };
        replay.check_ending().unwrap();
        replay
    }
}

pub(super) fn bots_match(rules: Rules, first_to: u32, pace: f64) -> MatchReplay {
    let mut rig = Rig::new(two_bots(rules, first_to, pace), 20);
    rig.act(toggle_panel);
    while rig.versus().winner(rig.get()).is_none() {
        rig.until(|rig| is_over(rig.app.world()));
        rig.act(next_round);
    }
    rig.match_replay()
}

#[test]
fn two_bots_play_the_same_match_at_any_pace_and_no_row_is_lost() {
    for rules in [Rules::modern(), Rules::ppt()] {
        let games = |pace| {
            let replay = bots_match(rules, 1, pace);
            assert_eq!(replay.wins(), [1, 0]);
            let finish = |side: &Replay| Playback::new(side).finish();
            Vec::from_iter(replay.rounds.iter().map(|round| round.each_ref().map(finish)))
        };
        let rounds = games(1000.0);
        assert_eq!(rounds, games(130.0));
        for [left, right] in &rounds {
            let [sender, receiver] = [left, right].map(|it| it.queue.garbage.inbox().unwrap());
            let (sent, met) = (sender.traffic.sent, receiver.traffic);
            assert!(sent > 0);
            assert_eq!(sent, met.cancelled + met.risen + u64::from(receiver.queued()));
        }
    }
}

#[test]
fn a_persons_clock_does_not_wait_for_a_bot_that_thinks() {
    let mut slow = presets::named("duelist").unwrap();
    slow.nodes = Some(100_000_000);
    let terms = MatchTerms { opponent: Some(slow.into()), ..terms(10, 1) };
    let mut rig = Rig::new(versus(Rules::modern(), terms), 60);
    rig.wait_out_countdown();
    let before = rig.totals().ticks;
    rig.frames(30);
    assert!(rig.totals().ticks >= before + 29);
    assert_eq!((rig.theirs().ticks, rig.theirs().pieces), (rig.totals().ticks, 0));
}

#[test]
fn a_match_is_set_up_lost_stored_once_and_played_again() {
    let home = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(home.path(), home.path());
    let launch = Launch { skips_menu: false, ..launch(modern(1)) };
    let mut ui = UiRig::new(Rig::with(launch, 60, Some(storage.clone()), |_| {}), theme::SMALLEST);
    for button in ["Versus", "4", "Start the match"] {
        ui.click(button);
    }
    assert!(ui.shows("0 – 0 Round 1 · first to 2") && ui.shows("Incoming rows: 0"));
    ui.rig().top_out();
    ui.wait_for("duelist wins the round");
    ui.click("Next round");
    assert!(ui.shows("0 – 1 Round 2"));
    ui.rig().top_out();
    ui.wait_for("duelist wins the match");
    let stored = storage.replays().value;
    let heading = stored[0].heading.as_ref().unwrap();
    assert_eq!((stored.len(), heading.wins, heading.sides[1].level), (1, [0, 2], Some(4)));
    assert!(storage.all_games().value.iter().all(|game| !game.is_ranked));
    ui.rig().tap(&[KeyCode::KeyR]);
    assert_eq!((ui.rig().wins(), ui.rig().versus().round()), ([0, 0], 0));
    for button in ["Menu", "Records and replays"] {
        ui.click(button);
    }
    assert!(ui.shows("You vs duelist, level 4"));
}

#[test]
fn the_panel_explains_a_weak_opponent_by_what_it_sees_and_it_plays_the_first_row() {
    let mut rig = Rig::new(versus(Rules::modern(), terms(1, 1)), 60);
    rig.act((toggle_panel, explain_side(1)));
    rig.wait_out_countdown();
    let level = Level::new(1).unwrap();
    let mut shown = Vec::new();
    for piece in 0..3 {
        let (rules, position) =
            Pacing::new(Rules::modern().set, level).look(rig.versus().opponents_game());
        let seen = Situation::of_position(rules, &position).unwrap();
        rig.until(|rig| {
            rig.get::<Planner>().current().is_some_and(|it| it.analysis.situation == seen)
        });
        let analysis = &rig.get::<Planner>().current().unwrap().analysis;
        assert!(seen.previews.len() < 5);
        assert_eq!(*analysis.weights, level.weights(&presets::named("duelist").unwrap()));
        shown.push(analysis.best().unwrap().played);
        rig.until(|rig| rig.theirs().pieces > piece);
    }
    let played =
        Playback::new(&rig.match_replay().rounds[0][1]).map(|it| it.played).collect::<Vec<_>>();
    assert_eq!(played, shown);

    rig.act(explain_side(0));
    rig.until(|rig| rig.get::<Planner>().current().is_some());
    let analysis = &rig.get::<Planner>().current().unwrap().analysis;
    assert_eq!((&*analysis.weights.name, analysis.situation.previews.len()), ("el-tetris", 5));
}

#[test]
fn undo_and_an_edit_come_back_to_both_sides_and_the_replay_stays_true() {
    let mut rig = Rig::new(versus(Rules::modern(), terms(5, 1)), 60);
    rig.act(toggle_ai);
    rig.until(|rig| rig.totals().pieces == 12);
    assert!(rig.totals().ticks >= 12 * 20, "the AI keeps a bot's pace in a person's seat");
    let before = rig.theirs();
    rig.act(go_to(6));
    assert!(rig.theirs().ticks == rig.totals().ticks && rig.theirs().pieces < before.pieces);
    let then = rig.theirs();
    rig.act(paste_position("queue: IO\nXXXX......".into()));
    assert!(rig.get::<MatchInPlay>().get().is_none());
    rig.act(undo);
    assert_eq!(rig.theirs(), then);
    rig.act((toggle_ai, TogglePause { wants_menu: false }));
    rig.tap(&[KeyCode::Space]);
    rig.tap(&[KeyCode::Space]);
    rig.act((undo, toggle_ai));
    rig.until(|rig| rig.theirs().pieces > then.pieces + 3);
    assert_eq!(rig.match_replay().rounds[0][1].totals.pieces, rig.theirs().pieces);
}

#[test]
fn a_replay_shows_any_round_and_side_and_is_reviewed_and_taken_over() {
    let replay = bots_match(Rules::modern(), 2, 1000.0);
    let launch = Launch {
        replay: Some(Recorded::Match(replay.clone())),
        pace: Some(1000.0),
        ..launch(modern(1))
    };
    let mut rig = Rig::new(launch, 60);
    rig.until(|rig| is_over(rig.app.world()));
    let [left, right] = &replay.rounds[0];
    assert_eq!((left.totals, right.totals), ((&rig.totals()).into(), (&rig.theirs()).into()));
    rig.act(turn_to_round(1));
    rig.finish_jobs();
    rig.act((pause_game, explain_side(1)));
    rig.finish_jobs();
    rig.act(go_to(3));
    rig.until(|rig| rig.get::<Planner>().current().is_some());
    assert_eq!((rig.get::<Setup>(), rig.wins()), (&replay.rounds[1][1].setup, [1, 0]));
    let best = rig.get::<Planner>().chosen().map(|it| it.played);
    assert_eq!(best, rig.get::<History>().now().played);

    rig.act(start_review);
    rig.until(|rig| rig.get::<Reviewing>().review.is_some());
    let graded = rig.get::<Reviewing>().review.as_ref().unwrap().moves.len() as u64;
    assert_eq!(graded, replay.rounds[1][1].totals.pieces);
    rig.act(start_retry(1));
    assert!(rig.get::<MatchInPlay>().get().is_none());

    rig.act((come_back, go_to(1)));
    let before = rig.theirs().pieces;
    rig.act((toggle_ai, TogglePause { wants_menu: false }));
    assert_eq!(rig.get::<PlayerSeat>().driver(), Driver::Person);
    rig.until(|rig| rig.theirs().pieces > before + 1);
    rig.top_out();
    let taken_over = rig.match_replay();
    assert_eq!((taken_over.wins(), &taken_over.sides[1].name), ([2, 0], &None));
    assert_eq!(taken_over.rounds[0], replay.rounds[0]);
}

#[cfg(unix)]
#[test]
fn an_outside_bot_that_dies_loses_the_round_and_is_started_again_for_the_next() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mock-bot.sh");
    let command = shell_words::join(["sh", mock, log.path().to_str().unwrap(), "2", "die"]);
    let invocation = Invocation { command, think: Duration::ZERO, shows_errors: false };
    let opponent = Some(invocation.player(default()));
    let rules = Rules { pieces: "O".parse().unwrap(), ..Rules::modern() };
    let launch = versus(rules, MatchTerms { opponent, ..terms(10, 2) });
    let mut rig = Rig::new(Launch { ai: true, ..launch }, 60);
    for round in 1..=2 {
        rig.until(|rig| is_over(rig.app.world()));
        rig.frames(2);
        assert_eq!((rig.wins(), rig.theirs().pieces), ([round, 0], 2));
        assert!(rig.has_notice("Stopped"));
        rig.act(next_round);
    }
    assert_eq!(rig.match_replay().sides[1].name.as_deref(), Some("tower"));
}

#[cfg(unix)]
#[test]
fn our_ai_stands_in_for_an_opponent_that_cannot_be_told_the_rules() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mock-bot.sh");
    let command = shell_words::join(["sh", mock, log.path().to_str().unwrap()]);
    let invocation = Invocation { command, think: Duration::ZERO, shows_errors: false };
    let terms = MatchTerms { opponent: Some(invocation.player(default())), ..terms(7, 1) };
    let mut rig = Rig::new(versus(Rules::tetrio(), terms), 60);
    rig.until(|rig| rig.has_notice("our AI stands in"));
    rig.until(|rig| rig.theirs().pieces == 2);
    let side = rig.match_replay().sides[1].clone();
    assert_eq!((side.name.as_deref(), side.level), (Some("spinner"), Some(7)));
}

#[test]
fn in_a_delay_a_clear_shows_at_once_and_a_press_waits_but_a_held_key_does_not_pile_up() {
    let setup =
        Setup { rules: Rules::ppt(), ..zen(&["XXXX..XXXX", "XXXX..XXXX", "XXXXXXXXX."], "OTI") };
    let mut rig = Rig::new(launch(setup), 60);
    rig.tap(&[KeyCode::Space]);
    rig.frames(1);
    assert!(rig.get::<ActivePiece>().0.is_none() && rig.get::<Effects>().callout.is_some());
    rig.press(KeyCode::KeyA);
    rig.frames(30);
    rig.release(KeyCode::KeyA);
    rig.until(|rig| rig.get::<ActivePiece>().0.is_some());
    rig.frames(2);
    assert_eq!(rig.column(), 3);
    rig.tap(&[KeyCode::Space]);
    rig.until(|rig| rig.get::<History>().cursor() == 2);
    let replay = rig.replay().unwrap();
    replay.check_ending().unwrap();
    let presses = Vec::from_iter(Playback::new(&replay).keyed_moves().map(|it| it.presses));
    assert_eq!(presses, [Some(1), Some(2)]);
}
