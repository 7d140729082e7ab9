//! What one mover, or the solver, does to another. The parts that only look return these, and `orders` applies them.

use super::agent::{activity::Until, rank::Rank};
use crate::geometry::Vec2;

#[derive(Clone, Copy, Debug)]
pub enum Effect {
    LendRank {
        to: usize,
        rank: Rank,
    },
    /// One mover is close behind another that goes the same way.
    FallIn {
        follower: usize,
        leader: usize,
    },
    StandAside {
        mover: usize,
        to: usize,
        refuge: Vec2,
        until: Until,
        rank: Rank,
    },
    /// A mover that stands aside goes back to its own business.
    Resume {
        mover: usize,
    },
    /// A mover has no way of making room.
    Cornered {
        mover: usize,
    },
    Deadlock {
        mover: usize,
        with: usize,
    },
    RetreatFailed {
        mover: usize,
        from: usize,
    },
    /// A mover is to stand on another spot than it meant to.
    Reassign {
        mover: usize,
        spot: Vec2,
    },
    /// A mover has come to the border of a zone or of slow ground, in a move from this point.
    Crossed {
        mover: usize,
        from: Vec2,
    },
    /// `is_parting` if it was shoved by one that is getting out of an overlap.
    Shoved {
        mover: usize,
        by: usize,
        is_parting: bool,
    },
    /// A mover has stepped out of one that it overlaps.
    Parted {
        mover: usize,
    },
    /// A mover has come to the point where it was to stop.
    Halted {
        mover: usize,
    },
}
