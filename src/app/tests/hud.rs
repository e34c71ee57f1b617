use egui::{Rect, Shape, vec2};

use super::*;
use crate::app::play::{BoardLayout, Countdown, Playfield, sprites_plugin};
use crate::host::storage::Settings;

/// Four rows, and then four more, that wait for an I in the column where it stands once turned.
const TWO_QUADS: [&str; 9] = {
    let mut rows = ["#####.####"; 9];
    rows[8] = ".#########";
    rows
};

fn playing(setup: Setup, size: egui::Vec2) -> UiRig {
    let mut rig = Rig::with(launch(setup), 60, None, |app| {
        app.init_resource::<Assets<Image>>().add_plugins(sprites_plugin);
        app.world_mut().spawn((Window::default(), bevy::window::PrimaryWindow));
    });
    rig.until(|rig| !rig.get::<Countdown>().is_running());
    UiRig::new(rig, size)
}

fn layout(ui: &UiRig) -> BoardLayout {
    ui.get::<Playfield>().layout.unwrap()
}

/// The texts that are painted in `within`, in order, each with its size and place.
fn painted(ui: &UiRig, within: Rect) -> Vec<(String, f32, egui::Pos2)> {
    let texts = ui.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) if within.contains(text.visual_bounding_rect().center()) => Some((
            text.galley.text().into(),
            text.galley.job.sections[0].format.font_id.size,
            text.pos,
        )),
        _ => None,
    });
    texts.collect()
}

fn drop_piece(ui: &mut UiRig, keys: &[KeyCode]) {
    ui.rig().tap(&[keys, &[KeyCode::Space]].concat());
    ui.frame();
}

#[test]
fn each_mode_puts_its_own_figure_first_and_largest() {
    for (mode, caption, figure) in [
        (Mode::Sprint, "LINES LEFT", "36"),
        (Mode::Dig, "ROWS LEFT", "100"),
        (Mode::Ultra, "TIME LEFT", "1:59."),
        (Mode::Marathon, "SCORE", "8"),
    ] {
        let start = if mode == Mode::Dig { modern(1) } else { from_position(&TWO_QUADS, "I") };
        let mut ui = playing(Setup { mode, ..start }, theme::SMALLEST);
        drop_piece(&mut ui, &[KeyCode::KeyW]);
        let texts = painted(&ui, layout(&ui).figures);
        assert!(texts[0].0 == caption && texts[1].0.starts_with(figure), "{texts:?}");
        assert!(texts.len() >= 10 && texts[2..].iter().all(|it| 1.3 * it.1 < texts[1].1));
    }
}

#[test]
fn a_counter_stays_for_as_long_as_its_chain() {
    let mut ui = playing(zen(&TWO_QUADS, "IIO"), theme::SMALLEST);
    let counters = |ui: &UiRig| -> Vec<String> {
        let BoardLayout { next, board, .. } = layout(ui);
        let under_the_queue = next.with_min_y(next.bottom()).with_max_y(board.bottom());
        painted(ui, under_the_queue).into_iter().map(|text| text.0).collect()
    };
    drop_piece(&mut ui, &[KeyCode::KeyW]);
    assert!(counters(&ui).is_empty());
    drop_piece(&mut ui, &[KeyCode::KeyW]);
    ui.rig().frames(300);
    ui.frame();
    assert_eq!(counters(&ui), ["B2B", "×1", "COMBO", "×1"]);
    drop_piece(&mut ui, &[]);
    assert_eq!(counters(&ui), ["B2B", "×1"]);
}

/// The size of the clear's name, whether it moves, and whether any sprite does.
fn looks_of_a_clear(rows: &[&str], reduced_motion: bool) -> (f32, bool, bool) {
    let mut ui = playing(zen(rows, "IO"), theme::SMALLEST);
    ui.rig().app.world_mut().resource_mut::<Settings>().reduced_motion = reduced_motion;
    drop_piece(&mut ui, &[KeyCode::KeyW]);
    let name = |ui: &UiRig| painted(ui, layout(ui).board).pop().unwrap();
    let first = name(&ui);
    let mut sprites_after = |frames| {
        (0..frames).for_each(|_| ui.frame());
        let world = ui.rig().app.world_mut();
        let mut sprites = world.query::<(&Transform, &Visibility)>();
        let shown = sprites.iter(world).filter(|it| it.1 != Visibility::Hidden);
        shown.map(|it| it.0.translation).collect::<Vec<_>>()
    };
    // By now the flash of an ordinary clear is over.
    let sprites_move = sprites_after(25) != sprites_after(5);
    (first.1, name(&ui).2 != first.2, sprites_move)
}

#[test]
fn a_big_clear_looks_big_and_with_reduced_motion_stands_still() {
    let (triple, name_moves, sprites_move) = looks_of_a_clear(&TWO_QUADS[5..], false);
    assert!(!name_moves && !sprites_move);
    for reduced_motion in [false, true] {
        let (quad, name_moves, sprites_move) = looks_of_a_clear(&TWO_QUADS, reduced_motion);
        assert!(quad > 2.0 * triple);
        assert_eq!([name_moves, sprites_move], [!reduced_motion; 2]);
    }
}

#[test]
fn with_the_panel_hidden_the_board_fills_the_window_and_leaves_room_for_the_coach() {
    for size in [theme::SMALLEST, vec2(1024.0, 768.0), vec2(1536.0, 864.0), vec2(2000.0, 840.0)] {
        let layout = layout(&playing(Setup { mode: Mode::Zen, ..modern(1) }, size));
        let with_entry_rows = layout.board.with_min_y(layout.board.top() - 2.0 * layout.cell);
        assert!(with_entry_rows.top() >= 0.0 && with_entry_rows.bottom() < size.y);
        assert!(with_entry_rows.height() > 0.94 * size.y, "{size}: {layout:?}");
        assert!((layout.board.center().x - size.x / 2.0).abs() <= 1.0);
        assert!(size.x - layout.next.right() >= 214.0);
    }
}

#[test]
fn with_the_panel_hidden_no_board_of_any_shape_runs_into_the_texts_around_it() {
    let usual = [(4, 4), (16, 4), (4, 40), (16, 40), (10, 20)].map(|(width, height)| Rules {
        width,
        height,
        preview: 7,
        ..Rules::modern()
    });
    for rules in usual.into_iter().chain([Rules::classic()]) {
        for size in [theme::SMALLEST, vec2(1024.0, 1500.0)] {
            let ui = playing(Setup { mode: Mode::Zen, ..Setup::new(rules, 1) }, size);
            let layout = layout(&ui);
            let window = Rect::from_min_size(egui::Pos2::ZERO, size);
            let piece = ui.get::<ActivePiece>().0.unwrap().placement.cells();
            let parts = [layout.board, layout.hold, layout.next, layout.figures];
            for part in parts.into_iter().chain(piece.map(|(x, y)| layout.cell_rect(x, y))) {
                assert!(window.contains_rect(part), "{rules:?}: {part}");
                assert!(!part.intersects(ui.0.get_by_label("Menu").rect()));
            }
            assert_eq!(painted(&ui, layout.figures).len(), 12, "{rules:?}");
        }
    }
}
