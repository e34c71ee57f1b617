use std::collections::BTreeSet;
use std::path::Path;

use egui::{Key as Egui, Shape};

use super::*;
use crate::ai::Feature;
use crate::app::coach::start_review;
use crate::app::menus::{await_binding, load_settings, start_mode};
use crate::app::play::{Driver, LoadWeights, PlayerSeat, Playfield, TogglePause};
use crate::app::shared::{Device, KeyFocus, Screen, Show, go_back, t, tf};
use crate::host::storage::{Control, Settings};
use crate::lab::Objective;
use crate::lang;
use crate::rules::RuleSet;

fn at_the_title(storage: Option<Storage>) -> UiRig {
    let launch = Launch { skips_menu: false, weights: None, ..launch(modern(1)) };
    UiRig::new(Rig::with(launch, 60, storage, |_| {}), theme::SMALLEST)
}

#[test]
fn playing_and_watching_are_each_one_press_from_the_title() {
    let mut ui = at_the_title(None);
    ui.tap(KeyCode::Enter, Egui::Enter);
    assert_eq!(
        (*ui.get::<State<Screen>>().get(), ui.get::<PlayerSeat>().driver()),
        (Screen::Game, Driver::Person)
    );
    for (button, preset, is_classic) in [
        ("Watch the AI", "stacker", false),
        ("Watch lattice", "lattice", true),
        ("Watch el-tetris", "el-tetris", true),
    ] {
        ui.click("Menu");
        if is_classic {
            ui.click_in_modes(button)
        } else {
            ui.click(button)
        }
        assert_eq!(ui.get::<PlayerSeat>().driver(), Driver::Ai);
        assert_eq!(
            (&*ui.get::<Planner>().weights().name, ui.get::<Setup>().rules == Rules::classic()),
            (preset, is_classic)
        );
    }
}

#[test]
fn a_gamepad_steers_the_menu() {
    let mut ui = at_the_title(None);
    let (down, south) = (GamepadButton::DPadDown, GamepadButton::South);
    for button in [down, down, down, south, south] {
        let press =
            GamepadButtonStateChangedEvent::new(Entity::PLACEHOLDER, button, ButtonState::Pressed);
        ui.rig().app.world_mut().write_message(press);
        ui.settle();
    }
    assert_eq!(
        (*ui.get::<State<Screen>>().get(), ui.get::<Setup>().mode),
        (Screen::Game, Mode::Sprint)
    );
}

#[test]
fn a_press_that_comes_before_its_page_waits_for_it() {
    let mut ui = at_the_title(None);
    [Egui::ArrowDown; 3].into_iter().chain([Egui::Enter; 2]).for_each(|key| ui.send_to_egui(key));
    (0..4).for_each(|_| ui.settle());
    assert_eq!((ui.screen(), ui.get::<Setup>().mode), (Screen::Game, Mode::Sprint));
}

#[test]
fn settings_changed_on_their_page_are_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let storage = Storage::in_folders(folder.path(), folder.path());
    let mut ui = at_the_title(Some(storage.clone()));
    ui.click("Settings");
    ui.click("Colour-blind palette");
    ui.click("+ Hard drop Keyboard");
    ui.tap(KeyCode::Enter, Egui::Enter);
    ui.click("简体中文");
    let settings = ui.get::<Settings>().clone();
    assert!(settings.colour_blind && settings.keys.names(Control::HardDrop) == ["Space", "Enter"]);
    let next_start = at_the_title(Some(storage));
    assert_eq!(*next_start.get::<Settings>(), settings);
    assert!(next_start.shows("设置"));
}

#[test]
fn a_screen_that_is_left_cleans_up_before_the_next_request_of_the_frame() {
    let mut ui = UiRig::new(Rig::new(launch(modern(1)), 60), theme::SMALLEST);
    assert!(ui.get::<Playfield>().layout.is_some());
    ui.rig().act((Show(Screen::Settings), await_binding(Control::Half, Device::Keyboard)));
    assert!(ui.get::<Playfield>().layout.is_none() && ui.get::<Pause>().is_paused);
    ui.rig().act((go_back, TogglePause { wants_menu: false }));
    assert_eq!(*ui.get::<State<Screen>>(), Screen::Game);
    assert!(ui.get::<KeyFocus>().rebinding.is_none() && !ui.get::<Pause>().is_paused);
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
        world.init_resource::<Notices>();
        load_settings(&mut world, None, Some(locale));
        assert_eq!(world.resource::<Settings>().language.as_deref(), tag);
    }
}

#[test]
fn the_interface_scales_and_any_board_fits_beside_the_panel() {
    let zoom = |width, height, scale| theme::zoom(egui::vec2(width, height), scale);
    assert_eq!(
        [zoom(1024.0, 600.0, 1.0), zoom(1024.0, 600.0, 2.0), zoom(3840.0, 2160.0, 1.0)],
        [1.0, 1.0, 2.55]
    );
    for (width, height) in [(4, 4), (16, 4), (4, 40), (16, 40), (10, 20)] {
        let rules = Rules { width, height, preview: 7, ..Rules::modern() };
        let ui = UiRig::new(Rig::new(launch(Setup::new(rules, 1)), 60), theme::SMALLEST);
        let layout = ui.get::<Playfield>().layout.unwrap();
        let (panel, timeline) =
            (ui.0.get_by_label("Candidate 1").rect(), ui.0.get_by_label("Timeline").rect());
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
fn find_clipped(ui: &mut UiRig, screen: &str, faults: &mut Vec<String>) {
    ui.settle();
    let window = ui.0.ctx.viewport_rect().expand(1.0);
    let mut texts = 0;
    for clipped in &ui.0.output().shapes {
        if let Shape::Text(text) = &clipped.shape {
            let (bounds, clip) = (text.visual_bounding_rect(), clipped.clip_rect.expand(1.0));
            let fits =
                clip.x_range().contains(bounds.left()) && clip.x_range().contains(bounds.right());
            let is_whole = window.contains_rect(bounds) || clip.height() < window.height() - 4.0;
            if bounds.is_positive() && !(fits && is_whole && !text.galley.elided) {
                faults.push(format!("{screen}: {:?} at {bounds}", text.galley.text()));
            }
            texts += 1;
        }
    }
    assert!(texts > 3, "{screen}");
}

#[test]
fn no_screen_clips_its_text_in_any_language() {
    let mut faults = Vec::new();
    let sizes = [theme::SMALLEST, theme::SMALLEST_UPRIGHT];
    for (language, size) in lang::all().iter().flat_map(|it| sizes.map(|size| (it, size))) {
        let mut ui = super::risk::after_a_misdrop(size);
        ui.rig().app.world_mut().resource_mut::<Settings>().language = Some(language.tag.into());
        find_clipped(&mut ui, "post-mortem", &mut faults);
        let folder = tempfile::tempdir().unwrap();
        let mut ui = at_the_title(Some(Storage::in_folders(folder.path(), folder.path())));
        ui.0.set_size(size);
        ui.rig().app.world_mut().resource_mut::<Settings>().language = Some(language.tag.into());
        find_clipped(&mut ui, "title", &mut faults);
        ui.rig().act(start_mode(Mode::Endless, true));
        ui.rig().until(|rig| rig.totals().pieces == 3 && rig.get::<Planner>().current().is_some());
        find_clipped(&mut ui, "watching", &mut faults);
        ui.click(&tf("Candidate {0}", &[&2]));
        ui.0.remove_cursor();
        ui.click(t("More…"));
        for tab in ["Why", "Ahead", "Weights", "Second opinion", "Position", "Lab", "New game"] {
            ui.click(t(tab));
            find_clipped(&mut ui, tab, &mut faults);
        }
        ui.click(t("Why"));
        for preset in presets::all() {
            ui.rig().act(LoadWeights(preset.clone()));
            ui.rig().until(|rig| !rig.get::<Planner>().is_thinking());
            find_clipped(&mut ui, &preset.name, &mut faults);
        }
        ui.rig().act(start_mode(Mode::Sprint, false));
        ui.rig().tap(&[KeyCode::Escape]);
        find_clipped(&mut ui, "pause", &mut faults);
        ui.rig().tap(&[KeyCode::Escape]);
        while ui.rig().totals().ending.is_none() {
            ui.rig().tap(&[KeyCode::Space]);
        }
        find_clipped(&mut ui, "results", &mut faults);
        ui.rig().act(start_review);
        ui.wait_for(t("Inspect"));
        find_clipped(&mut ui, "review", &mut faults);
        ui.click(t("Retry"));
        find_clipped(&mut ui, "retry", &mut faults);
        ui.rig().act(Show(Screen::Habits));
        ui.wait_for(t("Covering cells"));
        find_clipped(&mut ui, "habits", &mut faults);
        for screen in [Screen::Modes, Screen::Settings, Screen::Replays, Screen::Puzzles] {
            ui.rig().act(Show(screen));
            find_clipped(&mut ui, &format!("{screen:?}"), &mut faults);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The first argument of every call of `t`, `tf` or `message` that is a literal.
fn collect_literals(folder: &Path, into: &mut BTreeSet<String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            collect_literals(&path, into);
        } else {
            let source = std::fs::read_to_string(path).unwrap();
            for (at, call) in
                ["t(", "tf(", "message("].into_iter().flat_map(|call| source.match_indices(call))
            {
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
    let ideas = crate::lab::life::ideas();
    let features = presets::all().iter().chain([&ideas]).flat_map(|it| it.glossary().formulas());
    let features = features.chain(Feature::all());
    wanted.extend(features.flat_map(|feature| [feature.noun(), feature.meaning().into()]));
    wanted.extend(Mode::ALL.iter().flat_map(|mode| [mode.title, mode.blurb].map(String::from)));
    wanted.extend(RuleSet::all().iter().map(|set| set.title.clone()));
    wanted.extend(presets::all().iter().map(|preset| preset.origin.clone()));
    for (title, entries) in presets::GROUPS {
        wanted.extend(entries.iter().map(|entry| entry.1).chain([title]).map(String::from));
    }
    wanted.extend(
        [Objective::Lines, Objective::Attack, Objective::Dig, Objective::Sprint]
            .map(|it| it.unit().into()),
    );
    let ui = at_the_title(None);
    let has_glyphs = |text: &str| {
        ui.0.ctx.fonts_mut(|fonts| {
            text.chars().all(|it| it == ' ' || fonts.has_glyph(&egui::FontId::default(), it))
        })
    };
    assert!(
        wanted.iter().all(|text| has_glyphs(text))
            && has_glyphs("←→↑↓▶▲▼×−–·‹›")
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
