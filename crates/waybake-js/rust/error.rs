//! Rust's errors as the package's `WaybakeError`: the same message, a code, and what else the error knows.

use crate::output::array;
use wasm_bindgen::prelude::*;
use waybake::{Error, LoadError, RestoreError};

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    fn newError(code: &str, message: &str, details: JsValue) -> JsValue;
}

/// What an export returns to have it thrown.
pub struct Thrown(JsValue);

pub type Result<T> = std::result::Result<T, Thrown>;

impl Thrown {
    pub fn new(code: &str, error: &dyn std::fmt::Display, details: JsValue) -> Thrown {
        Thrown(newError(code, &error.to_string(), details))
    }
}

#[cold]
pub fn invalid(what: &'static str, expected: &'static str) -> Thrown {
    waybake::internal::errors::invalid(what, expected).into()
}

/// What a getter of the game's has thrown is thrown on.
impl From<JsValue> for Thrown {
    fn from(thrown: JsValue) -> Thrown {
        Thrown(thrown)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> JsValue {
        thrown.0
    }
}

impl From<Error> for Thrown {
    #[cold]
    fn from(error: Error) -> Thrown {
        let code = match error {
            Error::StartOutside => "start_outside",
            Error::GoalOutside => "goal_outside",
            Error::Unreachable => "unreachable",
            Error::InWall { .. } => "in_wall",
            Error::NoGrid => "no_grid",
            Error::NotFinite { .. } => "not_finite",
            Error::UnknownName { .. } => "unknown_name",
            Error::UnknownId { .. } => "unknown_id",
            _ => "invalid",
        };
        let details = match &error {
            Error::InWall { nearest, .. } => object! { nearest: *nearest },
            Error::UnknownName { known, .. } => object! { known: array(known.iter().map(String::as_str)) },
            _ => JsValue::UNDEFINED,
        };
        Thrown::new(code, &error, details)
    }
}

impl From<LoadError> for Thrown {
    fn from(error: LoadError) -> Thrown {
        let code = match error {
            LoadError::NotABlob => "not_a_blob",
            LoadError::TooNew { .. } | LoadError::NeedsFull => "too_new",
            _ => "damaged",
        };
        Thrown::new(code, &error, JsValue::UNDEFINED)
    }
}

impl From<RestoreError> for Thrown {
    fn from(error: RestoreError) -> Thrown {
        let code = match error {
            RestoreError::NotASave | RestoreError::OtherKind { .. } => "not_a_save",
            RestoreError::OtherMap { .. } => "other_map",
            RestoreError::TooNew { .. } => "too_new",
            _ => "damaged",
        };
        Thrown::new(code, &error, JsValue::UNDEFINED)
    }
}
