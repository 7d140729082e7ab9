//! What a mover is doing. Every change of it is made in `orders`.
//!
//! ```text
//!                  an order            reaches a link
//!     any state ─────────────► Travelling ─────────► AtLink
//!                               │  ▲  ▲ ◄───────────
//!       arrives, dwells, or     │  │  │  finish_link
//!       finds no route          │  │  └─────────────────────────────┐
//!                               ▼  │ the wait is over, the          │
//!                  stop            │ quarry leaves, a way opens     │ nobody is left
//!     any state ─────────────► Parked(rest)                         │ to wait for
//!                               │  ▲                                │
//!         has been shoved off   ▼  │ is back                        │
//!                             Returning(rest) ◄─────────────────────┤
//!                                                                   │
//!     Travelling, Parked   is in another's way            gets there│
//!     or Returning ──────────────────────► Retreating ─────► StandingAside
//!
//!                  steer
//!     any state ─────────────► Steered
//! ```
//!
//! A mover that is `Retreating` or `StandingAside` remembers which side of the picture it came from, and goes back to
//! `Travelling` or to `Returning`. Its order goes on meanwhile: a wait can end, or a quarry leave.

use super::{body::Mode, rank::Rank, state::MoverId};
use crate::base::DoorId;
use crate::format::save::pack::packed;
use crate::geometry::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// It walks to its goal, or waits for the route there.
    Travelling,
    /// It stands at a link, and cannot be moved, until the game has played the jump.
    AtLink,
    /// It stands at its goal.
    Parked(Rest),
    /// It was moved off its goal, and walks back.
    Returning(Rest),
    /// It walks to a refuge, to let another mover by. `rest` is `None` if it was travelling.
    Retreating { aside: Aside, rest: Option<Rest> },
    /// It waits in that refuge.
    StandingAside { aside: Aside, rest: Option<Rest> },
    /// The game gives it its velocity.
    Steered { velocity: Vec2 },
}

/// Why a mover stays where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rest {
    Idle,
    Dwelling {
        until: f64,
    },
    Arrived,
    /// There is no room within its range, or its squad has yet to come by.
    Waiting,
    Unreachable,
    /// It waits for the game to open a door on its way.
    AtDoor {
        door: DoorId,
    },
}

/// A mover's making room for another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aside {
    pub to: MoverId,
    pub refuge: Vec2,
    /// The other is lent this rank for as long as this lasts.
    pub rank: Rank,
    pub until: Until,
    /// When it began to stand aside for anyone.
    pub began_at: f64,
    /// When it began to stand aside for this one.
    pub renewed_at: f64,
}

/// What ends a mover's standing aside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    /// The other has passed this point.
    Passed(Vec2),
    /// The other has stood aside too, so that this one can go first.
    StoodAside,
}

impl Activity {
    /// What its neighbours see of it.
    pub fn mode(&self) -> Mode {
        match self {
            Activity::Travelling | Activity::Returning(_) | Activity::Retreating { .. } => Mode::Walking,
            Activity::AtLink | Activity::Parked(_) | Activity::StandingAside { .. } => Mode::Standing,
            Activity::Steered { .. } => Mode::Steered,
        }
    }

    /// Why it belongs at its goal, whether or not it is there just now.
    #[inline]
    pub fn rest(&self) -> Option<Rest> {
        match *self {
            Activity::Parked(rest) | Activity::Returning(rest) => Some(rest),
            Activity::Retreating { rest, .. } | Activity::StandingAside { rest, .. } => rest,
            Activity::Travelling | Activity::AtLink | Activity::Steered { .. } => None,
        }
    }

    #[inline]
    pub fn aside(&self) -> Option<&Aside> {
        match self {
            Activity::Retreating { aside, .. } | Activity::StandingAside { aside, .. } => Some(aside),
            _ => None,
        }
    }

    #[inline]
    pub fn is_yielding(&self) -> bool {
        self.aside().is_some()
    }

    #[inline]
    pub fn is_travelling(&self) -> bool {
        matches!(self, Activity::Travelling)
    }

    /// Whether it is travelling, or will be again once it has let another by.
    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.is_travelling() || (self.is_yielding() && self.rest().is_none())
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.rest() == Some(Rest::Idle)
    }
}

packed!(enum Activity {
    Travelling, AtLink, Parked(rest), Returning(rest), Retreating { aside, rest }, StandingAside { aside, rest },
    Steered { velocity },
});
packed!(enum Rest { Idle, Dwelling { until }, Arrived, Waiting, Unreachable, AtDoor { door } });
packed!(struct Aside { to, refuge, rank, until, began_at, renewed_at });
packed!(
    enum Until {
        Passed(point),
        StoodAside,
    }
);
