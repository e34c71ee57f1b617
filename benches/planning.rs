//! The time to plan one modern move as a share of a frame, and memory over a million pieces.
//!
//! Run with `cargo bench --no-default-features --bench planning`; add `-- time` or `-- memory`
//! for one part.

use std::time::Instant;

use stacklens::{Error, Game, Weights};

const FRAME_MICROS: f64 = 1e6 / 60.0;

/// Plays `pieces` pieces, starting again after a top-out, and reports each plan's microseconds.
fn play(level: u8, pieces: u64, mut report: impl FnMut(f64)) -> Result<(), Error> {
    let weights = Weights::load("el-tetris")?;
    let (mut placed, mut seed) = (0, 0);
    while placed < pieces {
        let mut game = Game::modern(seed);
        game.set_level(level)?;
        while placed < pieces && !game.is_over() {
            let start = Instant::now();
            let candidates = game.candidates(&weights);
            report(start.elapsed().as_secs_f64() * 1e6);
            game.play(&candidates[0])?;
            placed += 1;
        }
        seed += 1;
    }
    Ok(())
}

fn time(pieces: u64) -> Result<(), Error> {
    println!("Every candidate with hold, scored by el-tetris and routed; {pieces} pieces a level");
    for level in [1, 5, 10, 15, 20] {
        let mut micros = Vec::new();
        play(level, pieces, |plan| micros.push(plan))?;
        micros.sort_by(f64::total_cmp);
        let mean = micros.iter().sum::<f64>() / micros.len() as f64;
        let (median, slow) = (micros[micros.len() / 2], micros[micros.len() * 99 / 100]);
        println!(
            "level {level:>2}: mean {mean:4.0} us = {:.2}% of a 60 Hz frame; median {median:4.0} us, \
             99th percentile {slow:4.0} us",
            100.0 * mean / FRAME_MICROS
        );
    }
    Ok(())
}

fn resident_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().into())
}

fn memory(pieces: u64) -> Result<(), Error> {
    if resident_memory().is_none() {
        println!("Memory is measured on Linux only");
        return Ok(());
    }
    let mut placed = 0;
    play(1, pieces, |_| {
        placed += 1;
        if placed % (pieces / 10) == 0 {
            println!("{placed:>9} pieces: {} resident", resident_memory().unwrap_or_default());
        }
    })
}

fn main() -> Result<(), Error> {
    let given = |word: &str| std::env::args().any(|argument| argument == word);
    // `cargo test --all-targets` runs this too, without `--bench`.
    let pieces = if given("--bench") { 1_000_000 } else { 1000 };
    if !given("memory") {
        time(pieces / 200)?;
    }
    if !given("time") {
        memory(pieces)?;
    }
    Ok(())
}
