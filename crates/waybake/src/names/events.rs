//! What each kind of event carries, so that a binding converts a few types of field and knows no kind of event.
//! An event's own name is [`EventKind::name`].

use crate::base::{DoorId, LinkId, ObstacleId, ZoneId};
use crate::crowd::agent::state::MoverId;
use crate::crowd::events::{Blocker, EventKind};

/// The value of one field of an event or a blocker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventField<'a> {
    /// Another mover.
    Mover(&'a MoverId),
    /// A door.
    Door(&'a DoorId),
    /// A link.
    Link(&'a LinkId),
    /// A zone.
    Zone(&'a ZoneId),
    /// An obstacle that was placed at run time.
    Obstacle(&'a ObstacleId),
    /// A position in the game's coordinates.
    Point(&'a [f32; 2]),
    /// The two ends of a wall, if there is one.
    Segment(&'a Option<[[f32; 2]; 2]>),
    /// An index or a count.
    Whole(&'a usize),
    /// All that stands in a mover's way. [`blocker_parts`] takes each apart.
    Blockers(&'a [Blocker]),
}

/// Takes each variant of `EventKind` with its fields. A variant or a field that is left out does not compile.
macro_rules! events {
    ($($variant:ident { $($field:ident: $kind:ident),* },)+) => {
        /// Every kind of event: the name of its variant in Rust, and the names of its fields.
        pub const EVENTS: &[(&str, &[&str])] = &[$((stringify!($variant), &[$(stringify!($field)),*])),+];

        /// The name and the value of each field of an event.
        pub fn event_fields(kind: &EventKind) -> Vec<(&'static str, EventField<'_>)> {
            match kind {
                $(EventKind::$variant { $($field),* } => vec![$((stringify!($field), EventField::$kind($field))),*],)+
            }
        }
    };
}

events! {
    Arrived {},
    Unreachable {},
    Blocked { blockers: Blockers, times: Whole, wall: Segment },
    Yielded { to: Mover },
    Deadlock { with: Mover },
    RetreatFailed { from: Mover },
    BoxedIn {},
    PushedThrough {},
    GoalSwitched { goal: Point },
    Dwelling { waypoint: Whole },
    LinkReached { link: Link, exit: Point },
    ZoneEntered { zone: Zone },
    ZoneLeft { zone: Zone },
    Contended { with: Mover },
    Scattered { from: Mover },
    MovedOut { from: Point },
    NoRoom {},
    LedgeReached { link: Link, exit: Point },
    LinkMet { link: Link, exit: Point },
    DoorReached { door: Door },
}

/// The name of a blocker's kind, and which one of that kind it is, if they can be told apart.
pub fn blocker_parts(blocker: &Blocker) -> (&'static str, Option<EventField<'_>>) {
    match blocker {
        Blocker::Mover(mover) => ("mover", Some(EventField::Mover(mover))),
        Blocker::Door(door) => ("door", Some(EventField::Door(door))),
        Blocker::Obstacle(obstacle) => ("obstacle", Some(EventField::Obstacle(obstacle))),
        Blocker::Wall => ("wall", None),
    }
}
