//! What a request is answered with: content, or a refusal.

use oxhttp::model::StatusCode;

pub const JSON: &str = "application/json";

pub type Reply = Result<Content, Refusal>;

pub struct Content {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Content {
    pub fn json(value: &impl serde::Serialize) -> Content {
        Content { media_type: JSON, bytes: serde_json::to_vec(value).unwrap_or_default() }
    }

    pub fn binary(bytes: Vec<u8>) -> Content {
        Content { media_type: "application/octet-stream", bytes }
    }
}

/// Why a request was not met, in words that the page shows.
pub struct Refusal(pub StatusCode, pub String);

impl Refusal {
    pub fn not_found() -> Refusal {
        Refusal(StatusCode::NOT_FOUND, "there is no such thing here".into())
    }
}
