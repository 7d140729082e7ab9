//! The values of custom properties, and looking them up in any letter case.

use crate::read::quote::clipped;
use std::borrow::Cow;
use tiled::PropertyValue;

/// Rules look at this many letters of a text. What is longer is a dialogue or a script.
const LONGEST_COMPARED: usize = 1024;
/// A text weighs one more for each so many bytes.
const BYTES_A_WEIGHT: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// An object's id, or 0 for none.
    Object(u32),
    /// The project gives `names`: that of the `stored` number or text or, for flags, those that are set.
    Enum {
        kind: String,
        stored: Box<Value>,
        names: Option<Box<Value>>,
    },
    List(Vec<Value>),
    Class {
        kind: String,
        members: Members,
    },
}

/// The properties of something, or the members of a class.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members(Vec<Member>);

#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// The name in lower case, by which they are sorted.
    key: String,
    pub name: String,
    pub value: Value,
}

impl Members {
    pub fn of(properties: &tiled::Properties) -> Members {
        // The order of the hash map is lost in sorting.
        properties.iter().map(|(name, value)| (name.clone(), Value::of(value))).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.0.iter()
    }

    pub fn into_pairs(self) -> impl Iterator<Item = (String, Value)> {
        self.0.into_iter().map(|member| (member.name, member.value))
    }

    /// By a name in lower case. A member of a class is `physics.solid`.
    pub fn get(&self, key: &str) -> Option<&Member> {
        let after = self.0.partition_point(|member| *member.key <= *key);
        self.0[..after].last().filter(|member| member.key == key).or_else(|| {
            let (outer, inner) = key.split_once('.')?;
            if let Value::Class { members, .. } = &self.get(outer)?.value { members.get(inner) } else { None }
        })
    }

    /// A measure of the memory that a copy takes.
    pub fn weight(&self) -> usize {
        self.iter().map(|member| member.name.len() / BYTES_A_WEIGHT + member.value.weight()).sum()
    }
}

impl FromIterator<(String, Value)> for Members {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(pairs: I) -> Members {
        let member = |(name, value): (String, Value)| Member { key: name.to_lowercase(), name, value };
        let mut members: Vec<_> = pairs.into_iter().map(member).collect();
        members.sort_unstable_by(|a, b| (&a.key, &a.name).cmp(&(&b.key, &b.name)));
        Members(members)
    }
}

impl Value {
    /// From a value as the repairs wrote it.
    fn of(value: &PropertyValue) -> Value {
        match value {
            PropertyValue::BoolValue(flag) => Value::Bool(*flag),
            PropertyValue::IntValue(number) => Value::Int((*number).into()),
            PropertyValue::ObjectValue(id) => Value::Object(*id),
            PropertyValue::StringValue(text) => Value::Text(text.clone()),
            PropertyValue::ListValue(items) => Value::List(items.iter().map(Value::of).collect()),
            PropertyValue::ClassValue { property_type: kind, properties } => match properties.get("").map(Value::of) {
                Some(Value::Text(number)) if kind.is_empty() => Value::Float(number.trim().parse().unwrap_or_default()),
                Some(stored) => Value::Enum { kind: kind.clone(), stored: stored.into(), names: None },
                None => Value::Class { kind: kind.clone(), members: Members::of(properties) },
            },
            _ => unreachable!("the repairs write floats, colours and files as strings"),
        }
    }

    /// The ways to read it as a text: one for a plain value, each item of a list, and an enum's names and number.
    pub fn texts(&self) -> Vec<Cow<'_, str>> {
        match self {
            Value::Bool(flag) => vec![flag.to_string().into()],
            Value::Int(number) => vec![number.to_string().into()],
            Value::Float(number) => vec![number.to_string().into()],
            Value::Object(id) => vec![id.to_string().into()],
            Value::Text(text) => vec![clipped(text.trim(), LONGEST_COMPARED).into()],
            Value::Enum { stored, names, .. } => names.iter().chain([stored]).flat_map(|value| value.texts()).collect(),
            Value::List(items) => items.iter().take(LONGEST_COMPARED).flat_map(Value::texts).collect(),
            Value::Class { .. } => vec!["".into()],
        }
    }

    /// It as one text. That of a list or a class is empty.
    pub fn text(&self) -> Cow<'_, str> {
        if matches!(self, Value::List(_)) { "".into() } else { self.texts().into_iter().next().unwrap_or_default() }
    }

    pub fn flag(&self) -> Option<bool> {
        let is_among = |text: &str, words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        self.read(|text| {
            let is_true = is_among(text, ["true", "t", "1", "yes", "1.0"]);
            (is_true || is_among(text, ["false", "f", "0", "no", "0.0"])).then_some(is_true)
        })
    }

    pub fn number(&self) -> Option<f64> {
        self.read(|text| text.parse().ok().filter(|number: &f64| number.is_finite()))
    }

    fn read<T>(&self, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        if matches!(self, Value::List(_) | Value::Object(_)) {
            None
        } else {
            self.texts().iter().find_map(|text| parse(text))
        }
    }

    pub fn weight(&self) -> usize {
        1 + match self {
            Value::Text(text) => text.len() / BYTES_A_WEIGHT,
            Value::Enum { stored, names, .. } => names.iter().chain([stored]).map(|value| value.weight()).sum(),
            Value::List(items) => items.iter().map(Value::weight).sum(),
            Value::Class { members, .. } => members.weight(),
            _ => 0,
        }
    }
}
