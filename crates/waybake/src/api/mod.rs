//! The public types that a game calls. They check arguments, convert units and carry the docs, and hold no algorithm.

mod embed;
mod hit;
mod map;
mod options;
mod pathfinder;
mod shaping;
mod things;

pub use hit::Hit;
pub use map::NavMap;
pub use options::RouteOptions;
pub use pathfinder::Pathfinder;
pub use things::{Door, Link, Marker, Profile, Zone};
