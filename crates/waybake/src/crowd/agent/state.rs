//! What the game can read of a mover.

use crate::base::FloorId;
use crate::format::save::pack::packed;

/// Names a mover in a crowd, and in the clones that were made of that crowd since it was added. Once the mover is removed
/// the id is an error, never another mover.
///
/// An id does not say which crowd it is from. In another crowd, or in a clone that has added movers of its own, it may
/// be an error or may name some other mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoverId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl MoverId {
    /// The mover's place in [`Crowd::positions`](crate::Crowd::positions). A later mover may be given the same.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The id as a number, for scripts and saved games. The low 32 bits are the index.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The id that [`MoverId::to_bits`] made this number from.
    pub fn from_bits(bits: u64) -> MoverId {
        MoverId { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// What a mover is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has no order.
    Idle,
    /// It waits for its turn to plan a route.
    Planning,
    /// It is on its way, which includes standing in a queue.
    Moving,
    /// It has left its place or its route to let another mover by.
    Yielding,
    /// It waits at a waypoint.
    Dwelling,
    /// It waits at a link for the game to call `finish_link`.
    AtLink,
    /// It has done its order.
    Arrived,
    /// No route leads to its goal.
    Unreachable,
    /// The game gives it its velocity.
    Steered,
    /// It still has its order, and cannot get on with it for now: there is no room within its range, its way has been
    /// jammed for five seconds, it is rooted, or its squad has yet to come by. It goes on by itself when it can.
    Waiting,
    /// It waits before a closed door for the game to open that.
    AtDoor,
}

/// A mover as it was after the last step, in the game's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverState {
    pub(crate) position: [f32; 2],
    pub(crate) floor: FloorId,
    pub(crate) goal_floor: Option<FloorId>,
    pub(crate) velocity: [f32; 2],
    pub(crate) facing: [f32; 2],
    pub(crate) angular_velocity: f32,
    pub(crate) goal: Option<[f32; 2]>,
    pub(crate) status: Status,
    pub(crate) stress: f32,
    pub(crate) last_blocker: Option<(MoverId, u32)>,
}

impl MoverState {
    /// Its centre.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The floor that it is on. On a ramp that may be either of the two.
    pub fn floor(&self) -> FloorId {
        self.floor
    }

    /// The floor of its [goal](MoverState::goal).
    pub fn goal_floor(&self) -> Option<FloorId> {
        self.goal_floor
    }

    /// Its velocity, in units a second. Where a physics engine owns the position, this is the velocity to give it.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity
    }

    /// The way that it faces, as a vector of length 1.
    pub fn facing(&self) -> [f32; 2] {
        self.facing
    }

    /// How fast its facing turns, in radians a second. It is positive from the x axis towards the y axis.
    pub fn angular_velocity(&self) -> f32 {
        self.angular_velocity
    }

    /// The waypoint, goal or place in a formation that it is making for or has reached. Where that is shared or taken,
    /// this is the mover's own spot near it.
    pub fn goal(&self) -> Option<[f32; 2]> {
        self.goal
    }

    /// From 0 to 1. It grows over five seconds while the mover gets nowhere, and falls twice as fast otherwise.
    pub fn stress(&self) -> f32 {
        self.stress
    }

    /// The mover that it was last blocked by, and how often that one has blocked it lately.
    pub fn last_blocker(&self) -> Option<(MoverId, u32)> {
        self.last_blocker
    }

    /// What it is doing.
    pub fn status(&self) -> Status {
        self.status
    }
}

packed!(struct MoverId { index, generation });
