//! A crowd's events as objects that are told apart by their `type`.

use crate::{
    crowd::number_of,
    output::{ToJs, array, set},
    things::{Things, obstacle},
};
use wasm_bindgen::prelude::*;
use waybake::{Blocker, Event, EventKind, MoverId};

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
        let written = object! { type: crate::output::key(event.kind().name()), mover: self.mover(event.mover()) };
        let add = |name, value| set(&written, name, value);
        match event.kind() {
            EventKind::Blocked { blockers, .. } => add("blockers", array(blockers.iter().map(|&it| self.blocker(it)))),
            EventKind::Yielded { to, .. } => add("to", self.mover(*to)),
            EventKind::Deadlock { with, .. } => add("with", self.mover(*with)),
            EventKind::RetreatFailed { from, .. } => add("from", self.mover(*from)),
            EventKind::GoalSwitched { goal, .. } => add("goal", goal.to_js()),
            EventKind::Dwelling { waypoint, .. } => add("waypoint", waypoint.to_js()),
            EventKind::LinkReached { link, exit, .. } => {
                add("link", self.things.link(*link));
                add("exit", exit.to_js());
            }
            EventKind::ZoneEntered { zone, .. } | EventKind::ZoneLeft { zone, .. } => {
                add("zone", self.things.zone(*zone));
            }
            _ => {}
        }
        written
    }

    fn blocker(&self, blocker: Blocker) -> JsValue {
        match blocker {
            Blocker::Mover(mover) => object! { type: "mover", mover: self.mover(mover) },
            Blocker::Door(door) => object! { type: "door", door: self.things.door(door) },
            Blocker::Obstacle(id) => object! { type: "obstacle", obstacle: obstacle(id) },
            _ => object! { type: "wall" },
        }
    }

    fn mover(&self, mover: MoverId) -> JsValue {
        call(self.movers, number_of(mover))
    }
}
