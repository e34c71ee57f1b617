use std::collections::BTreeSet;
use std::path::Path;

use egui::{Key as Egui, Shape};

use super::*;
use crate::ai::Feature;
use crate::app::session::{Driver, Screen};
use crate::lab::Objective;
use crate::lang;
use crate::storage::Settings;

fn at_the_title(storage: Option<Storage>) -> Desk {
    let launch = Launch { skips_menu: false, weights: None, ..launch(modern(1)) };
    Desk::new(Rig::with(launch, 60, storage, |_| {}), ui::theme::SMALLEST)
}

#[test]
fn playing_and_watching_are_each_one_press_from_the_title() {
    let mut desk = at_the_title(None);
    desk.tap(KeyCode::Enter, Egui::Enter);
    assert_eq!(
        (desk.get::<Session>().screen, desk.get::<Session>().driver),
        (Screen::Game, Driver::Person)
    );
    for (button, preset, is_classic) in [
        ("Watch the AI", "attacker", false),
        ("Watch lattice", "lattice", true),
        ("Watch el-tetris", "el-tetris", true),
    ] {
        desk.click("Menu");
        desk.click(button);
        assert_eq!(desk.get::<Session>().driver, Driver::Ai);
        assert_eq!(
            (&*desk.get::<Planner>().weights().name, desk.get::<Setup>().rules.is_classic()),
            (preset, is_classic)
        );
    }
}

#[test]
fn a_gamepad_steers_the_menu() {
    let mut desk = at_the_title(None);
    for button in [GamepadButton::DPadDown, GamepadButton::DPadDown, GamepadButton::South] {
        let press =
            GamepadButtonStateChangedEvent::new(Entity::PLACEHOLDER, button, ButtonState::Pressed);
        desk.rig().app.world_mut().write_message(press);
    }
    desk.settle();
    desk.settle();
    assert_eq!(
        (desk.get::<Session>().screen, desk.get::<Setup>().mode),
        (Screen::Game, Mode::Sprint)
    );
}

#[test]
fn settings_changed_on_their_page_are_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let mut desk = at_the_title(Some(storage.clone()));
    desk.click("Settings");
    desk.click("Colour-blind palette");
    desk.click("+ Hard drop Keyboard");
    desk.tap(KeyCode::Enter, Egui::Enter);
    desk.click("简体中文");
    let settings = desk.get::<Settings>().clone();
    assert!(
        settings.colour_blind
            && settings.keys.names(crate::storage::Action::HardDrop) == ["Space", "Enter"]
    );
    let next_start = at_the_title(Some(storage));
    assert_eq!(*next_start.get::<Settings>(), settings);
    assert!(next_start.shows("设置"));
}

#[test]
fn the_first_start_follows_the_system_language() {
    for (locale, tag) in [
        ("zh_CN.UTF-8", Some("zh-CN")),
        ("zh-Hans-SG", Some("zh-CN")),
        ("en-GB", Some("en")),
        ("fi-FI", None),
    ] {
        let mut world = World::new();
        world.init_resource::<crate::app::notices::Notices>();
        crate::app::archive::open(&mut world, None, Some(locale));
        assert_eq!(world.resource::<Settings>().language.as_deref(), tag);
    }
}

#[test]
fn the_interface_scales_and_any_board_fits_beside_the_panel() {
    let zoom = |width, height, scale| ui::theme::zoom(egui::vec2(width, height), scale);
    assert_eq!(
        [zoom(1024.0, 600.0, 1.0), zoom(1024.0, 600.0, 2.0), zoom(3840.0, 2160.0, 1.0)],
        [1.0, 1.0, 2.55]
    );
    for (width, height) in [(4, 4), (16, 4), (4, 40), (16, 40), (10, 20)] {
        let rules = Rules { width, height, preview: 7, ..Rules::MODERN };
        let desk = Desk::new(Rig::new(launch(Setup::new(rules, 1)), 60), ui::theme::SMALLEST);
        let layout = desk.get::<crate::app::playfield::Stage>().layout.unwrap();
        let (panel, timeline) =
            (desk.0.get_by_label("Candidate 1").rect(), desk.0.get_by_label("Timeline").rect());
        let room = egui::Rect::from_min_max(
            egui::pos2(0.0, 30.0),
            egui::pos2(panel.left(), timeline.top()),
        );
        for part in [layout.field(), layout.hold, layout.next, layout.figures] {
            assert!(room.contains_rect(part), "{width} x {height}: {part}");
        }
    }
}

/// Text may scroll out at the top or bottom, but never out at a side or off the window.
fn assert_text_fits(desk: &mut Desk, screen: &str) {
    desk.settle();
    let window = desk.0.ctx.viewport_rect().expand(1.0);
    let mut texts = 0;
    for clipped in &desk.0.output().shapes {
        if let Shape::Text(text) = &clipped.shape {
            let (bounds, clip) = (text.visual_bounding_rect(), clipped.clip_rect.expand(1.0));
            let fits =
                clip.x_range().contains(bounds.left()) && clip.x_range().contains(bounds.right());
            let is_whole = window.contains_rect(bounds) || clip.height() < window.height() - 4.0;
            assert!(
                !bounds.is_positive() || (fits && is_whole && !text.galley.elided),
                "{screen}: {:?} at {bounds}",
                text.galley.text()
            );
            texts += 1;
        }
    }
    assert!(texts > 3, "{screen}");
}

#[test]
fn no_screen_clips_its_text_in_any_language() {
    for language in lang::all() {
        let folder = tempfile::tempdir().unwrap();
        let mut desk = at_the_title(Some(Storage::in_folders(folder.path(), folder.path())));
        desk.rig().app.world_mut().resource_mut::<Settings>().language = Some(language.tag.into());
        assert_text_fits(&mut desk, "title");
        desk.rig().act(Action::StartFromMenu(Mode::Endless, Driver::Ai));
        desk.rig()
            .until(|rig| rig.totals().pieces == 3 && rig.get::<Planner>().current().is_some());
        assert_text_fits(&mut desk, "watching");
        desk.click(&lang::tf("Candidate {0}", &[&5]));
        desk.0.remove_cursor();
        for tab in ["Why", "Ahead", "Weights", "Second opinion", "Position", "Lab", "New game"] {
            desk.click(lang::t(tab));
            assert_text_fits(&mut desk, tab);
        }
        for preset in presets::all() {
            desk.rig().act(Action::LoadWeights(preset.clone()));
            assert_text_fits(&mut desk, &preset.name);
        }
        desk.rig().act(Action::StartFromMenu(Mode::Sprint, Driver::Person));
        desk.rig().tap(&[KeyCode::Escape]);
        assert_text_fits(&mut desk, "pause");
        desk.rig().tap(&[KeyCode::Escape]);
        while desk.rig().totals().ending.is_none() {
            desk.rig().tap(&[KeyCode::Space]);
        }
        assert_text_fits(&mut desk, "results");
        desk.rig().act(Action::Review);
        desk.wait_for(lang::t("Inspect"));
        assert_text_fits(&mut desk, "review");
        for screen in [Screen::Settings, Screen::Replays] {
            desk.rig().act(Action::Show(screen));
            assert_text_fits(&mut desk, &format!("{screen:?}"));
        }
    }
}

/// The first argument of every call of `t` or `tf` that is a literal.
fn collect_literals(folder: &Path, into: &mut BTreeSet<String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            collect_literals(&path, into);
        } else {
            let source = std::fs::read_to_string(path).unwrap();
            for (at, call) in source.match_indices("t(").chain(source.match_indices("tf(")) {
                let is_whole_name = !source[..at]
                    .ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
                let literal = source[at + call.len()..]
                    .trim_start()
                    .strip_prefix('"')
                    .and_then(|rest| rest.split('"').next());
                into.extend(literal.filter(|_| is_whole_name).map(String::from));
            }
        }
    }
}

#[test]
fn every_language_has_every_text_and_the_fonts_have_its_glyphs() {
    let mut wanted = BTreeSet::new();
    collect_literals(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut wanted);
    wanted.extend(
        Feature::all().flat_map(|feature| {
            [feature.noun(), feature.heading().into(), feature.meaning().into()]
        }),
    );
    wanted.extend(presets::all().iter().map(|preset| preset.origin.clone()));
    wanted.extend(
        [Objective::Lines, Objective::Attack, Objective::Dig, Objective::Sprint]
            .map(|it| it.unit().into()),
    );
    wanted.extend(Setup { mode: Mode::Dig, ..Setup::new(Rules::CLASSIC, 0) }.check().err());
    let desk = at_the_title(None);
    let has_glyphs = |text: &str| {
        desk.0.ctx.fonts_mut(|fonts| {
            text.chars().all(|it| it == ' ' || fonts.has_glyph(&egui::FontId::default(), it))
        })
    };
    assert!(
        wanted.iter().all(|text| has_glyphs(text))
            && has_glyphs("←→↑↓▶▲▼×−–·")
            && !has_glyphs("\u{0e01}")
    );
    let slots =
        |text: &str| (0..5).map(|slot| text.contains(&format!("{{{slot}}}"))).collect::<Vec<_>>();
    for language in lang::all().iter().filter(|language| language.tag != "en") {
        let known: BTreeSet<String> = language.text.keys().cloned().collect();
        let (missing, unused): (Vec<_>, Vec<_>) =
            (wanted.difference(&known).collect(), known.difference(&wanted).collect());
        assert!(
            missing.is_empty() && unused.is_empty(),
            "{}\nmissing: {missing:#?}\nunused: {unused:#?}",
            language.tag
        );
        for (english, text) in &language.text {
            assert!(has_glyphs(text) && slots(text) == slots(english), "{text}");
        }
    }
}
