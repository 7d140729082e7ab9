//! The crowd's latest events, in words.

use serde::Serialize;
use std::collections::VecDeque;
use waybake::{Blocker, Event, EventKind, MoverId, NavMap};

const MOST_ENTRIES: usize = 200;

pub struct Log {
    entries: VecDeque<Entry>,
    last_number: u64,
}

#[derive(Clone, Serialize)]
pub struct Entry {
    number: u64,
    seconds: f64,
    mover: u64,
    kind: &'static str,
    detail: String,
}

impl Log {
    pub fn new(last_number: u64) -> Log {
        Log { entries: VecDeque::new(), last_number }
    }

    pub fn add(&mut self, seconds: f64, event: &Event, map: &NavMap, number_of: &dyn Fn(MoverId) -> u64) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.last_number += 1;
        let (mover, kind, detail) =
            (number_of(event.mover()), event.kind().name(), detail(event.kind(), map, number_of));
        self.entries.push_back(Entry { number: self.last_number, seconds, mover, kind, detail });
    }

    pub fn after(&self, number: u64) -> Vec<Entry> {
        self.entries.iter().filter(|entry| entry.number > number).cloned().collect()
    }
}

fn detail(kind: &EventKind, map: &NavMap, number_of: &dyn Fn(MoverId) -> u64) -> String {
    let mover = |id| format!("#{}", number_of(id));
    let blocker = |blocker: &Blocker| match *blocker {
        Blocker::Mover(id) => mover(id),
        Blocker::Door(id) => map.doors().iter().filter(|door| door.id() == id).map(|door| door.name()).collect(),
        Blocker::Obstacle(_) => "a building".into(),
        _ => "a wall".into(),
    };
    match kind {
        EventKind::Blocked { blockers, .. } if !blockers.is_empty() => {
            format!("by {}", blockers.iter().map(blocker).collect::<Vec<_>>().join(", "))
        }
        EventKind::Yielded { to, .. } => format!("to {}", mover(*to)),
        EventKind::Deadlock { with, .. } => format!("with {}", mover(*with)),
        EventKind::RetreatFailed { from, .. } => format!("from {}", mover(*from)),
        EventKind::LinkReached { link, .. } => {
            map.links().iter().filter(|known| known.id() == *link).map(|known| known.name()).collect()
        }
        EventKind::ZoneEntered { zone, .. } | EventKind::ZoneLeft { zone, .. } => {
            map.zones().iter().filter(|known| known.id() == *zone).map(|known| known.name()).collect()
        }
        _ => String::new(),
    }
}
