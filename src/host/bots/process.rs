//! An outside bot's process. Threads tend its pipes, so nothing that it does can block ours.

use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tbp::FrontendMessage;
use tbp::frontend_msg::Quit;

use super::BotError;
use crate::tbp::wire::{self, Line};
use crate::user_text::quote;

/// How many lines that are no answer a bot may print before each answer.
const MAX_STRAY_LINES: usize = 1000;
/// How long a bot has to exit, once told to or once its output has closed.
const EXIT_TIME: Duration = Duration::from_millis(300);
const KEPT_ERROR_BYTES: usize = 400;

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Line>,
    /// The end of its standard error.
    errors: Arc<Mutex<Vec<u8>>>,
    /// How long it may take over an answer.
    patience: Duration,
}

impl Process {
    /// `command` is split into words as a shell would, but no shell runs it.
    pub fn spawn(command: &str, patience: Duration) -> Result<Self, BotError> {
        let failed = |cause: String| BotError::Launch { command: quote(command), cause };
        // A path is taken whole, whatever spaces or backslashes it has.
        let words = if std::path::Path::new(command).is_file() {
            vec![command.into()]
        } else {
            shell_words::split(command).map_err(|error| failed(error.to_string()))?
        };
        let (program, arguments) =
            words.split_first().ok_or_else(|| failed("it is empty".into()))?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| failed(error.to_string()))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three were piped");

        let (input, lines) = mpsc::channel::<String>();
        thread::spawn(move || lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (lines, output) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Ok(line @ (Line::Text(_) | Line::TooLong)) = wire::read_line(&mut stdout)
                && lines.send(line).is_ok()
            {}
        });
        let errors = Arc::default();
        let kept = Arc::clone(&errors);
        thread::spawn(move || keep_end(stderr, &kept));
        Ok(Self { child, input, output, errors, patience })
    }

    /// A bot that has stopped reading is noticed when it fails to answer.
    pub fn send(&self, message: impl Into<FrontendMessage>) {
        let _ = self.input.send(wire::to_line(&message.into()));
    }

    /// The next message of the kind `awaited`. Others are passed over, as the protocol asks.
    pub fn receive(&mut self, awaited: &'static str) -> Result<Value, BotError> {
        let deadline = Instant::now() + self.patience;
        let mut stray = String::new();
        for _ in 0..=MAX_STRAY_LINES {
            let waited =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let text = match waited {
                Ok(Line::Text(text)) => text,
                Ok(Line::TooLong) => return Err(BotError::LongLine),
                Ok(Line::End) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.ended(awaited));
                }
                Err(RecvTimeoutError::Timeout) => {
                    let last =
                        (!stray.is_empty()).then(|| format!("; it printed {}", quote(&stray)));
                    let (patience, last) = (self.patience, last.unwrap_or_default());
                    return Err(BotError::Silent { awaited, patience, last });
                }
            };
            let message: Value = serde_json::from_str(&text).unwrap_or_default();
            match wire::kind(&message) {
                kind if kind == awaited => return Ok(message),
                "error" => {
                    return Err(BotError::Refused(quote(message["reason"].as_str().unwrap_or(""))));
                }
                _ => stray = text,
            }
        }
        Err(BotError::Flood { awaited, lines: MAX_STRAY_LINES, last: quote(&stray) })
    }

    fn ended(&mut self, awaited: &'static str) -> BotError {
        let mut how = self.await_exit().map_or("its output closed".into(), |it| it.to_string());
        // The thread that reads its last words lets go of them when it has all.
        wait_for(|| (Arc::strong_count(&self.errors) == 1).then_some(()));
        let errors = self.errors.lock().map(|bytes| bytes.clone()).unwrap_or_default();
        let errors = String::from_utf8_lossy(&errors);
        if !errors.trim().is_empty() {
            how += &format!("; its last words: {:?}", errors.trim());
        }
        BotError::Ended { awaited, how }
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        wait_for(|| self.child.try_wait().ok().flatten())
    }
}

fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match poll() {
            None if started.elapsed() < EXIT_TIME => thread::sleep(Duration::from_millis(2)),
            answer => return answer,
        }
    }
}

fn keep_end(mut stream: impl Read, kept: &Mutex<Vec<u8>>) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = stream.read(&mut buffer)
        && let Ok(mut kept) = kept.lock()
    {
        kept.extend(&buffer[..length]);
        let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
        kept.drain(..excess);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(Quit::new());
        if self.await_exit().is_none() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
