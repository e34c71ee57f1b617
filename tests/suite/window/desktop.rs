//! A display of its own for the game, and the keys to it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

/// Software rendering takes every core, so one window at a time.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// A process that ends with the test, pass or fail.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    pub home: tempfile::TempDir,
    pub server: Owned,
    _turn: MutexGuard<'static, ()>,
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        if let Some(result) = attempt() {
            return result;
        }
        sleep(Duration::from_millis(150));
    }
    panic!("{what} never happened");
}

impl Desktop {
    pub fn new() -> Self {
        let _turn = ONE_AT_A_TIME.lock();
        let options = ["-displayfd", "1", "-noreset", "-screen", "0", "1024x700x24"];
        let mut server = Owned(
            Command::new("Xvfb")
                .args(options)
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
            server,
            _turn,
        }
    }

    pub fn stacklens(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stacklens"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.home)
            .env("DISPLAY", &self.display);
        command.envs(
            ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
                .map(|name| (name, self.home.path())),
        );
        command.env("LANGUAGE", "en").env("LC_ALL", "en_US.UTF-8");
        command
    }

    pub fn xdotool(&self, arguments: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        let output = output.expect("xdotool is installed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    pub fn open(&self, arguments: &str) -> Owned {
        let game = Owned(self.stacklens(arguments).stdout(Stdio::piped()).spawn().unwrap());
        eventually("the window", || {
            self.xdotool("search --onlyvisible --name stacklens windowfocus --sync")
        });
        game
    }

    pub fn type_keys(&self, keys: &str) {
        self.xdotool(&format!("key --delay 30 {keys}")).unwrap();
    }

    pub fn is_at(&self, place: &str) -> bool {
        self.xdotool("search --name stacklens getwindowname")
            == Some(format!("stacklens - {place}"))
    }

    pub fn wait_for(&self, place: &str) {
        eventually(place, || self.is_at(place).then_some(()));
    }

    /// For keys that a screen ignores at first, as in a countdown.
    pub fn keep_pressing(&self, key: &str, until: &str) {
        eventually(until, || {
            let has_arrived = self.is_at(until);
            if !has_arrived {
                self.type_keys(key);
            }
            has_arrived.then_some(())
        });
    }
}
