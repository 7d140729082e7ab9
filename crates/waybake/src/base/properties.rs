//! The custom properties of a marker, a door, a link or a zone.

use std::{collections::BTreeMap, sync::Arc};

/// Named values that the map's author gave a thing, for the game to read. They are cheap to clone.
///
/// ```
/// use waybake::{Properties, PropertyValue};
///
/// let chest = Properties::from_iter([("gold", PropertyValue::from(25)), ("key", "brass".into())]);
/// assert_eq!(chest.get("gold").and_then(PropertyValue::as_int), Some(25));
/// assert_eq!(chest.get("key").and_then(PropertyValue::as_str), Some("brass"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) Arc<[(String, PropertyValue)]>);

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue {
    /// A bool.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number that Tiled calls a float.
    Float(f64),
    /// A string, a colour, a file's path, an enum's value, or the name of the object that is referred to.
    Text(String),
    /// A list, or the flags of an enum that are set.
    List(Vec<PropertyValue>),
    /// The members of a custom class.
    Class(Properties),
}

impl Properties {
    /// The value of the property with exactly this name.
    pub fn get(&self, name: &str) -> Option<&PropertyValue> {
        self.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Each name and its value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &PropertyValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Of two with one name, the later counts.
impl<N: Into<String>, V: Into<PropertyValue>> FromIterator<(N, V)> for Properties {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(entries: I) -> Properties {
        let mut by_name = BTreeMap::new();
        for (name, value) in entries {
            by_name.insert(name.into(), value.into());
        }
        Properties(by_name.into_iter().collect())
    }
}

impl PropertyValue {
    /// The value, if it is a bool.
    pub fn as_bool(&self) -> Option<bool> {
        if let PropertyValue::Bool(flag) = *self { Some(flag) } else { None }
    }

    /// The value, if it is a whole number.
    pub fn as_int(&self) -> Option<i64> {
        if let PropertyValue::Int(number) = *self { Some(number) } else { None }
    }

    /// The value, if it is a number of either kind.
    pub fn as_float(&self) -> Option<f64> {
        if let PropertyValue::Float(number) = *self { Some(number) } else { self.as_int().map(|number| number as f64) }
    }

    /// The value, if it is a text.
    pub fn as_str(&self) -> Option<&str> {
        if let PropertyValue::Text(text) = self { Some(text) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[PropertyValue]> {
        if let PropertyValue::List(items) = self { Some(items) } else { None }
    }

    /// The members, if it is a class.
    pub fn as_class(&self) -> Option<&Properties> {
        if let PropertyValue::Class(members) = self { Some(members) } else { None }
    }
}

macro_rules! values_from {
    ($($kind:ty => $variant:ident),+) => {$(
        impl From<$kind> for PropertyValue {
            fn from(value: $kind) -> PropertyValue {
                PropertyValue::$variant(value.into())
            }
        }
    )+};
}

values_from!(bool => Bool, i32 => Int, i64 => Int, f64 => Float, &str => Text, String => Text, Vec<PropertyValue> => List, Properties => Class);
