use super::*;
use crate::app::coach::Coach;
use crate::app::history::History;
use crate::app::session::Screen;
use crate::storage::Settings;

const WELL: [&str; 4] = ["#########."; 4];

#[test]
fn the_coach_speaks_after_a_blunder_and_not_after_the_ais_own_move() {
    let setup = Setup { rules: Rules { hold: false, ..Rules::MODERN }, ..zen(&WELL, "OILJSZT") };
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
    rig.act(Action::Pause);
    rig.until(|rig| rig.get::<Coach>().remark.is_some());
    // Moves are graded in order, so a remark on the first would have come first.
    assert_eq!(
        rig.get::<Coach>().remark.as_ref().unwrap().0.played().played.placement.piece,
        Piece::I
    );
}

#[test]
fn a_review_lists_the_costliest_moves_and_a_retry_is_graded() {
    let mut desk = Desk::new(
        Rig::new(launch(Setup { mode: Mode::Sprint, ..modern(1) }), 60),
        ui::theme::SMALLEST,
    );
    while desk.rig().totals().ending.is_none() {
        desk.rig().tap(&[KeyCode::Space]);
    }
    let (pieces, moments) = (desk.rig().totals().pieces, desk.get::<History>().len());
    desk.settle();
    desk.click("Review");
    desk.wait_for(&format!("of {pieces} moves were clearly worse"));
    let costly = desk.get::<Coach>().review().unwrap().costliest[1].clone();
    desk.click("Retry 2");
    assert_eq!(desk.rig().game(), costly.turn.before);
    desk.rig().until(|rig| rig.get::<Session>().countdown == 0.0);
    desk.rig().tap(&[KeyCode::Space]);
    desk.wait_for("No better");
    assert_eq!(
        desk.get::<Coach>().retry.as_ref().unwrap().grade.as_ref().unwrap().loss,
        costly.grade.loss
    );
    desk.click("Back to the review");
    assert_eq!(desk.get::<Session>().screen, Screen::Review);
    assert_eq!(desk.get::<History>().moment(moments - 1).game.scoreboard.pieces, pieces);
}
