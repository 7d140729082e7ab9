//! What a bake says on standard error about how far it is. A failure to write there has nowhere to be reported.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::{Write, stderr};

/// A bar that counts maps, and names the one that is waited for. Only a terminal shows it.
pub fn bar(maps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:20}] {pos}/{len} {wide_msg}").expect("the template is valid");
    ProgressBar::new(maps as u64).with_style(style.progress_chars("= "))
}

pub fn note(text: &str) {
    let _ = writeln!(stderr(), "{text}");
}
