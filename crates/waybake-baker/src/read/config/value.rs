//! The values of a TOML file, read with errors that give the line and the key.

use crate::{diagnostic::Diagnostic, read::quote::quoted};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// How alike an unknown key and a known one must be for a suggestion, from 0 to 1.
const LIKENESS: f64 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Value<'t> {
    /// The whole file.
    text: &'t str,
    /// The keys that belong at the top of the file, for the help when one is met in a table.
    top_keys: &'t [&'static str],
    pub key: &'t str,
    value: &'t Spanned<DeValue<'t>>,
}

/// A table whose keys are all known. They match in any letter case, and with `-` or a space for `_`.
pub(super) struct Table<'t>(Vec<(&'static str, Value<'t>)>);

pub(super) fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, Diagnostic> {
    let root = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let source = quoted(text.lines().nth(line - 1).unwrap_or_default());
        Diagnostic::new(format!("{source} is not valid TOML: {}", error.message())).in_place(&*format!("line {line}"))
    })?;
    Ok(Spanned::new(root.span(), DeValue::Table(root.into_inner())))
}

fn line_at(text: &str, position: usize) -> usize {
    1 + text.bytes().take(position).filter(|&byte| byte == b'\n').count()
}

impl<'t> Table<'t> {
    pub fn get(&self, key: &str) -> Option<Value<'t>> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| *value)
    }

    pub fn read<T>(
        &self,
        key: &str,
        read: impl Fn(Value<'t>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    /// Reads one value or a list of them. An absent key gives none.
    pub fn read_each<T>(
        &self,
        key: &str,
        read: impl Fn(Value<'t>) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        self.get(key).into_iter().flat_map(Value::items).map(read).collect()
    }
}

impl<'t> Value<'t> {
    pub fn root(text: &'t str, value: &'t Spanned<DeValue<'t>>, top_keys: &'t [&'static str]) -> Value<'t> {
        Value { text, top_keys, key: "", value }
    }

    pub fn line(self) -> usize {
        line_at(self.text, self.value.span().start)
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_place(&*format!("line {}", self.line()))
    }

    pub fn is_not(self, expected: &str) -> Diagnostic {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table".into(),
            DeValue::String(text) => format!("the text {}", quoted(text)),
            _ => quoted(self.text.get(self.value.span()).unwrap_or_default()).trim_matches('"').to_owned(),
        };
        self.error(format!("{} must be {expected}, not {found}", self.key))
    }

    /// The items of a list, or else the value itself.
    pub fn items(self) -> Vec<Value<'t>> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Value { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// The entries of a table, in the order of the file.
    pub fn entries(self) -> Result<Vec<Value<'t>>, Diagnostic> {
        let mut entries: Vec<_> =
            self.value.get_ref().as_table().ok_or_else(|| self.is_not("a table"))?.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        Ok(entries.into_iter().map(|(key, value)| Value { key: key.get_ref(), value, ..self }).collect())
    }

    pub fn table(self, known: &[&'static str]) -> Result<Table<'t>, Diagnostic> {
        let mut table = Table(Vec::new());
        for entry in self.entries()? {
            let key = entry.key.to_lowercase().replace(['-', ' '], "_");
            let key = known.iter().find(|known| **known == key).ok_or_else(|| self.unknown(entry, &key, known))?;
            if table.get(key).is_some() {
                return Err(entry.error(format!("{key} is given twice")).with_help("spell it the same way each time"));
            }
            table.0.push((key, entry));
        }
        Ok(table)
    }

    fn unknown(self, entry: Value, key: &str, known: &[&str]) -> Diagnostic {
        let likeness = |known: &str| {
            let one_holds_the_other = known.contains(key) || key.contains(known);
            f64::from(u8::from(one_holds_the_other)) + strsim::jaro_winkler(key, known)
        };
        let nearest =
            known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|known| likeness(known) >= LIKENESS);
        let help = match nearest {
            _ if self.top_keys.contains(&key) => {
                format!("{key} belongs at the top of the file, before the first table")
            }
            Some(nearest) => format!("did you mean {nearest}?"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        let within = if self.key.is_empty() { String::new() } else { format!(" in {}", quoted(self.key)) };
        entry.error(format!("unknown key {}{within}", quoted(entry.key))).with_help(help)
    }

    pub fn as_text(self) -> Option<&'t str> {
        self.value.get_ref().as_str()
    }

    pub fn as_number(self) -> Option<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64,
            DeValue::Float(real) => real.as_str().parse().ok()?,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }

    pub fn text(self) -> Result<&'t str, Diagnostic> {
        self.as_text().ok_or_else(|| self.is_not("a text in quotes"))
    }

    pub fn flag(self) -> Result<bool, Diagnostic> {
        self.value.get_ref().as_bool().ok_or_else(|| self.is_not("true or false"))
    }

    pub fn number(self) -> Result<f64, Diagnostic> {
        self.as_number().ok_or_else(|| self.is_not("a number"))
    }

    pub fn positive(self) -> Result<f64, Diagnostic> {
        self.as_number().filter(|&number| number > 0.0).ok_or_else(|| self.is_not("a number above 0"))
    }

    pub fn count(self) -> Result<u32, Diagnostic> {
        let whole = self.as_number().filter(|number| *number >= 1.0 && number.fract() == 0.0);
        whole.map(|number| number as u32).ok_or_else(|| self.is_not("a whole number above 0"))
    }

    pub fn length(self) -> Result<f64, Diagnostic> {
        self.as_number().filter(|&number| number >= 0.0).ok_or_else(|| self.is_not("a number of pixels, 0 or more"))
    }

    /// `None` for `"blocked"`.
    pub fn cost(self) -> Result<Option<f64>, Diagnostic> {
        match self.as_text() {
            Some(word) if word.eq_ignore_ascii_case("blocked") => Ok(None),
            _ => self.positive().map(Some).map_err(|_| self.is_not("a number above 0, or \"blocked\"")),
        }
    }

    /// What one of some words stands for.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let word = self.as_text().unwrap_or_default().replace(['_', ' '], "-");
        let words = || choices.iter().map(|(word, _)| quoted(word)).collect::<Vec<_>>().join(", ");
        let choice = choices.iter().find(|(known, _)| known.replace('_', "-").eq_ignore_ascii_case(&word));
        choice.map(|(_, meaning)| *meaning).ok_or_else(|| self.is_not(&format!("one of {}", words())))
    }
}
