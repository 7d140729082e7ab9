//! From the user's JavaScript values to Rust's. Not every caller has TypeScript, so each value's type is checked.
//!
//! `what` names the value in the error.

use crate::{
    error::{Result, invalid},
    output::key,
};
use wasm_bindgen::prelude::*;

/// Any read may run a getter of the game's. What that throws has to come back as a value: it would otherwise fly through
/// Rust's frames, and leave their borrows and their stack behind.
type Read<T> = std::result::Result<T, JsValue>;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    /// `undefined` if there is no such field, or no object.
    #[wasm_bindgen(catch)]
    fn getField(object: &JsValue, key: &JsValue) -> Read<JsValue>;
    #[wasm_bindgen(catch)]
    fn getItem(list: &JsValue, index: u32) -> Read<JsValue>;
    /// `undefined` for anything but a list.
    #[wasm_bindgen(catch)]
    fn lengthOf(list: &JsValue) -> Read<Option<u32>>;
    #[cfg(feature = "edits")]
    #[wasm_bindgen(catch)]
    fn entriesOf(object: &JsValue) -> Read<JsValue>;
    #[wasm_bindgen(catch)]
    fn xOf(point: &JsValue) -> Read<Option<f64>>;
    #[wasm_bindgen(catch)]
    fn yOf(point: &JsValue) -> Read<Option<f64>>;
    #[wasm_bindgen(catch)]
    fn warnOfUnknown(object: &JsValue, known: &JsValue) -> Read<()>;
}

pub fn field(object: &JsValue, name: &'static str) -> Result<JsValue> {
    Ok(getField(object, &key(name))?)
}

/// Warns once of each key of an object that is not among the `known` ones, which have spaces between them.
pub fn expect_keys(object: &JsValue, known: &'static str) -> Result<()> {
    Ok(warnOfUnknown(object, &key(known))?)
}

/// Reads a field that may be left out.
pub fn optional<T>(
    object: &JsValue,
    name: &'static str,
    read: impl FnOnce(&JsValue, &'static str) -> Result<T>,
) -> Result<Option<T>> {
    if object.is_undefined() {
        return Ok(None);
    }
    let value = field(object, name)?;
    if value.is_null_or_undefined() { Ok(None) } else { read(&value, name).map(Some) }
}

/// Reads a field that is false if it is left out.
pub fn is_set(object: &JsValue, name: &'static str) -> Result<bool> {
    Ok(optional(object, name, flag)?.unwrap_or(false))
}

pub fn flag(value: &JsValue, what: &'static str) -> Result<bool> {
    value.as_bool().ok_or_else(|| invalid(what, "true or false"))
}

pub fn number(value: &JsValue, what: &'static str) -> Result<f64> {
    value.as_f64().ok_or_else(|| invalid(what, "a number"))
}

pub fn single(value: &JsValue, what: &'static str) -> Result<f32> {
    number(value, what).map(|number| number as f32)
}

pub fn text(value: &JsValue, what: &'static str) -> Result<String> {
    value.as_string().ok_or_else(|| invalid(what, "a string"))
}

pub fn pixel(value: &JsValue, what: &'static str) -> Result<[f64; 2]> {
    xOf(value)?.zip(yOf(value)?).map(Into::into).ok_or_else(|| invalid(what, "given as { x, y }, with two numbers"))
}

pub fn point(value: &JsValue, what: &'static str) -> Result<[f32; 2]> {
    pixel(value, what).map(|pixel| pixel.map(|part| part as f32))
}

pub fn points(value: &JsValue, what: &'static str) -> Result<Vec<[f32; 2]>> {
    items(value, what)?.map(|item| point(&item?, what)).collect()
}

/// The keys and values of an object. Anything else has none.
#[cfg(feature = "edits")]
pub fn entries(object: &JsValue) -> Result<Vec<(String, JsValue)>> {
    let pair = |entry: JsValue| Ok((text(&getItem(&entry, 0)?, "key")?, getItem(&entry, 1)?));
    items(&entriesOf(object)?, "entries")?.map(|entry| pair(entry?)).collect()
}

pub fn items(list: &JsValue, what: &'static str) -> Result<impl Iterator<Item = Result<JsValue>>> {
    let length = lengthOf(list)?.ok_or_else(|| invalid(what, "an array"))?;
    Ok((0..length).map(move |index| Ok(getItem(list, index)?)))
}
