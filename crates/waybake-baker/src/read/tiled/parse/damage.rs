//! The error for a file that is not well formed.

use crate::diagnostic::Diagnostic;

pub(super) fn damaged(format: &str, reason: impl std::fmt::Display, line: usize) -> Diagnostic {
    Diagnostic::new(format!("the {format} is damaged: {reason}"))
        .in_place(&*format!("line {line}"))
        .with_help("mend that line, or save the file from Tiled again")
}
