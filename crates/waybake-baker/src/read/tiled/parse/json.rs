//! JSON into a tree, as it stands: a plain value is an attribute, and an object or an array is a child.
//!
//! Custom properties are the exception, since their JSON types matter and their names are the user's. Within them every
//! value is a child, whose attribute `type` is the name that Tiled has for its JSON type.

use super::{damage::damaged, element::Element};
use crate::{
    diagnostic::Diagnostic,
    read::quotas::{Budget, NESTING},
};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::{borrow::Cow, fmt};

/// The tag of each object in an array.
pub(super) const ITEM: &str = "[]";
const STRING: &str = "string";
const PROPERTY_KEYS: [&str; 2] = ["properties", "tileproperties"];

pub(super) fn parse<'a>(text: &'a str, items: &mut Budget) -> Result<Element<'a>, Diagnostic> {
    let mut refusal = None;
    let mut parser = serde_json::Deserializer::from_str(text);
    let value = Seed { depth: 0, is_in_properties: false, items, refusal: &mut refusal }.deserialize(&mut parser);
    match value.and_then(|value| parser.end().map(|()| value)) {
        Ok(Value::Nested(root)) => Ok(root),
        Ok(_) => Ok(Element::default()),
        Err(error) => Err(refusal.unwrap_or_else(|| {
            let message = error.to_string();
            let reason = message.split(" at line").next().unwrap_or_default();
            damaged("JSON", format!("{reason} at column {}", error.column()), error.line())
        })),
    }
}

enum Value<'a> {
    Null,
    /// With the name of its type.
    Plain(Cow<'a, str>, &'static str),
    Nested(Element<'a>),
}

struct Seed<'s> {
    depth: usize,
    is_in_properties: bool,
    items: &'s mut Budget,
    /// The limit that was passed, which serde's own error cannot carry.
    refusal: &'s mut Option<Diagnostic>,
}

impl Seed<'_> {
    fn inner(&mut self) -> Seed<'_> {
        Seed {
            depth: self.depth + 1,
            is_in_properties: self.is_in_properties,
            items: self.items,
            refusal: self.refusal,
        }
    }

    fn typed<'a>(&self, element: Element<'a>, kind: &'static str) -> Element<'a> {
        element.with("type", self.is_in_properties.then_some(kind.into())).shrunk()
    }

    fn count_item<E: de::Error>(&mut self) -> Result<(), E> {
        *self.refusal = NESTING.check(self.depth).and_then(|()| self.items.spend(1)).err();
        if self.refusal.is_some() { Err(E::custom("over a limit")) } else { Ok(()) }
    }
}

impl<'a> DeserializeSeed<'a> for Seed<'_> {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(mut self, parser: D) -> Result<Value<'a>, D::Error> {
        self.count_item()?;
        parser.deserialize_any(self)
    }
}

/// Keys are not counted: their values are.
struct Key<'s>(Seed<'s>);

impl<'a> DeserializeSeed<'a> for Key<'_> {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Value<'a>, D::Error> {
        parser.deserialize_str(self.0)
    }
}

impl<'a> Visitor<'a> for Seed<'_> {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value<'a>, E> {
        Ok(Value::Plain(if value { "true" } else { "false" }.into(), "bool"))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value<'a>, E> {
        Ok(Value::Plain(value.to_string().into(), "int"))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value<'a>, E> {
        Ok(Value::Plain(value.to_string().into(), "int"))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value<'a>, E> {
        Ok(Value::Plain(format!("{value:?}").into(), "float"))
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Plain(value.into(), STRING))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value<'a>, E> {
        Ok(Value::Plain(value.to_owned().into(), STRING))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Value<'a>, A::Error> {
        let mut array = Element::default();
        while let Some(value) = items.next_element_seed(self.inner())? {
            array.children.push(match value {
                Value::Nested(item) => Element { tag: ITEM.into(), ..item },
                Value::Plain(text, kind) => self.typed(Element { text, ..Element::new(ITEM) }, kind),
                Value::Null => continue,
            });
        }
        Ok(Value::Nested(self.typed(array, "list")))
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut entries: A) -> Result<Value<'a>, A::Error> {
        let mut object = Element::default();
        while let Some(Value::Plain(key, _)) = entries.next_key_seed(Key(self.inner()))? {
            let value = if key.eq_ignore_ascii_case("data") && !self.is_in_properties {
                self.count_item()?;
                cells(entries.next_value()?)
            } else {
                let mut seed = self.inner();
                seed.is_in_properties |= PROPERTY_KEYS.iter().any(|known| key.eq_ignore_ascii_case(known));
                entries.next_value_seed(seed)?
            };
            match value {
                Value::Plain(text, kind) if self.is_in_properties => {
                    object.children.push(self.typed(Element { text, ..Element::new(key) }, kind))
                }
                Value::Plain(text, _) => object.attributes.push((key, text)),
                Value::Nested(child) => object.children.push(Element { tag: key, ..child }),
                Value::Null => {}
            }
        }
        Ok(Value::Nested(self.typed(object, "class")))
    }
}

/// A layer's cells stay text until they are needed. An array, less its brackets, is CSV.
fn cells(raw: &RawValue) -> Value<'_> {
    let text = raw.get();
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    match (between('[', ']'), between('"', '"')) {
        (Some(list), _) => Value::Plain(list.into(), STRING),
        (_, Some(plain)) if !plain.contains('\\') => Value::Plain(plain.into(), STRING),
        _ if text == "null" => Value::Null,
        _ => Value::Plain(serde_json::from_str::<String>(text).map_or(text.into(), Cow::Owned), STRING),
    }
}
