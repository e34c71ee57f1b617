//! A match in the real window.

use super::*;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_match_is_played_to_its_result_and_its_replay_is_opened_and_reviewed() {
    let desktop = Desktop::new();
    let game = desktop.open("play --mode versus --first-to 2 --seed 1 --record match.json --json");
    desktop.wait_for("Versus");
    desktop.keep_pressing("space", "Results");
    desktop.keep_pressing("Return", "Versus");
    desktop.keep_pressing("space", "Results");
    desktop.type_keys("ctrl+q");
    let played = report(game);
    assert!(played["wins"] == json!([0, 2]) && played["pieces"].as_u64() > Some(5), "{played}");
    let stored = std::fs::read_dir(desktop.home.path().join("stacklens/replays")).unwrap();
    assert_eq!(stored.count(), 1);

    let game = desktop.open("play --replay match.json --json");
    desktop.wait_for("Results");
    sleep(Duration::from_secs(3));
    desktop.type_keys("Return");
    desktop.wait_for("Replay");
    desktop.wait_for("Results");
    sleep(Duration::from_secs(3));
    desktop.type_keys("Down Return");
    desktop.wait_for("Review");
    desktop.type_keys("ctrl+q");
    assert_eq!(report(game), played);
}
