//! From Rust values to plain JavaScript ones.

use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use waybake::{Properties, PropertyValue};

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    fn point(x: f32, y: f32) -> JsValue;
    fn newArray() -> JsValue;
    fn bigintOf(high: u32, low: u32) -> JsValue;
    pub fn newObject() -> JsValue;
    fn push(array: &JsValue, item: JsValue);
    fn setField(object: &JsValue, key: &JsValue, value: JsValue);
    fn defineField(object: &JsValue, key: &str, value: JsValue);
    /// Copies into `target` if that is of the right length, and into a new array otherwise.
    pub fn refill(target: &JsValue, values: &[f32]) -> JsValue;
}

/// Builds an object, whose keys are spelled as JavaScript spells them.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let object = $crate::output::newObject();
        $($crate::output::set(&object, stringify!($key), $crate::output::ToJs::to_js($value));)*
        object
    }};
}

pub fn set(object: &JsValue, name: &'static str, value: JsValue) {
    setField(object, &key(name), value);
}

/// A key as a JavaScript string. Each is decoded once, since that costs more than all else in a small object.
pub fn key(key: &'static str) -> JsValue {
    thread_local!(static KEYS: RefCell<Vec<(&'static str, JsValue)>> = const { RefCell::new(Vec::new()) });
    KEYS.with_borrow_mut(|keys| {
        let index = keys.iter().position(|(known, _)| std::ptr::eq(*known, key)).unwrap_or_else(|| {
            keys.push((key, key.into()));
            keys.len() - 1
        });
        keys[index].1.clone()
    })
}

/// One of the runtime's names as a key in JavaScript. Each is spelled once, and then kept for good.
pub fn camel_case(name: &'static str) -> &'static str {
    thread_local!(static SPELLED: RefCell<Vec<(&'static str, &'static str)>> = const { RefCell::new(Vec::new()) });
    SPELLED.with_borrow_mut(|spelled| {
        let index = spelled.iter().position(|&(known, _)| known == name).unwrap_or_else(|| {
            spelled.push((name, waybake::names::camel_case(name).leak()));
            spelled.len() - 1
        });
        spelled[index].1
    })
}

pub fn array(items: impl IntoIterator<Item = impl ToJs>) -> JsValue {
    let array = newArray();
    items.into_iter().for_each(|item| push(&array, item.to_js()));
    array
}

pub trait ToJs {
    fn to_js(self) -> JsValue;
}

macro_rules! as_they_are {
    ($($kind:ty),+) => {$(
        impl ToJs for $kind {
            fn to_js(self) -> JsValue {
                self.into()
            }
        }
    )+};
}

as_they_are!(JsValue, &str, bool, f32, f64, u32, usize);

/// In halves, since the translation to plain JavaScript cannot pass 64 bits at once.
impl ToJs for u64 {
    fn to_js(self) -> JsValue {
        bigintOf((self >> 32) as u32, self as u32)
    }
}

impl ToJs for [f32; 2] {
    fn to_js(self) -> JsValue {
        point(self[0], self[1])
    }
}

impl ToJs for &[[f32; 2]] {
    fn to_js(self) -> JsValue {
        array(self.iter().copied())
    }
}

impl ToJs for &Properties {
    fn to_js(self) -> JsValue {
        let object = newObject();
        if cfg!(feature = "full") {
            self.iter().for_each(|(name, value)| defineField(&object, name, value.to_js()));
        }
        object
    }
}

impl ToJs for &PropertyValue {
    fn to_js(self) -> JsValue {
        match self {
            PropertyValue::Bool(flag) => flag.to_js(),
            PropertyValue::Text(text) => text.as_str().to_js(),
            PropertyValue::List(items) => array(items),
            PropertyValue::Class(members) => members.to_js(),
            _ => self.as_float().to_js(),
        }
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(self) -> JsValue {
        self.map_or(JsValue::UNDEFINED, T::to_js)
    }
}
