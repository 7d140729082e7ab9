//! The records of the section `PROP`.

use super::list::{List, Text};
use crate::base::{Properties, PropertyValue, ranges::DEEPEST_PROPERTY};
use bincode::{
    Decode, Encode,
    de::Decoder,
    enc::Encoder,
    error::{DecodeError, EncodeError},
    impl_borrow_decode,
};

// The byte before a value, which gives its type.
const BOOL: u8 = 0;
const INT: u8 = 1;
const FLOAT: u8 = 2;
const TEXT: u8 = 3;
const LIST: u8 = 4;
const CLASS: u8 = 5;

/// Each list runs beside the level's list of that name. A thing past its end has no properties.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct PropertiesData {
    pub zones: List<StoredProperties>,
    pub doors: List<StoredProperties>,
    pub links: List<StoredProperties>,
    pub markers: List<StoredProperties>,
}

#[derive(Clone, Debug)]
pub struct StoredProperties(pub Properties);

impl PropertiesData {
    pub(super) fn is_empty(&self) -> bool {
        [&self.zones, &self.doors, &self.links, &self.markers].iter().all(|list| list.is_empty())
    }
}

impl List<StoredProperties> {
    /// Those of the thing with this index.
    pub(crate) fn of(&self, index: u32) -> Properties {
        self.get(index as usize).filter(|_| cfg!(feature = "full")).map(|stored| stored.0.clone()).unwrap_or_default()
    }
}

impl Encode for StoredProperties {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        encode_members(&self.0, encoder)
    }
}

impl<C> Decode<C> for StoredProperties {
    fn decode<D: Decoder<Context = C>>(decoder: &mut D) -> Result<StoredProperties, DecodeError> {
        decode_members(decoder, 0).map(StoredProperties)
    }
}

impl_borrow_decode!(StoredProperties);

fn encode_members(members: &Properties, encoder: &mut impl Encoder) -> Result<(), EncodeError> {
    (members.0.len() as u32).encode(encoder)?;
    for (name, value) in members.iter() {
        Text(name.to_owned()).encode(encoder)?;
        encode_value(value, encoder)?;
    }
    Ok(())
}

fn encode_value(value: &PropertyValue, encoder: &mut impl Encoder) -> Result<(), EncodeError> {
    match value {
        PropertyValue::Bool(flag) => (BOOL, flag).encode(encoder),
        PropertyValue::Int(number) => (INT, number).encode(encoder),
        PropertyValue::Float(number) => (FLOAT, number).encode(encoder),
        PropertyValue::Text(text) => (TEXT, Text(text.clone())).encode(encoder),
        PropertyValue::List(items) => {
            (LIST, items.len() as u32).encode(encoder)?;
            items.iter().try_for_each(|item| encode_value(item, encoder))
        }
        PropertyValue::Class(members) => {
            CLASS.encode(encoder)?;
            encode_members(members, encoder)
        }
    }
}

/// `depth` counts the lists and classes round them.
fn decode_members(decoder: &mut impl Decoder, depth: usize) -> Result<Properties, DecodeError> {
    let mut members = Vec::new();
    for _ in 0..u32::decode(decoder)? {
        members.push((Text::decode(decoder)?.0, decode_value(decoder, depth)?));
    }
    Ok(Properties(members.into()))
}

fn decode_value(decoder: &mut impl Decoder, depth: usize) -> Result<PropertyValue, DecodeError> {
    Ok(match u8::decode(decoder)? {
        BOOL => PropertyValue::Bool(bool::decode(decoder)?),
        INT => PropertyValue::Int(i64::decode(decoder)?),
        FLOAT => PropertyValue::Float(f64::decode(decoder)?),
        TEXT => PropertyValue::Text(Text::decode(decoder)?.0),
        LIST if depth < DEEPEST_PROPERTY => {
            let mut items = Vec::new();
            for _ in 0..u32::decode(decoder)? {
                items.push(decode_value(decoder, depth + 1)?);
            }
            PropertyValue::List(items)
        }
        CLASS if depth < DEEPEST_PROPERTY => PropertyValue::Class(decode_members(decoder, depth + 1)?),
        _ => return Err(DecodeError::Other("not a property")),
    })
}
