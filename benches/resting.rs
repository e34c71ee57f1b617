//! What the real window costs while nothing moves.
//!
//! It needs Linux, Xvfb, xdotool and a Vulkan driver: `cargo bench --profile test --bench resting`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/window/desktop.rs"]
mod desktop;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use desktop::{Desktop, Owned};

/// The share of one core that the game takes over some seconds.
fn load(game: &Owned) -> f64 {
    let seconds_used = || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", game.0.id())).unwrap();
        let user_and_system = stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum::<f64>()
    };
    let (start, before) = (Instant::now(), seconds_used());
    sleep(Duration::from_millis(4800));
    (seconds_used() - before) / start.elapsed().as_secs_f64()
}

fn main() {
    // `cargo test --all-targets` runs this too, without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let desktop = Desktop::new();
    let game = desktop.open("play --weights el-tetris");
    let measure = |when: &str| {
        sleep(Duration::from_secs(5));
        println!("{when}: {:.3} of a core", load(&game));
    };
    measure("title");
    desktop.keep_pressing("Return", "Endless");
    desktop.type_keys("p");
    measure("paused");
    desktop.type_keys("Tab");
    desktop.xdotool("search --name stacklens windowmove 3000 3000").unwrap();
    measure("hidden, with the AI playing");
}
