//! The crowd's latest events, in words.

use serde::Serialize;
use std::collections::VecDeque;
use waybake::{
    Blocker, Event, MoverId, NavMap,
    names::{EventField, blocker_parts, event_fields},
};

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
        let wording = Wording { map, number_of };
        let phrases = event_fields(event.kind()).into_iter().filter_map(|(name, field)| wording.phrase(name, field));
        self.push(seconds, number_of(event.mover()), event.kind().name(), phrases.collect::<Vec<_>>().join(" "));
    }

    /// Says that the viewer has taken a mover away by itself.
    pub fn add_removal(&mut self, seconds: f64, mover: u64, why: &str) {
        self.push(seconds, mover, "removed", format!("because {why}"));
    }

    fn push(&mut self, seconds: f64, mover: u64, kind: &'static str, detail: String) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.last_number += 1;
        self.entries.push_back(Entry { number: self.last_number, seconds, mover, kind, detail });
    }

    pub fn after(&self, number: u64) -> Vec<Entry> {
        self.entries.iter().filter(|entry| entry.number > number).cloned().collect()
    }
}

/// Puts the fields of events into words.
struct Wording<'a> {
    map: &'a NavMap,
    number_of: &'a dyn Fn(MoverId) -> u64,
}

impl Wording<'_> {
    /// What follows the event's name: "to #3" after "yielded", or "gate" after "link reached".
    fn phrase(&self, name: &str, field: EventField<'_>) -> Option<String> {
        let thing = self.thing(field)?;
        Some(match field {
            EventField::Mover(_) => format!("{name} {thing}"),
            EventField::Blockers(_) => format!("by {thing}"),
            _ => thing,
        })
    }

    /// `None` for what the log leaves out.
    fn thing(&self, field: EventField<'_>) -> Option<String> {
        Some(match field {
            EventField::Mover(&id) => format!("#{}", (self.number_of)(id)),
            EventField::Door(id) => self.map.doors().get(id.index())?.name().into(),
            EventField::Link(id) => self.map.links().get(id.index())?.name().into(),
            EventField::Zone(id) => self.map.zones().get(id.index())?.name().into(),
            EventField::Obstacle(_) => "a building".into(),
            EventField::Point(_) | EventField::Segment(_) | EventField::Whole(_) | EventField::Blockers([]) => {
                return None;
            }
            EventField::Blockers(blockers) => {
                blockers.iter().map(|blocker| self.blocker(blocker)).collect::<Vec<_>>().join(", ")
            }
        })
    }

    fn blocker(&self, blocker: &Blocker) -> String {
        let (kind, thing) = blocker_parts(blocker);
        thing.and_then(|thing| self.thing(thing)).unwrap_or_else(|| format!("a {kind}"))
    }
}
