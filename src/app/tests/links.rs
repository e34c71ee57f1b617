//! Links, as the browser opens and makes them, and as they are pasted on the desktop.

use super::*;
use crate::app::inspector::{Selection, fragment_on_show, open_link, paste, select_move};
use crate::app::play::{EditWeights, PlayerSeat};
use crate::app::shared::Screen;

fn at_the_title() -> Rig {
    Rig::new(Launch { skips_menu: false, weights: None, ..launch(modern(99)) }, 60)
}

fn open(rig: &mut Rig, request: impl Request) {
    rig.act(request);
    rig.finish_jobs();
    rig.frames(2);
}

#[test]
fn a_link_opens_the_position_the_edited_weights_and_the_move_of_another_app() {
    let mut first =
        Rig::new(launch(zen(&["##........", "#...######", "##.#######"], "TSZOIL")), 60);
    let file = "[features]\nodd = \"columns(top(x) % 2)\"\n[weights]\nholes = -8\nodd = -1";
    let weights = crate::ai::weights_file::parse(file, "mine").unwrap();
    first.act(EditWeights(weights.clone()));
    first.frames(2);
    let seventh = first.get::<Planner>().current().unwrap().analysis.candidates[6].played;
    first.act(select_move(Some(seventh)));
    let address = format!("https://example.org/#{}", fragment_on_show(first.app.world()));

    let mut second = at_the_title();
    open(&mut second, paste(address));
    second.frames(5);
    assert_eq!(Screen::of(second.app.world()), Screen::Game);
    assert!(second.get::<Pause>().is_paused);
    assert_eq!(second.rows(), first.rows());
    assert_eq!(**second.get::<Planner>().weights(), weights);
    assert_eq!(second.get::<Selection>().selected, Some(seventh));
    let ranking = |rig: &Rig| rig.get::<Planner>().current().unwrap().analysis.moves();
    assert_eq!(ranking(&second), ranking(&first));
}

#[test]
fn a_seed_in_a_link_deals_the_game_of_that_seed_on_the_command_line() {
    let mut rig = at_the_title();
    open(&mut rig, open_link("ai=1".into()));
    open(&mut rig, open_link("seed=7&ai=1".into()));
    assert_eq!(*rig.get::<Setup>(), modern(7));
    assert!(rig.get::<PlayerSeat>().is_ai_on() && !rig.get::<Pause>().is_paused);
}

#[test]
fn a_bad_link_changes_nothing_and_a_move_that_does_not_fit_is_not_selected() {
    let mut rig = at_the_title();
    open(&mut rig, open_link("weights=none".into()));
    assert!(rig.has_notice("`weights` is one of"));
    assert_eq!(Screen::of(rig.app.world()), Screen::Title);
    open(&mut rig, open_link("board=queue:%20T%0A%23%23%23.......&move=T,north,63,63".into()));
    assert_eq!(rig.rows(), ["###......."]);
    assert!(rig.has_notice("cannot be played here"));
    assert_eq!(rig.get::<Selection>().selected, None);
}
