//! The questions that games ask of a [`ProfileView`](crate::map::ProfileView). All is in pixels, until a result is
//! written for the game.
//!
//! A [`Router`] finds one route, on the mesh or on the grid. The other queries each have scratch space of their own,
//! and are lent a router.

mod area;
mod blocking;
mod bound;
mod cast;
mod cells;
mod connect;
pub mod debug;
mod goals;
mod nearest;
mod on_grid;
mod on_mesh;
mod path;
mod query;
mod ramps;
mod random;
mod range;
mod reach;
mod route;
mod router;
mod separation;
pub mod shaping;
mod skirt;
mod slide;
mod walks;
mod waypoints;

pub use area::{Area, AreaQuery};
pub use blocking::blocks;
pub use cast::cast;
pub use cells::{GridCell, searched};
pub use goals::{PreparedGoals, SharedGoal};
pub use nearest::NearestGoal;
pub use path::{Path, RouteLink};
pub use query::RouteQuery;
pub use random::Sampler;
pub use route::Route;
pub use router::Router;
pub use separation::cut_off;
pub use slide::slide;
pub use waypoints::Tour;
