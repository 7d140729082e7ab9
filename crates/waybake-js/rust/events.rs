//! A crowd's events as objects that are told apart by their `type`.

use crate::{
    mover_ids::number_of,
    output::{ToJs, array, camel_case, key, set},
    things::{Things, obstacle},
};
use wasm_bindgen::prelude::*;
use waybake::{
    Blocker, Event, MoverId,
    names::{EventField, blocker_parts, event_fields},
};

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    fn call(function: &JsValue, argument: f64) -> JsValue;
}

pub struct EventWriter<'a> {
    pub things: &'a Things,
    /// A function from a mover's id to its object.
    pub movers: &'a JsValue,
}

impl EventWriter<'_> {
    pub fn event(&self, event: &Event) -> JsValue {
        let written = object! { type: key(event.kind().name()), mover: self.mover(event.mover()) };
        for (name, value) in event_fields(event.kind()) {
            set(&written, camel_case(name), self.field(value));
        }
        written
    }

    fn field(&self, field: EventField<'_>) -> JsValue {
        match field {
            EventField::Mover(&mover) => self.mover(mover),
            EventField::Door(&door) => self.things.door(door),
            EventField::Link(&link) => self.things.link(link),
            EventField::Zone(&zone) => self.things.zone(zone),
            EventField::Obstacle(&id) => obstacle(id).to_js(),
            EventField::Point(point) => point.to_js(),
            EventField::Segment(ends) => ends.map(array).to_js(),
            EventField::Whole(number) => number.to_js(),
            EventField::Blockers(blockers) => array(blockers.iter().map(|blocker| self.blocker(blocker))),
        }
    }

    /// The thing that blocks is in a field that has the name of its type: `{ type: "door", door }`.
    fn blocker(&self, blocker: &Blocker) -> JsValue {
        let (kind, thing) = blocker_parts(blocker);
        let written = object! { type: key(kind) };
        if let Some(thing) = thing {
            set(&written, camel_case(kind), self.field(thing));
        }
        written
    }

    fn mover(&self, mover: MoverId) -> JsValue {
        call(self.movers, number_of(mover))
    }
}
