//! Signals, stalls, odd sizes and a display that goes away.

use std::fs;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;

use super::*;

const RACE: &str = "play --mode ultra --seed 1 --json --record game.json";

fn signal(game: &Owned, name: &str) {
    let command = format!("kill -s {name} {}", game.0.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

impl Desktop {
    fn on_window(&self, command: &str) {
        self.xdotool(&format!("search --name stacklens {command}")).unwrap();
    }

    /// Returns once the game has shown, by pausing, that it has taken the keys.
    fn drop_pieces(&self, count: usize) {
        self.type_keys(&format!("{}Escape", "space ".repeat(count)));
        sleep(Duration::from_millis(500));
        self.type_keys("Down Down Down Return");
        self.wait_for("Settings");
    }

    /// The pieces of each game in a folder of stored data.
    fn stored(&self, folder: &str) -> Vec<Value> {
        let files = fs::read_dir(self.home.path().join("stacklens").join(folder));
        let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
        let games = paths.filter(|path| path.extension().is_some_and(|it| it == "json"));
        games.map(|path| self.replayed(path.to_str().unwrap())["pieces"].clone()).collect()
    }

    fn replayed(&self, file: &str) -> Value {
        let output = self.stacklens("replay --json").arg(file).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_default()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_signal_or_a_lost_display_saves_the_game_its_record_and_its_report() {
    for (name, number) in [("TERM", Some(15)), ("HUP", Some(1)), ("display", None)] {
        let mut desktop = Desktop::new();
        let mut game = desktop.open(RACE);
        desktop.wait_for("Ultra");
        desktop.drop_pieces(3);
        if name == "display" {
            signal(&desktop.server, "TERM");
            desktop.server.0.wait().unwrap();
        } else {
            signal(&game, name);
        }
        let status = eventually("the exit", || game.0.try_wait().unwrap());
        assert!(!status.success() && (number.is_none() || status.signal() == number), "{name}");
        let played: Value = serde_json::from_reader(game.0.stdout.take().unwrap()).expect(name);
        assert!(played["pieces"] == 3 && desktop.replayed("game.json") == played, "{name}");
        assert_eq!([desktop.stored("replays"), desktop.stored("records")], [[3], [3]], "{name}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_kill_leaves_the_game_as_it_was_last_saved() {
    let desktop = Desktop::new();
    let game = desktop.open(RACE);
    desktop.wait_for("Ultra");
    for pieces in [2, 4] {
        desktop.type_keys("space space");
        let is_saved = || {
            desktop.stored("replays") == [pieces]
                && desktop.replayed("game.json")["pieces"] == pieces
        };
        eventually("a save", || is_saved().then_some(()));
    }
    signal(&game, "KILL");
    drop(game);
    assert_eq!([desktop.stored("replays"), desktop.stored("records")], [[4], [4]]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_tap_at_the_end_of_a_stalled_frame_moves_one_cell() {
    let desktop = Desktop::new();
    fs::write(desktop.home.path().join("start.txt"), "queue: OO\n").unwrap();
    // Longer than the tap can be stretched by a slow machine, and shorter than the stall.
    fs::create_dir(desktop.home.path().join("stacklens")).unwrap();
    fs::write(
        desktop.home.path().join("stacklens/settings.toml"),
        "[handling]\nrepeat_delay_ms = 230\n",
    )
    .unwrap();
    let game = desktop.open("play --position start.txt --weights el-tetris --json --max-pieces 1");
    desktop.wait_for("Endless");
    signal(&game, "STOP");
    sleep(Duration::from_millis(400));
    desktop.xdotool("keydown a").unwrap();
    signal(&game, "CONT");
    desktop.xdotool("sleep 0.06 keyup a key space").unwrap();
    assert_eq!(report(game)["board"], json!(["...OO.....", "...OO....."]));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn no_size_of_window_ends_the_game() {
    let desktop = Desktop::new();
    let game = desktop.open("play --mode endless --weights el-tetris --seed 1 --json");
    desktop.wait_for("Endless");
    desktop.type_keys("space p");
    for size in ["1 1", "2 600", "1024 1", "30 30", "200 600", "600 90", "320 240", "1024 600"] {
        desktop.on_window(&format!("windowsize {size}"));
        for key in ["Escape", "Escape", "p"] {
            sleep(Duration::from_millis(200));
            desktop.type_keys(key);
        }
    }
    desktop.type_keys("ctrl+q");
    assert_eq!(report(game)["pieces"], 1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn what_cannot_be_read_or_saved_is_said_and_leaves_no_empty_file() {
    let desktop = Desktop::new();
    let folder = desktop.home.path().join("stacklens");
    fs::create_dir(&folder).unwrap();
    // A file where the folder should be.
    fs::write(folder.join("replays"), "").unwrap();
    fs::write(folder.join("settings.toml"), "[keys").unwrap();
    let play = desktop
        .stacklens("play --ai --weights el-tetris --pace 50 --max-pieces 3 --screenshot end.png");
    // With a file size limit of 0, files can be made but every write fails, as on a full disk.
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -S -f 0; exec \"$@\"", "sh"]);
    shell.arg(play.get_program()).args(play.get_args()).current_dir(&desktop.home);
    shell.envs(play.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut game = Owned(shell.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let status = eventually("the exit", || game.0.try_wait().unwrap());
    let mut said = String::new();
    game.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    for part in ["settings.toml", "stacklens/replays", "screenshot"] {
        assert!(said.contains(part), "{said}");
    }
    assert!(status.code() == Some(1) && !desktop.home.path().join("end.png").exists());
}
