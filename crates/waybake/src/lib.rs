//! Navigation for 2D games: loads a map that was baked from Tiled, answers route queries in microseconds, and drives
//! movers and crowds.
//!
//! ```
//! # let bytes = include_bytes!("../examples/town.nav");
//! let map = waybake::NavMap::from_bytes(bytes)?;
//! let route = map.route(map.markers()[0].position(), map.markers()[1].position())?;
//! println!("{:?}", route.points());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Points go in as anything that converts to `[f32; 2]`, such as any version of glam's `Vec2`, and come out as
//! `[f32; 2]`. They are in the game's [`Coordinates`]. The same input gives the same bits on every platform.

mod bindings;
#[allow(missing_docs)]
mod blob;
mod coordinates;
mod crowd;
mod embed;
mod error;
#[allow(missing_docs)]
mod geometry;
#[allow(missing_docs)]
mod grid;
#[allow(missing_docs)]
mod hierarchy;
mod ids;
#[doc(hidden)]
pub mod internal;
mod limits;
mod map;
#[allow(missing_docs)]
mod mesh;
mod mover;
#[doc(hidden)]
pub mod names;
mod pathfinder;
mod query;
mod route;
mod search;
mod shaping;
mod sort;
mod table;
mod world;

pub use blob::LoadError;
pub use coordinates::Coordinates;
pub use crowd::{Budget, Crowd, Formation, Mover, Work};
pub use error::Error;
pub use grid::GridSteps;
pub use ids::{DoorId, LinkId, ObstacleId, ProfileId, ZoneId};
pub use map::NavMap;
pub use mover::{Blocker, Detail, Event, EventKind, MoverId, MoverSettings, MoverState, Order, Status};
pub use pathfinder::Pathfinder;
pub use query::{Area, Hit};
pub use route::{Route, RouteLink, RouteOptions};
pub use world::{Door, Ground, Link, Marker, Profile, Zone};
