//! What the page can ask for. `viewer/src/protocol.ts` has the same messages as types. All positions are pixels.

use super::{
    overlays, queries,
    server::{Content, Refusal},
    session::Shared,
    tuning::{self, Slider},
    world,
};
use oxhttp::model::StatusCode;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use waybake::names::{FORMATIONS, SPEED};

const PACKET: &str = "application/octet-stream";

/// No part of a path names a file: an image is asked for by its place in the map's list.
pub fn get(path: &str, session: &Shared) -> Option<Content> {
    let packet = |bytes| Content { media_type: PACKET, bytes };
    match path.split('/').collect::<Vec<_>>()[..] {
        ["", "world"] => Some(Content::json(&world::describe(&session.lock()))),
        ["", "menus"] => Some(Content::json(&menus())),
        ["", "art"] => Some(packet(session.lock().art.packet.clone())),
        ["", "images", index] => session.lock().art.image(index.parse().ok()?),
        ["", "overlays", name, ref rest @ ..] if matches!(rest, [] | ["over-art"]) => {
            overlays::draw(name, &session.snapshot(), !rest.is_empty()).map(|drawing| packet(drawing.into_packet()))
        }
        _ => None,
    }
}

pub fn post(path: &str, body: &[u8], session: &Shared) -> Result<Content, Refusal> {
    match path {
        "/act" => call(body, |action| session.lock().act(action)),
        "/frame" => call(body, |request| session.lock().frame(&request)),
        "/route" => call(body, |request| Ok(queries::route(&session.snapshot(), &request))),
        "/probe" => call(body, |point| queries::probe(&session.snapshot(), point)),
        "/tuning" => call(body, |request| session.lock().tuning_sheet(request)),
        _ => Err(Refusal::not_found()),
    }
}

/// What the page offers for movers, whatever the map is.
fn menus() -> Value {
    json!({
        "presets": tuning::preset_names(),
        "formations": FORMATIONS.names().collect::<Value>(),
        "speed": Slider::of(&SPEED),
    })
}

fn call<Q: DeserializeOwned, A: Serialize>(
    body: &[u8],
    answer: impl FnOnce(Q) -> anyhow::Result<A>,
) -> Result<Content, Refusal> {
    let question = serde_json::from_slice(body).map_err(|error| Refusal(StatusCode::BAD_REQUEST, error.to_string()))?;
    let answer = answer(question).map_err(|error| Refusal(StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")))?;
    Ok(Content::json(&answer))
}
