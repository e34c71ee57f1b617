//! Measurements of parts that are not public. They print their figures and set no limit.

use super::*;
use crate::ai::{DEFAULT_LINES, Question, Situation, think};
use crate::app::inspector::Select;
use crate::app::shared::Job;

#[test]
#[ignore = "a benchmark: cargo test --lib panel_time -- --ignored --nocapture"]
fn panel_time_per_frame() {
    let overhangs =
        ["..##..##..", "..........", "..........", "..........", "#..#..#..#", "##.##.##.#"];
    for (preset, size) in
        [("el-tetris", egui::vec2(1280.0, 720.0)), ("attacker", egui::vec2(1920.0, 1080.0))]
    {
        let mut rig = Rig::new(
            Launch { weights: presets::named(preset), ..launch(zen(&overhangs, "TLJSZI")) },
            60,
        );
        rig.until(|rig| rig.get::<Planner>().current().is_some());
        let moves = rig.get::<Planner>().current().unwrap().analysis.moves();
        assert!(moves.len() >= 100, "{} candidates", moves.len());
        rig.act(Select(Some(moves[4])));
        let context = egui::Context::default();
        theme::install(&context);
        let mut frame = || {
            let input = egui::RawInput {
                screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
                ..default()
            };
            let started = Instant::now();
            let mut output = context.run_ui(input, |ui| interface::show(ui, rig.app.world_mut()));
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

#[test]
#[ignore = "a benchmark: cargo test --lib time_to_five_lines -- --ignored --nocapture"]
fn time_to_five_lines() {
    for mode in [Mode::Endless, Mode::Dig] {
        let weights = std::sync::Arc::new(presets::fitting(Rules::modern().set, mode));
        let (mut game, mut times) = (Game::new(Setup { mode, ..modern(1) }), Vec::new());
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
