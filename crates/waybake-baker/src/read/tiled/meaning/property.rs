//! A custom property, read as a bool or a number.

use crate::{diagnostic::Diagnostic, read::quote::quoted};

/// A property that is set. An empty one is not.
#[derive(Clone, Copy)]
pub(super) struct Property<'t> {
    pub name: &'t str,
    pub value: &'t str,
}

impl Property<'_> {
    pub fn flag(self) -> Result<bool, Diagnostic> {
        flag(self.value)
            .ok_or_else(|| self.is_not("true or false").with_help("make it a bool, or give it another name"))
    }

    pub fn positive(self) -> Result<f64, Diagnostic> {
        let help = if self.value.contains(',') {
            "write a decimal point, as in 1.5"
        } else {
            "use a number above 0, such as 3"
        };
        match self.value.parse::<f64>().ok().filter(|number| number.is_finite()) {
            Some(number) if number > 0.0 => Ok(number),
            Some(_) => Err(self.is_not("above 0").with_help(help)),
            None => Err(self.is_not("a number").with_help(help)),
        }
    }

    fn is_not(self, expected: &str) -> Diagnostic {
        Diagnostic::new(format!("{} is {}, which is not {expected}", self.name, quoted(self.value)))
    }
}

pub(super) fn flag(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_true = is_among(["true", "1", "yes", "1.0"]);
    (is_true || is_among(["false", "0", "no", "0.0"])).then_some(is_true)
}
