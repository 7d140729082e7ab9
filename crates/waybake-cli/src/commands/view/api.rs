//! What the page can ask for. `viewer/src/protocol.ts` has the same messages as types. All positions are pixels.

use super::{
    movers::{Slider, preset_names},
    overlays, page, probe,
    reply::{Content, Refusal, Reply},
    route,
    server::Site,
    session::Shared,
    world,
};
use oxhttp::model::StatusCode;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use waybake::names::{FORMATIONS, SPEED};

#[derive(Clone)]
pub struct Api {
    pub session: Shared,
}

impl Site for Api {
    /// No part of a path names a file: an image is asked for by its place in the map's list.
    fn get(&self, path: &str) -> Reply {
        let session = &self.session;
        let content = match path.split('/').collect::<Vec<_>>()[..] {
            ["", "world"] => Some(Content::json(&world::describe(&session.lock()))),
            ["", "menus"] => Some(Content::json(&menus())),
            ["", "art"] => Some(Content::binary(session.lock().art().packet.clone())),
            ["", "images", index] => index.parse().ok().and_then(|index| session.lock().art().image(index)),
            ["", "overlays", name] => self.overlay(name, false),
            ["", "overlays", name, "over-art"] => self.overlay(name, true),
            _ => page::file(path),
        };
        content.ok_or_else(Refusal::not_found)
    }

    fn post(&self, path: &str, json: &[u8]) -> Reply {
        let session = &self.session;
        match path {
            "/act" => call(json, |action| session.lock().act(action)),
            "/frame" => call(json, |request| session.lock().frame(&request)),
            "/route" => call(json, |request| Ok(route::answer(&session.snapshot(), &request))),
            "/probe" => call(json, |request| probe::answer(&session.snapshot(), request)),
            "/tuning" => call(json, |request| session.lock().tuning_sheet(request)),
            _ => Err(Refusal::not_found()),
        }
    }
}

impl Api {
    fn overlay(&self, name: &str, is_over_art: bool) -> Option<Content> {
        let drawing = overlays::draw(name, &self.session.snapshot(), is_over_art)?;
        Some(Content::binary(drawing.into_packet()))
    }
}

/// What the page offers for movers, whatever the map is.
fn menus() -> Value {
    json!({
        "presets": preset_names(),
        "formations": FORMATIONS.names().collect::<Value>(),
        "speed": Slider::of(&SPEED),
    })
}

fn call<Q: DeserializeOwned, A: Serialize>(body: &[u8], answer: impl FnOnce(Q) -> anyhow::Result<A>) -> Reply {
    let question = serde_json::from_slice(body).map_err(|error| Refusal(StatusCode::BAD_REQUEST, error.to_string()))?;
    let answer = answer(question).map_err(|error| Refusal(StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")))?;
    Ok(Content::json(&answer))
}
