//! The cost of the window's work, compiled as a part of `app`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;

use super::inspector::select_move;
use super::interface;
use super::launch::{Launch, add_game};
use super::play::Planner;
use super::shared::{Job, Request, theme};
use crate::ai::{DEFAULT_LINES, Question, Situation, presets, think};
use crate::game::{Game, Mode, Setup};
use crate::position::Position;
use crate::rules::{Board, Piece, Rules};

/// The app with no window, once it has ranked the moves of a board that has over a hundred.
fn app_with_many_moves(preset: &str) -> App {
    let overhangs =
        ["..##..##..", "..........", "..........", "..........", "#..#..#..#", "##.##.##.#"];
    let board = Board::from_rows(10, 20, &overhangs).unwrap();
    let position = Some(Position::new(board, Piece::parse_all("TLJSZI").unwrap()));
    let setup = Setup { mode: Mode::Zen, position, ..Setup::new(Rules::modern(), 1) };
    let launch = Launch { weights: presets::named(preset), skips_menu: true, ..Launch::new(setup) };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin, WindowPlugin::default()));
    add_game(&mut app, launch, None, None);
    while app.world().resource::<Planner>().current().is_none() {
        app.update();
    }
    app
}

pub(crate) fn measure_panel() {
    for (preset, size) in
        [("stacker", egui::vec2(1280.0, 720.0)), ("attacker", egui::vec2(1920.0, 1080.0))]
    {
        let mut app = app_with_many_moves(preset);
        let moves = app.world().resource::<Planner>().current().unwrap().analysis.moves();
        select_move(Some(moves[4])).carry_out(app.world_mut());
        app.update();
        let context = egui::Context::default();
        theme::install(&context);
        let mut frame = || {
            let input = egui::RawInput {
                screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
                ..default()
            };
            let started = Instant::now();
            let mut output = context.run_ui(input, |ui| interface::show(ui, app.world_mut()));
            output.textures_delta.clear();
            std::hint::black_box(context.tessellate(output.shapes, 1.0));
            started.elapsed()
        };
        let mut times: Vec<Duration> = (0..1000).map(|_| frame()).collect();
        times.sort();
        println!(
            "{preset} at {size:?}, {} candidates: median {:.2?}, 99th percentile {:.2?}",
            moves.len(),
            times[500],
            times[990]
        );
    }
}

pub(crate) fn measure_table() {
    for mode in [Mode::Endless, Mode::Dig] {
        let weights = Arc::new(presets::strong(Rules::modern().set, mode));
        let (mut game, mut times) =
            (Game::new(Setup { mode, ..Setup::new(Rules::modern(), 1) }), Vec::new());
        for _ in 0..150 {
            let situation = Situation::of_game(&game).unwrap();
            let question = Question::new(situation, weights.clone(), Some(game.view().gravity()));
            let started = Instant::now();
            let mut job =
                Job::thinking(move || think(Question { lines: DEFAULT_LINES, ..question }));
            let analysis = loop {
                match job.poll() {
                    Some(analysis) => break analysis,
                    None => std::thread::sleep(Duration::from_micros(200)),
                }
            };
            times.push(started.elapsed());
            game.play().place(analysis.candidates[0].played);
        }
        times.sort();
        println!("{}: median {:.1?}, slowest {:.1?}", weights.name, times[75], times[149]);
    }
}
