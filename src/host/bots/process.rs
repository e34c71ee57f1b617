//! An outside bot's process. Threads tend its pipes, so nothing that it does can block ours.

use std::io::{self, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::Value;
use tbp::FrontendMessage;
use tbp::frontend_msg::Quit;

use super::process_group::ProcessGroup;
use super::{BotError, command};
use crate::tbp::extension::Fields;
use crate::tbp::wire::{self, Line};
use crate::user_text::quote;

/// How many lines that are no answer a bot may print before each answer.
const MAX_STRAY_LINES: usize = 1000;
/// How long a bot has to exit, once told to or once its output has closed.
const EXIT_TIME: Duration = Duration::from_millis(300);
/// How often a wait checks that it is still wanted.
const GLANCE: Duration = Duration::from_millis(50);
const KEPT_ERROR_BYTES: usize = 400;

/// How a bot is waited for and watched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supervision {
    /// How long it may take over any one answer.
    pub patience: Duration,
    /// Once this fails, every wait for the bot ends.
    pub is_wanted: fn() -> bool,
}

impl Default for Supervision {
    fn default() -> Self {
        Self { patience: Duration::from_secs(10), is_wanted: || true }
    }
}

pub(super) struct Process {
    process_group: ProcessGroup,
    input: Sender<String>,
    output: Receiver<Line>,
    /// The end of its standard error.
    errors: Arc<Mutex<Vec<u8>>>,
    /// Whether its standard error is copied to ours.
    shows_errors: bool,
    supervision: Supervision,
}

impl Process {
    pub fn spawn(
        command: &str,
        shows_errors: bool,
        supervision: Supervision,
    ) -> Result<Self, BotError> {
        let failed = |cause: String| BotError::Launch { command: quote(command), cause };
        let mut process_group = command::start(command).map_err(failed)?;
        let child = &mut process_group.head;
        #[cfg(windows)]
        let pipes = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        #[cfg(not(windows))]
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
        thread::spawn(move || keep_end(stderr, &kept, shows_errors));
        Ok(Self { process_group, input, output, errors, shows_errors, supervision })
    }

    pub fn send(&self, message: impl Into<FrontendMessage>) {
        self.send_with(message, Fields::new());
    }

    /// With more fields than the protocol has.
    pub fn send_with(&self, message: impl Into<FrontendMessage>, more: Fields) {
        #[derive(serde::Serialize)]
        struct Extended {
            #[serde(flatten)]
            message: FrontendMessage,
            #[serde(flatten)]
            more: Fields,
        }
        let _ = self.input.send(wire::to_line(&Extended { message: message.into(), more }));
    }

    /// Leaves it to think.
    pub fn pause(&self, length: Duration) -> Result<(), BotError> {
        let deadline = Instant::now() + length;
        while let Some(slice) = self.next_slice(deadline)? {
            thread::sleep(slice);
        }
        Ok(())
    }

    /// How long to wait before looking up again; `None` once the deadline has passed.
    fn next_slice(&self, deadline: Instant) -> Result<Option<Duration>, BotError> {
        if !(self.supervision.is_wanted)() {
            return Err(BotError::Unwanted);
        }
        let left = deadline.saturating_duration_since(Instant::now());
        Ok((!left.is_zero()).then(|| left.min(GLANCE)))
    }

    /// `None` if there is none by the deadline.
    fn next_line(&self, deadline: Instant) -> Result<Option<Line>, BotError> {
        while let Some(slice) = self.next_slice(deadline)? {
            match self.output.recv_timeout(slice) {
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Some(Line::End)),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(self.output.try_recv().ok())
    }

    /// The next message of the kind `awaited`. Others are passed over, as the protocol asks.
    pub fn receive(&mut self, awaited: &'static str) -> Result<Value, BotError> {
        let deadline = Instant::now() + self.supervision.patience;
        let mut stray = String::new();
        for _ in 0..=MAX_STRAY_LINES {
            let text = match self.next_line(deadline)? {
                Some(Line::Text(text)) => text,
                Some(Line::TooLong) => return Err(BotError::LongLine),
                Some(Line::End) => return Err(self.ended(awaited)),
                None => {
                    let printed = (!stray.is_empty()).then(|| what_it_printed(&stray));
                    let last = printed.unwrap_or_default() + &self.last_words();
                    let patience = self.supervision.patience;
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
        let how = self.await_exit().map_or("its output closed".into(), |it| it.to_string());
        self.await_last_words();
        BotError::Ended { awaited, how: how + &self.last_words() }
    }

    /// The end of its standard error, as a clause for an error; empty if it has said nothing.
    pub fn last_words(&self) -> String {
        match String::from_utf8_lossy(&self.errors.lock()).trim() {
            "" => String::new(),
            words => format!("; its last words: {words:?}"),
        }
    }

    fn await_last_words(&self) {
        // The reading thread drops its `Arc` at the end of the stream.
        wait_for(|| (Arc::strong_count(&self.errors) == 1).then_some(()));
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        wait_for(|| self.process_group.head.try_wait().ok().flatten())
    }
}

/// Python, for one, writes `NaN` for a term that is no number, and that spoils the whole message.
fn what_it_printed(line: &str) -> String {
    let is_spoilt = line.starts_with('{') && serde_json::from_str::<Value>(line).is_err();
    let word = ["NaN", "Infinity"].into_iter().find(|word| is_spoilt && line.contains(word));
    let fault = word.map(|word| format!(", but JSON has no {word}"));
    format!("; it printed {}{}", quote(line), fault.unwrap_or_default())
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

fn keep_end(mut stream: impl Read, kept: &Mutex<Vec<u8>>, is_shown: bool) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = stream.read(&mut buffer) {
        if is_shown {
            let _ = io::stderr().write_all(&buffer[..length]);
        }
        let mut kept = kept.lock();
        kept.extend(&buffer[..length]);
        let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
        kept.drain(..excess);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(Quit::new());
        // This closes its input, which a wrapper such as `tee log | bot` waits for.
        self.input = mpsc::channel().0;
        self.await_exit();
        if self.shows_errors {
            self.await_last_words();
        }
    }
}
