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

// The layers, from the bottom up. Each uses only those before it: `docs/architecture.md` says what they hold, and
// `tests/tests/layers.rs` holds them to it. Those that `internal` exports from are not documented field by field.
mod base;

#[allow(missing_docs)]
mod geometry;

#[allow(missing_docs)]
mod format;

#[allow(missing_docs)]
mod navmesh;

#[allow(missing_docs)]
mod walls;

#[allow(missing_docs)]
mod grid;

mod search;

#[allow(missing_docs)]
mod map;

mod routing;

mod crowd;

#[doc(hidden)]
pub mod names;

mod saves;

mod api;

#[allow(missing_docs)]
#[doc(hidden)]
pub mod internal;

pub use api::{
    Crowd, Door, ExtraCost, Floor, GoalField, GridLayout, Hit, Link, LinkKind, Marker, Mover, NavMap, Occupied,
    OnFloor, Pathfinder, Profile, RouteOptions, Zone,
};
pub use base::{DoorId, Error, FloorId, LinkId, ObstacleId, ProfileId, Properties, PropertyValue, ZoneId};
pub use crowd::agent::settings::{Detail, MoverSettings};
pub use crowd::agent::state::{MoverId, MoverState, Status};
pub use crowd::agent::{formation::Formation, order::Order};
pub use crowd::budget::{Budget, Work};
pub use crowd::events::{Blocker, Event, EventKind};
pub use crowd::threads::Job;
pub use format::{LoadError, RestoreError};
pub use geometry::Coordinates;
pub use grid::GridSteps;
pub use map::Ground;
pub use routing::debug::{DebugLayer, DebugTriangle};
pub use routing::{Area, GridCell, Route, RouteLink};
