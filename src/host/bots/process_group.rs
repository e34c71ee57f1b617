//! Ending a bot together with all that it has started, as a wrapper script starts the real one.

use std::io;
use std::process::Command;

/// A program and its descendants. Dropping this kills them.
pub(super) struct ProcessGroup {
    /// In a job object, which the system also ends if we are killed.
    #[cfg(windows)]
    pub head: Box<dyn process_wrap::std::ChildWrapper>,
    #[cfg(not(windows))]
    pub head: std::process::Child,
    /// A shell in their group, which reads a pipe from us. The system closes that pipe however we
    /// end, so no signal handler is needed, and even `kill -9` leaves no bot behind.
    #[cfg(unix)]
    watcher: Option<std::process::Child>,
}

impl ProcessGroup {
    #[cfg(unix)]
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        /// Waits for the end of its input, and then kills its own process group.
        const WATCH: &str =
            "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";

        let head = command.process_group(0).spawn()?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCH]).env_clear().process_group(head.id() as i32);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { head, watcher: shell.spawn().ok() })
    }

    #[cfg(windows)]
    pub fn spawn(command: Command) -> io::Result<Self> {
        use process_wrap::std::{CommandWrap, JobObject, KillOnDrop};
        Ok(Self { head: CommandWrap::from(command).wrap(JobObject).wrap(KillOnDrop).spawn()? })
    }

    #[cfg(target_family = "wasm")]
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        Ok(Self { head: command.spawn()? })
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.watcher.as_mut().map(std::process::Child::wait);
        let _ = self.head.kill();
        let _ = self.head.wait();
    }
}
