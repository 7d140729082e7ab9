//! Navigation for 2D games: the runtime.
#![allow(dead_code)]

mod api;
mod coordinates;
mod crowd;
mod embed;
mod error;
#[allow(missing_docs)]
mod geometry;
mod ids;
#[doc(hidden)]
pub mod internal;
mod mover;
mod route;
mod world;

pub use api::{LoadError, NavMap, Pathfinder};
pub use coordinates::Coordinates;
pub use crowd::{Budget, Crowd, Formation, Mover, Work};
pub use error::Error;
pub use ids::{DoorId, LinkId, ObstacleId, ProfileId, ZoneId};
pub use mover::{Blocker, Detail, Event, EventKind, MoverId, MoverSettings, MoverState, Order, Status};
pub use route::{Route, RouteLink, RouteOptions};
pub use world::{Door, Ground, Link, Marker, Profile, Zone};
