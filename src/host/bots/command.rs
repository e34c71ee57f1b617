//! From the command that a person typed to a running program.

use std::env::consts::EXE_EXTENSION;
use std::path::Path;
use std::process::{Command, Stdio};

use super::process_group::ProcessGroup;

/// A program and its arguments: `command` split as a shell would, though no shell runs it.
pub(crate) fn words(command: &str) -> Result<Vec<String>, String> {
    // A path is taken whole, whatever spaces or quotes it has.
    if Path::new(command).is_file() {
        return Ok(vec![command.into()]);
    }
    let words = split(command, cfg!(windows)).map_err(|error| error.to_string())?;
    if words.is_empty() { Err("it is empty".into()) } else { Ok(words) }
}

fn split(command: &str, keep_backslashes: bool) -> Result<Vec<String>, shell_words::ParseError> {
    if !keep_backslashes {
        return shell_words::split(command);
    }
    // No argument can hold a NUL, so it is free to stand in.
    let words = shell_words::split(&command.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Starts it with all three streams piped. A name that the system does not find is looked for in
/// the current folder.
pub(super) fn start(command: &str) -> Result<ProcessGroup, String> {
    let words = words(command)?;
    let run = |program: &Path| {
        let mut command = Command::new(program);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        ProcessGroup::spawn(command)
    };
    let here = Path::new(".").join(&words[0]);
    let is_here = || here.is_file() || here.with_added_extension(EXE_EXTENSION).is_file();
    let child =
        run(Path::new(&words[0])).or_else(|error| if is_here() { run(&here) } else { Err(error) });
    child.map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows_and_an_escape_elsewhere() {
        assert_eq!(split(r".\bots\cc.exe --x", true).unwrap(), [r".\bots\cc.exe", "--x"]);
        assert_eq!(
            split(r#""C:\My Bots\cc.exe" "\\server\books\" 'a\b'"#, true).unwrap(),
            [r"C:\My Bots\cc.exe", r"\\server\books\", r"a\b"]
        );
        assert_eq!(split(r"my\ bot --x", false).unwrap(), ["my bot", "--x"]);
    }
}
