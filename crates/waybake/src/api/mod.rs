//! The public types that a game calls. They check arguments, convert units and carry the docs, and hold no algorithm.

mod crowd;
mod debug;
mod embed;
mod floors;
mod goal_field;
mod grid;
mod hit;
mod map;
mod mover;
mod options;
mod pathfinder;
mod rules;
mod shaping;
mod things;

pub use crowd::Crowd;
pub use floors::{Floor, OnFloor};
pub use goal_field::GoalField;
pub use grid::{GridLayout, Occupied};
pub use hit::Hit;
pub use map::NavMap;
pub use mover::Mover;
pub use options::RouteOptions;
pub use pathfinder::Pathfinder;
pub use rules::ExtraCost;
pub use things::{Door, Link, LinkKind, Marker, Profile, Zone};
