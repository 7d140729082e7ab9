//! Attributes read as numbers and keywords.

use crate::{
    diagnostic::Diagnostic,
    read::{quote::quoted, tiled::parse::Element},
};

/// Reads the attributes of one element. One that cannot be read counts as absent, and leaves a fault, so that the
/// caller can put off the error until it is known to matter.
pub(super) struct Values<'e> {
    element: &'e Element<'e>,
    pub fault: Option<String>,
}

impl<'e> Values<'e> {
    pub fn of(element: &'e Element<'e>) -> Values<'e> {
        Values { element, fault: None }
    }

    /// Goes on with another element, keeping the fault.
    pub fn then(self, element: &'e Element<'e>) -> Values<'e> {
        Values { element, ..self }
    }

    pub fn real(&mut self, name: &str) -> Option<f32> {
        self.read(name, "a number", real)
    }

    pub fn whole<T: TryFrom<i64>>(&mut self, name: &str) -> Option<T> {
        self.read(name, "a whole number in range", |text| whole(text)?.try_into().ok())
    }

    pub fn size(&mut self, name: &str) -> Option<u32> {
        self.read(name, "a whole number above 0", |text| {
            i32::try_from(whole(text)?).ok().filter(|&size| size > 0)?.try_into().ok()
        })
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.keyword(name, &["1", "true", "0", "false"]).map(|word| matches!(word, "1" | "true"))
    }

    pub fn keyword(&mut self, name: &str, known: &[&'static str]) -> Option<&'static str> {
        self.element.get(name).filter(|text| !text.trim().is_empty())?;
        let expected = format!("one of {}", known.join(", "));
        self.read(name, &expected, |text| known.iter().copied().find(|word| word.eq_ignore_ascii_case(text)))
    }

    /// For a value without which nothing can be placed.
    pub fn require<T>(&mut self, name: &str, read: fn(&mut Self, &str) -> Option<T>) -> Result<T, Diagnostic> {
        read(self, name).ok_or_else(|| unreadable(self.fault.take().unwrap_or_else(|| format!("{name} is missing"))))
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.fault.map_or(Ok(()), |fault| Err(unreadable(fault)))
    }

    fn read<T>(&mut self, name: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.element.get(name)?;
        let value = parse(text.trim());
        if value.is_none() {
            self.fault.get_or_insert_with(|| format!("{name} is {}, which is not {expected}", quoted(text)));
        }
        value
    }
}

/// The error for a fault that has turned out to matter.
pub(crate) fn unreadable(fault: impl Into<String>) -> Diagnostic {
    Diagnostic::new(fault).with_help("set it in Tiled, and save the file again")
}

pub(super) fn colour<'e>(element: &'e Element, name: &str) -> Option<&'e str> {
    element.get(name).filter(|text| text.parse::<tiled::Color>().is_ok())
}

pub(super) fn real(text: &str) -> Option<f32> {
    text.parse().ok().filter(|value: &f32| value.is_finite())
}

/// Some exporters write `32.0`.
fn whole(text: &str) -> Option<i64> {
    text.parse().ok().filter(|value: &f64| value.fract() == 0.0).map(|value| value as i64)
}
