//! What a bake says on standard error about how far it is. A failure to write there has nowhere to be reported.

use anstream::AutoStream;
use std::{
    io::{IsTerminal, Write, stderr},
    path::Path,
};

const BAR_WIDTH: usize = 20;
/// Keeps the line within 80 columns even in a wide script, since a line that wraps cannot be erased.
const LONGEST_NAME: usize = 20;
const ERASE_LINE: &str = "\r\x1b[K";

/// A line that a terminal shows until this is dropped.
pub struct Progress;

impl Progress {
    pub fn show(done: usize, total: usize, map: &Path) -> Option<Progress> {
        if !stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb") {
            return None;
        }
        let name = map.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
        let bar = "=".repeat(BAR_WIDTH * done / total);
        let _ = write!(AutoStream::always(stderr()), "[{bar:BAR_WIDTH$}] {done}/{total} {name}");
        Some(Progress)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = write!(AutoStream::always(stderr()), "{ERASE_LINE}");
    }
}

pub fn note(text: &str) {
    let _ = writeln!(stderr(), "{text}");
}
