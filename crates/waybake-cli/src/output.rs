//! Where a command's words go: results to standard output, as text or JSON, and all else to standard error.
//!
//! Printing never fails and never panics. A command whose reader has gone away still finishes the files
//! that it is writing; any other failure to print is reported once, at the end.

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use anyhow::Context;
use serde::Serialize;
use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, Stdout, Write},
};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub struct Output {
    is_json: bool,
    stdout: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(is_json: bool) -> Output {
        Output { is_json, stdout: BufWriter::new(io::stdout()), failure: None }
    }

    /// Prints one result: `record` as a line of JSON under `--json`, and `text` otherwise.
    pub fn report(&mut self, record: &impl Serialize, text: impl Display) {
        let is_json = self.is_json;
        self.write(|stdout| {
            if is_json {
                serde_json::to_writer(&mut *stdout, record)?;
                writeln!(stdout)
            } else {
                writeln!(stdout, "{}", printable(text))
            }
        });
    }

    /// Shows the results so far. A command calls this before it waits.
    pub fn flush(&mut self) {
        self.write(Write::flush);
    }

    /// Prints `warning: …` to standard error.
    pub fn warn(&mut self, message: impl Display) {
        self.complain(WARNING, "warning", message);
    }

    /// Prints `error: …` to standard error, for a command that goes on after an error.
    pub fn error(&mut self, message: impl Display) {
        self.complain(ERROR, "error", message);
    }

    /// Fails if results were lost, unless that is because their reader stopped reading.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.flush();
        match self.failure.take() {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot print the results"),
            _ => Ok(()),
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = write(&mut self.stdout).err();
        }
    }

    fn complain(&mut self, style: Style, kind: &str, message: impl Display) {
        self.flush();
        // There is nowhere left to report a failure to write here.
        let _ = writeln!(AutoStream::auto(io::stderr()), "{style}{kind}:{style:#} {}", printable(message));
    }
}

/// Names come from people's files, and must not steer the terminal.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}
