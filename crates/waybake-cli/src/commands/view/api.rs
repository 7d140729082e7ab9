//! What the page can ask for. `viewer/src/protocol.ts` has the same messages as types. All positions are pixels.

use super::{
    movers::{Slider, formation_names, preset_names},
    overlays, page, probe,
    reply::{Content, Refusal, Reply},
    route,
    server::Site,
    session::{Shared, Viewpoint},
    world,
};
use oxhttp::model::StatusCode;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use waybake::names::SPEED;

#[derive(Clone)]
pub struct Api {
    pub session: Shared,
}

impl Site for Api {
    /// No part of a path names a file: an image is asked for by its place in the map's list.
    fn get(&self, path: &str, query: &str) -> Reply {
        let session = || self.session.seen_from(&Viewpoint::parse(query));
        let overlay = |name, is_over_art| {
            let snapshot = session().snapshot();
            Some(Content::binary(overlays::draw(name, &snapshot, is_over_art)?.into_packet()))
        };
        let content = match path.split('/').collect::<Vec<_>>()[..] {
            ["", "world"] => Some(Content::json(&world::describe(&session()))),
            ["", "menus"] => Some(Content::json(&menus())),
            ["", "art"] => Some(Content::binary(session().art().packet.clone())),
            ["", "images", index] => index.parse().ok().and_then(|index| session().art().image(index)),
            ["", "overlays", name] => overlay(name, false),
            ["", "overlays", name, "over-art"] => overlay(name, true),
            _ => page::file(path),
        };
        content.ok_or_else(Refusal::not_found)
    }

    fn post(&self, path: &str, query: &str, json: &[u8]) -> Reply {
        let session = || self.session.seen_from(&Viewpoint::parse(query));
        let snapshot = || session().snapshot();
        match path {
            "/act" => call(json, |action| session().act(action)),
            "/frame" => call(json, |request| session().frame(&request)),
            "/route" => call(json, |request| Ok(route::answer(&snapshot(), &request))),
            "/probe" => call(json, |request| probe::answer(&snapshot(), request)),
            "/tuning" => call(json, |request| session().tuning_sheet(request)),
            _ => Err(Refusal::not_found()),
        }
    }
}

/// What the page offers for movers, whatever the map is.
fn menus() -> Value {
    json!({
        "presets": preset_names(),
        "formations": formation_names(),
        "speed": Slider::of(&SPEED),
    })
}

fn call<Q: DeserializeOwned, A: Serialize>(body: &[u8], answer: impl FnOnce(Q) -> anyhow::Result<A>) -> Reply {
    let question = serde_json::from_slice(body).map_err(|error| Refusal(StatusCode::BAD_REQUEST, error.to_string()))?;
    let answer = answer(question).map_err(|error| Refusal(StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")))?;
    Ok(Content::json(&answer))
}
