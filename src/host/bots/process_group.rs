//! Ending a bot together with all that it has started, as a wrapper script starts the real one.

use std::process::{Child, Command, Stdio};

/// Waits for the end of its input, and then kills its own process group.
#[cfg(unix)]
const WATCHER: &str = "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";

/// Makes the program the head of a new process group.
pub(super) fn set_apart(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// A program that was [`set_apart`], and its descendants. Dropping this kills them.
pub(super) struct ProcessGroup {
    pub head: Child,
    /// A shell in their group, which reads a pipe from us. The system closes that pipe however we
    /// end, so no signal handler is needed, and even `kill -9` leaves no bot behind.
    #[cfg(unix)]
    watcher: Option<Child>,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn of(head: Child) -> Self {
        use std::os::unix::process::CommandExt;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHER]).env_clear().process_group(head.id() as i32);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Self { head, watcher: shell.spawn().ok() }
    }

    fn kill_descendants(&mut self) {
        // Waiting closes its input first.
        let _ = self.watcher.as_mut().map(Child::wait);
    }
}

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn of(head: Child) -> Self {
        Self { head }
    }

    fn kill_descendants(&mut self) {
        if matches!(self.head.try_wait(), Ok(None)) {
            let mut taskkill = Command::new("taskkill");
            taskkill.args(["/T", "/F", "/PID", &self.head.id().to_string()]);
            let _ = taskkill.stdout(Stdio::null()).stderr(Stdio::null()).status();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill_descendants();
        let _ = self.head.kill();
        let _ = self.head.wait();
    }
}
