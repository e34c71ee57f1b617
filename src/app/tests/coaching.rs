use super::*;
use crate::ai::{Feature, Situation, Weights, route};
use crate::app::coach::{
    Puzzles, Remarks, Retrying, Reviewing, accuracy, open_move, start_retry, start_review,
};
use crate::app::inspector::Selection;
use crate::app::play::{
    Assistance, Driver, History, LostGame, PlayerSeat, pause_game, restart_game,
};
use crate::app::shared::{Screen, Show};
use crate::coach::{Solved, Style};
use crate::game::Input;
use crate::host::storage::{Settings, Storage};

const WELL: [&str; 4] = ["#########."; 4];

#[test]
fn the_coach_speaks_after_a_blunder_and_not_after_the_ais_own_move() {
    let setup = Setup { rules: Rules { hold: false, ..Rules::modern() }, ..zen(&WELL, "OILJSZT") };
    let mut rig = Rig::new(Launch { weights: None, ..launch(setup) }, 60);
    rig.app.world_mut().resource_mut::<Settings>().coach = true;
    rig.tap(&[KeyCode::KeyH]);
    rig.until(|rig| rig.get::<Planner>().current().is_some());
    let hinted = rig.get::<Planner>().chosen().unwrap().played.placement.x;
    while rig.column() != hinted {
        rig.tap(&[if rig.column() < hinted { KeyCode::KeyD } else { KeyCode::KeyA }]);
    }
    rig.tap(&[KeyCode::Space]);
    // The I goes flat across the well that it could have cleared.
    rig.tap(&[KeyCode::KeyD, KeyCode::KeyD, KeyCode::KeyD, KeyCode::Space]);
    rig.act(pause_game);
    rig.until(|rig| rig.get::<Remarks>().shown().is_some());
    // Moves are graded in order, so a remark on the first would have come first.
    assert_eq!(rig.get::<Remarks>().shown().unwrap().choice.played.placement.piece, Piece::I);
}

/// A sprint in which every piece is dropped where it comes in.
fn after_a_careless_sprint(storage: Option<Storage>) -> UiRig {
    let launch = launch(Setup { mode: Mode::Sprint, ..modern(1) });
    let mut ui = UiRig::new(Rig::with(launch, 60, storage, |_| {}), theme::SMALLEST);
    while ui.rig().totals().ending.is_none() {
        ui.rig().tap(&[KeyCode::Space]);
    }
    ui.settle();
    ui
}

fn mistakes(ui: &UiRig) -> Vec<usize> {
    ui.get::<Reviewing>().review.as_ref().unwrap().mistakes().collect()
}

fn drop_at_once(ui: &mut UiRig) {
    ui.rig().tap(&[KeyCode::Space]);
}

/// Plays what the coach would have, by the keys.
fn play_the_answer(ui: &mut UiRig) {
    let better = ui.get::<Retrying>().get().unwrap().original.verdict.better[0];
    let situation = Situation::of_game(&ui.rig().game()).unwrap();
    for input in route::shortest(&situation, &[better]).remove(0) {
        if input == Input::SoftDrop {
            ui.rig().press(KeyCode::KeyS);
            ui.rig().frames(120);
            ui.rig().release(KeyCode::KeyS);
            continue;
        }
        ui.rig().tap(&[match input {
            Input::Left => KeyCode::KeyA,
            Input::Right => KeyCode::KeyD,
            Input::Cw => KeyCode::KeyW,
            Input::Ccw => KeyCode::KeyZ,
            Input::Hold => KeyCode::KeyC,
            Input::HardDrop => KeyCode::Space,
            other => panic!("{other:?} is not needed on so plain a board"),
        }]);
    }
}

#[test]
fn every_move_of_a_review_opens_by_its_bar_and_every_mistake_by_the_buttons() {
    let mut ui = after_a_careless_sprint(None);
    ui.rig().until(|rig| accuracy(rig.app.world()).is_some());
    ui.click("Review");
    ui.wait_for("Graded as");
    let (mistakes, selected) = (mistakes(&ui), |ui: &UiRig| ui.get::<Reviewing>().selected);
    assert!(mistakes.len() > 3);
    ui.rig().until(|rig| rig.get::<LostGame>().post_mortem.is_some());
    ui.settle();
    let found = ui.get::<LostGame>().post_mortem.clone().unwrap();
    assert_eq!(selected(&ui) as u64 + 1, found.moves[found.decisive_move()].number);
    ui.rig().act(open_move(mistakes[0]));
    ui.settle();
    for &mistake in &mistakes {
        assert_eq!(selected(&ui), mistake);
        assert!(ui.shows(&format!("Piece {}", mistake + 1)));
        ui.click("Next mistake");
    }
    ui.click("Previous mistake");
    assert_eq!(selected(&ui), mistakes[mistakes.len() - 2]);

    let plot = ui.0.get_by_label("What each move lost").rect();
    for index in [0, 4] {
        let at = plot.left_center() + egui::vec2(76.0 + 24.0 * (index as f32 + 0.5), 0.0);
        ui.0.hover_at(at);
        ui.0.drag_at(at);
        ui.0.drop_at(at);
        ui.settle();
        assert_eq!(selected(&ui), index);
    }
}

#[test]
fn a_player_can_name_the_style_to_be_graded_in() {
    let mut ui = after_a_careless_sprint(None);
    ui.click("Review");
    ui.wait_for("Graded as");
    ui.0.get_by_role(egui::accesskit::Role::ComboBox).click();
    ui.settle();
    ui.click("Digging");
    ui.wait_for("Graded as");
    assert_eq!(ui.get::<Reviewing>().review.as_ref().unwrap().style, Style::Digging);
}

#[test]
fn a_retry_is_graded_and_leads_on_to_the_next_mistake_or_plays_on() {
    let mut ui = after_a_careless_sprint(None);
    let (pieces, moments) = (ui.rig().totals().pieces, ui.get::<History>().moments().len());
    ui.click("Review");
    ui.wait_for("Graded as");
    let mistakes = mistakes(&ui);
    let seen = |game: &Game| Situation::of_game(game);
    let before = |ui: &UiRig, index: usize| seen(&ui.get::<Reviewing>().games[index]);
    ui.rig().act(open_move(mistakes[0]));
    ui.settle();
    ui.click("Retry");
    assert_eq!(seen(&ui.rig().game()), before(&ui, mistakes[0]));
    drop_at_once(&mut ui);
    ui.wait_for("No better");
    let retry = ui.get::<Retrying>().get().unwrap();
    assert_eq!(retry.verdict.as_ref(), Some(&retry.original.verdict));
    ui.click("Try again");
    ui.rig().tap(&[KeyCode::KeyA, KeyCode::KeyR]);
    assert_eq!(seen(&ui.rig().game()), before(&ui, mistakes[0]));
    play_the_answer(&mut ui);
    ui.wait_for("Next mistake");
    assert!(ui.shows("A good move"));
    ui.click("Next mistake");
    assert_eq!(seen(&ui.rig().game()), before(&ui, mistakes[1]));
    drop_at_once(&mut ui);
    ui.wait_for("Play on");
    ui.click("Play on");
    drop_at_once(&mut ui);
    assert_eq!(ui.rig().totals().pieces, mistakes[1] as u64 + 2);
    ui.rig().act(start_review);
    assert_eq!(*ui.get::<State<Screen>>().get(), Screen::Review);
    assert_eq!(ui.get::<Reviewing>().review.as_ref().unwrap().moves.len() as u64, pieces);
    assert_eq!(ui.get::<History>().moments()[moments - 1].game.scoreboard.pieces, pieces);
}

#[test]
fn inspect_selects_the_move_that_was_played() {
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    for key in [KeyCode::KeyA, KeyCode::KeyD, KeyCode::KeyW, KeyCode::KeyC] {
        ui.rig().tap(&[key, KeyCode::KeyA, KeyCode::KeyA, KeyCode::Space]);
    }
    ui.rig().act(start_review);
    ui.wait_for("Graded as");
    for index in [3, 0] {
        ui.rig().act((Show(Screen::Review), open_move(index)));
        ui.settle();
        ui.click("Inspect");
        ui.rig().until(|rig| rig.get::<Planner>().current().is_some());
        ui.settle();
        let played = ui.get::<Reviewing>().review.as_ref().unwrap().moves[index].choice.played;
        assert_eq!(ui.get::<Selection>().selected, Some(played));
        let analysis = ui.get::<Planner>().current().unwrap().analysis.clone();
        let rank = analysis.index_of(played).unwrap() + 1;
        assert!(ui.shows(&format!("Your move ranks {rank} (")));
    }
}

#[test]
fn a_mistake_of_a_stored_game_is_a_puzzle_and_comes_back_a_day_after_it_is_solved() {
    let folder = tempfile::tempdir().unwrap();
    let storage = || Some(Storage::in_folders(folder.path(), folder.path()));
    let waiting = |ui: &mut UiRig| -> Vec<u64> {
        ui.rig().act(Show(Screen::Puzzles));
        ui.rig().finish_jobs();
        ui.rig().until(|rig| !rig.get::<Puzzles>().is_searching);
        ui.settle();
        ui.get::<Puzzles>().waiting.iter().map(|(_, it)| it.game.scoreboard.pieces + 1).collect()
    };
    let mut ui = after_a_careless_sprint(storage());
    let pieces = waiting(&mut ui);
    ui.click(&format!("Sprint · Piece {}", pieces[0]));
    drop_at_once(&mut ui);
    ui.wait_for("Show the answer");
    assert_eq!(waiting(&mut ui), pieces);
    ui.click(&format!("Sprint · Piece {}", pieces[0]));
    play_the_answer(&mut ui);
    ui.wait_for("Next puzzle");
    ui.click("Next puzzle");
    assert_eq!(ui.rig().totals().pieces + 1, pieces[1]);
    drop(ui);

    let rig = Rig::with(launch(modern(2)), 60, storage(), |_| {});
    let mut later = UiRig::new(rig, theme::SMALLEST);
    assert_eq!(waiting(&mut later)[..3], pieces[1..4]);
    assert!(later.shows("Solved so far: 1"));

    let storage = storage().unwrap();
    let (&id, &solved) = storage.solved_puzzles().value.iter().next().unwrap();
    storage.note_solved(id, Solved { date: solved.date - 24 * 60 * 60, ..solved }).unwrap();
    later.rig().act(Show(Screen::Title));
    assert_eq!(waiting(&mut later)[..4], pieces[..4]);
    later.click(&format!("Sprint · Piece {}", pieces[0]));
    play_the_answer(&mut later);
    later.wait_for("It comes back in 3 days.");
    assert_eq!(storage.solved_puzzles().value[&id].times, 2);
}

#[test]
fn the_ais_moves_are_no_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Some(Storage::in_folders(folder.path(), folder.path()));
    let reckless = Weights::new("", [(Feature::named("holes").unwrap(), 1.0)]);
    let launch = Launch { ai: true, weights: Some(reckless), ..launch(modern(1)) };
    let mut rig = Rig::with(launch, 60, storage, |_| {});
    rig.until(|rig| rig.totals().ending.is_some());
    rig.act(start_review);
    rig.until(|rig| rig.get::<Reviewing>().review.is_some());
    assert!(rig.get::<Reviewing>().review.as_ref().unwrap().mistakes().count() > 0);
    rig.act(Show(Screen::Puzzles));
    rig.finish_jobs();
    rig.until(|rig| !rig.get::<Puzzles>().is_searching);
    assert_eq!(std::fs::read_dir(folder.path().join("replays")).unwrap().count(), 1);
    assert_eq!(rig.get::<Puzzles>().waiting.len(), 0);
}

#[test]
fn a_retry_takes_no_help_and_undo_or_restart_only_set_it_up_again() {
    let mut rig = Rig::new(launch(modern(1)), 60);
    (0..3).for_each(|_| rig.tap(&[KeyCode::Space]));
    rig.act(start_review);
    rig.until(|rig| rig.get::<Reviewing>().review.is_some());
    rig.act(start_retry(1));
    rig.tap(&[KeyCode::Tab, KeyCode::KeyH, KeyCode::KeyI, KeyCode::KeyN, KeyCode::KeyP]);
    rig.frames(200);
    let help = rig.get::<Assistance>();
    assert!(!help.shows_panel && !help.shows_hint && !rig.get::<Pause>().is_paused);
    assert_eq!((rig.get::<PlayerSeat>().driver(), rig.totals().pieces), (Driver::Person, 1));
    for keys in [&[KeyCode::ControlRight, KeyCode::KeyZ][..], &[KeyCode::KeyR]] {
        rig.tap(&[KeyCode::Space]);
        rig.until(|rig| rig.get::<Retrying>().get().unwrap().verdict.is_some());
        keys.iter().for_each(|&key| rig.press(key));
        keys.iter().for_each(|&key| rig.release(key));
        rig.frames(1);
        assert!(rig.get::<Retrying>().get().unwrap().verdict.is_none());
        assert_eq!(rig.totals().pieces, 1);
    }
    rig.tap(&[KeyCode::Escape]);
    assert!(rig.get::<Retrying>().get().is_none() && *rig.get::<State<Screen>>() == Screen::Review);
    rig.act(restart_game);
    assert!(rig.get::<Reviewing>().review.is_none());
}

#[test]
fn a_retry_in_the_last_second_of_an_ultra_waits_for_its_move() {
    let mut rig = Rig::new(launch(Setup { mode: Mode::Ultra, ..modern(1) }), 60);
    rig.tap(&[KeyCode::KeyA]);
    rig.frames(100);
    rig.app.world_mut().resource_mut::<Scoreboard>().ticks = 7180;
    (0..2).for_each(|_| rig.tap(&[KeyCode::Space]));
    rig.act(start_review);
    rig.until(|rig| rig.get::<Reviewing>().review.is_some());
    rig.act(start_retry(1));
    assert!(rig.totals().ticks > 7180);
    rig.frames(300);
    rig.tap(&[KeyCode::Space]);
    rig.until(|rig| rig.get::<Retrying>().get().unwrap().verdict.is_some());
}
