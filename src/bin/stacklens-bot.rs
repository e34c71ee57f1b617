//! `stacklens bot`, for front ends that launch a bot with no arguments.
//!
//! It runs the `stacklens` beside it, so that the game is not linked and installed twice.

use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitCode};

/// Becomes the program, so that a front end that kills its bot leaves nothing running.
#[cfg(unix)]
fn run(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn run(command: &mut Command) -> io::Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}

fn main() -> ExitCode {
    let name = format!("stacklens{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().and_then(std::fs::canonicalize);
    let result = beside.and_then(|this| {
        run(Command::new(this.with_file_name(&name)).arg("bot").args(env::args_os().skip(1)))
    });
    result.unwrap_or_else(|error| {
        let _ =
            writeln!(io::stderr(), "error: cannot run {name} from this program's folder: {error}");
        ExitCode::FAILURE
    })
}
