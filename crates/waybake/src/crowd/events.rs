//! What happened to movers during a step.

use super::agent::state::MoverId;
use crate::base::{DoorId, LinkId, ObstacleId, ZoneId};
use crate::format::save::pack::packed;

/// Something that happened to a mover during a step. It is sent when the thing begins, not for as long as it lasts.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub(crate) mover: MoverId,
    pub(crate) kind: EventKind,
}

impl Event {
    /// Whom it happened to.
    pub fn mover(&self) -> MoverId {
        self.mover
    }

    /// What happened.
    pub fn kind(&self) -> &EventKind {
        &self.kind
    }
}

/// What can happen to a mover.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It has reached its goal, caught up with its quarry, or come to rest in its formation.
    Arrived,
    /// No route leads to its goal. It tries again whenever something on the map opens.
    Unreachable,
    /// It has got nowhere for a second.
    #[non_exhaustive]
    Blocked {
        /// All that stands in its way: movers first, then doors, obstacles and walls.
        blockers: Vec<Blocker>,
        /// How often the mover that it waits for has blocked it lately, this time included. 0 if it waits for none.
        times: usize,
        /// The ends of the nearest of the map's own walls among the blockers.
        wall: Option<[[f32; 2]; 2]>,
    },
    /// It is leaving its place or its route to let another mover by.
    #[non_exhaustive]
    Yielded {
        /// The mover that has the right of way.
        to: MoverId,
    },
    /// It and another mover each keep the other from going on. The crowd now sorts that out, if it can be done.
    #[non_exhaustive]
    Deadlock {
        /// The mover in its way.
        with: MoverId,
    },
    /// It should give way, and has nowhere to go.
    #[non_exhaustive]
    RetreatFailed {
        /// The mover that it should give way to.
        from: MoverId,
    },
    /// It is shut in on all sides. The parked movers round it scatter.
    BoxedIn,
    /// It has been stuck for as long as its settings allow, and now walks through other movers.
    PushedThrough,
    /// It has given up its goal for the next that its order names.
    #[non_exhaustive]
    GoalSwitched {
        /// The new goal.
        goal: [f32; 2],
    },
    /// It has begun to wait at a waypoint.
    #[non_exhaustive]
    Dwelling {
        /// The waypoint's index in the order.
        waypoint: usize,
    },
    /// It stands at a link, and waits until the game has played the jump and calls `finish_link`.
    #[non_exhaustive]
    LinkReached {
        /// Which link.
        link: LinkId,
        /// Where it will come out.
        exit: [f32; 2],
    },
    /// Its centre has come into a zone.
    #[non_exhaustive]
    ZoneEntered {
        /// Which zone.
        zone: ZoneId,
    },
    /// Its centre has left a zone.
    #[non_exhaustive]
    ZoneLeft {
        /// Which zone.
        zone: ZoneId,
    },
    /// It and another mover cannot both go on, and the crowd is about to decide which gives way.
    #[non_exhaustive]
    Contended {
        /// The mover in its way.
        with: MoverId,
    },
    /// It steps away from a mover that it has boxed in.
    #[non_exhaustive]
    Scattered {
        /// The mover that is boxed in.
        from: MoverId,
    },
    /// It has been put on the nearest free ground, because a door or an obstacle landed on it, it was put deep in a wall,
    /// or it was one of a heap.
    #[non_exhaustive]
    MovedOut {
        /// Where it was.
        from: [f32; 2],
    },
    /// It has found no room within its range, and waits nearby until there is some.
    NoRoom,
    /// It sets out across one-way ground, at its own speed and over any mover in between. The game may draw a hop.
    #[non_exhaustive]
    LedgeReached {
        /// The link that stands for this part of the ground.
        link: LinkId,
        /// Where it will come down.
        exit: [f32; 2],
    },
    /// It is steered, and has walked up to a link. To take that, play the jump and call `set_position` with the exit.
    #[non_exhaustive]
    LinkMet {
        /// Which link.
        link: LinkId,
        /// Where it would come out.
        exit: [f32; 2],
    },
    /// It stands before a closed door that it [may open](crate::MoverSettings::opens_doors), and goes on by itself once
    /// the game has opened that.
    #[non_exhaustive]
    DoorReached {
        /// Which door.
        door: DoorId,
    },
}

impl EventKind {
    /// Its name in snake case, such as `"link_reached"`.
    pub fn name(&self) -> &'static str {
        match self {
            EventKind::Arrived => "arrived",
            EventKind::Unreachable => "unreachable",
            EventKind::Blocked { .. } => "blocked",
            EventKind::Yielded { .. } => "yielded",
            EventKind::Deadlock { .. } => "deadlock",
            EventKind::RetreatFailed { .. } => "retreat_failed",
            EventKind::BoxedIn => "boxed_in",
            EventKind::PushedThrough => "pushed_through",
            EventKind::GoalSwitched { .. } => "goal_switched",
            EventKind::Dwelling { .. } => "dwelling",
            EventKind::LinkReached { .. } => "link_reached",
            EventKind::ZoneEntered { .. } => "zone_entered",
            EventKind::ZoneLeft { .. } => "zone_left",
            EventKind::Contended { .. } => "contended",
            EventKind::Scattered { .. } => "scattered",
            EventKind::MovedOut { .. } => "moved_out",
            EventKind::NoRoom => "no_room",
            EventKind::LedgeReached { .. } => "ledge_reached",
            EventKind::LinkMet { .. } => "link_met",
            EventKind::DoorReached { .. } => "door_reached",
        }
    }
}

/// Something in a mover's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocker {
    /// Another mover.
    Mover(MoverId),
    /// A closed door.
    Door(DoorId),
    /// An obstacle that was placed at run time.
    Obstacle(ObstacleId),
    /// The map's own walls.
    Wall,
}

packed!(struct Event { mover, kind });
packed!(enum EventKind {
    Arrived, Unreachable, Blocked { blockers, times, wall }, Yielded { to }, Deadlock { with }, RetreatFailed { from },
    BoxedIn, PushedThrough, GoalSwitched { goal }, Dwelling { waypoint }, LinkReached { link, exit }, ZoneEntered { zone },
    ZoneLeft { zone }, Contended { with }, Scattered { from }, MovedOut { from }, NoRoom,
    LedgeReached { link, exit }, LinkMet { link, exit }, DoorReached { door },
});
packed!(
    enum Blocker {
        Mover(mover),
        Door(door),
        Obstacle(obstacle),
        Wall,
    }
);
