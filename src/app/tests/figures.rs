use super::*;
use crate::app::coach::{Reviewing, start_retry, start_review};
use crate::app::play::{Effects, MOST_MOMENTS, go_to, rates, time_played};
use crate::app::shared::widgets::Pen;
use crate::replay::test_games::Table;

fn keys_a_piece(rig: &Rig) -> String {
    rates(rig.app.world())[1].clone()
}

#[test]
fn keys_a_piece_are_shown_only_where_they_were_counted() {
    let mut rig = Rig::new(launch(modern(1)), 60);
    (0..4).for_each(|_| rig.tap(&[KeyCode::KeyW, KeyCode::Space]));
    assert_eq!(keys_a_piece(&rig), "2.00");
    let replay = rig.replay();
    rig.act(start_review);
    rig.until(|rig| rig.get::<Reviewing>().review.is_some());
    rig.act(start_retry(0));
    assert_eq!(keys_a_piece(&rig), "–");

    let mut rig = Rig::new(Launch { replay: replay.map(Recorded::Solo), ..launch(modern(1)) }, 60);
    rig.act(go_to(2));
    assert_eq!(keys_a_piece(&rig), "2.00");
    rig.tap(&[KeyCode::Tab, KeyCode::KeyP, KeyCode::Space]);
    assert_eq!((rig.totals().pieces, &*keys_a_piece(&rig)), (3, "1.67"));
}

#[test]
fn the_clock_shows_no_time_once_the_ai_has_played_at_its_pace() {
    let figures = |rig: &Rig| [time_played(rig.app.world()), rates(rig.app.world())[0].clone()];
    let mut rig = Rig::new(launch(modern(1)), 60);
    rig.until(|rig| rig.totals().ticks == 59);
    rig.tap(&[KeyCode::Space]);
    assert_eq!(figures(&rig), ["0:01.00", "1.00"]);
    rig.tap(&[KeyCode::Tab]);
    rig.until(|rig| rig.totals().pieces == 3);
    rig.tap(&[KeyCode::Tab]);
    assert_eq!(figures(&rig), ["–", "–"]);
    rig.act(go_to(1));
    assert_eq!(figures(&rig), ["0:01.00", "1.00"]);
}

#[test]
fn a_plain_single_takes_down_the_name_of_the_clear_before_it() {
    let mut rig =
        Rig::new(launch(zen(&["#.........", "####..####", "####..####", "####..####"], "OOO")), 60);
    rig.tap(&[KeyCode::Space]);
    assert!(rig.get::<Effects>().callout.is_some());
    rig.tap(&[KeyCode::Space]);
    assert_eq!(rig.totals().lines, 3);
    assert!(rig.get::<Effects>().callout.is_none());
}

#[test]
fn a_replay_that_is_longer_than_the_timeline_says_so() {
    let rules = Rules { width: 4, height: 4, pieces: "O".parse().unwrap(), ..Rules::classic() };
    for (pieces, has_notice) in [(10, false), (MOST_MOMENTS + 5, true)] {
        let replay = Some(Table::new(Setup::new(rules, 1)).play_best(pieces).replay());
        let rig = Rig::new(Launch { replay: replay.map(Recorded::Solo), ..launch(modern(1)) }, 60);
        assert_eq!(rig.has_notice("first 19,999 of this replay's 20,005"), has_notice);
    }
}

#[test]
fn a_long_note_wraps_before_it_gets_too_small_to_read() {
    let mut harness = Harness::new_ui(|ui| {
        let (at, anchor) = (egui::pos2(20.0, 20.0), egui::Align2::LEFT_CENTER);
        Pen::regular(10.0, theme::TEXT).fit(ui.painter(), at, anchor, "Hold T-spin Single", 62.0);
    });
    theme::install(&harness.ctx);
    harness.run_steps(2);
    let text = harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => Some(text.galley.clone()),
        _ => None,
    });
    let text = text.unwrap();
    assert!(text.job.sections[0].format.font_id.size >= 8.5 && text.size().x <= 62.0);
}

#[test]
fn new_glyphs_reach_the_renderer_in_the_frame_that_draws_them() {
    let draw_glyphs = |mut images: ResMut<Assets<Image>>, mut kept: Local<Vec<Handle<Image>>>| {
        kept.push(images.add(Image::default()));
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), interface::plugin))
        .init_asset::<Image>()
        .add_systems(
            PostUpdate,
            draw_glyphs.in_set(bevy_egui::EguiPostUpdateSet::PostProcessOutput),
        );
    app.update();
    assert_eq!(app.world().resource::<Messages<AssetEvent<Image>>>().len(), 1);
}
