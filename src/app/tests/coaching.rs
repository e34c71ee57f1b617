use super::*;
use crate::app::coach::{Remarks, Retrying, Reviewing, StartRetry, StartReview};
use crate::app::play::{Countdown, History, PauseGame, Restart, Undo};
use crate::app::shared::Screen;
use crate::host::storage::Settings;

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
    rig.act(PauseGame);
    rig.until(|rig| rig.get::<Remarks>().shown().is_some());
    // Moves are graded in order, so a remark on the first would have come first.
    assert_eq!(rig.get::<Remarks>().shown().unwrap().played().played.placement.piece, Piece::I);
}

#[test]
fn a_review_lists_the_costliest_moves_and_a_retry_is_graded() {
    let mut ui = UiRig::new(
        Rig::new(launch(Setup { mode: Mode::Sprint, ..modern(1) }), 60),
        theme::SMALLEST,
    );
    while ui.rig().totals().ending.is_none() {
        ui.rig().tap(&[KeyCode::Space]);
    }
    let (pieces, moments) = (ui.rig().totals().pieces, ui.get::<History>().moments().len());
    ui.settle();
    ui.click("Review");
    ui.wait_for(&format!("of {pieces} moves were clearly worse"));
    let costly = ui.get::<Reviewing>().review().unwrap().costliest[1].clone();
    ui.click("Retry 2");
    assert_eq!(ui.rig().game(), costly.turn.before);
    ui.rig().until(|rig| !rig.get::<Countdown>().is_running());
    ui.rig().tap(&[KeyCode::Space]);
    ui.wait_for("No better");
    assert_eq!(ui.get::<Retrying>().get().unwrap().grade.as_ref().unwrap().loss, costly.grade.loss);
    ui.click("Back to the review");
    assert_eq!(*ui.get::<State<Screen>>().get(), Screen::Review);
    assert_eq!(ui.get::<History>().moments()[moments - 1].game.scoreboard.pieces, pieces);
}

#[test]
fn a_retry_ends_with_its_moment_and_the_review_with_its_game() {
    let mut rig = Rig::new(launch(modern(1)), 60);
    (0..3).for_each(|_| rig.tap(&[KeyCode::Space]));
    rig.act(StartReview);
    rig.until(|rig| rig.get::<Reviewing>().review().is_some());
    rig.act(StartRetry(0));
    assert!(rig.get::<Retrying>().get().is_some() && rig.get::<Countdown>().is_running());
    rig.act(Undo);
    assert!(rig.get::<Retrying>().get().is_none() && !rig.get::<Countdown>().is_running());
    assert!(rig.get::<Reviewing>().review().is_some());
    rig.act(Restart);
    assert!(rig.get::<Reviewing>().review().is_none());
}
