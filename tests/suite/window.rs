//! The real window, on a display of its own, with real key presses.
//!
//! These need Xvfb, xdotool and a Vulkan driver: `cargo test --test suite -- --ignored`.

mod desktop;
mod mishaps;
mod versus;

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use desktop::{Desktop, Owned, eventually};
use serde_json::{Value, json};

fn report(mut game: Owned) -> Value {
    assert!(eventually("the exit", || game.0.try_wait().unwrap()).success());
    serde_json::from_reader(game.0.stdout.take().unwrap()).unwrap()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn typed_keys_build_the_board_and_then_the_ai_clears_lines() {
    let desktop = Desktop::new();
    std::fs::write(desktop.home.path().join("start.txt"), "queue: IITOL\n").unwrap();
    let play = "play --position start.txt --seed 1 --weights el-tetris --json";
    let keys = "a a Left space w d Right d d space c d d space z space";

    let game = desktop.open(&format!("{play} --max-pieces 4"));
    desktop.type_keys(keys);
    assert_eq!(
        report(game)["board"],
        json!([".........I", "...LL....I", "....L.OO.I", "IIIIL.OO.I"])
    );

    let game = desktop.open(&format!(
        "{play} --max-pieces 60 --pace 100 --screenshot end.png --record game.json"
    ));
    desktop.type_keys(&format!("{keys} Tab"));
    let played = report(game);
    assert!(played["pieces"] == 60 && played["lines"].as_u64() >= Some(20), "{played}");
    let replayed = desktop.stacklens("replay game.json --json").output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Value>(&replayed).unwrap(), played);
    let picture = image::open(desktop.home.path().join("end.png")).unwrap().into_rgb8();
    let colours: std::collections::HashSet<_> = picture.pixels().collect();
    assert!(picture.dimensions() == (1024, 600) && colours.len() > 500);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn from_the_menu_through_a_sprint_and_its_review_to_a_retry() {
    let desktop = Desktop::new();
    let game = desktop.open("play --seed 1 --json");
    // Nothing tells when the menu first takes keys, but Up is harmless until then.
    (0..30).for_each(|_| {
        desktop.type_keys("Up");
        sleep(Duration::from_millis(100))
    });
    desktop.type_keys("Down Down Down Return");
    desktop.wait_for("More ways to play");
    desktop.type_keys("Return");
    desktop.wait_for("Sprint");
    desktop.keep_pressing("space", "Results");
    sleep(Duration::from_secs(3));
    desktop.type_keys("Down Return");
    desktop.wait_for("Review");
    desktop.type_keys("Return");
    desktop.wait_for("Retry");
    desktop.keep_pressing("Up space", "Verdict");
    desktop.type_keys("ctrl+q");
    assert!(report(game)["pieces"].as_u64() > Some(0));
    assert_eq!(
        std::fs::read_dir(desktop.home.path().join("stacklens/replays")).unwrap().count(),
        1
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_gpu_driver_it_says_what_to_install() {
    let desktop = Desktop::new();
    let output = desktop
        .stacklens("play")
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && message.contains("mesa-vulkan-drivers")
            && !message.contains("panic"),
        "{message}"
    );
}

#[test]
fn with_no_display_it_says_so_and_wrong_calls_are_refused_first() {
    for (arguments, code, says) in [
        ("", 1, "no display"),
        ("play --ai", 1, "works without a window"),
        ("play --level 21", 2, "from 1 to 20"),
        ("play --pace nan", 2, "from 0.1 to 1000"),
        ("play --rules classic --level 3", 2, "no gravity"),
        ("play --mode dig --height 8", 2, "12 or more"),
        ("play --weights el-tetriss", 2, "el-tetris"),
        ("play --position missing.txt", 2, "missing.txt"),
        ("play --screenshot missing/end.png", 2, "missing/end.png"),
        ("play --first-to 3", 2, "add --mode versus"),
        ("play --mode sprint --opponent lee", 2, "--opponent is for a match"),
        ("play --mode versus --opponent-level 11", 2, "from 1 to 10"),
        ("play --mode versus --opponent dualist", 2, "duelist"),
        ("play --mode versus --rules classic", 2, "send garbage"),
        ("play --mode versus --opponent lee --opponent-bot x", 2, "--opponent-bot"),
        ("play --replay game.json --seed 1", 2, "--seed"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stacklens"));
        let output =
            command.args(arguments.split_whitespace()).env_remove("DISPLAY").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(code) && message.contains(says),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn on_wayland_alone_it_names_xwayland() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stacklens"));
    let output = command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "none").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs XWayland"));
}
