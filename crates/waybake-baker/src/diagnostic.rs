//! Errors and warnings: where, what, and what to do next.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// An error or a warning. It prints as `file: place: message`, with the help on a line of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Details {
    file: Option<PathBuf>,
    place: Option<String>,
    message: String,
    help: Option<String>,
    position: Option<[f64; 2]>,
    is_over_limit: bool,
    rules: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(crate) fn in_place<'a>(mut self, place: impl Into<Option<&'a str>>) -> Diagnostic {
        self.0.place = place.into().map(str::to_owned);
        self
    }

    pub(crate) fn at(mut self, pixel: [f64; 2]) -> Diagnostic {
        self.0.position = Some(pixel);
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.help = Some(help.into());
        self
    }

    /// The file that it is about.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The layer, object, tile or key that it is about.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Where on the map it is, in pixels.
    pub fn position(&self) -> Option<[f64; 2]> {
        self.0.position
    }

    /// Rules of which any one would settle it, as lines of config.
    #[doc(hidden)]
    pub fn rules(&self) -> &[String] {
        &self.0.rules
    }
}

#[cfg(feature = "tiled")]
impl Diagnostic {
    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &Path) -> Diagnostic {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Makes an error in one file the reason for an error in the file that names it.
    pub(crate) fn caused(mut self, lead_in: &str) -> Diagnostic {
        let (help, is_over_limit) = (self.0.help.take(), self.0.is_over_limit);
        Diagnostic(Box::new(Details {
            message: format!("{lead_in} {self}"),
            help,
            is_over_limit,
            ..Details::default()
        }))
    }

    pub(crate) fn settled_by(mut self, rules: impl IntoIterator<Item = impl ToString>) -> Diagnostic {
        self.0.rules.extend(rules.into_iter().map(|rule| rule.to_string()));
        self
    }

    /// Marks an error that must stop the reading at once.
    pub(crate) fn over_limit(mut self) -> Diagnostic {
        self.0.is_over_limit = true;
        self
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.0.is_over_limit
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}", self.message())?;
        if let Some([x, y]) = self.position() {
            write!(f, " (at {x:.0}, {y:.0})")?;
        }
        self.help().map_or(Ok(()), |help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for Diagnostic {}
